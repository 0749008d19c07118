/** Blocks, castles and cathedrals. */

import { group, piece, s, seatColour, seatMark, squeezed, titled } from "../kit.js";

const CODES = { graham: "Ghm", grant: "Grt", king: "King", macdonald: "McD" };
const ENEMY = { england: "scotland", scotland: "england" };
const NAMES = { macdonald: "MacDonald" };

export function blockName({ values }, face) {
  if (face === "edward") return values.edward === 2 ? "Edward II" : "Edward I";
  return NAMES[face] ?? titled(face);
}

/** Three or four letters: "Wal" for Wallace, and "YoKn" for the York Knights. */
function code(face) {
  const [first, second] = titled(face).split(" ");
  return CODES[face] ?? (second ? first.slice(0, 2) + second.slice(0, 2) : first.slice(0, 3));
}

export function blockLabel(game, { face, owner, strength, tags = [] }, firesAt = "") {
  const name = face === "?" ? "Hidden block" : blockName(game, face);
  const combat = firesAt || game.edition.blocks[face]?.combat;
  return [name, titled(owner), combat, strength && `strength ${strength}`, ...tags]
    .filter(Boolean)
    .join(", ");
}

/** The wood of a block. English ones are square and Scottish ones rounded; a noble's has a gold band. */
export function blockBody(game, { face, owner }, size) {
  const rx = size * (owner === "scotland" ? 0.26 : 0.05);
  const isNoble = game.edition.blocks[face]?.type === "noble";
  return [
    s("rect.block-body", { width: size, height: size, rx }),
    isNoble &&
      s("rect.block-noble", { x: 1.4, y: 1.4, width: size - 2.8, height: size - 2.8, rx: rx * 0.85 }),
  ];
}

/** The back of a block: St George's cross, or St Andrew's. */
export function blockBack({ owner }, size) {
  const [near, mid, far] = [size * 0.27, size / 2, size * 0.73];
  const cross = `M${mid} ${near - 1}V${far + 1}M${near - 1} ${mid}H${far + 1}`;
  const saltire = `M${near} ${near}L${far} ${far}M${far} ${near}L${near} ${far}`;
  return s("path.block-back", { d: owner === "scotland" ? saltire : cross, "stroke-width": size / 10 });
}

/** A block answers only for its owner's moves, but a Herald names one of the enemy's. */
export function holderOf(game, owner) {
  return isHeralding(game) ? ENEMY[owner] : owner;
}

export function isHeralding({ question }) {
  return question?.verbs.includes("herald") ?? false;
}

/** A block on the map or in a pool. */
export function block(game, within, seen, { x, y, size }) {
  const { face, owner, strength, tags = [] } = seen;
  const line = (text, down, scale) => {
    const fit = squeezed(text.length > 3, size - 4);
    return s("text.block-text", { x: size / 2, y: size * down, "font-size": size * scale, ...fit }, text);
  };
  const front = strength
    ? [line(code(face), 0.43, 0.37), line(strength, 0.88, 0.48)]
    : line(code(face), 0.63, 0.38);
  return piece(
    within,
    seen,
    {
      x,
      y,
      words: [face, `${face}@${within}`],
      label: blockLabel(game, seen),
      class: ["block", ...tags.map((tag) => `is-${tag}`)].join(" "),
      "data-colour": seatColour(game.record, owner),
      "data-holder": holderOf(game, owner),
    },
    blockBody(game, seen, size),
    face === "?" ? blockBack(seen, size) : front,
  );
}

/** A tower 14 wide with its limit written on it. */
export function castle(limit, x, y) {
  return group(
    { x, y, class: "castle" },
    s("path", { d: "M0 15V0h3.2v2.4h2.2V0h3.2v2.4h2.2V0H14v15z" }),
    s("text", { x: 7, y: 13 }, limit),
  );
}

/** A cross 9 wide. */
export function cathedral(x, y) {
  return s("path.cathedral", { d: `M${x + 3} ${y}h3v4h3v3h-3v8h-3v-8h-3v-3h3z` });
}

/** A side's mark and name, with the baseline at `y`. */
export function sideHeading(game, side, text, x, y) {
  return group(
    { x, y, "data-colour": seatColour(game.record, side) },
    seatMark(game.record, side, 6, -5, 6),
    s("text.side-name", { x: 18 }, text),
  );
}
