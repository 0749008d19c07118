/** A box for notation, typed with completion or pasted as a batch. What is in it survives a reload. */

import { notationBox } from "../judging/forms.js";
import { fill, h } from "../shell/dom.js";
import { inBrowser } from "../shell/storage.js";
import { button } from "../shell/widgets.js";
import { completions } from "./completion.js";

const MOST_SUGGESTIONS = 30;
const MOST_ROWS = 5;

export function linesBox(label, text) {
  return notationBox(null, text, { class: "lines-box", "aria-label": label, rows: rowsFor(text) });
}

export class Typing {
  #suggestions = h("div.suggestions", { role: "group", "aria-label": "Suggestions" });
  #found = { begun: "", words: [] };

  /** `known()` gives what `completions` needs, and `onLines(text)` takes what is sent. */
  constructor(name, known, onLines) {
    this.name = name;
    this.known = known;
    this.onLines = onLines;
    this.box = linesBox("Notation", inBrowser.get(name) ?? "");
    Object.assign(this.box, { placeholder: "Type a line, or paste many", enterKeyHint: "send" });
    this.box.addEventListener("input", () => this.#edited());
    this.box.addEventListener("click", () => this.suggest());
    this.box.addEventListener("keydown", (event) => this.#press(event));
    const send = button("Record", () => this.#send(), { class: "primary" });
    this.element = h("div.typing", this.#suggestions, h("div.typed-word", this.box, send));
  }

  suggest() {
    const line = this.box.value.slice(0, this.box.selectionStart).split("\n").at(-1);
    this.#found = completions(line, this.known());
    // Taking the focus would close a phone's keyboard.
    const onmousedown = (event) => event.preventDefault();
    const words = this.#found.words.slice(0, MOST_SUGGESTIONS);
    fill(
      this.#suggestions,
      words.map((word) => button(word, () => this.#complete(word), { onmousedown })),
    );
  }

  #press(event) {
    if (event.shiftKey || event.isComposing) return;
    const { begun, words } = this.#found;
    if (event.key === "Enter") this.#send();
    else if (event.key === "Tab" && begun && words.length) this.#complete(words[0]);
    else return;
    event.preventDefault();
  }

  #complete(word) {
    const end = this.box.selectionStart;
    this.box.setRangeText(`${word} `, end - this.#found.begun.length, end, "end");
    this.#edited();
  }

  #send() {
    const text = this.box.value.trimEnd();
    if (!text) return;
    this.onLines(text);
    this.box.value = "";
    this.#edited();
  }

  #edited() {
    inBrowser.set(this.name, this.box.value || null);
    this.box.rows = rowsFor(this.box.value);
    this.suggest();
  }
}

function rowsFor(text) {
  return Math.min(text.split("\n").length, MOST_ROWS);
}
