/** What the server packed into this file. */

import { h } from "../shell/dom.js";

/** Resolves to the content, with each game's drawing in `boards`. */
export async function unpack() {
  const bytes = Uint8Array.from(atob(document.getElementById("content").textContent), (one) =>
    one.charCodeAt(0),
  );
  const content = await new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
  for (const [game, path] of Object.entries(content.boards))
    content.boards[game] = await import(`${path}.js`);
  return content;
}

export function newMain() {
  return document.body.appendChild(h("main"));
}
