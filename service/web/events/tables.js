/** A round's tables. An official enters results here, and the organiser pairs and changes the round. */

import { h } from "../shell/dom.js";
import { row, rows, section } from "../shell/lists.js";
import { action, button, confirmed, select } from "../shell/widgets.js";
import { counted, listed, titled } from "../shell/words.js";
import { clockFace, clockKeys } from "./clock.js";
import { eventForm } from "./form.js";
import { recordAddress } from "./opening.js";
import { askForResult } from "./results.js";
import { revisedNotices } from "./standings.js";
import { roundTitle, summary } from "./words.js";

const FEW_TABLES = 12;

export class Tables {
  /** @type {Schema.EventRound} An earlier round, while one is shown. */
  #past = null;
  /** @type {number[]} The players who are picked, while the pairing is being changed. */
  #picked = null;
  #sought = "";

  /** @param {EventContext} context */
  constructor(context) {
    this.context = context;
    const oninput = ({ target }) => this.#change(() => (this.#sought = target.value.trim().toLowerCase()));
    const finder = h("input.no-print", {
      type: "search",
      "aria-label": "Find a player",
      placeholder: "Find a player",
      oninput,
    });
    this.parts = [
      context.live("div", (event) => this.#heading(event)),
      context.live("div.stack.no-print", (event) => this.#running(event)),
      context.live("ol.plain.tables", () => this.#found().map((table) => this.#table(table))),
      context.live("div.stack", (event) => this.#rest(event)),
      context.live("div.picking.row", () => this.#picking()),
    ];
    const [heading, running, ...rest] = this.parts;
    const update = () => {
      finder.hidden = (this.round?.tables.length ?? 0) <= FEW_TABLES;
      if (this.#past) this.#turnTo(this.#past.round);
    };
    context.addEventListener("changed", update);
    update();
    this.elements = [h("div.row.spread", heading, clockFace(context)), running, finder, rest];
  }

  get round() {
    return this.#past ?? this.context.event.pairings;
  }

  #change(change) {
    change();
    for (const part of this.parts) part.redraw();
  }

  async #turnTo(number) {
    const past = number < this.context.event.round ? await this.context.api.get(`/rounds/${number}`) : null;
    this.#change(() => ([this.#past, this.#picked] = [past, null]));
  }

  /** @param {Schema.EventDetail} event */
  #heading({ round, rounds, game }) {
    return h("h2", round ? roundTitle(this.round.round, rounds) : game ? "No round yet" : "The season");
  }

  #earlier(rounds) {
    const choices = Array.from({ length: rounds }, (_, index) => [index + 1, `Round ${index + 1}`]);
    const onchange = ({ target }) => this.#turnTo(Number(target.value));
    return rounds > 1 && select(choices, this.round.round, { "aria-label": "Round shown", onchange });
  }

  /** @param {Schema.EventDetail} event */
  #running({ id, round, pairings, results, game, you }) {
    const { context } = this;
    const open = pairings?.tables.filter(({ places }) => !places).length ?? 0;
    const pair = () => context.write("POST", "/rounds", { round: round + 1 });
    const mayPair = context.isOrganiser && game && !open && !results.over;
    const stale = results.revised.filter((one) => one.paired_on_old.includes(round));
    return [
      results.over &&
        h("p.notice.good", "The event is over. ", h("a", { href: `/events/${id}/standings` }, "Standings")),
      you.queued > 0 &&
        h("a.notice.warn", { href: `/events/${id}/judge` }, `${you.queued} waiting for a judge`),
      mayPair && action(`Pair round ${round + 1}`, pair, { class: "primary" }),
      open > 0 && h("p.muted", `${open} of ${counted(pairings.tables.length, "table")} still to finish.`),
      open > 0 && context.isOfficial && h("div.row", clockKeys(context)),
      context.isOfficial && this.round?.warning && h("p.notice.warn", this.round.warning),
      context.isOfficial && revisedNotices(context, stale),
    ].filter(Boolean);
  }

  #found() {
    const isSought = ({ name }) => name.toLowerCase().includes(this.#sought);
    return this.round?.tables.filter(({ players }) => players.some(isSought)) ?? [];
  }

  /** @param {Schema.EventTable} table */
  #table(table) {
    const { context } = this;
    const { table: number, players, places, record, state, result, claim } = table;
    const { round } = this.round;
    const seat = (player, index) =>
      h(
        "li",
        { class: places?.[index] === 1 ? "is-first" : null },
        state === "waiting" ? this.#name(player) : h("span", player.name),
        context.event.game !== "freeform" && h("span.muted.small", titled(context.event.seats[index])),
      );
    const news = result || (claim && `Reported: ${claim.result}`) || (state === "playing" && "Playing");
    const enter = () => askForResult(context, round, table);
    const keys = [
      record &&
        h(
          "a.button.quiet",
          { href: recordAddress(context, record), "aria-label": `Game at table ${number}` },
          "Game",
        ),
      context.isOfficial && button("Result", enter, { "aria-label": `Result at table ${number}` }),
    ];
    return h(
      "li.card.table-card",
      { "data-state": state, "data-round": round },
      h("strong.table-number", h("span.visually-hidden", "Table "), number),
      h("div", h("ul.plain", players.map(seat)), news && h("p.small.news", news)),
      !this.#picked && h("div.table-keys.no-print", keys),
    );
  }

