/** The seats and their scores, and what the game waits for. */

import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatBadge, shortName } from "../shell/seats.js";
import { openDialog, scrolling } from "../shell/widgets.js";
import { listed, titled } from "../shell/words.js";
import { ruleSummary } from "./verdicts.js";

const AIM = "How it is won";

/** @param {Timeline} timeline */
export function standingsPanel(record, timeline, rules) {
  const scores = h("div");
  const aim = record.aim && h("details.aim.small", h("summary", AIM), aimOf(record));
  timeline.addEventListener("seek", () => {
    const { frame } = timeline;
    fill(
      scores,
      scoreTable(record, frame, tracksOf(record, timeline)),
      result(frame.table) ?? question(rules, frame.table),
    );
  });
  return h("section.standings.card", { "aria-label": "Scores" }, scores, aim);
}

/**
 * The main score in one line, for a screen that has no room for the panel beside the board. A tap gives the rest.
 * @param {Schema.Heading} record
 * @param {Timeline} timeline
 */
export function scoreLine(record, timeline) {
  const onclick = () => {
    const { frame } = timeline;
    const scores = h(
      "div.standings",
      scrolling("Scores", scoreTable(record, frame, tracksOf(record, timeline))),
      result(frame.table),
    );
    openDialog("Scores", scores, record.aim && [h("h3", AIM), aimOf(record)]);
  };
  const element = h("button.score-line.quiet", { type: "button", onclick });
  timeline.addEventListener("seek", () => {
    const { counters, result } = timeline.frame.table;
    const [track] = tracksOf(record, timeline);
    const seats = record.seats.map(({ id }) => [
      seatBadge(record, id, [
        h("span", { class: record.seats.length > 2 ? "visually-hidden" : null }, shortName(record, id), " "),
        track && h("strong", counters[track]?.[id] ?? 0),
        result?.winners.includes(id) && [icon("crown"), h("span.visually-hidden", "won")],
      ]),
    ]);
    fill(element, seats, h("span.muted", track ? titled(track) : "Scores", record.aim && icon("help")));
  });
  return element;
}

/** @param {Schema.Heading} record */
function aimOf({ aim, tracks, track_meanings }) {
  const meant = tracks.filter((track) => track_meanings[track]);
  return [
    h("p", aim),
    meant.map((track) => h("p", h("strong", `${titled(track)}: `), track_meanings[track])),
  ];
}

/**
 * None for a result that was only stated, since the set-up's counts are no score.
 * @param {Schema.Heading} record
 * @param {Timeline} timeline
 */
function tracksOf(record, { frames }) {
  const isStated = ["stated", "draw"].includes(frames.at(-1).table.result?.ending);
  return isStated && frames.length === 2 && frames[1].n === 1 ? [] : record.tracks;
}

/**
 * @param {Schema.Heading} record
 * @param {Frame} frame
 */
function scoreTable(record, frame, tracks) {
  const headings = tracks.map((track) => h("th.number", { scope: "col" }, titled(track)));
  const rows = record.seats.map(({ id }) =>
    h(
      "tr",
      h("th", { scope: "row" }, seatBadge(record, id), " ", standing(frame.table, id)),
      tracks.map((track) => scoreCell(frame, track, id)),
    ),
  );
  return h("table", h("thead", h("tr", h("th", { scope: "col" }, "Seat"), headings)), h("tbody", rows));
}

/** @param {Schema.SeenTable} table */
function standing({ result, eliminated, question }, seat) {
  if (result?.winners.includes(seat)) return h("span.badge.good", icon("crown"), "won");
  if (eliminated.includes(seat)) return h("span.badge", "out");
  if (Object.hasOwn(question?.sealed ?? {}, seat)) return h("span.badge", icon("check"), "chosen");
  return null;
}

/** @param {Frame} frame */
function scoreCell({ n, table, scores }, track, seat) {
  const scored = n ? scores.filter((score) => score.track === track && score.seat === seat) : [];
  const change = Number(scored.reduce((sum, score) => sum + score.amount, 0).toFixed(6));
  const why = scored.map((score) => score.why).join("; ");
  return h(
    "td.number",
    change !== 0 && h("span.badge.warn", { title: why }, change > 0 ? `+${change}` : `−${-change}`),
    h("strong", table.counters[track]?.[seat] ?? 0),
  );
}

/** @param {Schema.SeenTable} table */
function result({ result }) {
  return result && h("p.standings-next", h("strong", result.reason));
}

/**
 * @param {Rules} rules
 * @param {Schema.SeenTable} table
 */
function question(rules, { question, eliminated }) {
  if (!question) return null;
  const { prompt, rule } = question;
  const seats = question.seats.filter((seat) => question.seats.length < 2 || !eliminated.includes(seat));
  const who = seats.length > 3 ? `${seats.length} seats` : listed(seats.map(titled));
  const onclick = () => openDialog("The rule", ruleSummary(rules, rule));
  return h(
    "p.standings-next",
    h("strong", prompt.startsWith(`${who} `) ? "Next: " : `Next, ${who}: `),
    `${prompt} `,
    rule && h("button.rule-link", { type: "button", onclick }, `Rule ${rule}`),
  );
}
