/** Turns taps on a board, and on its own buttons, into an action. It knows no rules and no server. */

import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatBadge } from "../shell/seats.js";
import { button } from "../shell/widgets.js";
import { titled } from "../shell/words.js";
import { choicesOf, MOST_WHOLE_BUTTONS } from "./choices.js";
import { actionSoFar, adding, draftOfChoice, wordsLeft } from "./gaps.js";
import { rest, shield } from "./guard.js";
import { attemptPad, choicePad, gapPad } from "./pads.js";
import { fitsArgument, isWithinReach, meansOnly, TapReader } from "./taps.js";
import { Wording } from "./wording.js";

export { lineOf } from "./gaps.js";

const LEAST_FOR_A_FINGER = 30;

export class Composer {
  element = h("div.composer", { role: "group", "aria-label": "Make a move", tabindex: -1 });
  /** Called with `progress` whenever it changes. */
  onProgress = (_progress) => {};
  /** The way here, for going back. Each is `{ choices }`, `{ isAttempt }` or `{ draft }`. */
  #steps = [];
  /** @type {Schema.Offer[]} */
  #offers = [];
  #awaited = [];
  #seats = [];
  #seat = null;
  #isAsking = false;
  /** @type {MouseEvent} */
  #lastTap = null;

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
    this.element.addEventListener("click", (tap) => this.#note(tap), { capture: true });
  }

