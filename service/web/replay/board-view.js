/** A game's drawing on the page, with all that is the same for every game. */

import { h, s } from "../shell/dom.js";
import { animateMoves, departures, highlightChanges, trails } from "./changes.js";
import { outlineOf, zoneElement } from "./geometry.js";
import { glowsFor } from "./glows.js";
import { drawMarks } from "./marks.js";
import { svgFile } from "./svg-file.js";
import { targetsOn } from "./targets.js";

const NARROW_BELOW = 620;
const MARGIN = 20;

export class BoardView {
  /** Functions from the frame on show to marks (see marks.js) to draw over it. */
  overlays = [];
  #glows;
  #shown = null;
  #offer = null;
  #narrow = null;
  #targets = null;
  /** Each puts back what making a button changed. */
  #unmarks = [];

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
    this.#glows = glowsFor(this.svg);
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
    this.#targets = null;
    const { width, height } = this.board.draw(svg, { record, frame, viewpoint, narrow: this.#narrow });
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    svg.style.setProperty("--drawn-height", `${height}px`);
    highlightChanges(svg, frame, before);
    svg.append(
      this.#glows,
      drawMarks(svg, [...trails(svg, frame), ...this.overlays.flatMap((marksFor) => marksFor(frame))]),
    );
    this.#markOffered();
  }

  /**
   * Makes buttons of the things for which `accepts(target)` holds, until it is called again; with no
   * arguments, of nothing. `onTap` is given the target (see targets.js) and the event.
   */
  offer(accepts, onTap) {
    this.#offer = accepts ? { accepts, onTap } : null;
    if (this.#narrow === null) this.redraw();
    else this.#markOffered();
  }

  /** Everything on the board that stands for words. */
  targets() {
    this.#targets ??= targetsOn(
      this.svg,
      this.record.seats.map(({ id }) => id),
    );
    return this.#targets;
  }

  /**
   * On a phone a board is taller than the screen, so a reader who is looking at it is taken to where the action
   * is; or failing that, after one step, to the change.
   */
  revealChange(isStep) {
    const { top, bottom } = this.svg.getBoundingClientRect();
    if (!this.#narrow || top > innerHeight / 2 || bottom < innerHeight / 2) return;
    const changed = ["[data-action]", ...(isStep ? ["[data-piece].is-changed", ".is-changed"] : [])]
      .map((selector) => this.svg.querySelector(selector))
      .find(Boolean);
    const y = changed?.getBoundingClientRect().y ?? 0;
    if (y >= 0 && y < innerHeight * 0.65) return;
    scrollBy({ top: y - innerHeight / 3, behavior: prefersStillness() ? "instant" : "smooth" });
  }

  /**
   * Scrolls to the board; and on a phone, to the part of it where the move of the `next` frame is made.
   * @param {Frame} next
   */
  revealMove(next) {
    const zones = [...(next?.moves ?? []).map(({ target }) => target), ...(next?.changed ?? [])];
    const place = this.#narrow && zones.map((name) => zoneElement(this.svg, name)).find(Boolean);
    if (!place) return this.element.scrollIntoView({ block: "start" });
    const { y, height } = place.getBoundingClientRect();
    scrollTo({ top: scrollY + y + height / 2 - innerHeight / 4, behavior: "instant" });
  }

  /** Scrolls to what can be tapped, unless most of it is in sight above the height `floor`. */
  revealOffered(floor) {
    const bottom = Math.min(innerHeight, Math.max(floor, innerHeight / 3));
    const action = [...this.svg.querySelectorAll("[data-action] .is-offered")];
    const offered = action.length ? action : [...this.svg.querySelectorAll(".is-offered")];
    const middles = offered.map((one) => one.getBoundingClientRect()).map(({ y, height }) => y + height / 2);
    const seenFrom = (top) => middles.filter((y) => y > top + MARGIN && y < top + bottom - MARGIN).length;
    const best = middles
      .map((y) => y - 3 * MARGIN)
      .reduce((one, other) => (seenFrom(other) > seenFrom(one) ? other : one), 0);
    if (seenFrom(0) * 2 < seenFrom(best)) scrollBy(0, best);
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

  /** A zone's outline is its button, since one button may not hold others. */
  #markOffered() {
    for (const unmark of this.#unmarks.splice(0)) unmark();
    for (const { element } of this.#offer ? this.targets().filter(this.#offer.accepts) : []) {
      const button = outlineOf(element);
      const marks = { role: "button", tabindex: 0, "aria-label": element.getAttribute("aria-label") };
      const before = Object.fromEntries(Object.keys(marks).map((name) => [name, button.getAttribute(name)]));
      element.classList.add("is-offered");
      setAttributes(button, marks);
      this.#unmarks.push(() => {
        element.classList.remove("is-offered");
        setAttributes(button, before);
      });
    }
  }

  #tap(event) {
    // A piece may hide most of its zone without being drawn inside it.
    const under = zoneElement(this.svg, event.target.closest("[data-in]")?.dataset.in ?? "");
    const element = event.target.closest(".is-offered") ?? under;
    if (!element?.classList.contains("is-offered")) return;
    event.preventDefault();
    this.#offer.onTap(
      this.targets().find((target) => target.element === element),
      event,
    );
  }
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes))
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
}

function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
