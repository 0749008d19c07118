/** What this browser remembers of score sheets: each game's last one, and the sheet being filled in. */

import { site } from "../shell/api.js";
import { inBrowser } from "../shell/storage.js";

const MOST_GAMES = 100;

export function isSame(one, other) {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}

/**
 * This browser's own come first, since the server shows it only listed games.
 * @returns {Promise<Schema.KeptSheet[]>}
 */
export async function keptSheets() {
  const own = ownSheets();
  const { sheets } = await site.get("/score-sheets").catch(() => ({ sheets: [] }));
  return [...own, ...sheets.filter(({ game }) => !own.some((kept) => isSame(kept.game, game)))];
}

/** @param {Schema.KeptSheet} sheet */
export function remember(sheet) {
  const others = ownSheets().filter(({ game }) => !isSame(game, sheet.game));
  inBrowser.set("sheets.1", [sheet, ...others].slice(0, MOST_GAMES));
}

export function savedDraft() {
  return inBrowser.get("sheet.1");
}

export function saveDraft(draft) {
  inBrowser.set("sheet.1", draft);
}

function ownSheets() {
  return inBrowser.get("sheets.1") ?? [];
}
