/** The form that starts a record. The games describe their own seats and options. */

import { ApiError, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { keyed } from "../shell/keyed.js";
import { button, field, iconButton, problemNotice, select } from "../shell/widgets.js";
import { titled, today } from "../shell/words.js";
import { sitDown } from "../tutor/opponent.js";
import { botsIn, MachineSeats, seatId } from "../tutor/seating.js";
import { textOf } from "./files.js";

const WAYS = {
  table: {
    label: "At a real table",
    about: "Real dice. Illegal moves are flagged.",
    settings: { referee: "flag", chance: "table" },
  },
  online: {
    label: "Online",
    about: "Server dice. Illegal moves are refused.",
    settings: { referee: "enforce", chance: "server" },
  },
  machine: {
    label: "Against the machine",
    about: "With hints, and not rated.",
    settings: { referee: "enforce", chance: "server" },
  },
};

/** @param {Schema.GameSummary[]} allGames */
export function startForm(allGames) {
  const games = allGames.toSorted((one, other) => one.most_seats - other.most_seats);
  const machines = new MachineSeats();
  const [particulars, editionLink, problem] = [
    h("div.stack"),
    h("a", "Download ours"),
    h("div", { hidden: true }),
  ];
  /** @param {Schema.GameSummary} game */
  const choose = (game) => {
    machines.levels = game.levels;
    const names = new FormData(form).getAll("player");
    fill(
      particulars,
      seatFields(game, names),
      game.options.length > 0 && h("div.fields", game.options.map(optionField)),
    );
    Object.assign(editionLink, { href: site.url(`/games/${game.id}/edition`), download: `${game.id}.toml` });
  };
  const start = h("button.primary", "Start the record");
  const onsubmit = async (event) => {
    event.preventDefault();
    start.disabled = true;
    try {
      const body = await requestFrom(new FormData(form));
      sitDown(await keyed(() => site.post("/records", body)));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(problem, problemNotice(error)).hidden = false;
    } finally {
      start.disabled = false;
    }
  };
  /** @param {Schema.GameSummary} game */
  const gameTile = (game, index) =>
    tile("game", game.id, game.title, seatRange(game), !index, () => choose(game));
  const asked = new URLSearchParams(location.search).get("way");
  const way = Object.hasOwn(WAYS, asked) ? asked : "table";
  const wayTile = ([id, { label, about }]) => tile("way", id, label, about, id === way);
  const form = h(
    "form.card.stack",
    { onsubmit, "aria-label": "Start a record" },
    h("fieldset", h("legend", "Game"), h("div.tiles", games.map(gameTile))),
    particulars,
    h("fieldset", h("legend", "Where"), h("div.tiles", Object.entries(WAYS).map(wayTile))),
    machines.element,
    extras(editionLink),
    problem,
    start,
  );
  choose(games[0]);
  machines.follow(form);
  return form;
}

function tile(name, value, label, about, checked, onchange) {
  const input = h("input", { type: "radio", name, value, checked, onchange });
  return h("label.tile", input, h("span", h("strong", label), h("span.muted.small", about)));
}

/** @param {Schema.GameSummary} game */
function seatRange({ fewest_seats: fewest, most_seats: most }) {
  return `${fewest === most ? most : `${fewest} to ${most}`} players`;
}

/** @param {Schema.GameSummary} game */
function seatFields(game, names) {
  const list = h("div.seat-rows");
  const count = () => {
    add.hidden = list.children.length >= game.most_seats;
    for (const remove of list.querySelectorAll("button"))
      remove.hidden = list.children.length <= game.fewest_seats;
  };
  const addRow = (name = "") => {
    const taken = [...list.querySelectorAll("[name=seat]")].map((input) => input.value);
    const id = game.seats.find((seat) => !taken.includes(seat)) ?? `seat-${taken.length + 1}`;
    const remove = iconButton("close", "Remove this seat", () => {
      row.remove();
      count();
    });
    const player = h("input", {
      name: "player",
      value: name,
      "aria-label": "Player",
      placeholder: "Player’s name",
    });
    const row = h("div.seat-row", seatInput(game, id), player, remove);
    list.append(row);
    count();
  };
  const add = button([icon("plus"), "Add a player"], () => addRow(), { class: "quiet" });
  const rows = Math.min(Math.max(game.fewest_seats, names.length, 2), game.most_seats);
  for (let index = 0; index < rows; index++) addRow(names[index]);
  return h("fieldset", h("legend", "Players, clockwise"), list, add);
}

/** @param {Schema.GameSummary} game */
function seatInput(game, id) {
  const attributes = { name: "seat", "aria-label": "Seat" };
  if (game.any_seat_id)
    return h("input", { ...attributes, value: id, required: true, autocapitalize: "none" });
  return select(
    game.seats.map((seat) => [seat, titled(seat)]),
    id,
    attributes,
  );
}

/** @param {Schema.Option} option */
export function optionField({ name, summary, default: usual, choices }) {
  const attributes = { name: `option.${name}` };
  const named = (usual ? choices : ["", ...choices]).map((choice) => [
    choice,
    titled(choice) || "Not stated",
  ]);
  const control = choices.length
    ? select(named, usual, attributes)
    : h("input", { ...attributes, value: usual });
  return field(titled(name), control, summary.replaceAll(/`(.*?)`/g, "“$1”"));
}

function extras(editionLink) {
  const edition = h("input", { type: "file", name: "edition" });
  return h(
    "details",
    h("summary", "Title, event and edition"),
    h(
      "div.stack",
      h(
        "div.fields",
        field("Title", h("input", { name: "title" })),
        field("Event", h("input", { name: "event" })),
      ),
      field("Edition", edition),
      h(
        "p.muted.small",
        "If your box’s printed values differ from ours: ",
        editionLink,
        ", correct it, and choose it here.",
      ),
      h("label.row", h("input", { type: "checkbox", name: "listed" }), "List it, so that anyone may watch"),
    ),
  );
}

async function requestFrom(data) {
  const players = data.getAll("player");
  const options = [...data].flatMap(([name, value]) =>
    name.startsWith("option.") ? [[name.slice(7), value]] : [],
  );
  return {
    game: data.get("game"),
    seats: data.getAll("seat").map((id, index) => ({ id: seatId(id), player: players[index] })),
    options: Object.fromEntries(options),
    ...WAYS[data.get("way")].settings,
    bots: botsIn(data),
    title: data.get("title"),
    event: data.get("event"),
    played: today(),
    listed: data.has("listed"),
    edition: await textOf(data.get("edition")),
  };
}
