import { Api } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { ownerToken } from "../shell/links.js";
import { recordPage } from "../shell/page.js";
import { isNumbered, seatBadge, seatColour, seatMark, shortName, winnersText } from "../shell/seats.js";
import { field } from "../shell/widgets.js";
import { titled } from "../shell/words.js";
import { withdrawal } from "../start/withdrawing.js";
import { FilterBar } from "../statistics/filters.js";
import { lineChart } from "../statistics/line-chart.js";
import { LiveView } from "../statistics/live.js";
import { figures, panel, playerLink, replayAddress, signed } from "../statistics/parts.js";
import { isTitle, tenureChart } from "../statistics/tenure.js";

recordPage("Scoreboard", async (main, { record, api }) => {
  const view = new LiveView({ api, path: "/scoreboard", names: ["at", "seat", "source"], draw });
  const bar = new FilterBar(view);
  const step = stepSlider(view);
  const isSheet = record.closed && record.length <= 2;
  const pointFilters = bar.form(
    bar.list("seat", "Seat"),
    bar.list("source", "Source"),
    view.csvButton("scoreboard"),
  );

  /** @param {Schema.Scoreboard[]} pages */
  function draw(pages) {
    const [board] = pages;
    const sources = new Set(board.tracks.flatMap((track) => sourcesOf(board, track.name)));
    const choices = (values) => [...values].map((value) => ({ value, title: titled(value) }));
    bar.offer({ seat: choices(record.seats.map(({ id }) => id)), source: choices(sources) });
    step.show(board);
    return [
      standings(record, board),
      isSheet &&
        h(
          "div.row.spread",
          playAgain(record),
          ownerToken(record.id) &&
            withdrawal(record, new Api(`/records/${record.id}`, ownerToken(record.id))),
        ),
      board.tracks.map(
        (track, index) => track.steps.length > 0 && trackPanel(record, board, track, index === 0),
      ),
      panel("Every change of score", pointFilters, pointTable(record, board, pages), view.more(pages)),
    ];
  }

  fill(main, h("div.stack", !isSheet && step.element, view.element));
  await view.start({ record, api });
});

/** At its far end it names no step, so that the page follows the game. */
function stepSlider(view) {
  const text = h("span.muted.small");
  const onchange = () => view.filter({ at: slider.value === slider.max ? "" : slider.value });
  const say = () => fill(text, `after ${slider.value} of ${slider.max} entries`);
  const slider = h("input", { type: "range", min: 0, onchange, oninput: say });
  /** @param {Schema.Scoreboard} scoreboard */
  const show = ({ frame, length }) => {
    if (!slider.matches(":active")) Object.assign(slider, { max: length, value: frame });
    say();
  };
  return { element: field(["Scores ", text], slider), show };
}

/** @param {Schema.RecordDetail} record */
function playAgain({ game_title: game }) {
  return h("a.button.primary", { href: `/sheet?${new URLSearchParams({ game })}` }, "Score another game");
}

function ordinal(number) {
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return `${number}${{ one: "st", two: "nd", few: "rd" }[form] ?? "th"}`;
}

/** @param {Schema.Scoreboard} board */
function sourcesOf(board, track) {
  return [...new Set(board.standings.flatMap(({ parts }) => Object.keys(parts[track])))];
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.Scoreboard} scoreboard
 */