  /** The chosen seat and any half-made move, as plain data. Set it before asking, to go on from there. */
  get progress() {
    const [seat, steps] = [this.#seat, this.#steps];
    return steps.length > 1 ? { seat, offers: this.#offersOf(seat), steps } : { seat, offers: [], steps: [] };
  }

  set progress({ seat, offers, steps }) {
    [this.#seat, this.#offers, this.#steps] = [seat, offers, steps];
  }

  /**
   * Starts on the `legal` offers of an open question, once the board shows its position. An attempt may
   * be for any of `seats`. A half-made move is kept for as long as it could still be made.
   * @param {Schema.Offer[]} offers
   */
  ask(offers, seats = []) {
    if (this.#isAsking && isSame(offers, this.#offers)) return;
    const before = this.#offersOf(this.#seat);
    rest(this.element, this.boardView.element);
    this.#isAsking = true;
    this.#offers = offers;
    this.#awaited = [...new Set(offers.map((offer) => offer.seat))];
    this.#seats = [...new Set([...this.#awaited, ...seats])];
    const seat = this.#seat;
    if (this.#seats.includes(seat) && this.#goesOn(before)) this.#show();
    else {
      const able = offers.length ? this.#awaited : this.#seats;
      this.#begin(able.includes(seat) ? seat : able[0]);
    }
  }

  /** Offers nothing until it is asked again. */
  stop() {
    this.#isAsking = false;
    this.#show();
  }

  /** On a board taller than the screen, scrolls to what can be tapped if none of it is in sight. */
  reveal() {
    const panel = this.element.closest(".dock") ?? this.element;
    this.boardView.revealOffered(panel.getBoundingClientRect().top);
  }

  #offersOf(seat) {
    return this.#offers.filter((offer) => offer.seat === seat);
  }

  /** An attempt rests on no offer, so it outlives them all. */
  #goesOn(offersBefore) {
    if (this.#steps.length < 2) return false;
    if (isSame(offersBefore, this.#offersOf(this.#seat))) return true;
    const attempt = this.#steps.findIndex((step) => step.isAttempt);
    if (attempt < 0 || attempt === this.#steps.length - 1) return false;
    const first = this.#firstStep(this.#seat);
    this.#steps = [...(first.isAttempt ? [] : [first]), ...this.#steps.slice(attempt)];
    return true;
  }

  #firstStep(seat) {
    const choices = choicesOf(this.#offersOf(seat));
    if (!choices.length && this.phrasebook) return { isAttempt: true };
    const sole = choices.length === 1 && draftOfChoice(choices[0], this.phrasebook);
    return sole?.gaps?.length ? { draft: sole } : { choices };
  }

  #begin(seat, isAttempt = false) {
    this.#seat = seat;
    this.#steps = seat ? [this.#firstStep(seat)] : [];
    if (isAttempt && !this.#steps[0].isAttempt) this.#steps.push({ isAttempt });
    this.#show();
  }

  #note(tap) {
    this.#lastTap = tap;
  }

  /** The same key may be tapped again at once while one gap fills, as for two sixes. */
  #go(step) {
    const gaps = this.#steps.at(-1).draft?.gaps;
    if (this.#lastTap && (!gaps || gaps[0] !== step.draft?.gaps[0])) shield(this.#lastTap);
    if (step.draft?.gaps.length === 0) {
      rest(this.element, this.boardView.element);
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
    shield(this.#lastTap);
    this.#steps.pop();
    this.#show();
  }

  #show() {
    const step = this.#isAsking && this.#steps.at(-1);
    const hadFocus = [this.element, this.boardView.element].some((one) =>
      one.contains(document.activeElement),
    );
    const scrolled = this.element.querySelector(".keys")?.scrollTop;
    const accepts = step && this.#boardReader(step);
    if (accepts) this.boardView.offer(accepts, (target, tap) => this.#tapBoard(accepts(target), tap));
    else this.boardView.offer();
    const chosen = step?.aim ? [step.aim] : (step?.choices?.[0]?.trail ?? []);
    for (const { element, zone } of this.boardView.targets())
      element.classList.toggle("is-chosen", "zone" in element.dataset && chosen.includes(zone));
    fill(this.element, step ? [this.#seatChooser(step), this.#soFar(step), this.#pad(step)] : null);
    if (step?.draft?.taken.length) this.element.querySelector(".keys").scrollTop = scrolled;
    if (hadFocus) this.element.focus({ preventScroll: true });
    this.onProgress(this.progress);
  }

  #tapBoard(act, tap) {
    this.#note(tap);
    act();
  }

  /** A function from a thing on the board to what a tap on it would do, if anything. */
  #boardReader(step) {
    if (step.isAttempt) return null;
    const readers = new Map();
    let drawing;
    const readerOf = (seat) => {
      if (drawing !== this.boardView.targets()) readers.clear();
      drawing = this.boardView.targets();
      if (!readers.has(seat)) {
        const here = seat === this.#seat && !step.aim ? step : this.#firstStep(seat);
        readers.set(seat, here.choices ? this.#choiceReader(seat, here) : this.#wordReader(here));
      }
      return readers.get(seat);
    };
    const others = this.#steps.length === 1 ? this.#awaited.filter((seat) => seat !== this.#seat) : [];
    return (target) => {
      const named = !target.isPiece && !target.wordClass && target.words.length === 1 && target.words[0];
      if (others.includes(named)) return () => this.#begin(named);
      if (others.length && named === this.#seat) return null;
      if (!others.includes(target.holder)) return readerOf(this.#seat)(target);
      const act = readerOf(target.holder)(target);
      return act && (() => this.#beginAnd(target.holder, act));
    };
  }

  #beginAnd(seat, act) {
    [this.#seat, this.#steps] = [seat, [this.#firstStep(seat)]];
    act();
  }

  #choiceReader(seat, { choices }) {
    const all = choicesOf(this.#offersOf(seat));
    const reader = new TapReader(all, this.boardView.targets(), this.phrasebook);
    const narrow = (target) => {
      const left = reader.narrow(choices, target);
      const draft = left.length === 1 && draftOfChoice(left[0], this.phrasebook);
      const isNamedLater = draft?.gaps?.length && (draft.action.args.length || draft.gaps[0].into === "args");
      const isSettled = draft && (isNamedLater || meansOnly(left[0], target, choices, all));
      const isAiming = isSettled && !draft.gaps.length && choices.length === all.length && isTiny(target);
      if (this.#steps.at(-1).aim) this.#steps.pop();
      this.#go(isSettled && !isAiming ? { draft } : { choices: left, aim: isAiming && target.zone });
    };
    return (target) => reader.accepts(choices, target) && (() => narrow(target));
  }

  #wordReader({ draft }) {
    const [gap] = draft.gaps;
    const left = wordsLeft(draft);
    const takesAny = gap.open && !left.length;
    return (target) => {
      if (gap.into !== "args" || gap.isReviewed || !isWithinReach(target, draft.action)) return null;
      if (!fitsArgument(target, draft.action, actionSoFar(draft).args.length, this.phrasebook)) return null;
      // A move may name a rival, but what it then picks is the mover's own.
      if (gap.isPicked && target.holder && target.holder !== draft.action.seat) return null;
      const word = target.words.find((one) => takesAny || left.includes(one));
      return word && (() => this.#go({ draft: adding(draft, word) }));
    };
  }

  #pad(step) {
    const pad = {
      phrasebook: this.phrasebook,
      wording: new Wording(this),
      go: (next) => this.#go(next),
    };
    const offered = this.#offers.map((offer) => offer.verb);
    if (step.isAttempt) return attemptPad(pad, this.#seat, offered);
    const attempt = button("Something else…", () => this.#go({ isAttempt: true }), {
      class: "quiet attempt",
    });
    pad.extraKey = this.phrasebook && this.#steps.length === 1 ? attempt : null;
    return step.draft ? gapPad(pad, step.draft) : choicePad(pad, step.choices);
  }

  #seatChooser(step) {
    const seats = step.isAttempt ? this.#seats : this.#steps.length === 1 ? this.#awaited : [];
    if (seats.length < 2) return null;
    const keys = seats.map((seat) =>
      button(seatBadge(this.boardView.record, seat, titled(seat)), () => this.#begin(seat, step.isAttempt), {
        "aria-pressed": seat === this.#seat,
        "data-seat": seat,
      }),
    );
    return h("div.seat-chooser", { role: "group", "aria-label": "Whose move" }, keys);
  }

  #soFar({ choices, draft }) {
    if (this.#steps.length === 1) return null;
    const wording = new Wording(this);
    const action = draft && (draft.gaps[0].isReviewed ? draft.action : actionSoFar(draft));
    return h(
      "div.so-far",
      button([icon("back"), "Back"], () => this.#back(), { class: "quiet" }),
      h(
        "p",
        { role: "status" },
        seatBadge(this.boardView.record, this.#seat, titled(this.#seat)),
        h("span.word", action ? wording.action(action) : choices && wording.tapped(choices)),
      ),
    );
  }
}

/** A finger easily lands on the next one, so a tap on it only aims: another moves the aim, and a button stores. */
function isTiny({ element }) {
  const { width, height } = element.getBoundingClientRect();
  return element.closest(".part") && Math.max(width, height) < LEAST_FOR_A_FINGER;
}

function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
