/** A whole replay, put together from its parts. It knows no server and no address bar. */

import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatName } from "../shell/seats.js";
import { iconButton, select } from "../shell/widgets.js";
import { Autoplay } from "./autoplay.js";
import { BoardView } from "./board-view.js";
import { conflictPanel } from "./conflicts.js";
import { openContents } from "./contents.js";
import { controls } from "./controls.js";
import { listenToKeys, openHelp, toggleFullScreen } from "./keyboard.js";
import { standingsPanel } from "./standings.js";
import { Story } from "./story.js";
import { entryIdOf, Timeline } from "./timeline.js";

const VIEWPOINT_NAMES = { public: "Spectator", all: "Everything" };
const CONNECTIONS = {
  live: { label: "Live", tone: "good" },
  delayed: { label: "Delayed", tone: "good" },
  reconnecting: { label: "Reconnecting", tone: "warn" },
  ended: { label: "Disconnected", tone: "bad" },
};

/**
 * Sends "changed", with the kind as its `detail`, when something other than a move happens to the record, and
 * "disconnected" when the server refuses to go on. It sends "loaded" once it has every frame so far.
 */
export class Replay extends EventTarget {
  timeline = new Timeline();
  autoplay = new Autoplay(this.timeline);
  viewpoint = null;
  /** Settles once the viewpoint on show has every frame so far. */
  loaded = null;
  /** Asked before the reader switches viewpoint. */
  mayLookAs = async (_viewpoint) => true;
  #chooser = h("label.viewpoint");
  #connection = h("span.badge", { role: "status", hidden: true });
  #tools = h("div.tools");
  #watching = null;
  #opening = null;

