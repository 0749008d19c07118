/** Giving a table's bare result. */

import { h } from "../shell/dom.js";
import { ask } from "../shell/forms.js";
import { action, field, openDialog, select } from "../shell/widgets.js";

const FORFEIT = "0";

export function resultPath(round, table) {
  return `/rounds/${round}/tables/${table}/result`;
}

/** The request that gives these players these places, where 0 is a forfeit. */
export function resultBody(players, places) {
  const at = (place) => players.filter((_, seat) => places[seat] === place).map(({ number }) => number);
  const levels = [...new Set(places)].filter(Boolean).toSorted((one, other) => one - other);
  return { places: levels.map(at), absent: at(0) };
}

/**
 * @param {EventContext} context
 * @param {Schema.EventTable} table
 */
export function askForResult(context, round, table) {
  const [title, path] = [`Table ${table.table}`, resultPath(round, table.table)];
  const give = (places) => context.write("PUT", path, resultBody(table.players, places));
  const choice = (label, work, attributes = {}) =>
    action(label, () => work().then(() => dialog.close()), attributes);
  const takeBack =
    context.isOfficial &&
    table.places &&
    choice("Take the result back", () => context.write("DELETE", path), { class: "danger" });
  const dialog =
    table.players.length > 2
      ? askForPlaces(table, title, context.isOfficial, give, takeBack)
      : openDialog(title, h("div.choices", duelChoices(table, context.isOfficial, choice, give), takeBack));
}

/** @param {Schema.EventTable} table */
function duelChoices({ players: [first, second] }, isOfficial, choice, give) {
  const option = (label, ...places) => choice(label, () => give(places));
  const forfeits = [
    option(`${first.name} did not come`, 0, 1),
    option(`${second.name} did not come`, 1, 0),
    option("Neither came", 0, 0),
  ];
  return [
    option(`${first.name} won`, 1, 2),
    option("Drawn", 1, 1),
    option(`${second.name} won`, 2, 1),
    isOfficial && h("details", h("summary", "Forfeit"), h("div.choices", forfeits)),
  ];
}

/** @param {Schema.EventTable} table */
function askForPlaces({ players, places, claim }, title, isOfficial, give, takeBack) {
  const choices = [["", "Choose…"], ...players.map((_, index) => [`${index + 1}`, `Place ${index + 1}`])];
  if (isOfficial) choices.push([FORFEIT, "Forfeit"]);
  const fields = players.map(({ name }, seat) =>
    field(
      name,
      select(choices, `${(places ?? claim?.places)?.[seat] ?? ""}`, { name: `${seat}`, required: true }),
    ),
  );
  const save = (values) => give(players.map((_, seat) => Number(values[seat])));
  return ask(title, "Save the result", save, h("p.muted.small", "Equals share a place."), fields, takeBack);
}