function standings(record, { standings, tracks, result, eliminations }) {
  const fate = (seat, outcome) => {
    const out = eliminations.findIndex((one) => one.seat === seat);
    if (outcome === "won") return h("span.badge.good", icon("crown"), "won");
    if (out < 0) return outcome && !result.winners.length && h("span.badge", outcome);
    const { entry, chapter } = eliminations[out];
    return h("a.badge", { href: replayAddress(record.id, entry), title: chapter }, `out ${ordinal(out + 1)}`);
  };
  const hasTeams = new Set(standings.map(({ team }) => team)).size > 1;
  const scored = tracks.filter(({ name }) => standings.some(({ scores }) => scores[name] !== null));
  const rows = standings.map(({ place, seat, player, player_id, scores, outcome, team }) => {
    const name = player && (record.listed && player_id ? playerLink(player_id, player) : player);
    const who = h(
      "span.row",
      isNumbered(seat) && player
        ? seatBadge(record, seat, name)
        : [seatBadge(record, seat, titled(seat)), name],
      hasTeams && team && h("span.badge", `team ${team}`),
      fate(seat, outcome),
    );
    return [place, who, ...scored.map((track) => h("strong", scores[track.name] ?? "–"))];
  });
  return panel(
    result ? winnersText(record, result) : "Standings",
    result && h("p.muted", result.reason),
    figures("Standings", ["#Place", "Seat", ...scored.map((track) => `#${titled(track.name)}`)], rows),
  );
}

/**
 * @param {Schema.Scoreboard} board
 * @param {Schema.Track} track
 */
function trackPanel(record, board, track, isMain) {
  const { name } = track;
  if (!isMain && isTitle(track)) return panel(titled(name), tenureChart(record, board, track));
  const breakdown = (label, columns, value) => {
    const row = (one) => [
      seatBadge(record, one.seat, shortName(record, one.seat)),
      ...columns.map((column) => value(one, column)),
    ];
    const headings = ["Seat", ...columns.map((column) => `#${column.title}`)];
    return h(
      "div",
      h("h3.eyebrow", label),
      figures(`${titled(name)}: ${label}`, headings, board.standings.map(row)),
    );
  };
  const sources = sourcesOf(board, name).map((source) => ({ source, title: titled(source) }));
  const { chapters } = board;
  return panel(
    titled(name),
    track.steps.length > 1 && trackChart(record, board, track, isMain),
    h(
      "div.breakdowns",
      breakdown("By source", sources, ({ parts }, { source }) => parts[name][source] ?? "–"),
      chapters.length > 1 &&
        breakdown("At the end of", chapters, ({ seat }, { scores }) => scores[name][seat]),
    ),
  );
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.Scoreboard} board
 * @param {Schema.Track} track
 */
function trackChart(record, board, track, isMain) {
  const seats = record.seats.map(({ id }) => id);
  const start = { frame: 0, entry: 0, scores: {}, took_lead: "" };
  const steps = [start, ...track.steps].map(({ frame, entry, scores, took_lead }) => {
    const values = seats.map((seat) => scores[seat] ?? 0);
    const lead = took_lead && `${shortName(record, took_lead)} takes the lead. `;
    const standing = seats.map((seat, index) => `${shortName(record, seat)} ${values[index]}`).join(", ");
    const text = `Step ${frame}: ${lead}${standing}.`;
    return { x: frame, values, text, href: replayAddress(record.id, entry), flag: seats.indexOf(took_lead) };
  });
  return lineChart({
    label: `${titled(track.name)} over time`,
    hint: "A ring marks each change of lead. Click the chart to open the replay there.",
    height: isMain ? 300 : 170,
    series: seats.map((seat) => ({
      colour: seatColour(record, seat),
      mark: (...at) => seatMark(record, seat, ...at),
    })),
    steps: track.steps[0].frame ? steps : steps.slice(1),
    end: board.frame,
    bands: board.chapters.map(({ frame, title }) => ({ x: frame, title })),
  });
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.Scoreboard} board
 * @param {Schema.Scoreboard[]} pages
 */
function pointTable(record, board, pages) {
  const points = pages.flatMap((page) => page.points);
  if (!points.length) return h("p.empty", "Nothing has been scored.");
  const rows = points.map(({ entry, frame, chapter, track, seat, amount, total, source, why }) => [
    seatBadge(record, seat, shortName(record, seat)),
    [
      h("a", { href: replayAddress(record.id, entry) }, why || titled(source)),
      h(
        "div.muted.small",
        [board.tracks.length > 1 && titled(track), chapter, `step ${frame}`].filter(Boolean).join(" · "),
      ),
    ],
    signed(amount),
    total,
  ]);
  return figures("Changes of score", ["Seat", "Why", "#Change", "#Total"], rows);
}
