import { eventPage } from "../events/context.js";
import { namesIn } from "../events/words.js";
import { h } from "../shell/dom.js";
import { ask } from "../shell/forms.js";
import { row } from "../shell/lists.js";
import { action, button, confirmed, field, openDialog } from "../shell/widgets.js";
import { showCode } from "../start/qr-code.js";

const BYES = { "half-bye": "as a draw", "zero-bye": "for no points", "full-bye": "as a win" };

eventPage("Players", (context) => {
  const names = h("textarea", { name: "names", rows: 4, required: true, autocapitalize: "words" });
  const enter = (values) => context.write("POST", "/entrants", { names: namesIn(values.names) });
  const add = () => ask("Add players", "Add", enter, field("Names", names.cloneNode(), "One to a line."));
  /** @param {Schema.EventEntrant} entrant */
  const item = (entrant) => {
    const { number, name, withdrawn, next_bye } = entrant;
    const state = withdrawn ? "Withdrawn" : next_bye && `Sits out the next round, ${BYES[next_bye]}`;
    const open = button(`${number}. ${name}`, () => manage(context, entrant), { class: "quiet" });
    return row(open, state);
  };
  return [
    h("div.row.spread", h("h2", "Players"), button("Add players", add, { class: "primary" })),
    context.live("ul.card.plain.rows.entrants", ({ entrants }) => entrants.map(item)),
  ];
});

/**
 * @param {EventContext} context
 * @param {Schema.EventEntrant} entrant
 */
function manage(context, { number, name, withdrawn, next_bye }) {
  const { pairings, system } = context.event;
  const path = `/entrants/${number}`;
  const change = (body) => context.write("PATCH", path, body);
  const named = (title, label, value, save, hint = null) =>
    ask(title, label, save, field("Name", h("input", { name: "name", value, required: true }), hint));
  const showLink = async (revoke) => {
    const [link] = (await context.api.post("/links", { entrant: number, revoke })).links;
    showCode(
      link,
      name,
      link.token ? "It leads to their table in every round." : "It opens where they are signed in.",
    );
  };
  const substitute = () =>
    named(
      `A substitute for ${name}`,
      "Hand the seat over",
      "",
      (body) => context.write("POST", `${path}/substitute`, body),
      `They get this game’s result, and ${name} is withdrawn.`,
    );
  const erase = async () => {
    const text = "It goes from the event and its games for good. The results stay.";
    if (await confirmed(`Erase the name ${name}?`, text, "Erase it"))
      await context.write("DELETE", `${path}/name`);
  };
  const isPlaying = pairings?.tables.some(
    ({ players, places }) => !places && players.some((one) => one.number === number),
  );
  const maySitOut = !withdrawn && !next_bye && system !== "knockout";
  /** @type {[label: string, act: Function][]} */
  const deeds = [
    ["Show their link", () => showLink(false)],
    [withdrawn ? "Bring back" : "Withdraw", () => change({ withdrawn: !withdrawn })],
    maySitOut && [`Sit out the next round, ${BYES["half-bye"]}`, () => change({ next_bye: "half-bye" })],
    maySitOut && [`Sit out the next round, ${BYES["zero-bye"]}`, () => change({ next_bye: "zero-bye" })],
    next_bye && ["Play the next round after all", () => change({ next_bye: null })],
    isPlaying && ["Substitute…", substitute],
    ["Rename…", () => named("Rename", "Save", name, change)],
    ["New link, and stop the old", () => showLink(true)],
    ["Erase the name…", erase],
  ];
  const keys = deeds.filter(Boolean).map(([label, act]) =>
    action(label, async () => {
      dialog.close();
      await act();
    }),
  );
  const dialog = openDialog(name, h("div.choices", keys));
}