  /**
   * `board` is the game's drawing, `source` is from sources.js, and `rules` are the game's, by id.
   * A `footer` takes the place of the controls and their keys.
   * @param {object} parts
   * @param {Schema.RecordDetail} parts.record
   * @param {{ draw: Draw }} parts.board
   * @param {{ watch: Function }} parts.source
   * @param {Rules} [parts.rules]
   * @param {string[]} [parts.viewpoints]
   * @param {Element} [parts.footer]
   */
  constructor({ record, board, source, rules = {}, viewpoints = record.you.viewpoints, footer = null }) {
    super();
    this.record = record;
    this.source = source;
    this.viewpoints = viewpoints;
    const { timeline } = this;
    this.boardView = new BoardView(record, board);
    timeline.addEventListener("seek", ({ detail }) => this.#showBoard(detail.from));
    const panels = [standingsPanel(record, timeline, rules), conflictPanel(record, timeline)];
    this.story = new Story(record, timeline, rules);
    const contents = iconButton("contents", "Jump to", () => openContents(timeline));
    const fullScreen = document.fullscreenEnabled && iconButton("expand", "Full screen", toggleFullScreen);
    const extras = h("div.tools.wide-only", fullScreen, iconButton("help", "Keyboard help", openHelp));
    fill(this.#tools, this.#connection, this.#chooser, contents, extras);
    this.element = h(
      "div.replay",
      h("section.stage", { "aria-label": "Position", tabindex: 0 }, this.boardView.element),
      h("div.side", panels, this.story.element),
      footer ?? controls(record, timeline, this.autoplay, this.#tools),
    );
    if (!footer) listenToKeys(this);
  }

  /** Adds a panel above the story. */
  addPanel(element) {
    this.story.element.before(element);
  }

  /** Adds a button to the controls. */
  addTool(element) {
    this.#tools.lastChild.before(element);
  }

  offerViewpoints(viewpoints) {
    this.viewpoints = viewpoints;
    const choices = viewpoints.map((name) => [name, VIEWPOINT_NAMES[name] ?? seatName(this.record, name)]);
    const onchange = ({ target }) => this.lookAs(target.value);
    const hadFocus = this.#chooser.contains(document.activeElement);
    fill(
      this.#chooser,
      icon("eye"),
      select(choices, this.viewpoint, { "aria-label": "Viewpoint", onchange }),
    );
    this.#chooser.hidden = viewpoints.length < 2;
    if (hadFocus) this.#chooser.lastChild.focus();
  }

  /** Switches viewpoint, keeping the place. */
  async lookAs(viewpoint) {
    try {
      if (!(await this.mayLookAs(viewpoint))) return;
      const { frame, at, asked } = this.timeline;
      await this.open(viewpoint, asked === at ? { entry: entryIdOf(frame) } : { at: asked });
    } finally {
      this.offerViewpoints(this.viewpoints);
    }
  }

  cycleViewpoint(direction) {
    const { viewpoints, viewpoint } = this;
    return this.lookAs(viewpoints.at((viewpoints.indexOf(viewpoint) + direction) % viewpoints.length));
  }

  /**
   * Loads a viewpoint and goes to `{ entry }` or `{ at }`; `at` may be Infinity. Resolves as soon as
   * that frame is shown, to false if there is no such entry. The rest go on loading. Until then, or if it
   * fails, the viewpoint on show is still followed.
   * @param {{ entry?: number, at?: number }} place
   */
  open(viewpoint, place = { at: 0 }) {
    this.autoplay.stop();
    this.#opening?.abort();
    this.#opening = new AbortController();
    const { signal } = this.#opening;
    return new Promise((resolve, reject) => {
      let held = [];
      const loaded = (run, length) => {
        if (!held) return this.#loadMore(run, length);
        held.push(...run);
        if (held.at(-1).n < length && !held.some((frame) => isAt(frame, place))) return;
        resolve(this.#begin(viewpoint, held, length, place));
        held = null;
      };
      const updated = (run) => this.#update(run);
      const changed = (kind) => this.dispatchEvent(new CustomEvent("changed", { detail: kind }));
      const connection = (state) => {
        this.#showConnection(state);
        if (state === "ended") this.dispatchEvent(new Event("disconnected"));
      };
      const earlier = (run) => this.#loadEarlier(run);
      const listener = { loaded, earlier, updated, changed, connection };
      this.loaded = this.source.watch(viewpoint, listener, signal, place).then(
        () => this.dispatchEvent(new Event("loaded")),
        (error) => {
          if (signal.aborted) resolve(true);
          else if (held) reject(error);
          else throw error;
        },
      );
    });
  }

  #begin(viewpoint, frames, length, { entry = undefined, at = 0 }) {
    this.#watching?.abort();
    [this.#watching, this.#opening] = [this.#opening, null];
    this.viewpoint = viewpoint;
    this.offerViewpoints(this.viewpoints);
    this.timeline.clear();
    this.timeline.put(frames, length);
    const found = this.timeline.frameOf(entry);
    this.timeline.seek(found ?? at);
    return entry === undefined || found !== undefined;
  }

  /** A reader who asked for a frame that was still loading is taken there. */
  #loadMore(run, length) {
    const { timeline } = this;
    timeline.put(run, length);
    if (Math.min(timeline.asked, timeline.last) > timeline.at) timeline.seek(timeline.asked);
  }

  #loadEarlier(run) {
    const { timeline } = this;
    timeline.putEarlier(run);
    timeline.seek(timeline.asked);
  }

  /**
   * A reader at the end stays at the end. Any other stays with their entry, even if it is renumbered.
   * @param {Schema.Frame[]} run
   */
  #update(run) {
    const { timeline } = this;
    const { at, asked, last, frame } = timeline;
    timeline.put(run);
    this.#connection.hidden = this.#isOver();
    if (at === last && asked >= at) timeline.seek(Infinity);
    else if (run[0].n <= at) timeline.seek(timeline.frameOf(entryIdOf(frame)) ?? at);
  }

  #showBoard(from) {
    const { frames, frame, at } = this.timeline;
    const isStep = this.timeline.isStepFrom(from);
    this.boardView.show(frame, this.viewpoint, { before: frames[at - 1], animate: isStep });
    if (from !== at) this.boardView.revealChange(isStep);
  }

  #showConnection(state) {
    const isDelayed = state === "live" && this.record.delay && this.record.you.role === "spectator";
    const { label, tone } = CONNECTIONS[isDelayed ? "delayed" : state];
    this.#connection.className = `badge ${tone}`;
    fill(this.#connection, label).hidden = this.#isOver();
  }

  #isOver() {
    return this.record.closed || Boolean(this.timeline.frames.at(-1).table.result);
  }
}

/** @param {Frame} frame */
function isAt(frame, { entry = undefined, at = 0 }) {
  return entry === undefined ? frame.n === at : entryIdOf(frame) === entry;
}
