/** Takes a learner through a lesson. It knows no server: the site and the offline file each bring a judge. */

import { scoreLine } from "../replay/standings.js";
import { isFlagged } from "../replay/timeline.js";
import { objectionNotice, verdictBadge } from "../replay/verdicts.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatBadge } from "../shell/seats.js";
import { iconButton, select } from "../shell/widgets.js";
import { counted, titled } from "../shell/words.js";
import { Progress } from "./progress.js";
import { prose } from "./prose.js";
import { Question } from "./question.js";
import { Scene } from "./scene.js";

/** @typedef {ReturnType<typeof placesOf>[number]} Place */

export class LessonPlayer {
  element = h("div.lesson");
  #chooser = null;
  #meter = h("progress", { "aria-label": "Progress through the lesson" });
  #score = h("div");
  #words = h("div.lesson-words.stack", { tabindex: 0, role: "group", "aria-label": "This step" });
  #buttons = h("div.lesson-buttons.row");
  #card = h(
    "section.lesson-card.card",
    { "aria-label": "Lesson" },
    this.#meter,
    this.#score,
    this.#words,
    this.#buttons,
  );
  #chapter = null;
  #scene = null;
  #question = null;

  /**
   * `boards` are drawings by game. `judge(chapter, step, line)` counts from 1, and resolves to a verdict.
   * `sequel` is a button for the last page.
   * @param {{ lesson: Schema.ShownLesson, boards: object, judge: Function, tools?: unknown, sequel?: unknown }} parts
   */
  constructor({ lesson, boards, judge, tools = [], sequel = null }) {
    this.sequel = sequel;
    this.lesson = lesson;
    this.boards = boards;
    this.judge = judge;
    this.places = lesson.chapters.flatMap(placesOf);
    this.progress = new Progress(lesson.id, this.places);
    const titles = lesson.chapters.map(({ title }, index) => [index, `${index + 1}. ${title}`]);
    const onchange = ({ target }) =>
      this.#go(this.places.findIndex((one) => one.number === target.selectedIndex + 1));
    this.#chooser = select(titles, 0, { "aria-label": "Chapter", onchange, hidden: titles.length < 2 });
    this.head = h("div.lesson-head.row", h("h1", lesson.title), this.#chooser, tools);
    this.#meter.max = this.places.length || 1;
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Puts the lesson on the page, at the learner's place. */
  start(main) {
    if (!this.places.length) return main.append(this.head, h("p.empty", "This lesson has no chapters yet."));
    main.append(this.head, this.element);
    this.#go(this.progress.index);
  }

  #go(index, { withMoves = false } = {}) {
    const hadFocus = this.#card.contains(document.activeElement);
    const place = this.places[index] ?? this.places.at(-1);
    this.#question?.close();
    this.#question = null;
    this.#enter(place);
    this.progress.moveTo(index);
    this.#meter.value = index;
    if (index < this.places.length) this.#teach(place, withMoves);
    else this.#finish();
    this.#words.scrollTop = 0;
    if (hadFocus) this.#words.focus({ preventScroll: true });
  }

  /** @param {Place} place */
  #enter({ chapter, number }) {
    if (chapter === this.#chapter) return;
    const { game } = chapter.record;
    this.#scene?.show(0);
    this.#chapter = chapter;
    this.#chooser.selectedIndex = number - 1;
    this.#scene = new Scene(chapter, this.boards[game], this.lesson.rules[game]);
    fill(this.#score, scoreLine(chapter.record, this.#scene.timeline));
    fill(this.element, this.#scene.stage, this.#scene.side, this.#card);
  }

  /** @param {Place} place */
  #teach(place, withMoves) {
    const { chapter, step, since } = place;
    const question = step.question && this.#pose(place);
    const seat = question && seatBadge(chapter.record, step.question.seat, titled(step.question.seat));
    const count = `step ${place.stepNumber} of ${chapter.steps.length}`;
    fill(
      this.#words,
      h("h2.eyebrow", `${chapter.title} · ${count}`),
      this.#story(since, step.at),
      question && h("p", h("strong", "Your move, as ", seat)),
      this.#flags(since, step.at),
      prose(step.text) ?? (question && h("p", "What would you play here?")),
      question && [question.feedback, question.composer.element],
    );
    const isAnswered = !question || this.progress.isAnswered(place.key);
    this.#offer(question?.helpButton, isAnswered && this.#next());
    const settle = () => {
      this.#scene.show(step.at, step);
      question?.ask();
      this.#makeRoom(step);
      this.#scene.reveal(this.#card);
    };
    this.#makeRoom(step);
    if (withMoves) this.#scene.run(since, step.at, settle);
    else settle();
  }

  /** @param {Place} place */
  #pose({ chapter, step, key, number, stepNumber }) {
    const onEnd = (result, notice) => {
      this.progress.record(key, result);
      this.#scene.show(step.question.after);
      const story = this.#story(step.at, step.question.after);
      fill(this.#words, this.#words.firstChild, notice, story).scrollTop = 0;
      this.#offer(null, this.#next());
      this.#words.focus({ preventScroll: true });
      this.#scene.reveal(this.#card);
    };
    this.#question = new Question(step.question, {
      boardView: this.#scene.boardView,
      phrasebook: chapter.phrasebook,
      rules: this.lesson.rules[chapter.record.game],
      judge: (line) => this.judge(number, stepNumber, line),
      onHelp: () => this.progress.record(key, "helped"),
      onEnd,
    });
    return this.#question;
  }

  /**
   * The story is folded away where it would push a step's own words, or its buttons, out of sight.
   * @param {Schema.ShownStep} step
   */
  #makeRoom({ text, question }) {
    const story = this.#words.querySelector(".lesson-story");
    const isFull = this.#words.scrollHeight > this.#words.clientHeight;
    if (story && isFull && (question || text.length)) story.open = false;
  }

  #story(from, to) {
    const sentences = this.#scene.story(from, to);
    const list = h(
      "ul",
      sentences.map((sentence) => h("li", sentence)),
    );
    return (
      sentences.length > 0 &&
      h("details.lesson-story.muted.small", { open: true }, h("summary", "What happened"), list)
    );
  }

  /** A move that broke the rules must not be learnt as if it were play. */
  #flags(from, to) {
    const rules = this.lesson.rules[this.#chapter.record.game];
    return this.#scene.timeline.frames
      .slice(from + 1, to + 1)
      .filter(isFlagged)
      .map(({ entry, story }) => [
        h("p", verdictBadge(entry.verdict), " ", story[0]?.text),
        entry.objections.map((objection) => objectionNotice(rules, objection, { hasBox: false })),
      ]);
  }

  #finish() {
    const results = this.places
      .filter(({ step }) => step.question)
      .map(({ key }) => this.progress.results[key]);
    const unaided = results.filter((result) => result === "unaided").length;
    const solved = unaided + results.filter((result) => result === "solved").length;
    const atOnce = unaided ? `, ${unaided} at the first try with no hint` : "";
    const score = `You solved ${solved} of ${counted(results.length, "question")}${atOnce}.`;
    const onclick = () => {
      this.progress.forget();
      this.#go(0);
    };
    this.#scene.show(Infinity);
    fill(
      this.#words,
      h("div.lesson-finish", icon("crown"), h("h2", "Lesson complete"), results.length > 0 && h("p", score)),
    );
    this.#offer(null, h("button", { type: "button", onclick }, "Start again"), this.sequel);
  }

  #next() {
    const index = this.progress.index + 1;
    const isNewChapter = this.places[index]?.stepNumber === 1;
    const label = index === this.places.length ? "Finish" : isNewChapter ? "Next chapter" : "Next";
    const onclick = () => this.#go(index, { withMoves: true });
    return h("button.primary", { type: "button", onclick }, label, icon("forward"));
  }

  #offer(...buttons) {
    const { index } = this.progress;
    const back = iconButton("back", "Previous step", () => this.#go(index - 1));
    back.disabled = index === 0;
    fill(this.#buttons, back, buttons);
  }

  #press({ key, target, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey || target.closest("input, select, textarea, dialog")) return;
    if (key === "ArrowLeft") this.#buttons.firstChild?.click();
    if (key === "ArrowRight") this.#buttons.querySelector(".primary")?.click();
  }
}

/**
 * Each step with where it stands. `since` is the frame that the step before it ended on.
 * @param {Schema.ShownChapter} chapter
 */
function placesOf(chapter, chapterIndex) {
  return chapter.steps.map((step, index) => {
    const before = chapter.steps[index - 1];
    const [number, stepNumber] = [chapterIndex + 1, index + 1];
    const since = before?.question?.after ?? before?.at ?? 0;
    return { chapter, step, number, stepNumber, since, key: `${number}.${stepNumber}`, mark: markOf(step) };
  });
}

/**
 * A question is known by its answer and the moves on offer, and any other step by its words.
 * @param {Schema.ShownStep} step
 */
export function markOf({ question, text }) {
  const known = question ? [question.answer, question.offers.map(({ line }) => line)] : text;
  return [...JSON.stringify(known)].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) | 0, 0);
}
