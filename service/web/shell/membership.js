/**
 * A member's links. The server holds them, and the cookie's secret is out of any script's reach, so what
 * stands for one here is only its id.
 */

import { forgetLink, heldLinks, heldRecordIds, saveLinks } from "./links.js";
import { inBrowser } from "./storage.js";

export const ME = "me";
const MARK = "tablescribe-signed-in";

export function isSignedIn() {
  try {
    return document.cookie.split("; ").includes(`${MARK}=1`);
  } catch {
    // A sandboxed frame has no cookies.
    return false;
  }
}

export function keptToken(linkId) {
  return `${ME}:${linkId}`;
}

export function isKept(token) {
  return token === ME || Boolean(token?.startsWith(`${ME}:`));
}

/**
 * Notes the member's links to a record beside the plain ones, and gives their tokens.
 * @param {Schema.Link[]} links
 */
export function noteKept(recordId, links) {
  const kept = links.map(({ id, role, seat = "" }) => ({ token: keptToken(id), role, seat }));
  const held = heldLinks(recordId);
  const fresh = kept.filter(({ token }) => !held.some((one) => one.token === token));
  if (fresh.length) saveLinks(recordId, [...held, ...fresh]);
  // Whoever makes a record is shown all its links, and a member can issue them again from any device.
  const issued = inBrowser.get(`issued.1.${recordId}`) ?? [];
  const owners = issued.find((one) => one.role === "owner" && links.some(({ id }) => id === one.id));
  if (owners) {
    forgetToken(recordId, owners.token);
    inBrowser.set(`issued.1.${recordId}`, null);
  }
  return kept.map(({ token }) => token);
}

/** Leaves no trace of a link's own token, so that signing this device out takes the link from it. */
export function forgetToken(recordId, token) {
  forgetLink(recordId, token);
  for (const given of inBrowser.keys("taken.1."))
    if (inBrowser.get(`taken.1.${given}`) === token) inBrowser.set(`taken.1.${given}`, null);
  for (const list of [`issued.1.${recordId}`, "kept.1"])
    inBrowser.set(list, inBrowser.get(list)?.filter((one) => one.token !== token) ?? null);
}

/** Forgets whoever was signed in, and any position that was kept for them. */
export function forgetMember() {
  for (const id of heldRecordIds())
    for (const { token } of heldLinks(id)) if (isKept(token)) forgetToken(id, token);
  const lessons = Object.entries(inBrowser.get("lessons") ?? {}).filter(([, { edit }]) => !isKept(edit));
  inBrowser.set("lessons", Object.fromEntries(lessons));
}

/** For when the server no longer knows this device. */
export function noteSignedOut() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store is missing on plain HTTP.
  document.cookie = `${MARK}=; max-age=0; path=/`;
  forgetMember();
}
