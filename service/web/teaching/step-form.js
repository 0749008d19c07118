/** The form for one step of a lesson. Marks, and the tries to comment on, are made by tapping the board. */

import { Composer, lineOf } from "../compose/composer.js";
import { Wording } from "../compose/wording.js";
import { h } from "../shell/dom.js";
import { savingForm } from "../shell/forms.js";
import { button, field, iconButton } from "../shell/widgets.js";
import { textArea } from "./forms.js";
import { MarkPad } from "./marks.js";

const WORDS = ["text", "hints", "success", "otherwise"];

/**
 * `asked` is the question as it is staged, if the step is one. `value()` gives the step as the form has it.
 * @param {Schema.LessonStep} step
 */
export function stepForm(step, { boardView, asked, phrasebook, onSave, onCancel }) {
  const pad = new MarkPad(boardView, step);
  const tries = asked && new Tries(step, asked, new Composer(boardView, null, phrasebook), pad);
  const value = () => {
    const written = new FormData(element);
    const [text, hints, success, otherwise] = WORDS.map((name) => `${written.get(name)}`);
    const lines = hints.split("\n").filter((hint) => hint.trim());
    const question = tries && { answer: step.answer, hints: lines, success, otherwise, ...tries.values() };
    return { text, ...pad.marks, ...question };
  };
  const element = savingForm(
    { onSave, onCancel },
    tries && h("p", "The answer is ", h("em", new Wording(tries.composer).line(asked.answer))),
    field(
      tries ? "What you ask" : "What you say",
      textArea("text", step.text, 4),
      "Markdown: **bold**, *italic*, lists and links.",
    ),
    pad.element,
    tries && [
      field(
        "Hints",
        textArea("hints", step.hints?.map((hint) => hint.replace(/\s+/g, " ")).join("\n"), 2),
        "One on each line.",
      ),
      field("After the right move", textArea("success", step.success, 2)),
      tries.rows,
      tries.adder,
      field("After any other legal move", textArea("otherwise", step.otherwise, 2)),
    ],
  );
  const close = () => {
    pad.close();
    tries?.composer.stop();
  };
  return { element, value, close, composer: tries?.composer.element };
}

/** The author's comments on other moves, and which of those also count. */
class Tries {
  rows = h("div.stack");
  #tries = new Set();

  constructor({ comments = {}, also = [] }, { offers, seat }, composer, pad) {
    this.composer = composer;
    for (const line of new Set([...Object.keys(comments), ...also]))
      this.#add(line, comments[line], also.includes(line));
    composer.onAction = (action) => {
      composer.stop();
      this.#add(lineOf(action)).focus();
    };
    this.adder = button("Comment on another move…", () => {
      pad.use(null);
      composer.ask(offers, [seat]);
      composer.element.scrollIntoView({ block: "nearest" });
    });
  }

  values() {
    const tries = [...this.#tries];
    const commented = tries.filter(({ words }) => words.value.trim());
    return {
      comments: Object.fromEntries(commented.map(({ line, words }) => [line, words.value])),
      also: tries.filter(({ counts }) => counts.checked).map(({ line }) => line),
    };
  }

  #add(line, comment = "", checked = false) {
    const one = {
      line,
      words: textArea(null, comment, 2),
      counts: h("input", { type: "checkbox", checked }),
    };
    const remove = iconButton("close", `Remove the comment on ${line}`, () => {
      this.#tries.delete(one);
      row.remove();
    });
    const counts = h("label.row.small", { hidden: line.endsWith("...") }, one.counts, "Accept this move too");
    const move = h("em", { title: line }, new Wording(this.composer).line(line));
    const row = h("div", field(["After ", move], one.words), h("div.row.spread", counts, remove));
    this.#tries.add(one);
    this.rows.append(row);
    return one.words;
  }
}
