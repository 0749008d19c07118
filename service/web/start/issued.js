/**
 * The links that were issued in this browser. The server shows a token only once, so they are kept
 * here for the owner to share later. Unlike a held link, none is used until it is chosen.
 */

import { ApiError } from "../shell/api.js";
import { heldLinks, holdLink } from "../shell/links.js";
import { isKept, isSignedIn } from "../shell/membership.js";
import { inBrowser } from "../shell/storage.js";

const CLAIMED = "That seat is a member’s. It is in their My games, and needs no link.";

export function issuedLinks(recordId) {
  return inBrowser.get(`issued.1.${recordId}`) ?? [];
}

function keepIssued(recordId, links) {
  inBrowser.set(`issued.1.${recordId}`, [...issuedLinks(recordId), ...links]);
}

/**
 * Takes a new record's links, and opens one of its pages: by default, the one that shares them,
 * unless members have every seat of an online game.
 * @param {{ id: string, links: Schema.NewLink[], chance?: string }} record
 */
export function welcome({ id, links, chance }, page = undefined) {
  const isReady = isSignedIn() && chance === "server" && !links.some((link) => link.role === "seat");
  keepIssued(id, links);
  holdLink(
    id,
    links.find((link) => link.role === "owner"),
  );
  location.assign(`/records/${id}${page ?? (isReady ? "/play" : "/links")}`);
}

/** @param {RecordApi} api */
export async function issueLink(recordId, api, role, seat) {
  const { links } = await api.post("/links", { holder: seat || role });
  if (!links.length) throw new ApiError({ status: 409, code: "name.claimed", detail: CLAIMED });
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
 * The link by which this browser has taken a seat, or by which its member holds it.
 * @param {Schema.RecordDetail} record
 */
export function takenHere({ id, taken }, seat) {
  return heldLinks(id).find(
    (link) => seat && link.seat === seat && (taken.includes(seat) || isKept(link.token)),
  );
}

/** @param {Schema.RecordDetail} record */
export function isAnothers(record, seat) {
  return record.taken.includes(seat) && !takenHere(record, seat);
}

export function playWith(recordId, link) {
  holdLink(recordId, link);
  location.assign(`/records/${recordId}/play`);
}
