/** The one place that finds a game's drawing by its id. */

import { h } from "../shell/dom.js";

/** The board module for a game, with its stylesheet loaded. The page's head lists the drawings. */
export async function loadBoard(gameId) {
  const drawn = document.querySelector("meta[name=boards]").getAttribute("content").split(" ");
  const address = new URL(`../boards/${drawn.includes(gameId) ? gameId : "generic"}`, import.meta.url);
  const [board] = await Promise.all([import(`${address}.js`), loadStylesheet(`${address}.css`)]);
  return board;
}

function loadStylesheet(href) {
  return new Promise((settle) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
}
