/** Saves a dispute's report, with the boards drawn into it if the desk has them. */

import { h, saveFile } from "../shell/dom.js";

/**
 * `views` are board views by caption, and must show no more than `viewpoint` may see.
 * @param {RecordApi} api
 */
export async function saveReport(api, disputeId, viewpoint, views = {}) {
  const response = await api.send("GET", `/disputes/${disputeId}/report`, { query: { as: viewpoint } });
  const figures = await Promise.all(Object.entries(views).map(figure));
  // The server escapes every user's text, so this can only match its own empty slot.
  const page = (await response.text()).replace('<div id="boards"></div>', () => figures.join(""));
  const [, name] = response.headers.get("Content-Disposition").split('"');
  saveFile(name, new Blob([page], { type: "text/html" }));
}

async function figure([caption, view]) {
  const src = `data:image/svg+xml,${encodeURIComponent(await view.toFile(caption).text())}`;
  return h("figure", h("figcaption", caption), h("img", { src, alt: `The board: ${caption}` })).outerHTML;
}
