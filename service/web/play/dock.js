/** The panel in which moves are made: what the game waits for, the ways to answer, and the outbox. */

import { Composer, lineOf } from "../compose/composer.js";
import { rest } from "../compose/guard.js";
import { Wording } from "../compose/wording.js";
import { isHeld, Outbox } from "../outbox/entries.js";
import { holderOf, isPassing } from "../outbox/queue.js";
import { mayPhotograph, takePhotograph } from "../photographs/taking.js";
import { ApiError } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatIcon } from "../shell/seats.js";
import { inBrowser } from "../shell/storage.js";
import { button, confirmed, iconButton } from "../shell/widgets.js";
import { listed, titled } from "../shell/words.js";
import { heldCard, waitingList } from "./held.js";
import { lastEntry } from "./last-entry.js";
import { Lighter } from "./lighter.js";
import { openMore } from "./more.js";
import { Typing } from "./typing.js";

const RETRY_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 4000;
const STALL_MILLISECONDS = 20_000;

/** Sends "asked" when it has a new open question, and "record" when the record has been read again. */
export class Dock extends EventTarget {
  element = h("section.dock.card", { "aria-label": "Record a move" });
  #head = h("div.dock-prompt", { role: "status" });
  #last = h("div", { role: "status" });
  #queue = h("div.queue");
  #isTyping = inBrowser.get("typing") ?? false;
  #isOffline = false;
  #shownQueue = null;
  #request = null;
  #retry = null;
  /** A weak signal fails nothing for a long while, so a long wait is treated as no signal. */
  #patience = null;
  #isOverdue = false;

  /**
   * `questions` are the last that were fetched.
   * @param {RecordContext & { rules: Rules, phrasebook: Schema.Phrasebook, questions: Schema.Questions }} context
   */
  constructor({ record, api, rules, phrasebook, questions }) {
    super();
    this.record = record;
    this.api = api;
    this.rules = rules;
    this.phrasebook = phrasebook;
    this.questions = questions;
    this.outbox = Outbox.of(record.id, holderOf(record), api);
    Object.assign(this.outbox, { previews: record.referee === "flag", isOnShow: true });
    const hasChance = phrasebook.phrases.some(({ chance, verb }) => chance && verb !== "done");
    this.speakers = [...record.you.seats, ...(phrasebook.types_chance && hasChance ? ["chance"] : [])];
  }

