/** Boxes that know their size, and flow like words. A box is `{ node, width, height }`. */

import { group, s, zone } from "../kit.js";

export const GAP = 8;
export const PADDING = 8;
const TRAY = { padding: 4, caption: 17, gap: 3, letter: 6.1 };

export function flow(boxes, most, gap) {
  let [x, y, width, height] = [0, 0, 0, 0];
  const nodes = boxes.map((box) => {
    if (x > 0 && x + box.width > most) [x, y] = [0, height + gap];
    const node = group({ x, y }, box.node);
    width = Math.max(width, x + box.width);
    height = Math.max(height, y + box.height);
    x += box.width + gap;
    return node;
  });
  return { node: nodes, width, height };
}

/** A captioned run of cards. With a `name` it is that zone of the table, and takes a zone's options. */
export function tray({ name = null, caption, ...options }, boxes, most) {
  const cards = flow(boxes, most - 2 * TRAY.padding, TRAY.gap);
  const width = Math.max(cards.width, caption.length * TRAY.letter) + 2 * TRAY.padding;
  const height = TRAY.caption + cards.height + TRAY.padding;
  const outline = s("rect.tray", { width, height, rx: 6 });
  const inside = [
    s("text.caption", { x: TRAY.padding + 1, y: 12.5 }, caption),
    group({ x: TRAY.padding, y: TRAY.caption }, cards.node),
  ];
  const node = name ? zone(name, { outline, ...options }, inside) : group(options, outline, inside);
  return { node, width, height };
}

/** A panel is drawn once its row's height is known. `header` is drawn above its boxes. */
export function panel({ width, top = 26, least = 0, ...options }, header, boxes) {
  const body = flow(boxes, width - 2 * PADDING, 5);
  return {
    width,
    height: Math.max(least, top + body.height + PADDING),
    draw: (height) =>
      group(
        options,
        s("rect.board-panel", { width, height, rx: 10 }),
        header,
        group({ x: PADDING, y: top }, body.node),
      ),
  };
}

export function heading(title, note, width) {
  return [
    s("text.title", { x: PADDING + 2, y: 18 }, title),
    note && s("text.note.end", { x: width - PADDING - 2, y: 18 }, note),
  ];
}

/** A sentence as a box, broken into lines since SVG does not wrap. */
export function paragraph(text, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    if ((lines.at(-1).length + word.length) * 6.4 > width) lines.push("");
    lines[lines.length - 1] += `${word} `;
  }
  const node = lines.map((line, index) => s("text.prose", { x: 2, y: 14 + index * 17 }, line));
  return { node, width, height: lines.length * 17 + 3 };
}
