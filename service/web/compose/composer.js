/** Turns taps on a board, and on its own buttons, into an action. It knows no rules and no server. */

import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatBadge } from "../shell/seats.js";
import { titled } from "../shell/words.js";
import { choicesOf, isSpeltOut, isWithinReach, MOST_WHOLE_BUTTONS, TapReader } from "./choices.js";
import { actionSoFar, adding, draftOfChoice, wordsLeft } from "./gaps.js";
import { attemptPad, choicePad, gapPad, key } from "./pads.js";
import { Wording } from "./wording.js";

export { lineOf } from "./gaps.js";

export class Composer {
  element = h("div.composer", { role: "group", "aria-label": "Make a move", tabindex: -1 });
  /** The way here, for going back. Each is `{ choices }`, `{ isAttempt }` or `{ draft }`. */
  #steps = [];
  /** @type {Schema.Offer[]} */
  #offers = [];
  #awaited = [];
  #seats = [];
  #seat = null;

  /**
   * `onAction({ seat, verb, args, outcome, text })` is called with each finished move. Given the
   * record's `phrasebook`, it also lets one attempt a move that is not on offer.
   * @param {BoardView} boardView
   * @param {Schema.Phrasebook} phrasebook
   */
  constructor(boardView, onAction, phrasebook = null) {
    this.boardView = boardView;
    this.onAction = onAction;
    this.phrasebook = phrasebook;
  }

  /**
   * Starts on the `legal` offers of an open question, once the board shows its position. An attempt may
   * be for any of `seats`. Asking the same again keeps a half-made move.
   * @param {Schema.Offer[]} offers
   */
  ask(offers, seats = []) {
    const isSame = this.#steps.length > 0 && JSON.stringify(offers) === JSON.stringify(this.#offers);
    const awaited = [...new Set(offers.map((offer) => offer.seat))];
    this.#awaited = awaited;
    this.#offers = offers;
    this.#seats = [...new Set([...awaited, ...seats])];
    if (!isSame) this.#begin(awaited.includes(this.#seat) ? this.#seat : this.#seats[0]);
  }

  /** Offers nothing until it is asked again. */
  stop() {
    this.#steps = [];
    this.#show();
  }

  /** On a board taller than the screen, scrolls to what can be tapped if none of it is in sight. */
  reveal() {
    const offered = [...this.boardView.svg.querySelectorAll(".is-offered")];
    const floor = Math.min(
      innerHeight,
      Math.max(this.element.getBoundingClientRect().top - 80, innerHeight / 3),
    );
    const middles = offered.map((one) => one.getBoundingClientRect()).map(({ y, height }) => y + height / 2);
    if (middles.length && !middles.some((y) => y > 0 && y < floor))
      scrollBy(0, Math.min(...middles) - floor / 3);
  }

  #begin(seat, isAttempt = false) {
    const choices = choicesOf(this.#offers.filter((offer) => offer.seat === seat));
    const sole = choices.length === 1 && draftOfChoice(choices[0], this.phrasebook);
    this.#seat = seat;
    this.#steps = seat ? [sole?.gaps?.length ? { draft: sole } : { choices }] : [];
    if (seat && !choices.length && this.phrasebook) this.#steps = [{ isAttempt: true }];
    else if (isAttempt) this.#steps.push({ isAttempt });
    this.#show();
  }

  #go(step) {
    if (step.draft?.gaps.length === 0) {
      this.#begin(this.#seat);
      this.onAction(step.draft.action);
    } else {
      this.#steps.push(step);
      this.#show();
      // The board stays where it is if one more button finishes the move.
      if (step.draft || step.choices?.length > MOST_WHOLE_BUTTONS) this.reveal();
    }
  }

  #back() {
    this.#steps.pop();
    this.#show();
  }

  #show() {
    const step = this.#steps.at(-1);
    const hadFocus = [this.element, this.boardView.element].some((one) =>
      one.contains(document.activeElement),
    );
    if (step?.choices) this.#offerChoices(step.choices);
    else if (step?.draft?.gaps[0].into === "args") this.#offerWords(step.draft);
    else this.boardView.offer();
    fill(this.element, step && [this.#seatChooser(step), this.#soFar(step), this.#pad(step)]);
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  #offerChoices(choices) {
    let reader;
    const accepts = (target) => {
      reader ??= new TapReader(this.#steps[0].choices, this.boardView.targets());
      return reader.accepts(choices, target);
    };
    this.boardView.offer(accepts, (target) => {
      const left = reader.narrow(choices, target);
      const draft = left.length === 1 && draftOfChoice(left[0], this.phrasebook);
      this.#go(draft && (draft.gaps.length || isSpeltOut(left[0])) ? { draft } : { choices: left });
    });
  }

  #offerWords(draft) {
    const [gap] = draft.gaps;
    const left = wordsLeft(draft);
    const takesAny = gap.open && !left.length;
    const wordOf = (target) => target.words.find((word) => takesAny || left.includes(word));
    const accepts = (target) => isWithinReach(target, draft.action) && wordOf(target);
    this.boardView.offer(accepts, (target) => this.#go({ draft: adding(draft, wordOf(target)) }));
  }

  #pad(step) {
    const pad = {
      phrasebook: this.phrasebook,
      wording: new Wording(this),
      go: (next) => this.#go(next),
    };
    const offered = this.#offers.map((offer) => offer.verb);
    if (step.isAttempt) return attemptPad(pad, this.#seat, offered);
    const attempt = key("Something else…", () => this.#go({ isAttempt: true }), { class: "quiet attempt" });
    pad.extraKey = this.phrasebook && this.#steps.length === 1 ? attempt : null;
    return step.draft ? gapPad(pad, step.draft) : choicePad(pad, step.choices);
  }

  #seatChooser(step) {
    const seats = step.isAttempt ? this.#seats : this.#steps.length === 1 ? this.#awaited : [];
    if (seats.length < 2) return null;
    const keys = seats.map((seat) =>
      key(seatBadge(this.boardView.record, seat, titled(seat)), () => this.#begin(seat, step.isAttempt), {
        "aria-pressed": seat === this.#seat,
        "data-seat": seat,
      }),
    );
    return h("div.seat-chooser", { role: "group", "aria-label": "Whose move" }, keys);
  }

  #soFar({ choices, draft }) {
    if (this.#steps.length === 1) return null;
    const action = draft && actionSoFar(draft);
    const said = choices?.[0].words.filter((_, place) => choices[0].said.includes(place)) ?? [];
    const words = action ? [action.verb, ...action.args, ...action.outcome] : said;
    const wording = new Wording(this);
    return h(
      "div.so-far",
      key([icon("back"), "Back"], () => this.#back(), { class: "quiet" }),
      h(
        "p",
        { role: "status" },
        seatBadge(this.boardView.record, this.#seat, titled(this.#seat)),
        words.map((word) => h("span.word", wording.name(word))),
      ),
    );
  }
}