  /**
   * Starts to work beside a replay of the record.
   * @param {Replay} replay
   */
  follow(replay) {
    const { outbox, phrasebook, speakers } = this;
    const enter = (text) => outbox.add(text, this.questions.version);
    const scribeVerbs = this.record.you.role === "seat" ? ["note"] : phrasebook.scribe_verbs;
    const known = () => ({ offers: this.#offers(), phrasebook, speakers, scribeVerbs });
    const enterTapped = async (action) => {
      const final = phrasebook.phrases.find((phrase) => phrase.final && phrase.verb === action.verb);
      const line = lineOf(action);
      if (!final || (await confirmed(`Enter “${line}”?`, final.summary, "Enter it"))) enter(line);
    };
    this.timeline = replay.timeline;
    this.composer = new Composer(replay.boardView, enterTapped, phrasebook);
    const progress = `${outbox.name}.progress.1`;
    if (inBrowser.get(progress)) this.composer.progress = inBrowser.get(progress);
    this.composer.onProgress = (made) => inBrowser.set(progress, made);
    this.typing = new Typing(`${outbox.name}.draft`, known, enter);
    this.lighter = new Lighter(this, enter, () => this.#show());
    this.toggle = iconButton("keyboard", "Type notation", () => this.#switchInput());
    const more = iconButton("more", "More", () => openMore(this, enter));
    const camera =
      mayPhotograph(this.record) && iconButton("camera", "Add a photograph", () => this.#photograph());
    fill(
      this.element,
      h("div.dock-last", this.#last, camera),
      h("div.dock-head", this.#head, this.toggle, more),
      this.#queue,
      h("div.dock-input", this.composer.element, this.lighter.element, this.typing.element),
    );
    this.timeline.addEventListener("frames", () => this.#fetchQuestions());
    this.timeline.addEventListener("seek", () => this.#show());
    replay.addEventListener("changed", () => this.#fetchQuestions());
    outbox.addEventListener("change", () => this.#show());
    for (const kind of ["online", "offline"]) addEventListener(kind, () => this.#fetchQuestions());
    // The second half of a double tap in a dialog would land on whatever that covered.
    const covered = [this.#last, this.composer.element, this.lighter.element, replay.boardView.element];
    addEventListener("close", () => rest(...covered), { capture: true });
    outbox.send();
  }

  async #fetchQuestions() {
    this.#request?.abort();
    const request = new AbortController();
    this.#request = request;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => request.abort(new DOMException("", "TimeoutError")), STALL_MILLISECONDS);
    try {
      this.questions = await this.api.call("GET", "/questions", { signal: request.signal });
      clearTimeout(this.#retry);
      this.#isOffline = false;
      this.dispatchEvent(new Event("asked"));
    } catch (error) {
      if (error.name === "AbortError") return;
      if (!(error instanceof ApiError && isPassing(error))) throw error;
      this.#isOffline = true;
      this.#retry = setTimeout(() => this.#fetchQuestions(), RETRY_MILLISECONDS);
    }
    this.#show();
  }

  /** Whether the offers are for the position on show, with nothing of ours still to arrive. */
  get #isCurrent() {
    const { outbox, questions, timeline } = this;
    const length = timeline.frame.keptAt ?? timeline.frame.n;
    return !outbox.items.length && questions.version >= outbox.version && questions.length === length;
  }

  #offers() {
    return this.#isCurrent ? this.lighter.offers().filter((offer) => this.speakers.includes(offer.seat)) : [];
  }

  #state() {
    const { timeline, outbox, record } = this;
    const [first] = outbox.items;
    if (first && isHeld(first)) return "held";
    if (timeline.at < timeline.last) return "past";
    if (record.closed) return "closed";
    if (this.#isCurrent) return "asking";
    return outbox.isStalled || this.#isOffline || this.#isOverdue ? "offline" : "busy";
  }

  #show() {
    if (!this.timeline.frame) return;
    const state = this.#state();
    const wasAsking = this.element.dataset.state === "asking";
    Object.assign(this.element.dataset, { state, length: this.questions.length });
    this.#timeTheWait(state);
    this.#showQueue(state);
    // While an answer is awaited the buttons stay, so that the panel does not jump.
    this.#last.inert = this.composer.element.inert = this.composer.boardView.element.inert = state === "busy";
    this.lighter.element.inert = state === "busy";
    if (state === "busy") return;
    const takesInput = ["asking", "offline"].includes(state);
    fill(this.#head, this.#heading(state));
    this.#showLast(takesInput ? lastEntry(this, new Wording(this.composer)) : null);
    this.toggle.ariaPressed = String(this.#isTyping);
    this.typing.element.hidden = !takesInput || !this.#isTyping;
    this.typing.suggest();
    const takesStanding = this.lighter.show(takesInput && !this.#isTyping);
    if (state === "asking" && this.lighter.prompt) fill(this.#head, h("p", this.lighter.prompt));
    if (!takesInput || this.#isTyping || takesStanding) this.composer.stop();
    else if (state === "offline") this.composer.ask([], this.speakers);
    else if (!this.#offers().length) this.composer.stop();
    else {
      this.composer.ask(this.#offers(), this.speakers);
      if (!wasAsking) this.composer.reveal();
    }
  }

  /** A tap on Undo that was aimed at the entry before must not take this one. */
  #showLast(row) {
    if (row?.isEqualNode(this.#last.firstChild)) return;
    fill(this.#last, row);
    rest(this.#last);
  }

  #timeTheWait(state) {
    const giveUp = () => {
      this.#isOverdue = true;
      this.#show();
    };
    if (state === "busy") this.#patience ??= setTimeout(giveUp, PATIENCE_MILLISECONDS);
    else if (state !== "offline") {
      clearTimeout(this.#patience);
      [this.#patience, this.#isOverdue] = [null, false];
    }
  }

  /** Redrawn only when it changes, so that a retry does not wipe a line that is being put right. */
  #showQueue(state) {
    const { outbox, rules } = this;
    const { items } = outbox;
    const held = items.find(isHeld);
    const waiting = state === "busy" ? [] : items.filter((item) => item !== held);
    const shown = JSON.stringify([held, waiting]);
    if (shown === this.#shownQueue) return;
    this.#shownQueue = shown;
    const version = () => Math.max(this.questions.version, outbox.version);
    fill(
      this.#queue,
      held && heldCard(outbox, held, { rules, version }),
      waiting.length > 0 && waitingList(outbox, waiting),
    );
  }

  #heading(state) {
    const { record, timeline } = this;
    const { table } = timeline.frame;
    const noSignal = h("span.badge.warn", "No signal");
    if (state === "held") return null;
    if (state === "past")
      return h(
        "p",
        button("Back to the game", () => timeline.seek(Infinity), { class: "primary" }),
      );
    if (state === "offline")
      return h("p", noSignal, " Go on: your entries are kept, and sent when it is back.");
    if (table.result) {
      const proof = h("a", { href: `/records/${record.id}/proof` }, "Sign off");
      return h("p", icon("crown"), h("strong", ` ${table.result.reason} `), !record.closed && proof);
    }
    if (state === "closed") return h("p", "This record is closed, so it takes no more entries.");
    const { question } = table;
    const isMine = question.seats.some((seat) => this.speakers.includes(seat));
    const waitsFor = !isMine && h("strong", `Waiting for ${listed(question.seats.map(titled))}. `);
    const [only] =
      isMine && question.seats.length === 1 && question.seats[0] !== "chance" ? question.seats : [];
    const isNamed = only && question.prompt.startsWith(titled(only));
    return h(
      "p",
      this.#isOffline && [noSignal, " "],
      only && [seatIcon(record, only), !isNamed && h("strong", `${titled(only)}: `)],
      waitsFor,
      question.prompt,
      Object.entries(question.sealed ?? {}).map(([seat, line]) => [" ", this.#sealedBadge(seat, line)]),
    );
  }

  #sealedBadge(seat, line) {
    const isOwn = line && this.record.you.role === "seat";
    const own = isOwn && new Wording(this.composer).line(line);
    return h("span.badge", icon("check"), own ? `You chose: ${own}` : `${titled(seat)} has chosen`);
  }

  /** It goes with the last entry made here, even if that still waits for a signal. */
  #photograph() {
    const { outbox, timeline } = this;
    takePhotograph(this, () => {
      const after = outbox.items.at(-1)?.key;
      return after ? { after } : { entry: this.#isCurrent ? timeline.frames.at(-1).entry?.id : null };
    });
  }

  #switchInput() {
    this.#isTyping = !this.#isTyping;
    inBrowser.set("typing", this.#isTyping);
    this.#show();
    if (this.#isTyping) this.typing.box.focus();
  }
}
