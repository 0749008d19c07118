/** The story in sentences, by chapter. Only open chapters are built, so a long game costs no more. */

import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatIcon } from "../shell/seats.js";
import { moment, titled } from "../shell/words.js";
import { newHeadings, passagesOf } from "./outline.js";
import { isFlagged } from "./timeline.js";
import { objectionNotice, verdictBadge } from "./verdicts.js";

const MOST_PASSAGES = 250;
const CHANCE_SOURCES = { server: "chance by the server", table: "chance at the table" };

export class Story {
  /**
   * Each gives elements, or null, to show under the current entry.
   * @type {((frame: Frame) => unknown)[]}
   */
  entryActions = [];
  /**
   * Each gives elements, or null, to show on every entry.
   * @type {((frame: Frame) => unknown)[]}
   */
  entryBadges = [];
  #sections = [];
  /** The last frame, up to the current one, that has a row. */
  #told = 0;
  #detail = h("div.story-detail");

  /**
   * @param {Schema.Heading} record
   * @param {Timeline} timeline
   * @param {Rules} rules
   */
  constructor(record, timeline, rules) {
    this.record = record;
    this.timeline = timeline;
    this.rules = rules;
    this.element = h("section.story.card", { "aria-label": "Story" });
    timeline.addEventListener("frames", ({ detail }) => this.rebuild(detail.from));
    timeline.addEventListener("seek", () => this.#follow());
  }

  /** Tells the story again from frame `from`, keeping the sections that end before it. */
  rebuild(from = 0) {
    const { frames, first, last } = this.timeline;
    const stale = this.#sections.findIndex((section) => section.passages.at(-1).frame.n >= from);
    const dropped = this.#sections.splice(stale < 0 ? Math.max(this.#sections.length - 1, 0) : stale);
    for (const section of dropped) section.element.remove();
    const kept = dropped[0]?.passages.filter((passage) => passage.frame.n < from) ?? [];
    const fresh = frames.slice(Math.max(from, first), last + 1).flatMap(passagesOf);
    for (const passages of divided([...kept, ...fresh])) this.#addSection(passages);
    this.#follow();
  }

  #addSection(passages) {
    const title = passages[0].chapter[0] ?? "";
    const isContinued = title === (this.#sections.at(-1)?.passages[0].chapter[0] ?? null);
    const flagged = passages.filter((passage) => passage.leads && isFlagged(passage.frame)).length;
    const start = passages[0].frame.n;
    const summary = h(
      "summary",
      h(
        "h2",
        title ? `${title}${isContinued ? ", continued" : ""}` : start ? `From entry ${start}` : "The start",
      ),
      flagged > 0 && h("span.badge.bad", icon("flag"), `${flagged} flagged`),
    );
    const section = { passages, rows: null, isFollowed: false };
    const ontoggle = () => section.element.open && !section.rows && this.#build(section);
    section.element = h("details", { ontoggle }, summary);
    this.#sections.push(section);
    this.element.append(section.element);
  }

  #build(section) {
    const { passages, element } = section;
    section.rows = passages.map((passage) => this.#row(passage));
    const headed = passages.map(({ chapter }, index) => [
      newHeadings(chapter, passages[index - 1]?.chapter)
        .filter(({ depth }) => depth > 0)
        .map(({ title, depth }) => h(depth > 1 ? "h4" : "h3", title)),
      section.rows[index],
    ]);
    element.append(h("div.story-rows", headed));
    for (const row of section.rows) place(row, this.#told);
  }

  /** @param {{ frame: Frame, text: string, leads: boolean }} passage */
  #row({ frame, text, leads }) {
    const entry = leads ? frame.entry : null;
    // What follows a declining is often another seat's doing.
    const isOwn = entry && (entry.verb !== "done" || text.startsWith(titled(entry.seat)));
    const isSeat = isOwn && this.record.seats.some((seat) => seat.id === entry.seat);
    const isAside = ["note", "ruling"].includes(entry?.verb);
    const badges = entry && [
      entry.verdict !== "legal" && verdictBadge(entry.verdict),
      this.entryBadges.map((badgeFor) => badgeFor(frame)),
    ];
    const button = h(
      "button",
      { type: "button", tabindex: -1, onclick: () => this.timeline.seek(frame.n) },
      h("span.story-who", isAside ? icon("note") : isSeat && seatIcon(this.record, entry.seat)),
      h("span.story-text", text, badges),
    );
    return h("div.story-row", { class: isAside ? "is-aside" : null, "data-frame": frame.n }, button);
  }

  /** Opens the sections that tell of the current frame, and empties those that were open only for that. */
  #follow() {
    const { at, frames } = this.timeline;
    const hadFocus = document.activeElement?.matches(".story-row > button");
    const latest = this.#sections.findLast((section) => section.passages[0].frame.n <= at);
    this.#told = latest?.passages.findLast((passage) => passage.frame.n <= at).frame.n;
    for (const section of this.#sections) this.#update(section);
    const current = [...this.element.querySelectorAll(".is-current")];
    if (!current.length) return;
    current[0].append(this.#describe(frames[this.#told]));
    if (hadFocus) current[0].firstChild.focus({ preventScroll: true });
    this.#reveal(current[0], current.at(-1));
  }

  #update(section) {
    const { passages, element } = section;
    const isAhead = passages[0].frame.n > this.#told;
    const isCurrent = !isAhead && this.#told <= passages.at(-1).frame.n;
    if (isCurrent && !section.rows) this.#build(section);
    if (!isCurrent && section.isFollowed) {
      element.lastChild.remove();
      section.rows = null;
    }
    if (isCurrent || section.isFollowed) element.open = isCurrent;
    section.isFollowed = isCurrent;
    element.classList.toggle("is-ahead", isAhead);
    for (const row of section.rows ?? []) place(row, this.#told);
  }

  /** @param {Frame} frame */
  #describe(frame) {
    const { entry } = frame;
    if (!entry) return fill(this.#detail);
    const origin = [
      `Entered by ${titled(entry.by.split(".")[0]) || "import"}`,
      moment(entry.at),
      CHANCE_SOURCES[entry.chance],
    ];
    return fill(
      this.#detail,
      entry.objections?.map((objection) => objectionNotice(this.rules, objection)),
      h(
        "div.row",
        h("code", { title: origin.filter(Boolean).join(", ") }, entry.line),
        this.entryActions.map((actionsFor) => actionsFor(frame)),
      ),
    );
  }

  /** Scrolls the story alone: `scrollIntoView` would also drag a phone's page away from the board. */
  #reveal(firstRow, lastRow) {
    const box = this.element.getBoundingClientRect();
    const top = firstRow.getBoundingClientRect().top - box.top;
    const bottom = lastRow.getBoundingClientRect().bottom - box.top;
    const underHeading = top - 48;
    this.element.scrollTop += Math.min(underHeading, Math.max(bottom - box.height * 0.8, 0));
  }
}

function place(row, told) {
  const n = Number(row.dataset.frame);
  const wasCurrent = row.classList.contains("is-current");
  row.classList.toggle("is-ahead", n > told);
  if (wasCurrent === (n === told)) return;
  row.classList.toggle("is-current");
  row.firstChild.tabIndex = wasCurrent ? -1 : 0;
  row.firstChild.ariaCurrent = wasCurrent ? null : "step";
}

/** Passages by outermost chapter, with a very long chapter cut into several. */
function divided(passages) {
  const sections = [];
  for (const passage of passages) {
    const last = sections.at(-1);
    if (last && last[0].chapter[0] === passage.chapter[0] && last.length < MOST_PASSAGES) last.push(passage);
    else sections.push([passage]);
  }
  return sections;
}
