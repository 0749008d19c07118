/** Hints and the odds of battle in the dock, and the players' agreement to them. */

import { rest } from "../compose/guard.js";
import { Wording } from "../compose/wording.js";
import { ApiError } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { button, confirmed, iconButton, problemNotice } from "../shell/widgets.js";
import { listed, titled } from "../shell/words.js";
import { percent, sequelOf } from "./words.js";

const KINDS = { move: ["bulb", "Hint"], odds: ["conflict", "Battle odds"] };
const TERMS = "Once every player agrees, each may ask for hints. The record shows every use.";

/**
 * `[label, act]` for the dock's menu, where hints need the players' agreement.
 * @param {RecordContext} context
 * @returns {[string, Function][]}
 */
export function hintDeeds(context) {
  const { hints, you } = context.record;
  if (!needsAgreement(context.record)) return [];
  if (you.seats.every((seat) => hints.agreed.includes(seat)))
    return [["Turn hints off", () => agree(context, false)]];
  const ask = async () => (await confirmed("Allow hints?", TERMS, "Agree")) && agree(context, true);
  return [["Allow hints…", ask]];
}

/** @param {Schema.RecordDetail} record */
function needsAgreement({ hints, bots, seats, parent, result, closed, you, chance }) {
  const isOwnSay = you.role === "seat" || chance === "table";
  const people = seats.filter(({ id }) => !bots?.[id]);
  return hints?.kinds.length > 0 && people.length > 1 && isOwnSay && !(parent || result || closed);
}

/** @param {RecordContext} context */
function agree({ api }, agreed) {
  return api.post("/hints/agreements", { agreed });
}

/** @param {Dock} dock */
export function addHints(dock, replay) {
  const hints = new Hints(dock);
  dock.element.querySelector(".dock-head").before(hints.element);
  dock.element.querySelector(".dock-prompt").after(hints.tools);
  for (const kind of ["asked", "record"]) dock.addEventListener(kind, () => hints.show());
  replay.timeline.addEventListener("seek", () => hints.show());
}

class Hints {
  #notice = h("div");
  #answer = h("div.hint", { role: "status" });
  element = h("div.hints", this.#notice, this.#answer);
  tools = h("div.hint-tools");
  /** What has been told at this position, so that a second look is not a second use. */
  #told = new Map();
  #position = null;
  #shown = null;

  /** @param {Dock} dock */
  constructor(dock) {
    this.dock = dock;
  }

  show() {
    const { record, questions } = this.dock;
    const position = JSON.stringify([questions.length, questions.legal]);
    if (position !== this.#position) {
      this.#told = new Map();
      fill(this.#answer);
    }
    this.#position = position;
    const kinds = record.hints?.allowed && this.#seat() ? record.hints.kinds : [];
    const shown = JSON.stringify([kinds, record.hints, record.result]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    fill(
      this.tools,
      kinds.map((kind) => iconButton(...KINDS[kind], () => this.#ask(kind))),
    );
    fill(this.#notice, needsAgreement(record) && this.#standing());
  }

  #seat() {
    const { record, questions, composer } = this.dock;
    const asked = questions.question?.seats.filter((seat) => record.you.seats.includes(seat)) ?? [];
    return asked.includes(composer.progress.seat) ? composer.progress.seat : asked[0];
  }

  #standing() {
    const { dock } = this;
    const { hints, you, seats, bots } = dock.record;
    const names = (ids) => listed(ids.map(titled));
    const notice = (text, ...keys) => h("div.notice.warn", h("p", text), h("div.keys", keys));
    const awaited = seats.map(({ id }) => id).filter((id) => !bots[id] && !hints.agreed.includes(id));
    if (hints.agreed.length && you.seats.some((seat) => awaited.includes(seat)))
      return notice(
        `${names(hints.agreed)} would like hints. ${TERMS}`,
        button("Agree", () => agree(dock, true), { class: "primary" }),
        button("No hints", () => agree(dock, false)),
      );
    if (hints.agreed.length && awaited.length) return h("p.muted.small", `Hints wait for ${names(awaited)}.`);
    const uses = Object.entries(hints.used).map(([seat, count]) => `${titled(seat)} ${count}`);
    return uses.length > 0 && h("p.muted.small", `Hints used: ${uses.join(", ")}.`);
  }

  async #ask(kind) {
    const [seat, told] = [this.#seat(), this.#told];
    const name = `${seat} ${kind}`;
    if (!told.has(name))
      told.set(name, this.dock.api.post("/hints", { kind, seat, version: this.dock.questions.version }));
    this.#say(h("p.muted", "Thinking…"));
    try {
      const hint = await told.get(name);
      if (told === this.#told) this.#say(kind === "move" ? this.#moves(hint.moves) : oddsList(hint.odds));
    } catch (error) {
      told.delete(name);
      if (!(error instanceof ApiError)) throw error;
      if (told === this.#told) this.#say(problemNotice(error));
    }
  }

  #say(content) {
    const close = iconButton("close", "Close the hint", () => fill(this.#answer));
    rest(fill(this.#answer, h("div.hint-words", { tabindex: 0 }, content), close));
  }

  /** @param {Schema.Advice[]} moves */
  #moves([best, ...others]) {
    const { composer, outbox, questions } = this.dock;
    const wording = new Wording(composer);
    const play = () => {
      fill(this.#answer);
      outbox.add(best.line, questions.version);
    };
    const also = others.map(({ line, chance }) => `${wording.line(line)} (${percent(chance)})`);
    return [
      button([icon("check"), "Play it"], play, { class: "small" }),
      h("p", h("strong", `${wording.line(best.line)}.`), sequelOf(best, wording), ` ${best.reason}`),
      h(
        "p.muted.small",
        `It puts your chance to win at ${percent(best.chance)}.`,
        also.length > 0 && ` Next best: ${also.join("; ")}.`,
      ),
    ];
  }
}

/** @param {Schema.Odds[]} odds */
function oddsList(odds) {
  if (!odds.length) return h("p", "No battle is in prospect just now.");
  const item = ({ battle, chance, meaning, detail }) =>
    h("li", h("strong", battle), `: ${percent(chance)} ${meaning}. `, h("span.muted.small", detail));
  return [h("ul.plain", odds.map(item)), h("p.muted.small", "Whatever you cannot see is guessed at.")];
}
