/** Contests as rows that unfold. */

import { conflictCard, conflictName } from "../replay/conflicts.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatBadge } from "../shell/seats.js";
import { listed, titled } from "../shell/words.js";

export function conflictList(record, conflicts) {
  return h(
    "ol.contests.card.plain",
    conflicts.map((conflict) => h("li", contest(record, conflict))),
  );
}

/** A record's counts by word, as the choices of a list and the bars of a chart. */
export function asCounts(counts) {
  const rows = Object.entries(counts).map(([value, count]) => ({ value, title: titled(value), count }));
  return rows.sort((one, other) => other.count - one.count);
}

/**
 * @param {Schema.Listing | Schema.RecordDetail} record
 * @param {Schema.ConflictEntry} conflict
 */
function contest(record, conflict) {
  const { n, chapter, sides, outcome, winners, replay } = conflict;
  const title = conflictName(conflict);
  const parties = sides.map(({ name, seats, strength }) =>
    seatBadge(
      record,
      seats.length === 1 ? seats[0] : name,
      `${titled(name)}${strength ? ` ${strength}` : ""}`,
    ),
  );
  const summary = h(
    "summary",
    h("span.contest-title", h("strong", title), h("span.muted.small", chapter)),
    h("span.row", parties),
    h(
      "span.row",
      h("span.badge", titled(outcome)),
      winners.length > 0 && h("span.small", listed(winners.map(titled))),
    ),
  );
  const details = h("details", { "data-key": `${record.id} ${n}` }, summary, conflictCard(record, conflict));
  return [
    details,
    h(
      "a.button.icon-button.quiet",
      { href: replay, "aria-label": `Replay ${title}`, title: "Replay" },
      icon("play"),
    ),
  ];
}
