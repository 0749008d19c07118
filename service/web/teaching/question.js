/** One "your move" question: the learner's tries, the verdicts on them, and the hints. */

import { Composer, lineOf } from "../compose/composer.js";
import { Wording } from "../compose/wording.js";
import { objectionNotice, ruleSummary } from "../replay/verdicts.js";
import { fill, h } from "../shell/dom.js";
import { prose } from "./prose.js";

const REFUSALS = {
  illegal: { tone: "bad", heading: "That is against the rules" },
  weaker: { tone: "warn", heading: "Legal, but look again" },
  unjudged: { tone: "warn", heading: "Not the move we are after" },
};

/**
 * Only an offline lesson leaves a try "unjudged", and then it may name a `rule`.
 * @typedef {Omit<Schema.TryVerdict, "kind"> & { kind: Schema.TryVerdict["kind"] | "unjudged", rule?: string }} Verdict
 * @typedef {(line: string) => Promise<Verdict>} Judge
 */

export class Question {
  /** Hints and verdicts, which are read out as they come. */
  feedback = h("div.lesson-feedback", { role: "status" });
  helpButton = h("button", { type: "button", onclick: () => this.#help() });
  #hints = [];
  #verdict = null;
  #isOpen = true;

  /**
   * `judge(line)` resolves to a verdict. `onHelp()` is called at each hint and wrong try, and
   * `onEnd(result, notice)` once it is "solved" or "shown".
   * @param {Schema.ShownQuestion} question
   * @param {{ boardView: BoardView, phrasebook: Schema.Phrasebook, rules: Rules, judge: Judge, onHelp: Function, onEnd: Function }} parts
   */
  constructor(question, { boardView, phrasebook, rules, judge, onHelp, onEnd }) {
    this.question = question;
    this.rules = rules;
    this.judge = judge;
    this.onHelp = onHelp;
    this.onEnd = onEnd;
    this.composer = new Composer(boardView, (action) => this.#try(lineOf(action)), phrasebook);
    this.#show();
  }

  ask() {
    if (this.#isOpen) this.composer.ask(this.question.offers, [this.question.seat]);
  }

  close() {
    this.#isOpen = false;
    this.composer.stop();
  }

  async #try(line) {
    const { kind, comment, objections = [], rule } = await this.judge(line);
    if (!this.#isOpen) return;
    if (kind === "right") return this.#end("solved", "good", "That’s it");
    if (kind === "good")
      return this.#end(
        "solved",
        "good",
        "That works too",
        prose(comment),
        this.#answer("The lesson goes on with"),
      );
    const { tone, heading } = REFUSALS[kind];
    const reasons = objections.map((objection) => objectionNotice(this.rules, objection, { hasBox: false }));
    this.onHelp();
    this.#verdict = notice(
      tone,
      heading,
      h("p.small", "You tried: ", this.#inWords(line)),
      prose(comment),
      reasons,
      rule && ruleSummary(this.rules, rule),
    );
    this.#show(this.#verdict);
  }

  #help() {
    const hint = this.question.hints[this.#hints.length];
    if (!hint) return this.#end("shown", "", "The answer", this.#answer("The move is"));
    this.onHelp();
    this.#verdict = null;
    this.#hints.push(notice("", `Hint ${this.#hints.length + 1}`, prose(hint)));
    this.#show(this.#hints.at(-1));
  }

  #answer(lead) {
    return h("p", `${lead}: `, this.#inWords(this.question.answer));
  }

  #inWords(line) {
    return h("em", { title: line }, new Wording(this.composer).line(line));
  }

  #end(result, tone, heading, ...words) {
    this.close();
    this.onEnd(result, notice(tone, heading, words, prose(this.question.success)));
  }

  #show(latest) {
    fill(this.helpButton, this.#hints.length < this.question.hints.length ? "Hint" : "Show the answer");
    fill(this.feedback, this.#hints, this.#verdict);
    latest?.scrollIntoView({ block: "nearest" });
  }
}

function notice(tone, heading, ...content) {
  return h("div.notice", { class: tone }, h("strong", heading), content);
}
