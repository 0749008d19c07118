/** What a board is drawn with. docs/boards.md has the contract. */

import { s } from "../shell/dom.js";
import { titled } from "../shell/words.js";

export { s } from "../shell/dom.js";
export { playerName, seatColour, seatMark, seatName, shortName } from "../shell/seats.js";
export { counted, listed, titled } from "../shell/words.js";

/** Places in a three by three grid, for each face of a die. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * A zone. `outline` is the shape that is stroked to highlight it. Arrows meet at `anchor`, an `[x, y]`
 * in the zone's own coordinates, or else at the outline's centre. The last move leaves no arrow to or
 * from a zone that is `offMap`.
 */
export function zone(
  name,
  { outline = null, anchor = null, offMap = null, words = [name], label = titled(name), ...rest },
  ...children
) {
  outline?.setAttribute("data-outline", "");
  const marks = { "data-zone": name, "data-anchor": anchor?.join(" "), "data-off-map": offMap };
  return group({ ...marks, role: "group", "aria-label": label, words, ...rest }, outline, children);
}

/**
 * One of the frame's pieces, lying in the zone `within`; or a pile of pieces like it.
 * @param {Schema.SeenPiece} seen
 */
export function piece(within, seen, { words = [seen.face], label = pieceName(seen), ...rest }, ...children) {
  const marks = { "data-piece": pieceKey(seen), "data-in": within };
  return group({ ...marks, role: "img", words, ...rest }, s("title", label), children);
}

/** Where a seat's counter is shown. */
export function counter(name, seat, options, ...children) {
  return group({ "data-counter": `${name} ${seat}`, ...options }, children);
}

/** Anything else that stands for words of the notation, such as a seat's name or an empty slot. */
export function tappable(words, { outline = null, label = titled(words[0]), ...rest }, ...children) {
  outline?.setAttribute("data-outline", "");
  return group({ role: "group", "aria-label": label, words, ...rest }, outline, children);
}

/** A `<g>` moved to `x`, `y`. Its other options are attributes. */
export function group({ x = 0, y = 0, words = [], ...attributes }, ...children) {
  const transform = x || y ? `translate(${x} ${y})` : null;
  return s("g", { transform, "data-words": words?.join(" ") || null, ...attributes }, children);
}

/** A die with its top left corner at `x`, `y`. A value past six is written as a number. */
export function die(value, x = 0, y = 0, size = 20) {
  const pips = PIPS[value - 1]?.map((place) =>
    s("circle", { cx: 5.5 + (place % 3) * 4.5, cy: 5.5 + Math.floor(place / 3) * 4.5, r: 1.8 }),
  );
  return s(
    "g.die",
    { transform: `translate(${x} ${y}) scale(${size / 20})` },
    s("rect", { x: 0.5, y: 0.5, width: 19, height: 19, rx: 4 }),
    pips ?? s("text", { x: 10, y: 14, "text-anchor": "middle", "font-size": 11, "font-weight": 700 }, value),
  );
}

/** Like pieces as `[piece, count]` pairs. */
export function piles(pieces) {
  const byLook = new Map();
  for (const seen of pieces) {
    const look = JSON.stringify(seen);
    byLook.set(look, [seen, (byLook.get(look)?.[1] ?? 0) + 1]);
  }
  return [...byLook.values()];
}

/** Shortens a text to at most `length` characters, since SVG does not wrap. */
export function clipped(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/** Attributes that fit a long text to a width. */
export function squeezed(isLong, textLength) {
  return isLong ? { textLength, lengthAdjust: "spacingAndGlyphs" } : {};
}

/** Equal for pieces that look the same, wherever they lie. */
export function pieceKey({ kind, face, owner = "", strength = 0 }) {
  return [kind, face, owner, strength].join("|");
}

/** @param {Schema.SeenPiece} seen */
function pieceName({ kind, face, owner, strength }) {
  const name = face === "?" ? `Hidden ${kind}` : titled(face);
  return [name, owner && titled(owner), strength && `strength ${strength}`].filter(Boolean).join(", ");
}
