import { eventPage, show } from "../events/context.js";
import { recordAddress } from "../events/opening.js";
import { h } from "../shell/dom.js";
import { ask } from "../shell/forms.js";
import { row, rows, section } from "../shell/lists.js";
import { action, button, field, select } from "../shell/widgets.js";
import { titled } from "../shell/words.js";

const REDRAW_MILLISECONDS = 20_000;

eventPage("Queue", async (context) => {
  const [list, others] = [h("div.stack", { "aria-live": "polite" }), h("div")];
  const title = document.title;
  let [answer, turn] = [await context.api.get("/queue"), 0];
  const draw = () => {
    const { queue, warned } = answer;
    const waiting = queue.filter(({ state }) => state === "waiting").length;
    document.title = `${waiting ? `(${waiting}) ` : ""}${title}`;
    show(list, queue.length ? queue.map((one) => queued(context, one)) : h("p.empty", "Nobody is waiting."));
    show(others, warned.length > 0 && section("Warnings so far", rows(warned.map(warnedRow))));
  };
  context.addEventListener("changed", async () => {
    const asked = ++turn;
    const fresh = await context.api.get("/queue");
    if (asked < turn) return;
    if (fresh.queue.length > answer.queue.length && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(200);
    answer = fresh;
    draw();
  });
  setInterval(draw, REDRAW_MILLISECONDS);
  draw();
  const warnAnyone = button("Warn a player…", () => warn(context, context.event.entrants));
  return [h("div.row.spread", h("h2", "Queue"), warnAnyone), list, others];
});

/**
 * @param {EventContext} context
 * @param {Schema.Queued} queued
 */
function queued(context, { kind, id, round, table, record, since, state, by, note, players }) {
  const minutes = Math.floor((Date.now() - Date.parse(since)) / 60_000);
  const mark = (label, to, attributes = {}) =>
    action(label, () => context.write("PATCH", `/calls/${id}`, { state: to }), attributes);
  const open = (label, page, tag = "a.button") =>
    h(tag, { href: recordAddress(context, record, page) }, label);
  const keys =
    kind === "call"
      ? [
          state === "waiting"
            ? mark("I’m going", "taken", { class: "primary" })
            : mark("Hand back", "waiting"),
          mark("Done", "done"),
          button("Warn…", () => warn(context, players)),
          open("Game", ""),
        ]
      : [open(`Hear the ${kind}`, `/disputes/${id}`, "a.button.primary")];
  /** @param {Schema.QueuedPlayer} player */
  const player = ({ number, name, warnings }) =>
    h(
      "li",
      h("strong", name),
      number === by && h("span.muted", " called"),
      warnings.length ? warningList(warnings) : h("p.muted.small", "No warnings"),
    );
  return h(
    "article.card.stack.queued",
    { "aria-label": `Table ${table}`, "data-id": id },
    h(
      "div.row",
      h("h3", `Table ${table}`),
      h(
        "span.badge",
        { class: state === "waiting" ? "warn" : "good" },
        state === "taken" ? "A judge has it" : titled(kind),
      ),
      h("span.muted.small", `Round ${round} · ${minutes > 0 ? `${minutes} min` : "just now"}`),
    ),
    note && h("p", `“${note}”`),
    h("ul.plain", players.map(player)),
    h("div.row", keys),
  );
}

/** @param {Schema.EarlierWarning[]} warnings */
function warningList(warnings) {
  const item = ({ round, kind, reason }) =>
    h("li", h("span.badge.bad", `${titled(kind)}, round ${round}`), ` ${reason}`);
  return h("ul.plain.small", warnings.map(item));
}

/** @param {Schema.QueuedPlayer} player */
function warnedRow({ name, warnings }) {
  const item = row(name, null);
  item.firstChild.append(warningList(warnings));
  return item;
}

/** @param {EventContext} context */
function warn(context, players) {
  const choices = [["", "Choose…"], ...players.map(({ number, name }) => [number, name])];
  const save = ({ entrant, reason }) =>
    context.write("POST", "/warnings", { entrant: Number(entrant), reason });
  ask(
    "Warn a player",
    "Warn",
    save,
    field("Player", select(choices, "", { name: "entrant", required: true })),
    field("For what?", h("input", { name: "reason", required: true, maxlength: 1000 })),
  );
}
