import { clockFace } from "../events/clock.js";
import { eventPage } from "../events/context.js";
import { revisedNotices, standingsTable } from "../events/standings.js";
import { roundTitle } from "../events/words.js";
import { h } from "../shell/dom.js";
import { iconButton } from "../shell/widgets.js";
import { listed } from "../shell/words.js";

const PAGE_MILLISECONDS = 8000;
const OVERLAP = 0.85;

eventPage("Projector", (context) => {
  const pairings = context.live("div.pane", ({ pairings }) => pairings && tables(pairings));
  const standings = context.live("div.pane", (event) => [
    standingsTable(event, event.results.tie_breaks.slice(0, 1)),
    revisedNotices(
      context,
      event.results.revised.map((one) => ({ ...one, dispute: null })),
    ),
  ]);
  const panes = Object.entries({ Tables: pairings, Standings: standings }).map(([title, pane]) => {
    Object.assign(pane, { tabIndex: 0, role: "group", ariaLabel: title });
    setInterval(() => turnPage(pane), PAGE_MILLISECONDS);
    return h("section", h("h2.eyebrow", title), pane);
  });
  const round = context.live("div", ({ round, rounds, results }) =>
    h("p", results.over ? "Final standings" : round ? roundTitle(round, rounds) : ""),
  );
  const fullScreen = iconButton("expand", "Full screen", () =>
    document.documentElement.requestFullscreen?.(),
  );
  const name = h("h1", h("a", { href: `/events/${context.event.id}` }, context.event.name));
  document.querySelector("body > header")?.remove();
  return [h("div.banner", name, round, clockFace(context), fullScreen), h("div.panes", panes)];
});

/** @param {Schema.EventRound} round */
function tables({ tables, byes }) {
  /** @param {Schema.EventTable} table */
  const line = ({ table, players, places, result }) =>
    h(
      "li",
      { "data-finished": Boolean(places) },
      h("strong.table-number", table),
      h("span", players.map(({ name }) => name).join(" – ")),
      h("span.outcome", result),
    );
  const resting = byes.length > 0 && h("p", `Bye: ${listed(byes.map(({ name }) => name))}`);
  return [h("ol.plain", tables.map(line)), resting];
}

/** Nobody is there to scroll a wall. */
function turnPage(pane) {
  if (pane.matches(":focus-visible")) return;
  const isAtEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;
  pane.scrollTo({ top: isAtEnd ? 0 : pane.scrollTop + pane.clientHeight * OVERLAP });
}
