/** The full history as a list: every event, with who caused it and when. */

import { h } from "../shell/dom.js";
import { counted } from "../shell/words.js";
import { entryLine } from "./changes.js";
import { byline, disputeAddress } from "./parties.js";

const PAGE = 1000;
const FATES = { struck: "Struck", amended: "Amended later" };

/**
 * The happenings up to the record's present version.
 * @param {RecordApi} api
 */
export async function loadHistory(api, viewpoint) {
  const happenings = [];
  for (let version = null; version === null || happenings.length < version; ) {
    const page = await api.get("/history", { as: viewpoint, after: happenings.length, limit: PAGE, version });
    happenings.push(...page.happenings);
    version = page.version;
  }
  return happenings;
}

/**
 * `onEntry(past, happening)` makes entries buttons, and `actions(happening)` adds to a revision's row.
 * @param {Schema.Happening[]} happenings
 */
export function historyList(record, happenings, { onEntry = null, actions = null } = {}) {
  /** @param {Schema.Happening} happening */
  const row = (happening) => {
    const { kind, text, said, dispute, revision, entries = [], struck = [] } = happening;
    return h(
      "li.happening",
      { class: kind !== "played" ? "is-event" : entries[0].fate === "counts" ? "is-plain" : null },
      text && h("p", dispute ? h("a", { href: disputeAddress(record, dispute) }, text) : text),
      said && h("blockquote", said),
      struck.length > 0 &&
        h(
          "details",
          h("summary", `${counted(struck.length, "entry", "entries")} struck`),
          struck.map((entry) => entryLine(entry, "del")),
        ),
      entries.map((past) => pastEntry(past, onEntry && (() => onEntry(past, happening)))),
      h("div.row.spread", byline(record, happening), revision && actions?.(happening)),
    );
  };
  return h("ol.plain.happenings", happenings.map(row));
}

/** @param {Schema.PastEntry} past */
function pastEntry({ entry, story, fate, frame }, onclick) {
  const content = [
    entryLine(entry, fate === "counts" ? "span" : "del"),
    FATES[fate] && h("span.badge.warn", FATES[fate]),
    !["note", "ruling"].includes(entry.verb) && h("span.past-story", story.join(" ")),
  ];
  const marks = { "data-fate": fate, "data-frame": fate === "counts" ? frame : null };
  return onclick
    ? h("button.past", { type: "button", onclick, ...marks }, content)
    : h("div.past", marks, content);
}