  #name({ number, name }) {
    if (!this.#picked) return h("span", name);
    const isPicked = this.#picked.includes(number);
    const others = () => this.#picked.filter((one) => one !== number);
    const toggle = () => this.#change(() => (this.#picked = isPicked ? others() : [...others(), number]));
    return button(name, toggle, { "aria-pressed": isPicked });
  }

  /** @param {Schema.EventDetail} event */
  #rest(event) {
    const { context, round } = this;
    const aside = (label, players) =>
      players?.length > 0 &&
      h(
        "p.row",
        h("strong", label),
        this.#picked
          ? players.map((one) => this.#name(one))
          : h("span", listed(players.map(({ name }) => name))),
      );
    const mayChange =
      context.isOrganiser && !this.#past && round?.tables.some(({ state }) => state === "waiting");
    const unpair = async () => {
      const text = "Its records are withdrawn, and you can pair it again.";
      if (await confirmed(`Take round ${round.round} back?`, text, "Take it back"))
        await context.write("DELETE", `/rounds/${round.round}`);
    };
    const keys = [
      this.#earlier(event.round),
      button("Print", () => print()),
      mayChange && button("Change the pairing", () => this.#change(() => (this.#picked = []))),
      mayChange &&
        round.tables.every(({ state }) => state === "waiting") &&
        action("Take the round back", unpair),
    ];
    const entered = `${counted(event.players, "player has", "players have")} entered.`;
    return [
      aside("Bye:", round?.byes),
      aside("Not playing:", round?.absent),
      !round && event.game && h("p.muted", entered),
      round && !this.#picked && h("div.row.no-print", { "data-round": round.round }, keys),
      event.league &&
        h("p.no-print", h("a", { href: `/events/${event.league}/standings` }, "The league’s standings")),
      event.system === "league" && evenings(context),
    ].filter(Boolean);
  }

  #picking() {
    const [picked, { context }] = [this.#picked, this];
    if (!picked) return null;
    const stop = () => this.#change(() => (this.#picked = null));
    const send = (label, path, isReady) => {
      const change = () =>
        context.write("POST", `/rounds/${this.round.round}/${path}`, { players: this.#picked });
      return action(label, () => change().then(stop), { class: "primary", disabled: !isReady });
    };
    return [
      h("p.small", "Tap two players to swap, or a table’s worth in seat order."),
      send("Swap", "swaps", picked.length === 2),
      send("Seat together", "tables", picked.length > 1 && picked.length <= context.event.seats.length),
      button("Cancel", stop),
    ];
  }
}

/** @param {EventContext} context */
function evenings(context) {
  const { name, evenings, entrants } = context.event;
  const items = evenings.map((one) => row(h("a", { href: `/events/${one.id}` }, one.name), summary(one)));
  const start = () => eventForm({ league: context.api, players: entrants.map((one) => one.name) });
  return section(
    "Evenings",
    items.length > 0 && rows(items),
    h("p.muted", `Its evenings’ games count, and so does any game whose event is “${name}”.`),
    context.isOrganiser && h("div", action("New evening", start)),
  );
}
