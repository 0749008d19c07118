/** The glows round pieces. They are SVG filters, since WebKit ignores CSS's own on the parts of a drawing. */

import { s } from "../shell/dom.js";

/** Each shadow's colour and spread. */
const GLOWS = {
  changed: [
    ["highlight", 1],
    ["highlight", 1.5],
    ["highlight", 4],
  ],
  offered: [
    ["surface", 1],
    ["accent", 2],
    ["accent", 3],
  ],
};
const REGION = { x: "-75%", y: "-75%", width: "250%", height: "250%", "color-interpolation-filters": "sRGB" };
let made = 0;

/** Definitions to put in `svg`, whose styles can then name them as `--changed-glow` and `--offered-glow`. */
export function glowsFor(svg) {
  const filters = Object.entries(GLOWS).map(([name, shadows]) => {
    // Another board's would fail while that board is hidden.
    const id = `glow-${made++}`;
    svg.style.setProperty(`--${name}-glow`, `url(#${id})`);
    return s("filter", { id, ...REGION }, shadows.map(shadow));
  });
  return s("defs", filters);
}

function shadow([colour, stdDeviation]) {
  return s("feDropShadow", { dx: 0, dy: 0, stdDeviation, style: { "flood-color": `var(--${colour})` } });
}
