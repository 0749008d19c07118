/** A teacher's arrows and highlights: as marks for a board, and drawn by tapping one. */

import { zoneElement } from "../replay/geometry.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { select } from "../shell/widgets.js";
import { titled } from "../shell/words.js";

const colour = "teaching";
const TOOLS = { highlights: "Highlight", arrows: "Arrow" };

export function marksOf({ arrows = [], highlights = [] } = {}) {
  return [
    ...highlights.map((zone) => ({ zone, colour })),
    ...arrows.map(([from, to]) => ({ from, to, colour })),
  ];
}

/** Part of a form. Until `close()`, it shows its `marks` on the board and changes them at a tap. */
export class MarkPad {
  element = h("div.field", { role: "group", "aria-label": "Marks on the board" });
  #tool = null;
  #from = null;
  #listening = new AbortController();
  #overlay = () => [...marksOf(this.marks), ...marksOf({ highlights: this.#from ? [this.#from] : [] })];

  /** @param {BoardView} boardView */
  constructor(boardView, { arrows = [], highlights = [] } = {}) {
    this.boardView = boardView;
    this.marks = { arrows, highlights };
    const onTap = ({ target }) => {
      const { zone, in: inZone } = target.closest("[data-in], [data-zone]")?.dataset ?? {};
      if (this.#tool && (inZone || zone)) this.#take(inZone || zone);
    };
    boardView.element.addEventListener("click", onTap, { signal: this.#listening.signal });
    boardView.overlays.push(this.#overlay);
    this.#show();
  }

  /** Takes up "arrows" or "highlights", or with null leaves the board's taps to others. */
  use(tool) {
    [this.#tool, this.#from] = [tool, null];
    this.#show();
  }

  close() {
    this.#listening.abort();
    this.boardView.overlays = this.boardView.overlays.filter((overlay) => overlay !== this.#overlay);
    this.use(null);
  }

  #take(zone) {
    if (this.#tool === "highlights") return this.#toggle("highlights", zone);
    const from = this.#from;
    this.#from = from ? null : zone;
    if (from && from !== zone) this.#toggle("arrows", [from, zone]);
    else this.#show();
  }

  #toggle(kind, mark) {
    const others = this.marks[kind].filter((one) => `${one}` !== `${mark}`);
    this.marks[kind] = others.length < this.marks[kind].length ? others : [...others, mark];
    this.#show();
  }

  #show() {
    const focused = [...this.element.querySelectorAll("button, select")].indexOf(document.activeElement);
    this.boardView.element.classList.toggle("is-marking", Boolean(this.#tool));
    this.boardView.redraw();
    const tools = Object.entries(TOOLS).map(([tool, label]) => {
      const isUsed = tool === this.#tool;
      const onclick = () => this.use(isUsed ? null : tool);
      return h("button.small", { type: "button", "aria-pressed": isUsed, onclick }, label);
    });
    const drawn = Object.keys(TOOLS).flatMap((kind) =>
      this.marks[kind].map((mark) => this.#chip(kind, mark)),
    );
    fill(this.element, h("div.row", tools, this.#tool && this.#chooser()), h("div.row", drawn));
    this.element.querySelectorAll("button, select")[focused]?.focus();
  }

  #chooser() {
    const zones = [...this.boardView.svg.querySelectorAll("[data-zone]")].map((one) => one.dataset.zone);
    const named = zones.map((zone) => [zone, this.#nameOf(zone)]);
    const ask = this.#tool === "highlights" ? "Tap a place" : this.#from ? "Tap its end" : "Tap its start";
    const choices = [
      ["", `${ask}, or choose…`],
      ...named.toSorted((one, other) => one[1].localeCompare(other[1])),
    ];
    const onchange = ({ target }) => this.#take(target.value);
    return select(choices, "", { class: "small", "aria-label": "Place to mark", onchange });
  }

  /** As the board calls it. */
  #nameOf(zone) {
    const label = zoneElement(this.boardView.svg, zone)?.getAttribute("aria-label");
    return label?.split(/[,:(]/)[0].trim() || titled(zone);
  }

  #chip(kind, mark) {
    const name = [mark]
      .flat()
      .map((zone) => this.#nameOf(zone))
      .join(" → ");
    const onclick = () => this.#toggle(kind, mark);
    return h(
      "button.small.quiet",
      { type: "button", "aria-label": `Remove ${name}`, onclick },
      name,
      icon("close"),
    );
  }
}
