/** The form that starts an event, and the fields of the terms that can change later. */

import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { ask, checkbox } from "../shell/forms.js";
import { keyed } from "../shell/keyed.js";
import { field, select } from "../shell/widgets.js";
import { optionField } from "../start/form.js";
import { welcomeEvent } from "./opening.js";
import { namesIn, SYSTEMS } from "./words.js";

const TIE_BREAKS_OFFERED = 3;

/** With the `league`'s api, it is an evening of that. */
export async function eventForm({ league = null, players = [] } = {}) {
  const [{ games }, { tie_breaks }] = await Promise.all([
    site.get("/games"),
    site.get("/events", { limit: 1 }),
  ]);
  const particulars = h("div.event-fields");
  const season = h(
    "div.event-fields",
    field("First day", input("since", "date")),
    field("Last day", input("until", "date")),
  );
  const systems = Object.entries(SYSTEMS).filter(([id]) => !league || id !== "league");
  const system = select(systems, "swiss", { name: "system", onchange: () => offerGames() });
  const game = select([], null, { name: "game", onchange: () => offerOptions() });
  const offerGames = () => {
    season.hidden = system.value !== "league";
    const choices = [
      ...games.map(({ id, title }) => [id, title]),
      ...(season.hidden ? [] : [["", "Any game"]]),
    ];
    const chosen = game.value || "freeform";
    fill(game, ...select(choices).children).value = chosen;
    if (!particulars.children.length) offerOptions();
  };
  const offerOptions = () => {
    const chosen = games.find(({ id }) => id === game.value);
    fill(
      particulars,
      chosen && [tableSize(chosen), chosen.options.filter(({ name }) => name !== "team").map(optionField)],
    );
  };
  offerGames();
  const start = async (values) => {
    const body = requestFrom(values);
    const post = () => (league ? league.post("/evenings", body) : site.post("/events", body));
    welcomeEvent(await keyed(post), body.name);
  };
  const names = h("textarea", { name: "players", rows: 6, autocapitalize: "words" }, players.join("\n"));
  ask(
    league ? "New evening" : "New event",
    "Start it",
    start,
    field("Event’s name", h("input", { name: "name", required: true, maxlength: 200 })),
    h("div.event-fields", field("Game", game), field("System", system)),
    season,
    field("Players", names, "One to a line, strongest first. More can enter later."),
    particulars,
    termsFields({ listed: true }),
    checkbox("online", "Online: server dice, and illegal moves are refused", false),
    h("details", h("summary", "Points and tie-breaks"), pointsFields(tie_breaks)),
  );
}

/** @param {Partial<Schema.EventDetail>} terms */
export function termsFields({ rounds, minutes, listed, delay }) {
  const number = (name, value, placeholder) =>
    input(name, "number", { min: 0, value: value || "", placeholder });
  const behind = [
    field("Entries behind", number("entries", delay?.entries, "0")),
    field("Minutes behind", number("behind", delay?.minutes, "0")),
  ];
  return [
    h(
      "div.event-fields",
      field("Rounds", number("rounds", rounds, "As needed")),
      field("Minutes a round", number("minutes", minutes, "No clock")),
    ),
    checkbox("listed", "List it, so that anyone may watch", listed),
    h("details", h("summary", "Keep spectators behind"), h("div.event-fields", behind)),
  ];
}

export function termsFrom({ rounds, minutes, listed, entries, behind }) {
  const delay = { entries: Number(entries), minutes: Number(behind) };
  return { rounds: Number(rounds), minutes: Number(minutes), listed: Boolean(listed), delay };
}

function input(name, type, attributes = {}) {
  return h("input", { name, type, ...attributes });
}

/** @param {Schema.GameSummary} game */
function tableSize({ fewest_seats, most_seats }) {
  const fewest = Math.max(fewest_seats, 2);
  const size = input("table_size", "number", { min: fewest, max: most_seats, value: fewest, required: true });
  return fewest < most_seats && field("Players at a table", size);
}

/** @param {Schema.TieBreakName[]} tieBreaks */
function pointsFields(tieBreaks) {
  const choices = [["", "The usual"], ...tieBreaks.map(({ id, title }) => [id, title])];
  const numbers = (name, placeholder) => input(name, "text", { placeholder, pattern: "[0-9.,\\s]*" });
  return h(
    "div.event-fields",
    field("Win, draw, loss", numbers("points", "1, 0.5, 0")),
    field("Or by place", numbers("place_points", "5, 3, 2, 1")),
    Array.from({ length: TIE_BREAKS_OFFERED }, (_, index) =>
      field(`Tie-break ${index + 1}`, select(choices, "", { name: `tie_break.${index}` })),
    ),
  );
}

function requestFrom(values) {
  const under = (prefix) =>
    Object.entries(values).flatMap(([name, value]) =>
      name.startsWith(prefix) ? [[name.slice(prefix.length), value]] : [],
    );
  const numbers = (text) =>
    text
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(Number);
  const { name, game, system, since, until } = values;
  return {
    name,
    game,
    system,
    ...(system === "league" && { since, until }),
    ...(values.table_size && { table_size: Number(values.table_size) }),
    ...termsFrom(values),
    players: namesIn(values.players),
    online: Boolean(values.online),
    options: Object.fromEntries(under("option.")),
    points: numbers(values.points),
    place_points: numbers(values.place_points),
    tie_breaks: under("tie_break.")
      .map(([, id]) => id)
      .filter(Boolean),
  };
}
