/** Lays out boxes. A box is `{ width, height, node }`, with its node drawn from the origin. */

import { group } from "../kit.js";

const LETTER_WIDTH = 0.6;

/** Left to right, starting a new line whenever `width` runs out. */
export function flowed(boxes, width, gap) {
  const nodes = [];
  let [x, y, height] = [0, 0, 0];
  for (const box of boxes) {
    if (x && x + box.width > width) [x, y] = [0, height + gap];
    nodes.push(group({ x, y }, box.node));
    x += box.width + gap;
    height = Math.max(height, y + box.height);
  }
  return { width, height, node: nodes };
}

/** Top to bottom, leaving out those with no height. */
export function stacked(boxes, gap) {
  return flowed(
    boxes.filter((box) => box.height),
    0,
    gap,
  );
}

/** Rows of equal panels. `measure(item, width)` gives `{ height, draw(height) }`, and a row shares its tallest. */
export function tiled(items, width, columns, gap, measure) {
  const each = (width - gap * (columns - 1)) / columns;
  const rows = [];
  for (let start = 0; start < items.length; start += columns) {
    const panels = items.slice(start, start + columns).map((item) => measure(item, each));
    const height = Math.max(...panels.map((panel) => panel.height));
    const node = panels.map((panel, index) => group({ x: index * (each + gap) }, panel.draw(height)));
    rows.push({ width, height, node });
  }
  return stacked(rows, gap);
}

/** Roughly how wide a text is. A pure drawing cannot measure it. */
export function textWidth(text, size) {
  return [...text].reduce((sum, character) => sum + (character > "\u2e7f" ? 1 : LETTER_WIDTH), 0) * size;
}

/** As many characters as surely fit. */
export function room(width, size) {
  return Math.max(Math.floor(width / (size * LETTER_WIDTH)), 2);
}
