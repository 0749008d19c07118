import { eventPage } from "../events/context.js";
import { revisedNotices, standingsTable } from "../events/standings.js";
import { h } from "../shell/dom.js";
import { action, button } from "../shell/widgets.js";
import { fileName } from "../shell/words.js";

eventPage("Standings", (context) => {
  const { name, seats } = context.event;
  const download = (label, format, suffix) =>
    action(label, () => context.api.download("/export", { format }, `${fileName(name)}${suffix}`));
  return [
    context.live("div.stack", (event) => [
      h("h2", event.results.over ? "Final standings" : "Standings"),
      standingsTable(event),
      revisedNotices(context, event.results.revised),
      rules(event),
    ]),
    h(
      "div.row.no-print",
      button("Print", () => print()),
      download("Download CSV", "csv", ".csv"),
      seats.length > 0 && download("Pairings as CSV", "pairings", "-pairings.csv"),
      seats.length === 2 && download("TRF", "trf", ".trf"),
    ),
  ];
});

/** @param {Schema.EventDetail} event */
function rules({ points, place_points, seats, system, results }) {
  const byPlace =
    seats.length === 2 ? "" : " At a table of three or more, points fall evenly from first to last.";
  const scale = place_points.length
    ? `Points by place: ${place_points.join(", ")}. A bye: ${points.bye}.`
    : `A win is ${points.won}, a draw ${points.drawn}, a loss ${points.lost} and a bye ${points.bye}.${byPlace}`;
  const tieBreaks = results.tie_breaks.map(({ title, about }) =>
    h("li", h("strong", `${title}: `), `${about}.`),
  );
  return h(
    "div.muted.small",
    h("p", system === "knockout" ? "Places go by how far each player got." : scale),
    tieBreaks.length > 0 && h("ol", { "aria-label": "Tie-breaks, in order" }, tieBreaks),
  );
}
