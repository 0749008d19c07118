/** The one place that finds a game's drawing and its rules in brief by its id. */

import { site } from "../shell/api.js";
import { h } from "../shell/dom.js";

/** The board module for a game, with its stylesheet loaded. The page's head lists the drawings. */
export async function loadBoard(gameId) {
  const address = new URL(`../boards/${isDrawn(gameId) ? gameId : "generic"}`, import.meta.url);
  const [board] = await Promise.all([import(`${address}.js`), loadStylesheet(`${address}.css`)]);
  return board;
}

/** @param {Schema.RecordDetail} record */
export function hasOwnBoard({ game, board }) {
  return isDrawn(game) || board.length > 0;
}

function isDrawn(gameId) {
  return document.querySelector("meta[name=boards]").getAttribute("content").split(" ").includes(gameId);
}

/**
 * A record outlives its game's rules, and replays without them.
 * @param {Schema.RecordDetail} record
 */
export async function rulesOf(record) {
  try {
    return (await site.get(`/games/${record.game}`)).rules;
  } catch (error) {
    if (error.status === 404) return {};
    throw error;
  }
}

function loadStylesheet(href) {
  return new Promise((settle) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
}
