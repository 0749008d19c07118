/** A player's page: where they sit, and all that they can do there. */

import { Api, me } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { isKept, ME } from "../shell/membership.js";
import { action, confirmed } from "../shell/widgets.js";
import { listed, titled } from "../shell/words.js";
import { askForJudge, callNews } from "./calling.js";
import { clockFace } from "./clock.js";
import { recordAddress } from "./opening.js";
import { askForResult, resultBody, resultPath } from "./results.js";
import { roundTitle } from "./words.js";

/** @param {EventContext} context */
export function ownTable(context) {
  const heading = context.live("div", ({ round, rounds }) =>
    h("h2", round ? roundTitle(round, rounds) : "Welcome"),
  );
  const card = context.live("div.card.stack.own-table", ({ you }) =>
    you.table ? seated(context) : waiting(context),
  );
  card.setAttribute("aria-live", "polite");
  if (isKept(context.api.token) && !context.event.online) acceptPairings(context);
  return [
    h("div.row.spread", heading, clockFace(context)),
    card,
    context.live("div", () => leaving(context)),
  ];
}

/**
 * A member who has seen which real table is theirs need not open its record to be told of it no more.
 * @param {EventContext} context
 */
function acceptPairings(context) {
  let seen = null;
  const accept = () => {
    const record = context.event.you.table?.record;
    if (!record || record === seen || document.hidden) return;
    seen = record;
    me.post(`/games/${record}/accept`).catch(() => (seen = null));
  };
  context.addEventListener("changed", accept);
  accept();
}

/** @param {EventContext} context */
function seated(context) {
  const { you, seats, online, round, game } = context.event;
  const { table, players, record, result, claim } = you.table;
  const seatRow = ({ number, name }, seat) =>
    h(
      "li.row.spread",
      number === you.entrant ? h("strong", `${name} (you)`) : h("span", name),
      game !== "freeform" && h("span.muted", titled(seats[seat])),
    );
  const open = (label, kind, page) =>
    record && h(kind, { href: recordAddress(context, record, page) }, label);
  const report = async () => askForResult(context, round, context.event.you.table);
  const ways = result
    ? [h("p.notice.good", `${result}. ${whatNext(context.event)}`), open("See the game", "a.button", "")]
    : [
        claim && pending(context),
        open(
          online ? "Play" : "Record the game",
          online && !claim ? "a.button.primary" : "a.button",
          "/play",
        ),
        !claim &&
          action("Report the result", report, { class: online ? "" : "primary", "data-round": round }),
      ];
  return [
    h("p.table-number", `Table ${table}`),
    h("ul.plain.seated", players.map(seatRow)),
    ways,
    record && judge(context),
  ];
}

/** @param {EventContext} context */
function pending(context) {
  const { you, round } = context.event;
  const { table, players, claim } = you.table;
  const names = (hasAgreed) =>
    listed(
      players.filter(({ number }) => claim.agreed.includes(number) === hasAgreed).map(({ name }) => name),
    );
  const path = resultPath(round, table);
  const deny = (label) => action(label, () => context.write("DELETE", path));
  const confirm = () => context.write("PUT", path, resultBody(players, claim.places));
  const [text, ...keys] = claim.agreed.includes(you.entrant)
    ? [`Waiting for ${names(false)} to confirm.`, deny("Take it back")]
    : [
        `Reported by ${names(true)}.`,
        action("Confirm", confirm, { class: "primary" }),
        deny("That is wrong"),
      ];
  return h("div.notice.stack", h("p", h("strong", `${claim.result}. `), text), h("div.choices", keys));
}

/** @param {EventContext} context */
function judge(context) {
  const { table, call } = context.event.you;
  const api = new Api(`/records/${table.record}`, isKept(context.api.token) ? ME : context.api.token);
  const refresh = () => context.refresh();
  const about = { "data-record": table.record };
  if (!call.state) return action("Call a judge", async () => askForJudge(api, refresh), about);
  const cancel = action("No longer needed", () => api.call("DELETE", "/judge-call").then(refresh), about);
  return h("div.notice.warn.row.spread", h("span", callNews(call)), cancel);
}

/** @param {EventContext} context */
function waiting({ event }) {
  const { you, pairings, entrants } = event;
  const isYou = ({ number }) => number === you.entrant;
  if (entrants.find(isYou).withdrawn) return h("p", "You have withdrawn. The organiser can bring you back.");
  if (!pairings)
    return h("p", "You are entered. Your table will appear here when the first round is paired.");
  if (pairings.byes.some(isYou)) return h("p", `You have a bye in this round. ${whatNext(event)}`);
  if (event.system === "knockout") return h("p", "You are out of the knock-out.");
  return h("p", `You have no table in this round. ${whatNext(event)}`);
}

/** @param {Schema.EventDetail} event */
function whatNext({ results, round, rounds, system }) {
  if (results.over) return "The event is over.";
  if (round === rounds) return "This is the last round.";
  return system === "knockout" ? "Any next table will appear here." : "Your next table will appear here.";
}

/** @param {EventContext} context */
function leaving(context) {
  const { you, entrants, results } = context.event;
  const withdraw = async () => {
    const text = "You keep your points, and are left out of every later round.";
    if (await confirmed("Withdraw?", text, "Withdraw"))
      await context.write("PATCH", `/entrants/${you.entrant}`, { withdrawn: true });
  };
  const isIn = !results.over && !entrants.find(({ number }) => number === you.entrant).withdrawn;
  return isIn && action("Withdraw from the event", withdraw, { class: "quiet" });
}
