/** Edits a lesson beside its board. Every change is saved at once, and the server's answer is what is shown. */

import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { confirmed, iconButton, select } from "../shell/widgets.js";
import { boardsOf } from "./boards.js";
import { openAddingChapter, openAuthorSharing, openChapterDetails, openDetails } from "./editor-dialogs.js";
import { button } from "./forms.js";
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
      [this.index, this.#selected] = [target.selectedIndex, START];
      this.#show();
      this.head.querySelector("select").focus();
    };
    fill(
      this.head,
      h("h1", title),
      titles.length > 0 && select(titles, this.index, { "aria-label": "Chapter", onchange }),
      button([icon("plus"), "Add a chapter"], () => openAddingChapter(this)),
      button("Lesson details", () => openDetails(this)),
      iconButton("share", "Share and export", () => openAuthorSharing(this)),
      h("a.button.primary", { href: `/lessons/${id}?step=${this.index + 1}.1` }, "Try it"),
    );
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
      h("div.lesson-words.stack", h("ol.lesson-script.plain", rows)),
    );
    this.#card.querySelector("[aria-current]").focus({ preventScroll: true });
    this.#card.querySelector("li:has([aria-current])").scrollIntoView({ block: "nearest" });
    this.#scene.reveal(this.#card);
  }

  #row(place) {
    const { line, step } = this.#items[place] ?? { line: "The opening position" };
    const isSelected = place === this.#selected;
    const badge =
      step && h("span.badge", { class: step.answer ? "warn" : "good" }, step.answer ? "Question" : "Step");
    const label = step ? [badge, " ", step.text?.replace(/[*`#]/g, "") || step.answer || "Marks"] : line;
    const attributes = { class: step ? null : "quiet", "aria-current": isSelected ? "step" : null };
    const actions = () => this.#actions(place).map(([name, act]) => button(name, act, { class: "small" }));
    return h(
      "li",
      button(label, () => this.#select(place), attributes),
      isSelected && h("div.row", actions()),
    );
  }

  #actions(place) {
    const { line, step } = this.#items[place] ?? {};
    const { record } = this.draft.lesson.chapters[this.index];
    const isSeats = line && record.seats.some(({ id }) => line.toLowerCase().startsWith(id));
    const isInside = place !== START && place < this.#items.length - 1;
    return [
      step && ["Edit", () => this.#edit(place, 1)],
      step && ["Remove", () => this.#remove(place)],
      ["Say something here", () => this.#edit(place + 1, 0)],
      isSeats && ["Ask for this move", () => this.#ask(place)],
      isInside && ["Start here", () => this.#cut(place + 1, Infinity)],
      isInside && ["End here", () => this.#cut(0, place + 1)],
      isInside && ["Split here", () => this.#split(place + 1)],
    ].filter(Boolean);
  }

  #saveItems(items) {
    return this.replaceChapter(this.chapters, { ...this.chapters[this.index], steps: stepsOf(items) });
  }

  /** Opens the form for the step at `place`; or if it `replaces` nothing, for a new one there. */
  #edit(place, replaces) {
    const shown = this.draft.lesson.chapters[this.index];
    const { step = {} } = replaces ? this.#items[place] : {};
    const questionAt = (frame) => shown.steps.find((one) => one.question && one.at === frame)?.question;
    const from = this.#items[this.#selected];
    const frame = (!replaces && from?.step?.answer && questionAt(from.frame).after) || (from?.frame ?? 0);
    this.#scene.show(frame);
    this.#form = stepForm(step, {
      boardView: this.#scene.boardView,
      asked: step.answer && questionAt(frame),
      phrasebook: shown.phrasebook,
      onCancel: () => this.#select(this.#selected),
      onSave: async (changed) => {
        await this.#saveItems(this.#items.toSpliced(place, replaces, { step: changed }));
        this.#select(Math.min(place, this.#items.length - 1));
      },
    });
    fill(this.#card, h("div.lesson-words.stack", this.#form.element), this.#form.composer);
    this.#card.querySelector("textarea").focus();
  }

  async #ask(place) {
    await this.#saveItems(this.#items.with(place, { step: { answer: this.#items[place].line } }));
    this.#edit(place, 1);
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
    this.#form = null;
  }
}
