/** The last entry, in words, and the one tap that undoes it. */

import { shield } from "../compose/guard.js";
import { takeBack } from "../judging/actions.js";
import { may } from "../judging/parties.js";
import { h } from "../shell/dom.js";
import { button } from "../shell/widgets.js";
import { titled } from "../shell/words.js";

/**
 * An entry that still waits on this device is the last of all.
 * @param {Dock} dock
 * @param {import("../compose/wording.js").Wording} wording
 */
export function lastEntry(dock, wording) {
  const { outbox, timeline, record } = dock;
  const inWords = (line) => {
    const [words, [seat]] = [wording.line(line), line.split(" ")];
    return words === line ? line : `${titled(seat)}: ${words}`;
  };
  const waiting = outbox.items.at(-1);
  if (waiting)
    return row(waiting.key, inWords(waiting.text), !waiting.isCleared && (() => outbox.discard(waiting)));
  const at = timeline.frames.findLastIndex(({ entry }) => entry && isWritten(entry));
  const told = timeline.frames.slice(at < 0 ? -1 : at).flatMap(({ story }) => story.map(({ text }) => text));
  const { entry, story } = timeline.frames[at] ?? {};
  const text = [entry && !story.length && `${inWords(entry.line)}.`, ...told].filter(Boolean).join(" ");
  const mayUndo =
    entry && !record.closed && (may(record, "correct") || record.you.seats.includes(entry.seat));
  const gap = mayUndo && may(record, "correct") && positionBegun(timeline.frames, entry);
  if (gap) return row(entry.id, `The position is set: ${gap.line}.`, () => remove(dock, gap, entry));
  const own = entry && record.bots?.[entry.seat] && !record.closed && ownLast(dock);
  if (own) return row(entry.id, text, () => undo(dock, own));
  return row(entry?.id, text || "Nothing is recorded yet.", mayUndo && (() => undo(dock, entry)));
}

/**
 * Against the machine alone, Undo goes back past its answers to one's own last move.
 * @param {Dock} dock
 */
function ownLast({ record, timeline }) {
  const isOwn = ({ entry }) => entry && isWritten(entry) && record.you.seats.includes(entry.seat);
  const { you, seats, bots } = record;
  const isAlone = you.role === "seat" && seats.every(({ id }) => id === you.seats[0] || bots[id]);
  return isAlone && timeline.frames.findLast(isOwn)?.entry;
}

/**
 * The `gap` that began a whole position, if `last` ended one. Lines that were sent together have one time.
 * @param {Schema.SeenEntry} last
 */
function positionBegun(frames, last) {
  const sent = frames.map(({ entry }) => entry).filter((one) => one?.at === last.at && one.by === last.by);
  const [gap, forget, ...others] = sent.filter(isWritten);
  const isPosition = gap?.verb === "gap" && forget?.line === "set position ?";
  return isPosition && others.every(({ verb }) => ["set", "done"].includes(verb)) ? gap : null;
}

/** @param {Schema.SeenEntry} entry */
function isWritten({ implied, seat, chance }) {
  return !implied && !(seat === "chance" && chance === "server");
}

/** `entryKey` tells two entries apart that read the same. */
function row(entryKey, text, act) {
  const onclick = async (tap) => {
    shield(tap);
    key.disabled = true;
    try {
      await act();
    } finally {
      key.disabled = false;
    }
  };
  const key = act && button("Undo", onclick, { class: "undo" });
  return h("div.last-entry", { "data-entry": entryKey }, h("p.last-word.muted", { title: text }, text), key);
}

/** @param {Dock} dock */
function remove({ api, questions: { version } }, first, last) {
  return api.post("/corrections", { kind: "remove", entry: first.id, through: last.id, version });
}

/**
 * A move that rolled or revealed something cannot simply be taken back: a scribe strikes it as a slip, and a
 * player must ask. The version keeps it from undoing anything but what was shown.
 * @param {Dock} dock
 * @param {Schema.SeenEntry} entry
 */
async function undo(dock, entry) {
  const { record, api } = dock;
  const { version } = dock.questions;
  const strike = () => remove(dock, entry, entry);
  if (!record.you.seats.includes(entry.seat)) return strike();
  try {
    await api.post("/take-back", { seat: entry.seat, version });
  } catch (error) {
    if (error.code !== "take-back.needs-consent") throw error;
    await (may(record, "correct") ? strike() : takeBack({ record, api }, entry.seat));
  }
}
