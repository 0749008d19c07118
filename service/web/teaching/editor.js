/** Edits a lesson beside its board. Every change is saved before another begins, and the server's answer is what is shown. */

import { sentencesOf } from "../replay/outline.js";
import { isFlagged } from "../replay/timeline.js";
import { verdictBadge } from "../replay/verdicts.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { button, confirmed, iconButton, select, toast } from "../shell/widgets.js";
import { counted } from "../shell/words.js";
import { boardsOf } from "./boards.js";
import { openAddingChapter, openAuthorSharing, openChapterDetails, openDetails } from "./editor-dialogs.js";
import { Unsaved } from "./forms.js";
import { Scene } from "./scene.js";
import { gameAfter, itemsOf, standalone, stepsOf } from "./script.js";
import { holdLesson } from "./shelf.js";
import { stepForm } from "./step-form.js";

const START = -1;

export class LessonEditor {
  head = h("div.lesson-head.row");
  element = h("div.lesson");
  #card = h("section.lesson-card.card", { "aria-label": "Chapter" });
  #boards = {};
  #items = [];
  #selected = START;
  #scene = null;
  #form = null;
  #unsaved = null;

  /** @param {LessonApi} api */
  constructor(api, index) {
    this.api = api;
    this.index = index;
  }

  get chapters() {
    return this.draft.script.chapters ?? [];
  }

