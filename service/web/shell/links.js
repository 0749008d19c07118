/**
 * The links that this browser holds. Each tab keeps to the link that it was opened with, so two tabs
 * can hold different seats; a new tab takes the link that was used last.
 */

import { inBrowser, inTab } from "./storage.js";

export function adminKey() {
  return inBrowser.get("key");
}

export function holdAdminKey(key) {
  inBrowser.set("key", key);
}

/** The token by which this browser owns a record, if it does. */
export function ownerToken(recordId) {
  return heldLinks(recordId).find((link) => link.role === "owner")?.token ?? adminKey();
}

/** Keeps the address's `#key=` and returns its `#token=`, leaving neither in the address bar. */
export function takeSecretsFromAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!hasSecret(fragment)) return null;
  if (fragment.get("key")) holdAdminKey(fragment.get("key"));
  history.replaceState(history.state, "", location.pathname + location.search);
  return fragment.get("token");
}

/** A link to the page that is already open changes only the fragment, which loads nothing by itself. */
export function reloadOnNewSecret() {
  addEventListener("hashchange", () => {
    if (hasSecret(new URLSearchParams(location.hash.slice(1)))) location.reload();
  });
}

/** `{ token, role, seat }` for each link to a record, last used first. */
export function heldLinks(recordId) {
  return inBrowser.get("links")?.[recordId] ?? [];
}

export function heldRecordIds() {
  return Object.keys(inBrowser.get("links") ?? {});
}

/** The tokens to try on a record, best first. `kept` are a member's. */
export function tokensFor(recordId, kept = []) {
  const tokens = [
    inTab.get(`link.${recordId}`),
    ...kept,
    ...heldLinks(recordId).map((link) => link.token),
    adminKey(),
  ];
  return [...new Set(tokens.filter(Boolean))];
}

/** Remembers a link, and makes it this tab's. */
export function holdLink(recordId, { token, role, seat = "" }) {
  inTab.set(`link.${recordId}`, token);
  if (token === adminKey()) return;
  const others = heldLinks(recordId).filter(
    (link) => link.token !== token && (link.role !== role || link.seat !== seat),
  );
  saveLinks(recordId, [{ token, role, seat }, ...others]);
}

export function forgetLink(recordId, token) {
  if (inTab.get(`link.${recordId}`) === token) inTab.set(`link.${recordId}`, null);
  if (token === adminKey()) inBrowser.set("key", null);
  saveLinks(
    recordId,
    heldLinks(recordId).filter((link) => link.token !== token),
  );
}

export function saveLinks(recordId, links) {
  const { [recordId]: _, ...others } = inBrowser.get("links") ?? {};
  inBrowser.set("links", links.length ? { [recordId]: links, ...others } : others);
}

function hasSecret(fragment) {
  return fragment.has("token") || fragment.has("key");
}
