/** Shows a replay's notes, with their marks, wherever it plays: on the site, in a frame or from a file. */

import { entryIdOf } from "../replay/timeline.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { titled } from "../shell/words.js";
import { marksOf } from "./marks.js";
import { prose } from "./prose.js";

export class Notes {
  /** Gives the buttons to put under a note. */
  actions = (_note) => null;
  #element = h("div.notes.step-notes", { role: "group", "aria-label": "Notes on this step", tabindex: 0 });
  /** @type {Schema.SeenNote[]} */
  #notes = [];
  /** @type {Schema.Gloss[]} */
  #glosses = [];
  #hidden = null;
  #viewpoint = null;
  #latest = null;

  /**
   * `load(viewpoint)` resolves to the `notes` and `glosses` that a viewpoint may read.
   * @param {Replay} replay
   */
  constructor(replay, load) {
    this.replay = replay;
    this.load = load;
    replay.addPanel(this.#element);
    replay.boardView.overlays.push((frame) => this.#on(frame).flatMap(marksOf));
    replay.story.entryBadges.push(
      (frame) => this.#on(frame).length > 0 && h("span.badge", icon("note"), "Note"),
    );
    replay.timeline.addEventListener("seek", () =>
      this.#viewpoint === replay.viewpoint ? this.#show() : this.reload(),
    );
    replay.timeline.addEventListener("frames", () => this.#mark() && replay.story.rebuild());
    replay.addEventListener("changed", ({ detail }) => /annotated|note-|name-/.test(detail) && this.reload());
  }

  /** A viewpoint's notes go with it at once, since the next may be on show to a room. */
  async reload() {
    const { viewpoint } = this.replay;
    if (viewpoint !== this.#viewpoint) this.#take({ notes: [], glosses: [] });
    this.#viewpoint = viewpoint;
    const request = this.load(viewpoint);
    this.#latest = request;
    const notes = await request;
    if (request === this.#latest) this.#take(notes);
  }

  /**
   * Leaves out a note while it is being edited; or, given nothing, none.
   * @param {Partial<Schema.SeenNote>} note
   */
  hide(note) {
    this.#hidden = note?.id;
    this.replay.boardView.redraw();
    this.#show();
  }

  /** @param {Schema.Annotations} annotations */
  #take({ notes, glosses }) {
    if (![notes, glosses, this.#notes, this.#glosses].some((some) => some.length)) return;
    [this.#notes, this.#glosses] = [notes, glosses];
    this.#mark();
    this.replay.story.rebuild();
    this.replay.boardView.redraw();
    this.#show();
  }

  /** Gives frames their notes' words, so that stepping stops there. Says whether any lacked them. */
  #mark() {
    const words = new Map(this.#notes.toReversed().map(({ entry, text }) => [entry, text || "Marks"]));
    const stale = this.replay.timeline.frames.filter((frame) => frame.note !== words.get(entryIdOf(frame)));
    for (const frame of stale) frame.note = words.get(entryIdOf(frame));
    return stale.length > 0;
  }

  #on(frame) {
    return this.#notes.filter((note) => note.entry === entryIdOf(frame) && note.id !== this.#hidden);
  }

  #show() {
    const cards = this.#on(this.replay.timeline.frame).map((note) =>
      h(
        "div.note.card",
        h("div.row.spread", h("p.eyebrow", byline(note)), this.actions(note)),
        prose(note.prose),
      ),
    );
    const entry = entryIdOf(this.replay.timeline.frame);
    const { clock, labels = [] } = this.#glosses.find((gloss) => gloss.entry === entry) ?? {};
    const badges = [...labels, ...(clock ? [`Clock ${clock}`] : [])].map((text) => h("span.badge", text));
    fill(this.#element, badges.length > 0 && h("p.row.glosses", badges), cards);
  }
}

/** @param {RecordApi} api */
export function serverNotes(replay, api) {
  return new Notes(replay, (as) => api.get("/notes", { as }));
}

/** @param {Schema.SeenNote} note */
function byline({ by, viewpoint }) {
  const readers = { public: "", all: " · with all secrets" }[viewpoint] ?? ` · for ${titled(viewpoint)}`;
  return by === "import" ? "From the file" : `${titled(by.split(".")[0])}’s note${readers}`;
}
