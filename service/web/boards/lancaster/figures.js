/** The small drawings that every part of the board shares. Each is centred on its `x`, `y`. */

import { group, piece, s, seatColour, seatMark, titled } from "../kit.js";
import { isAlly, reachOf, seatOf } from "./position.js";

/** @import { Position } from "./position.js" */

export const SHIELD = "M-13-15H13V3Q13 12 0 17Q-13 12-13 3z";

/** Paths within 8 units of the origin. */
const ICONS = {
  gold: "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0zM0-3V3",
  squire: "M-2.8-4a2.8 2.8 0 1 1 5.6 0a2.8 2.8 0 1 1-5.6 0zM-2-1H2L5 6.5H-5z",
  marker: "M0-6.5L6-3.3V3.3L0 6.5L-6 3.3V-3.3zM-6-3.3L0 0L6-3.3M0 0V6.5",
  point: "M-6.5 5V-4L-3 0L0-6L3 0L6.5-4V5z",
  recruit: "M-6-6.5H6V1Q6 5 0 7.5Q-6 5-6 1zM0-3.5V3M-3.2-.2H3.2",
  upgrade: "M-6-6.5H6V1Q6 5 0 7.5Q-6 5-6 1zM0 3.5V-3.5M-3-.5L0-3.5L3-.5",
  extension: "M-5.5 6.5V-6.5H-3V-4H-1.2V-6.5H1.2V-4H3V-6.5H5.5V6.5zM0 6.5V2",
  nobleman: "M-3.2-2.5a3.2 3.2 0 1 0 6.4 0V-6.5L1.6-5L0-7L-1.6-5L-3.2-6.5zM-6 6.5Q-6 1.5 0 1.5T6 6.5z",
};

export function icon(kind, x, y) {
  return s(`path.emblem.emblem-${kind}`, { d: ICONS[kind], transform: `translate(${x} ${y})` });
}

export function label(text, x, y, classes = "") {
  return s("text", { x, y, class: classes || null }, text);
}

export function panel(width, height) {
  return s("rect.board-panel", { x: 0.5, y: 0.5, width: width - 1, height: height - 1, rx: 10 });
}

export function heading(text, x, y) {
  return label(text.toUpperCase(), x, y, "board-heading");
}

/** Amounts as numbers with icons, side by side. */
export function iconRow(some, x, y) {
  const step = 25;
  return some.map(({ count, kind }, index) => {
    const middle = x + (index - (some.length - 1) / 2) * step;
    return [label(count, middle - 3, y + 4, "amount end"), icon(kind, middle + 5, y)];
  });
}

export function colourName(colour) {
  return isAlly(colour) ? `${titled(seatOf(colour))}’s ally` : titled(colour);
}

/**
 * A shield with its strength and its seat's shape. An ally's is hollow.
 * @param {Position} position
 */
export function knight(position, zone, seen, { x, y, scale = 1, words = [] }) {
  const seat = seatOf(seen.owner);
  return piece(
    zone,
    seen,
    {
      x,
      y,
      class: isAlly(seen.owner) ? "knight ally" : "knight",
      "data-colour": seatColour(position.record, seat),
      ...reachOf(seen.owner),
      label: `${seen.strength}-knight of ${colourName(seen.owner)}`,
      words:
        words && position.isAsked(seat) && position.namesKnightsIn(zone)
          ? [String(seen.strength), ...words]
          : [],
    },
    s(
      "g",
      { transform: `scale(${scale})` },
      s("path.shield", { d: SHIELD }),
      seatMark(position.record, seat, 0, -9, 3.8),
      label(seen.strength, 0, 9.5, "middle"),
    ),
  );
}

/** Knights from `x` rightwards, strongest first, closing up to fit in `width`. */
export function knightRow(position, zone, knights, { x, y, width, scale = 1, words = undefined }) {
  const size = 26 * scale;
  const step = Math.min(size + 3, (width - size) / Math.max(knights.length - 1, 1));
  return knights
    .toSorted((one, other) => other.strength - one.strength)
    .map((seen, index) => knight(position, zone, seen, { x: x + size / 2 + index * step, y, scale, words }));
}

/** A sentence broken into at most `most` lines of small text. */
export function paragraph(text, { x, y, width, most }) {
  const length = width / 5.5;
  const lines = [];
  for (const word of text.split(" ")) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length && joined.length <= length) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  if (lines.length > most) lines[most - 1] += "…";
  return group(
    { x, y, class: "small muted" },
    lines.slice(0, most).map((line, index) => label(line, 0, index * 13)),
  );
}
