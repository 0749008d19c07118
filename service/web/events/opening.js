/** The links to events that this browser holds, and opening an event with the best of them. */

import { keep, keepButton } from "../people/keeping.js";
import { Api, site } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { adminKey, heldRecordIds } from "../shell/links.js";
import { forgetToken, isKept, isSignedIn, keptToken } from "../shell/membership.js";
import { inBrowser, inTab } from "../shell/storage.js";

const HOLDERS = { owner: "Organiser", judge: "Judge", spectator: "Spectator" };

/** By id, each event's `name` and its `links`, last used first. A link is a `token` and whose it is. */
export function heldEvents() {
  return inBrowser.get("events.1") ?? {};
}

export function holdEventLink(id, name, link) {
  inTab.set(`event.${id}`, link.token);
  if (link.token === adminKey() || isKept(link.token)) return;
  const others = plainLinks(id).filter((one) => one.token !== link.token && one.holder !== link.holder);
  saveLinks(id, name, [link, ...others]);
}

/**
 * A button that keeps the link in My games, if it is a plain one that can be kept.
 * @param {EventContext} context
 */
export function eventKeeping({ event, api }) {
  const plain = plainLinks(event.id);
  if (!plain.some(({ token }) => token === api.token) || !(isSignedIn() || event.you.entrant)) return null;
  const goOn = (kept) => {
    saveLinks(
      event.id,
      event.name,
      plain.filter(({ token }) => token !== api.token),
    );
    for (const id of heldRecordIds()) forgetToken(id, api.token);
    inTab.set(`event.${event.id}`, kept);
  };
  return keepButton(() => keep(api, h("input", { value: holderOf(event), disabled: true }), goOn));
}

/** Takes a new event's links, and opens it. */
export function welcomeEvent({ id, links, warnings = [] }, name) {
  if (!isSignedIn()) holdEventLink(id, name, { token: links[0].token, holder: "Organiser" });
  inTab.set("toast", warnings.join(" ") || null);
  location.assign(`/events/${id}`);
}

/**
 * Tries the address's link alone; or else those held here, forgetting any that were revoked, and at last none.
 * @returns {Promise<{ event: Schema.EventDetail, api: EventApi, links: { token: string, holder: string }[] }>}
 */
export async function openEvent(id, token) {
  const admin = adminKey() ? [{ token: adminKey(), holder: "Admin" }] : [];
  const links = [...(await membersLinks(id)), ...plainLinks(id), ...admin];
  const held = [inTab.get(`event.${id}`), ...links.map((link) => link.token)].filter(Boolean);
  let refusal;
  for (const candidate of token ? [token] : [...new Set(held), null]) {
    const api = new Api(`/events/${id}`, candidate);
    try {
      const event = await api.get();
      const link = { token: candidate, holder: holderOf(event) };
      if (candidate) holdEventLink(id, event.name, link);
      const others = links.filter((one) => one.token !== candidate && one.holder !== link.holder);
      return { event, api, links: candidate ? [link, ...others] : [] };
    } catch (error) {
      if (error.status !== 401) throw error;
      refusal ??= error;
      const rest = plainLinks(id).filter((one) => one.token !== candidate);
      saveLinks(id, heldEvents()[id]?.name, rest);
    }
  }
  throw refusal;
}

/**
 * An address in one of the event's records, which the event's link opens too.
 * @param {EventContext} context
 */
export function recordAddress({ api, event }, record, page = "") {
  // A member holds their seats directly.
  const isKnown = !api.token || api.token === adminKey() || (isKept(api.token) && event.you.entrant);
  return `/records/${record}${page}${isKnown ? "" : `#token=${api.token}`}`;
}

/** @param {Schema.EventDetail} event */
function holderOf({ you, entrants }) {
  const player = entrants.find(({ number }) => number === you.entrant);
  return player?.name ?? HOLDERS[you.role];
}

async function membersLinks(id) {
  const { held } = isSignedIn() ? await site.get("/events", { limit: 1 }) : { held: [] };
  const links = held.find(({ event }) => event.id === id)?.links ?? [];
  const named = links.map((link) => ({
    token: keptToken(link.id),
    holder: link.seat ? "Player" : HOLDERS[link.role],
  }));
  return named.toSorted((one, other) => one.holder.localeCompare(other.holder));
}

function plainLinks(id) {
  return heldEvents()[id]?.links ?? [];
}

function saveLinks(id, name, links) {
  const { [id]: _, ...others } = heldEvents();
  inBrowser.set("events.1", links.length ? { [id]: { name, links }, ...others } : others);
}
