/**
 * The links that were issued in this browser. The server shows a token only once, so they are kept
 * here for the owner to share later. Unlike a held link, none is used until it is chosen.
 */

import { heldLinks, holdLink } from "../shell/links.js";
import { inBrowser } from "../shell/storage.js";

export function issuedLinks(recordId) {
  return inBrowser.get(`issued.1.${recordId}`) ?? [];
}

function keepIssued(recordId, links) {
  inBrowser.set(`issued.1.${recordId}`, [...issuedLinks(recordId), ...links]);
}

/**
 * Takes a new record's links, and opens one of its pages: by default, the one that shares them.
 * @param {{ id: string, links: Schema.NewLink[] }} record
 */
export function welcome({ id, links }, page = "/links") {
  keepIssued(id, links);
  holdLink(
    id,
    links.find((link) => link.role === "owner"),
  );
  location.assign(`/records/${id}${page}`);
}

/** @param {RecordApi} api */
export async function issueLink(recordId, api, role, seat) {
  const { links } = await api.post("/links", { holder: seat || role });
  keepIssued(recordId, links);
  return links[0];
}

/**
 * A link for a role that still works, issued now if this browser has none. `api` is the owner's.
 * @param {RecordApi} api
 */
export async function linkFor(recordId, api, role, seat) {
  const live = (await api.get("/links")).links.map((link) => link.id);
  const isWanted = (link) => link.role === role && link.seat === seat && live.includes(link.id);
  return issuedLinks(recordId).find(isWanted) ?? issueLink(recordId, api, role, seat);
}

/**
 * The link by which this browser has taken a seat, if it has.
 * @param {Schema.RecordDetail} record
 */
export function takenHere({ id, taken }, seat) {
  return taken.includes(seat) ? heldLinks(id).find((link) => link.seat === seat) : undefined;
}

/** @param {Schema.RecordDetail} record */
export function isAnothers(record, seat) {
  return record.taken.includes(seat) && !takenHere(record, seat);
}

export function playWith(recordId, link) {
  holdLink(recordId, link);
  location.assign(`/records/${recordId}/play`);
}
