/** What every page of an event has: its heading and tabs, and the event itself, kept up to date. */

import { rest, shield } from "../compose/guard.js";
import { fill, h } from "../shell/dom.js";
import { keepOpen } from "../shell/following.js";
import { page, tabs } from "../shell/page.js";
import { select } from "../shell/widgets.js";
import { eventKeeping, holdEventLink, openEvent } from "./opening.js";
import { summary } from "./words.js";

/** It sends `changed` whenever `event` may have. `heardAt` is when, by `performance.now()`. */
export class EventContext extends EventTarget {
  #asked = 0;
  #shown = 0;

  /**
   * @param {Schema.EventDetail} event
   * @param {EventApi} api
   */
  constructor(event, api) {
    super();
    this.event = event;
    this.api = api;
    this.heardAt = performance.now();
    this.outage = h("p.notice.warn.outage", { role: "status", hidden: true });
  }

  get isOrganiser() {
    return this.event.you.role === "owner";
  }

  get isOfficial() {
    return this.isOrganiser || this.event.you.role === "judge";
  }

  /** A league of any game pairs nobody itself. */
  get hasOwnTable() {
    return Boolean(this.event.you.entrant && this.event.game);
  }

  async write(method, path, body = undefined) {
    try {
      return await this.api.call(method, path, { body });
    } finally {
      await this.refresh().catch(() => {});
    }
  }

  async refresh() {
    const turn = ++this.#asked;
    const event = await this.api.get();
    if (turn < this.#shown) return;
    [this.#shown, this.event, this.heardAt] = [turn, event, performance.now()];
    this.dispatchEvent(new Event("changed"));
  }

  /** With `own`, a player hears only of their own table. */
  follow(own) {
    const found = () => this.outage.toggleAttribute("hidden", true);
    const lost = (error) => {
      const text = error.status === 401 ? error.message : "No connection. This may be out of date.";
      Object.assign(this.outage, { hidden: false, textContent: text });
      return error.status !== 401;
    };
    const fail = keepOpen(
      () => this.api.stream("/stream", { own }),
      { changed: () => this.refresh().then(found, fail) },
      () => this.refresh().then(() => true, lost),
    );
    addEventListener("offline", fail);
  }

  /** An element that `draw` fills now and after each change. Its `redraw()` does so at any other time. */
  live(tag, draw) {
    const element = h(tag);
    const redraw = () => show(element, draw(this.event));
    this.addEventListener("changed", redraw);
    redraw();
    return Object.assign(element, { redraw });
  }
}

/** Leaves alone each child that would look the same, so that a tap or the focus on it is not lost. */
export function show(element, content) {
  const [old, fresh] = [[...element.children], [...h("div", content).children]];
  for (const [index, child] of fresh.entries()) {
    if (!old[index]) element.append(child);
    else if (!old[index].isEqualNode(child)) old[index].replaceWith(child);
  }
  for (const child of old.slice(fresh.length)) child.remove();
}

/**
 * A page below /events/ID, whose `h1` is the event's name. `render` gives what else it shows.
 * @param {(context: EventContext) => unknown} render
 */
export function eventPage(title, render, { own = false } = {}) {
  return page(title, async (main, token) => {
    const { event, api, links } = await openEvent(location.pathname.split("/")[2].toLowerCase(), token);
    const context = new EventContext(event, api);
    document.title = `${event.name} · ${title} · Tablescribe`;
    document.querySelector("body > header")?.append(eventHead(context, links));
    main.classList.add("event", "stack");
    fill(main, context.outage, await render(context));
    context.follow(own);
    addEventListener("click", guardAgainstSecondTap);
  });
}

/** A button here gives way to another, or opens a dialog, and neither may get the second half of a double tap. */
function guardAgainstSecondTap(tap) {
  if (!tap.detail || !tap.target.closest("button:not([aria-pressed])")) return;
  shield(tap);
  rest(...document.querySelectorAll("dialog[open] > *"));
}

/** @param {EventContext} context */
function eventHead(context, links) {
  const { id, name, you, game } = context.event;
  const pages = [
    context.hasOwnTable && { label: "My table", path: "" },
    { label: game ? "Tables" : "Evenings", path: context.hasOwnTable ? "/tables" : "" },
    { label: "Standings", path: "/standings" },
    context.isOrganiser && { label: "Players", path: "/players" },
    context.isOfficial && { label: "Queue", path: "/judge" },
    context.isOrganiser && { label: "Links", path: "/links" },
    !you.entrant && { label: "Projector", path: "/projector" },
  ];
  const onchange = ({ target }) => {
    holdEventLink(id, name, links[target.selectedIndex]);
    location.assign(`/events/${id}`);
  };
  const names = links.map(({ holder }) => holder);
  const chooser = select([...names.entries()], 0, { class: "small", "aria-label": "Link in use", onchange });
  const about = context.live("span.muted.small", (event) => h("span", summary(event)));
  return h(
    "div.record-head",
    h(
      "div.record-title.row",
      h("h1", name),
      about,
      names.length > 1 ? chooser : names[0] && h("span.badge", names[0]),
      eventKeeping(context),
    ),
    tabs("Event", pages.filter(Boolean), `/events/${id}`),
  );
}
