/** One chapter's board, scores and conflicts, for the lesson's player and its editor alike. */

import { BoardView } from "../replay/board-view.js";
import { conflictPanel } from "../replay/conflicts.js";
import { standingsPanel } from "../replay/standings.js";
import { isWorthShowing, Timeline } from "../replay/timeline.js";
import { h } from "../shell/dom.js";
import { marksOf } from "./marks.js";

const MOVE_MILLISECONDS = 750;
const LONGEST_RUN_MILLISECONDS = 4500;

export class Scene {
  timeline = new Timeline();
  #marks = [];
  #timer = null;

  /** @param {Schema.ShownChapter} chapter */
  constructor({ record, frames, viewpoint }, board, rules) {
    const { timeline } = this;
    this.boardView = new BoardView(record, board);
    this.boardView.overlays.push(() => this.#marks);
    timeline.put(frames);
    timeline.addEventListener("seek", ({ detail }) => {
      const { frame, at } = timeline;
      const animate = timeline.isStepFrom(detail.from);
      this.boardView.show(frame, viewpoint, { before: timeline.frames[at - 1], animate });
    });
    this.stage = h("section.stage", { "aria-label": "Position", tabindex: 0 }, this.boardView.element);
    const panels = [standingsPanel(record, timeline, rules), conflictPanel(record, timeline)];
    this.side = h("div.side", { role: "group", "aria-label": "Scores and conflicts", tabindex: 0 }, panels);
  }

  /** Shows a frame with a step's marks, and stops any run of moves. */
  show(at, step) {
    clearTimeout(this.#timer);
    this.#marks = marksOf(step);
    this.timeline.seek(at);
  }

  /** Plays the moves from one frame to another, and then calls `onEnd`, unless `show` comes first. */
  run(from, to, onEnd) {
    const moves = this.timeline.frames.slice(from + 1, to).filter(isWorthShowing);
    const pause = Math.min(MOVE_MILLISECONDS, LONGEST_RUN_MILLISECONDS / (moves.length || 1));
    const next = () => {
      if (!moves.length) return onEnd();
      this.show(moves.shift().n);
      this.#timer = setTimeout(next, pause);
    };
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return onEnd();
    this.show(from);
    next();
  }

  /** The story's sentences for the moves after one frame, up to another. */
  story(from, to) {
    return this.timeline.frames.slice(from + 1, to + 1).flatMap(({ story }) => story.map(({ text }) => text));
  }

  /** On a phone the board is taller than the room above the card, so what matters is brought into it. */
  reveal(card) {
    const kinds = ['.board-mark[data-colour="teaching"]', ".is-offered", ".is-changed"];
    const found = kinds
      .map((kind) => [...this.boardView.svg.querySelectorAll(kind)])
      .find((all) => all.length);
    if (!found) return;
    const boxes = found.map((element) => element.getBoundingClientRect());
    const [top, bottom] = [
      Math.min(...boxes.map((box) => box.top)),
      Math.max(...boxes.map((box) => box.bottom)),
    ];
    const isNarrow = getComputedStyle(card).position === "sticky";
    const room = isNarrow
      ? new DOMRect(0, 0, 0, card.getBoundingClientRect().top)
      : this.stage.getBoundingClientRect();
    if (top >= room.top && bottom <= room.bottom) return;
    const margin = Math.max((room.height - (bottom - top)) / 2, 0);
    (isNarrow ? window : this.stage).scrollBy(0, top - room.top - margin);
  }
}
