/** A drawn board as a file that needs no stylesheet. */

import { s } from "../shell/dom.js";

const INHERITED =
  `color fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset
  stroke-linecap stroke-linejoin paint-order visibility font-family font-size font-style font-weight font-variant-caps
  letter-spacing word-spacing text-anchor text-transform dominant-baseline`.split(/\s+/);
/** These are not inherited, so they are copied wherever they differ from these initial values. */
const INITIAL = {
  opacity: "1",
  filter: "none",
  "clip-path": "none",
  mask: "none",
  "mix-blend-mode": "normal",
  "vector-effect": "none",
  "text-decoration-line": "none",
  "stop-color": "rgb(0, 0, 0)",
  "stop-opacity": "1",
  "flood-color": "rgb(0, 0, 0)",
  "flood-opacity": "1",
};

export function svgFile(svg, title) {
  const copy = svg.cloneNode(true);
  copyStyles(svg, copy, null);
  const { width, height } = svg.viewBox.baseVal;
  for (const [name, value] of Object.entries({ width, height })) copy.setAttribute(name, value);
  const paper = getComputedStyle(document.body).backgroundColor;
  copy.prepend(s("title", title), s("rect", { width, height, fill: paper }));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

function copyStyles(original, copy, parentStyle) {
  const style = getComputedStyle(original);
  const isOwn = (name, usual) => original.hasAttribute(name) || style.getPropertyValue(name) !== usual;
  const names = [
    ...INHERITED.filter((name) => isOwn(name, parentStyle?.getPropertyValue(name))),
    ...Object.keys(INITIAL).filter((name) => isOwn(name, INITIAL[name])),
    ...(style.display === "none" ? ["display"] : []),
  ];
  copy.style.cssText = "";
  for (const name of names) copy.style.setProperty(name, style.getPropertyValue(name));
  for (const [index, child] of [...original.children].entries())
    copyStyles(child, copy.children[index], style);
}
