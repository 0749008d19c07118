/** What lets the play page open with no signal: its files in a service worker, and the last position. */

import { isPassing } from "../outbox/queue.js";
import { rulesOf } from "../replay/boards.js";
import { Api, openRecord } from "../shell/api.js";
import { tokensFor } from "../shell/links.js";
import { ownTokenFor } from "../shell/seating.js";
import { inBrowser } from "../shell/storage.js";

const CACHE = "tablescribe-play-1";
const MOST_KEPT = 4;
const RETRY_MILLISECONDS = 2000;

/** As `openRecord`; but with no server, from what was `kept` for this link. */
export async function openKept(id, token) {
  try {
    return await openRecord(id, token);
  } catch (error) {
    const wanted = ownTokenFor(token) ?? token ?? tokensFor(id)[0];
    const kept = allKept().find((one) => one.token === wanted);
    if (!kept || !isPassing(error)) throw error;
    return { record: kept.record, api: new Api(`/records/${id}`, wanted), kept };
  }
}

/**
 * What the page needs besides frames.
 * @param {Schema.RecordDetail} record
 * @param {RecordApi} api
 */
export async function fetchKit(record, api) {
  const [rules, phrasebook, questions] = await Promise.all([
    rulesOf(record),
    api.get("/phrasebook"),
    api.get("/questions"),
  ]);
  return { rules, phrasebook, questions };
}

/**
 * The frame is kept as the only one of a timeline, and remembers its own number.
 * @param {Dock} dock
 * @param {Frame} frame
 */
export function keep({ record, api, rules, phrasebook, questions }, frame) {
  const alone = { ...frame, n: 0, keptAt: frame.keptAt ?? frame.n, entry: null, moves: [] };
  const others = allKept().filter((one) => one.token !== api.token);
  const kept = { token: api.token, record, kit: { rules, phrasebook, questions }, frame: alone };
  inBrowser.set("kept.1", [kept, ...others].slice(0, MOST_KEPT));
}

/** @param {RecordApi} api */
export async function serverIsBack(api) {
  const isAway = () => api.get().then(() => false, isPassing);
  while (await isAway()) await new Promise((wake) => setTimeout(wake, RETRY_MILLISECONDS));
}

/** Keeps this page's files, and says if it could: browsers allow a service worker only in a secure context. */
export async function keepFiles() {
  if (!navigator.serviceWorker) return false;
  try {
    await navigator.serviceWorker.register("/offline.js", { scope: "/records/" });
    const files = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
    const paths = [location.pathname, ...new Set(files.filter((path) => path.startsWith("/static/")))];
    await Promise.all([navigator.serviceWorker.ready, (await caches.open(CACHE)).addAll(paths)]);
    return true;
  } catch {
    // A private window may refuse one. Only reloading with no signal is lost.
    return false;
  }
}

function allKept() {
  return inBrowser.get("kept.1") ?? [];
}
