/** How much this device records: every move, conflicts by their outcomes, or only each round's standing. */

import { shield } from "../compose/guard.js";
import { fill, h } from "../shell/dom.js";
import { inBrowser } from "../shell/storage.js";
import { button, openDialog } from "../shell/widgets.js";
import { countRows, countWords } from "./counts.js";
import { setPosition } from "./position.js";

const LEVELS = {
  moves: ["Every move", "With every die, so that all of it is checked."],
  outcomes: ["Outcomes", "Every move, but a battle or a vote only by how it ended."],
  standings: ["Standings", "Only the score at the end of each round or year."],
};

export class Lighter {
  element = h("div.standing", { hidden: true });
  #shownFor = null;

  /**
   * `enter(text)` puts lines in the outbox, and `onChange` redraws the dock.
   * @param {Dock} dock
   */
  constructor(dock, enter, onChange) {
    this.dock = dock;
    this.enter = enter;
    this.onChange = onChange;
  }

  get level() {
    return inBrowser.get(`${this.dock.outbox.name}.level`) ?? "moves";
  }

  set level(level) {
    inBrowser.set(`${this.dock.outbox.name}.level`, level);
    this.onChange();
  }

  /** The levels that this game and this link allow. */
  get levels() {
    const { phrasebook } = this.dock;
    return ["moves", phrasebook.has_outcomes && "outcomes", this.#round && "standings"].filter(Boolean);
  }

  /** The legal list, as this level offers it. */
  offers() {
    const { legal, lighter } = this.dock.questions;
    if (this.level !== "outcomes" || !lighter) return legal;
    return [...legal.filter(({ verb }) => !lighter.instead_of.includes(verb)), ...lighter.outcomes];
  }

  /** What to ask, if nothing on offer answers the game's own question as it is put. */
  get prompt() {
    if (!this.element.hidden) return `Give the standing at the end of ${this.#round}.`;
    const { legal, lighter, question } = this.dock.questions;
    const isReplaced =
      this.level === "outcomes" &&
      legal.length > 0 &&
      legal.every(({ verb }) => lighter?.instead_of.includes(verb));
    return isReplaced ? `${question.prompt} Give only the outcome.` : "";
  }

  choose() {
    const choice = (level) => {
      const [name, about] = LEVELS[level];
      const onclick = () => {
        dialog.close();
        this.level = level;
      };
      return button([h("strong", name), h("span.small", about)], onclick, {
        "aria-pressed": level === this.level,
      });
    };
    const dialog = openDialog("How much to record", h("div.deeds.levels", this.levels.map(choice)));
  }

  async setPosition() {
    if ((await setPosition(this.dock, this.enter)) && this.level === "standings") this.level = "moves";
  }

  /** Shows the standing to give, if that is what is due, and says whether it is. */
  show(takesInput) {
    const { record, questions, timeline, outbox } = this.dock;
    const hasNoPosition = questions.question && !questions.legal.length && !questions.question.verbs.length;
    const isDue = Boolean(takesInput && this.#round && (this.level === "standings" || hasNoPosition));
    this.element.hidden = !isDue;
    const round = outbox.items.length ? "the next round" : this.#round;
    if (!isDue || this.#shownFor === `${questions.version} ${round}`) return isDue;
    this.#shownFor = `${questions.version} ${round}`;

    const [[track], { counters }] = [record.tracks, timeline.frame.table];
    const draft = `${outbox.name}.standing.1`;
    const counts =
      inBrowser.get(draft)?.version === questions.version
        ? inBrowser.get(draft).counts
        : Object.fromEntries(record.seats.map(({ id }) => [id, counters[track]?.[id] ?? 0]));
    const onChange = (seat, count) => {
      counts[seat] = count;
      end.disabled = Object.values(counts).includes(null);
      inBrowser.set(draft, { version: questions.version, counts });
    };
    const onEnd = (tap) => {
      shield(tap);
      this.enter(["set standing", ...countWords(counts)].join(" "));
    };
    const end = button(`End ${round} with these ${track}`, onEnd, { class: "primary" });
    const position = button("Set the position…", () => this.setPosition(), { class: "quiet attempt" });
    fill(this.element, countRows(record, counts, onChange), h("div.keys", end, position));
    return true;
  }

  get #round() {
    const { record, questions } = this.dock;
    return record.you.role === "scribe" ? questions.lighter?.round : "";
  }
}
