/** A game's drawing on the page, with all that is the same for every game. */

import { h, s } from "../shell/dom.js";
import { animateMoves, departures, highlightChanges, trails } from "./changes.js";
import { outlineOf, zoneElement } from "./geometry.js";
import { drawMarks } from "./marks.js";
import { svgFile } from "./svg-file.js";

const NARROW_BELOW = 620;

export class BoardView {
  /** Functions from the frame on show to marks (see marks.js) to draw over it. */
  overlays = [];
  #shown = null;
  #offer = null;
  #narrow = null;

  /**
   * `board` is a game's drawing, from `loadBoard`.
   * @param {Schema.Heading} record
   */
  constructor(record, board, label = "Board") {
    this.record = record;
    this.board = board;
    const attributes = { role: "group", "aria-label": label, "data-game": record.game };
    // Held by its top, a drawing whose height changes does not jump.
    this.svg = s("svg.board", { ...attributes, preserveAspectRatio: "xMidYMin" });
    const onkeydown = (event) => ["Enter", " "].includes(event.key) && this.#tap(event);
    this.element = h("div.board-view", { onclick: (event) => this.#tap(event), onkeydown }, this.svg);
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.element);
  }

  /**
   * Draws a whole frame. Given the frame `before`, it also highlights what changed without moving.
   * @param {Frame} frame
   */
  show(frame, viewpoint, { before = null, animate = false } = {}) {
    const flies = animate && this.#narrow !== null && !prefersStillness();
    const starts = flies && departures(this.svg, frame.moves);
    this.#shown = { frame, viewpoint, before };
    this.redraw();
    if (starts && this.#narrow !== null) animateMoves(this.svg, frame.moves, starts);
  }

  /** Marks are measured on the page, so a board that is not on it yet is drawn when it gets there. */
  redraw() {
    this.#narrow = this.#wantsNarrow();
    if (!this.#shown || this.#narrow === null) return;
    const { svg, record } = this;
    const { frame, viewpoint, before } = this.#shown;
    svg.replaceChildren();
    const { width, height } = this.board.draw(svg, { record, frame, viewpoint, narrow: this.#narrow });
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    svg.style.setProperty("--drawn-height", `${height}px`);
    highlightChanges(svg, frame, before);
    svg.append(
      drawMarks(svg, [...trails(svg, frame), ...this.overlays.flatMap((marksFor) => marksFor(frame))]),
    );
    this.#markOffered();
  }

  /**
   * Makes buttons of the things for which `accepts(target)` holds, until it is called again; with no
   * arguments, of nothing. A target is `{ element, words, zone, zoneWords, holder, isPiece }`: `zone` is
   * the one that it is or lies in.
   */
  offer(accepts, onTap) {
    this.#offer = accepts ? { accepts, onTap } : null;
    this.redraw();
  }

  /** Everything on the board that stands for words. */
  targets() {
    return [...this.svg.querySelectorAll("[data-words]")].map((element) => this.#target(element));
  }

  /** On a phone a board is taller than the screen, so a reader who is looking at it is taken to the change. */
  revealChange() {
    const { top, bottom } = this.svg.getBoundingClientRect();
    if (!this.#narrow || top > innerHeight / 2 || bottom < innerHeight / 2) return;
    const changed =
      this.svg.querySelector("[data-piece].is-changed") ?? this.svg.querySelector(".is-changed");
    const y = changed?.getBoundingClientRect().y ?? 0;
    if (y >= 0 && y < innerHeight * 0.65) return;
    scrollBy({ top: y - innerHeight / 3, behavior: prefersStillness() ? "instant" : "smooth" });
  }

  toFile(title) {
    return svgFile(this.svg, title);
  }

  #wantsNarrow() {
    return this.element.offsetWidth ? this.element.offsetWidth < NARROW_BELOW : null;
  }

  #fit() {
    if (this.#wantsNarrow() !== this.#narrow) this.redraw();
  }

  #target(element) {
    const wordsOf = (marked) => marked?.dataset.words?.split(" ") ?? [];
    const zone = element.dataset.in ?? element.closest("[data-zone]")?.dataset.zone ?? "";
    const zoneWords = wordsOf(zoneElement(this.svg, zone));
    const holder = element.closest("[data-holder]")?.dataset.holder;
    return { element, words: wordsOf(element), zone, zoneWords, holder, isPiece: "piece" in element.dataset };
  }

  /** A zone's outline is its button, since one button may not hold others. */
  #markOffered() {
    for (const { element } of this.#offer ? this.targets().filter(this.#offer.accepts) : []) {
      const button = outlineOf(element);
      element.classList.add("is-offered");
      button.setAttribute("role", "button");
      button.setAttribute("tabindex", 0);
      if (button !== element) button.setAttribute("aria-label", element.getAttribute("aria-label"));
    }
  }

  #tap(event) {
    const element = event.target.closest(".is-offered");
    if (!element) return;
    event.preventDefault();
    this.#offer.onTap(this.#target(element));
  }
}

function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