  /**
   * Shows the server's draft.
   * @param {Schema.LessonDraft} draft
   */
  async take(draft) {
    const { id, title, chapters } = draft.lesson;
    if (chapters.some(({ record }) => !this.#boards[record.game]))
      this.#boards = await boardsOf(draft.lesson);
    this.draft = draft;
    this.index = Math.max(0, Math.min(this.index, chapters.length - 1));
    document.title = `${title} · Edit · Tablescribe`;
    holdLesson(id, { title });
    this.#show();
  }

  /** Opens again the step that was being written when this lesson's page last went away. */
  resume() {
    const { index, place, replaces, was, step } = Unsaved.left(this.draft.lesson.id) ?? {};
    if (!step || !this.chapters.length) return;
    this.index = Math.min(index, this.chapters.length - 1);
    this.#show();
    const at = replaces ? this.#items.findIndex((item) => JSON.stringify(item.step) === was) : -1;
    const same = JSON.stringify(this.#items[place]?.step) === was ? place : at;
    if (replaces && same >= 0) this.#edit(same, 1, step);
    else this.#edit(Math.min(place, this.#items.length), 0, asPlainStep(step));
    toast("This is what you were writing. It is not saved yet.");
  }

  /** Saves changes to the script's keys, and then shows chapter `index`. */
  async save(changes, { index = this.index, listed = this.draft.listed } = {}) {
    const body = { script: { ...this.draft.script, ...changes }, listed, version: this.draft.lesson.version };
    const draft = await this.api.call("PUT", "", { body });
    if (index !== this.index) this.#selected = START;
    this.index = index;
    await this.take(draft);
  }

  /** Puts any number of chapters in this one's place. */
  replaceChapter(chapters, ...replacements) {
    return this.save({ chapters: chapters.toSpliced(this.index, 1, ...replacements) });
  }

  #show() {
    const { lesson } = this.draft;
    const shown = lesson.chapters[this.index];
    this.#closeForm();
    this.#showHead();
    if (!shown)
      return fill(this.element, h("p.empty", "A lesson is made of chapters. Add the first one above."));
    this.#items = itemsOf(this.draft, this.index);
    this.#scene = new Scene(shown, this.#boards[shown.record.game], lesson.rules[shown.record.game]);
    fill(this.element, this.#scene.stage, this.#scene.side, this.#card);
    this.#select(Math.min(this.#selected, this.#items.length - 1));
  }

  #showHead() {
    const { id, title } = this.draft.lesson;
    const titles = this.chapters.map((chapter, index) => [index, `${index + 1}. ${chapter.title}`]);
    const onchange = ({ target }) => {
      const { selectedIndex } = target;
      target.selectedIndex = this.index;
      return this.#afterSaving(() => {
        [this.index, this.#selected] = [selectedIndex, START];
        this.#show();
        this.head.querySelector("select").focus();
      });
    };
    const opening = (open) => () => this.#afterSaving(() => open(this));
    const href = `/lessons/${id}?step=${this.index + 1}.1`;
    const tryIt = (event) => {
      if (!this.#unsaved?.isChanged) return;
      event.preventDefault();
      return this.#afterSaving(() => location.assign(href));
    };
    fill(
      this.head,
      h("h1", title),
      titles.length > 0 && select(titles, this.index, { "aria-label": "Chapter", onchange }),
      button([icon("plus"), "Add a chapter"], opening(openAddingChapter)),
      button("Lesson details", opening(openDetails)),
      iconButton("share", "Share and export", opening(openAuthorSharing)),
      h("a.button.primary", { href, onclick: tryIt }, "Try it"),
    );
  }

  /** If the open form cannot be saved, it stays, and the reader is told why. */
  async #afterSaving(act) {
    if (this.#unsaved?.isChanged) await this.#form.save();
    return act();
  }

  #select(place) {
    const item = this.#items[place];
    this.#closeForm();
    this.#selected = place;
    this.#scene.show(item?.frame ?? 0, item?.step);
    const rows = [START, ...this.#items.keys()].map((at) => this.#row(at));
    const details = button("Chapter details", () => openChapterDetails(this), { class: "small" });
    fill(
      this.#card,
      h("div.row.spread", h("h2.eyebrow", "Choose a move, then teach it"), details),
      h("div.lesson-words.stack", this.#warning(), h("ol.lesson-script.plain", rows)),
    );
    this.#card.querySelector("[aria-current]").focus({ preventScroll: true });
    this.#card.querySelector("li:has([aria-current])").scrollIntoView({ block: "nearest" });
    this.#scene.reveal(this.#card);
  }

  #warning() {
    const flagged = this.#scene.timeline.frames.filter(isFlagged).length;
    const text = `The referee flags ${counted(flagged, "move")} in this chapter. Learners are shown the objection.`;
    return flagged > 0 && h("p.notice.warn", text);
  }

  #row(place) {
    const { line, step, frame } = this.#items[place] ?? {};
    const isSelected = place === this.#selected;
    const label = step
      ? stepLabel(step)
      : line
        ? moveLabel(this.#scene.timeline.frames[frame])
        : "The opening position";
    const attributes = {
      class: step ? null : "quiet",
      "aria-current": isSelected ? "step" : null,
      title: line,
    };
    const actions = () => this.#actions(place).map(([name, act]) => button(name, act, { class: "small" }));
    return h(
      "li",
      button(label, () => this.#select(place), attributes),
      isSelected && h("div.row", actions()),
    );
  }

  #actions(place) {
    const { line, step, frame } = this.#items[place] ?? {};
    const { record, viewpoint } = this.draft.lesson.chapters[this.index];
    const mover = line && this.#scene.timeline.frames[frame].entry?.seat;
    const isLearners = record.seats.some(({ id }) => id === mover) && ["all", mover].includes(viewpoint);
    const isInside = place !== START && place < this.#items.length - 1;
    return [
      step && ["Edit", () => this.#edit(place, 1)],
      step && ["Remove", () => this.#remove(place)],
      ["Say something here", () => this.#edit(place + 1, 0)],
      isLearners && ["Ask for this move", () => this.#ask(place)],
      isInside && ["Start here", () => this.#cut(place + 1, Infinity)],
      isInside && ["End here", () => this.#cut(0, place + 1)],
      isInside && ["Split here", () => this.#split(place + 1)],
    ].filter(Boolean);
  }

  #saveItems(items) {
    return this.replaceChapter(this.chapters, { ...this.chapters[this.index], steps: stepsOf(items) });
  }

  /**
   * Opens the form for the step at `place`; or if it `replaces` nothing, for a new one there.
   * It starts with any `unsaved` words, and `undo` takes back whatever was stored only to open it.
   */
  #edit(place, replaces, unsaved = null, undo = null) {
    const shown = this.draft.lesson.chapters[this.index];
    const { step = {} } = replaces ? this.#items[place] : {};
    const questionAt = (frame) => shown.steps.find((one) => one.question && one.at === frame)?.question;
    this.#selected = replaces ? place : place - 1;
    const from = this.#items[this.#selected];
    const frame = (!replaces && from?.step?.answer && questionAt(from.frame).after) || (from?.frame ?? 0);
    const save = async () => {
      const changed = form.value();
      const kept = isBlank(changed) ? [] : [{ step: changed }];
      if (replaces || kept.length) await this.#saveItems(this.#items.toSpliced(place, replaces, ...kept));
      this.#select(kept.length ? Math.min(place, this.#items.length - 1) : place - 1);
    };
    const onCancel = async () => {
      if (await this.#unsaved.mayGo()) await (undo ? undo() : this.#select(this.#selected));
    };
    this.#scene.show(frame);
    const form = stepForm(unsaved ?? step, {
      boardView: this.#scene.boardView,
      asked: step.answer && questionAt(frame),
      phrasebook: shown.phrasebook,
      onCancel,
      onSave: save,
    });
    const read = () => ({
      index: this.index,
      place,
      replaces,
      was: JSON.stringify(step),
      step: form.value(),
    });
    this.#form = { ...form, save };
    this.#unsaved = new Unsaved(this.draft.lesson.id, form.element, read, unsaved ? null : read());
    fill(this.#card, h("div.lesson-words.stack", form.element), form.composer);
    this.#card.querySelector("textarea").focus();
  }

  /** The question is stored first, since only the server can list the moves to comment on. */
  async #ask(place) {
    const before = this.#items;
    await this.#saveItems(before.with(place, { step: { answer: before[place].line } }));
    this.#edit(place, 1, null, () => this.#saveItems(before));
  }

  async #remove(place) {
    const { answer } = this.#items[place].step;
    if (!(await confirmed("Remove this step?", "Its words and marks go. The moves stay.", "Remove"))) return;
    await this.#saveItems(this.#items.toSpliced(place, 1, ...(answer ? [{ line: answer }] : [])));
  }

  async #cut(from, to) {
    const text = `The chapter loses every move and step ${from ? "up to" : "after"} this one.`;
    if (!(await confirmed("Shorten the chapter?", text, "Shorten"))) return;
    const chapters = standalone(this.chapters);
    const chapter = chapters[this.index];
    const game = gameAfter(chapter.game, stepsOf(this.#items.slice(0, from)));
    if (from) this.#selected = START;
    await this.replaceChapter(chapters, { ...chapter, game, steps: stepsOf(this.#items.slice(from, to)) });
  }

  #split(at) {
    const chapter = this.chapters[this.index];
    const [first, second] = [this.#items.slice(0, at), this.#items.slice(at)].map(stepsOf);
    const rest = {
      title: `${chapter.title.slice(0, 180)}, continued`,
      viewpoint: chapter.viewpoint,
      steps: second,
    };
    return this.replaceChapter(this.chapters, { ...chapter, steps: first }, rest);
  }

  #closeForm() {
    this.#form?.close();
    this.#unsaved?.forget();
    [this.#form, this.#unsaved] = [null, null];
  }
}

/** @param {Schema.LessonStep} step */
function isBlank({ text, arrows, highlights, answer }) {
  return !(text.trim() || arrows.length || highlights.length || answer);
}

/**
 * Every word of a step whose place in the lesson has since been changed from elsewhere.
 * @param {Schema.LessonStep} step
 */
function asPlainStep({ text, hints = [], success, otherwise, comments = {}, arrows, highlights }) {
  const words = [text, ...hints, success, ...Object.values(comments), otherwise];
  return { text: words.filter(Boolean).join("\n\n"), arrows, highlights };
}

/** @param {Schema.LessonStep} step */
function stepLabel({ text, answer }) {
  const badge = h("span.badge", { class: answer ? "warn" : "good" }, answer ? "Question" : "Step");
  return [badge, " ", text?.replace(/[*`#]/g, "") || (answer ? "No words yet" : "Marks")];
}

/** @param {Frame} frame */
function moveLabel(frame) {
  const flag = isFlagged(frame) && [verdictBadge(frame.entry.verdict), " "];
  return [flag, sentencesOf(frame)[0].text];
}
