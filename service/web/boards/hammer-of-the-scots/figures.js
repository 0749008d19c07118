/** Blocks, castles and cathedrals. */

import { group, piece, s, seatColour, seatMark, squeezed, titled } from "../kit.js";

/** A block on the map or in a pool: room for a name, and for a finger. */
export const BLOCK = { width: 44, height: 34 };
const SHORT = { infantry: "Foot", knights: "Horse", archers: "Bows", northumber: "Northum" };
const ENEMY = { england: "scotland", scotland: "england" };
const NAMES = { macdonald: "MacDonald" };

export function blockName({ values }, face) {
  if (face === "edward") return values.edward === 2 ? "Edward II" : "Edward I";
  return NAMES[face] ?? titled(face);
}

export function blockLabel(game, { face, owner, strength, tags = [] }, firesAt = "") {
  const name = face === "?" ? "Hidden block" : blockName(game, face);
  const combat = firesAt || game.edition.blocks[face]?.combat;
  return [name, titled(owner), combat, strength && `strength ${strength}`, ...tags]
    .filter(Boolean)
    .join(", ");
}

/** The wood of a block. English ones are square and Scottish ones rounded; a noble's has a gold band. */
export function blockBody(game, { face, owner }, width, height = width) {
  const rx = height * (owner === "scotland" ? 0.26 : 0.05);
  const isNoble = game.edition.blocks[face]?.type === "noble";
  return [
    s("rect.block-body", { width, height, rx }),
    isNoble &&
      s("rect.block-noble", { x: 1.4, y: 1.4, width: width - 2.8, height: height - 2.8, rx: rx * 0.85 }),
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
function holderOf({ question }, owner) {
  return question?.verbs.includes("herald") ? ENEMY[owner] : owner;
}

/** Its name, and under that its arm, if the name has one, and its strength. */
export function block(game, within, seen, { x, y }) {
  const { face, owner, strength, tags = [] } = seen;
  const { width, height } = BLOCK;
  const [name, arm] = face.split("-").map((word) => SHORT[word] ?? NAMES[word] ?? titled(word));
  const isOneLine = !arm && !strength;
  const front = [
    s(
      "text.block-text.block-name",
      { x: width / 2, y: isOneLine ? 21 : 14, ...squeezed(name.length > 5, width - 6) },
      name,
    ),
    s(
      "text.block-text",
      { x: width / 2, y: 28, "font-size": 13, ...squeezed(arm?.length > 3 && strength, width - 6) },
      arm && s("tspan.block-name", `${arm} `),
      strength,
    ),
  ];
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
      "data-word-class": "BLOCK",
      "data-holder": holderOf(game, owner),
    },
    blockBody(game, seen, width, height),
    face === "?" ? group({ x: (width - height) / 2 }, blockBack(seen, height)) : front,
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
