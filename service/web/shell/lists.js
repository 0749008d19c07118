/** Lists under headings. */

import { h } from "./dom.js";

export function section(title, ...content) {
  return h("section.stack", { "aria-label": title }, h("h2.eyebrow", title), content);
}

/** A list whose rows each have something to read, and then something to press. */
export function rows(items) {
  return h("ul.card.plain.rows", items);
}

export function row(heading, detail, ...actions) {
  const words = h("div", h("strong", heading), detail && h("p.muted.small", detail));
  return h("li", words, h("div.row", actions));
}
