/** The standings, and the results that have changed. */

import { h } from "../shell/dom.js";
import { table } from "../shell/widgets.js";
import { listed } from "../shell/words.js";
import { recordAddress } from "./opening.js";

/** @param {Schema.EventDetail} event */
export function standingsTable({ results, you }, tieBreaks = results.tie_breaks) {
  if (!results.standings.length) return h("p.empty", "Nobody has played yet.");
  const rows = results.standings.map((one) => [
    one.place,
    [
      one.number === you.entrant ? h("mark", one.name) : one.name,
      one.withdrawn && h("span.muted.small", " withdrew"),
    ],
    h("strong", one.points),
    ...tieBreaks.map(({ id }) => one.tie_breaks[id]),
    `${one.won}–${one.drawn}–${one.lost}`,
  ]);
  const headings = ["Place", "Player", "Points", ...tieBreaks.map(({ title }) => title), "W–D–L"];
  return h("div.card.event-standings", table("Standings", headings, rows));
}

/**
 * @param {EventContext} context
 * @param {Schema.RevisedResult[]} revised
 */
export function revisedNotices(context, revised) {
  return revised.map(({ round, table, players, was, now, why, warning, record, dispute }) => {
    const where = round ? `Round ${round}, table ${table}` : listed(players);
    const ruling = round && dispute && recordAddress(context, record, `/disputes/${dispute}`);
    return h(
      "p.notice",
      { class: warning ? "warn" : null },
      h("strong", `${where}: ${now}`),
      ` (was: ${was}). ${why} `,
      warning && h("strong", `${warning} `),
      ruling ? h("a", { href: ruling }, "The ruling") : null,
    );
  });
}
