/** A preview: what a correction or a ruling would do. */

import { verdictBadge } from "../replay/verdicts.js";
import { h } from "../shell/dom.js";
import { seatBadge, winnersText } from "../shell/seats.js";
import { counted, listed, titled } from "../shell/words.js";

const OPEN_UP_TO = 6;

/** @param {Schema.Changes} changes */
export function changesView(record, changes) {
  const { struck, misfits, added, redecided, unchanged, scores, warnings, frame } = changes;
  const unseen = struck.flatMap((trace) => trace.learnt);
  const { result, question } = frame.table;
  return h(
    "div.changes",
    warnings.map((text) => h("p.notice.warn", text)),
    group(
      `${counted(misfits.length, "later entry stops", "later entries stop")} making sense`,
      misfits.map(({ entry, objections }) => [
        entryLine(entry),
        objections.map(({ rule, text }) => h("p.small", rule && h("strong", `${rule} `), text)),
      ]),
      "notice bad",
    ),
    scores.length > 0 &&
      h(
        "ul.plain.score-changes",
        scores.map((score) => scoreChange(record, score)),
      ),
    group(`${counted(added.length, "entry", "entries")} added`, added.map(addedLine)),
    group(
      `${counted(redecided.length, "entry reads", "entries read")} differently`,
      redecided.map(comparison),
    ),
    group(
      `${counted(struck.length, "entry", "entries")} struck`,
      struck.map(({ entry }) => entryLine(entry, "del")),
    ),
    group(
      "What cannot be unseen",
      unseen.map((learnt) => learntText(record, learnt)),
    ),
    unchanged > 0 &&
      h("p.muted.small", `${counted(unchanged, "later entry is", "later entries are")} kept unchanged.`),
    h("p", h("strong", "Then: "), result ? `${winnersText(record, result)}.` : question.prompt),
  );
}

/**
 * An entry's notation, after its id. `tag` is "del" for one that does not count.
 * @param {Schema.SeenEntry} entry
 */
export function entryLine(entry, tag = "span") {
  return h(
    "span.entry-line",
    h("span.muted.number", entry.id),
    h(tag, h("code", entry.line)),
    entry.verdict !== "legal" && verdictBadge(entry.verdict),
    entry.corrected && slipBadge(),
  );
}

export function slipBadge() {
  return h("span.badge", "Slip corrected");
}

/** @param {Schema.RecordDetail} record */
export function seatsText(record, seats) {
  if (seats.length === record.seats.length) return "Everyone";
  return seats.length ? listed(seats.map(titled)) : "No seat";
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.Learnt} learnt
 */
export function learntText(record, { seats, text }) {
  return `${seatsText(record, seats)} saw ${text}.`;
}

function group(title, items, tone = null) {
  if (!items.length) return null;
  const list = h(
    "ul.plain",
    items.map((item) => h("li.change", item)),
  );
  return h(
    "details",
    { open: tone !== null || items.length <= OPEN_UP_TO, class: tone },
    h("summary", title),
    list,
  );
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.ScoreChange} change
 */
function scoreChange(record, { track, seat, before, after }) {
  return h(
    "li",
    seatBadge(record, seat),
    ` ${titled(track).toLowerCase()}: ${before} → `,
    h("strong", after),
  );
}

/**
 * A ruling's own line only repeats its words.
 * @param {Schema.Trace} trace
 */
function addedLine({ entry, story }) {
  return [entryLine(entry), entry.verb !== "ruling" && h("p.muted.small", story.join(" "))];
}

/** @param {Schema.Redecided} redecided */
function comparison({ before, after }) {
  const isSameLine = before.entry.line === after.entry.line && before.entry.verdict === after.entry.verdict;
  return [
    !isSameLine && entryLine(before.entry, "del"),
    entryLine(after.entry),
    h("p.muted.small", after.story.join(" ")),
    after.entry.objections?.map(({ text }) => h("p.small", text)),
  ];
}
