/** A replay's place and viewpoint in the address bar. */

import { entryIdOf } from "./timeline.js";

// Safari refuses more than about ten changes of address a second.
const SETTLE_MILLISECONDS = 120;

/**
 * The `viewpoint`, `place` and `part` that the address asks for. A game in play opens at its latest move.
 * @param {Schema.RecordDetail} record
 */
export function readAddress(record) {
  const query = new URLSearchParams(location.search);
  const number = (name) => (/^\d+$/.test(query.get(name)) ? Number(query.get(name)) : undefined);
  const part = { from: number("from"), to: number("to") };
  const usual = record.result || record.closed ? { at: 0 } : { at: Infinity };
  const entry = number("entry") ?? (query.has("at") ? undefined : part.from);
  const asked = entry === undefined ? { at: number("at") ?? usual.at } : { entry };
  const place = history.state?.isFollowing ? { at: Infinity } : asked;
  return { viewpoint: query.get("as")?.toLowerCase() || record.you.viewpoint, place, part };
}

/**
 * The address of what a replay shows now. It names the entry, since corrections renumber frames.
 * @param {Replay} replay
 */
export function addressOf({ timeline, viewpoint }) {
  const url = new URL(location.href);
  url.hash = "";
  url.searchParams.delete("at");
  url.searchParams.set("entry", String(entryIdOf(timeline.frame)));
  url.searchParams.set("as", viewpoint);
  return url;
}

/** @param {Replay} replay */
export function keepAddress(replay) {
  let timer;
  const write = () => {
    const { frame, frames } = replay.timeline;
    const isFollowing = frame === frames.at(-1) && frame.n >= replay.record.length && !frame.table.result;
    history.replaceState({ isFollowing }, "", addressOf(replay));
  };
  replay.timeline.addEventListener("seek", () => {
    clearTimeout(timer);
    timer = setTimeout(write, SETTLE_MILLISECONDS);
  });
}
