/** A declared grid, field of hexes, track or map, with a token for each piece. Its texts are only ever text. */

import {
  clipped,
  die,
  group,
  piece,
  piles,
  s,
  seatColour,
  seatMark,
  squeezed,
  titled,
  zone,
} from "../kit.js";
import { room as lettersIn, textWidth } from "./layout.js";
import { PLANS } from "./plans.js";

const PADDING = 8;
const MOST_ZOOM = 1.6;
const MOST_STACKED = 5;
/** Tokens are drawn at this radius, and then scaled. */
const RADIUS = 20;
/** Asks for a character's plain form, where a phone would show an emoji that takes no colour. */
const AS_TEXT = "\ufe0e";

/** The zones that a part gives a space to. */
export function placedBy(part) {
  return (part.rows?.flat() ?? part.zones ?? Object.keys(part.places ?? {})).filter(Boolean);
}

/** From the far side a grid is turned round. Points are only mirrored, so each player's numbers stay put. */
export function seenBy(record, viewpoint, part) {
  const isFar = part.nearest && part.nearest !== viewpoint && record.seats.some(({ id }) => id === viewpoint);
  if (!isFar) return part;
  const rows = part.rows.toReversed();
  if (part.style !== "points") return { ...part, rows: rows.map((row) => row.toReversed()) };
  const before = part.rows.flat();
  const labels = rows.flat().map((name, index) => [name, own(part.labels, before[index])]);
  return { ...part, rows, labels: Object.fromEntries(labels.filter(([, label]) => label)) };
}

/** A box of the full width, and no taller than it may be. */
export function drawPart(record, zones, part, { width, height }) {
  const plan = PLANS[part.kind](part, { width: width - 2 * PADDING, height: height - 2 * PADDING });
  const at = ({ x, y }) => `translate(${x} ${y})`;
  const paint = (space) =>
    s("path.space", {
      d: space.paint ?? space.shape,
      transform: at(space),
      class: space.shaded ? "is-shaded" : null,
      "data-colour": own(part.colours, space.name),
    });
  const size = { width: plan.width + 2 * PADDING, height: plan.height + 2 * PADDING };
  const zoom = Math.min(width / size.width, height / size.height, MOST_ZOOM);
  const transform = `translate(${(width - size.width * zoom) / 2}) scale(${zoom})`;
  // The spaces are all painted first, so that none covers its neighbour's highlight.
  const node = group(
    { transform, class: "part", "data-part": part.style ?? part.kind },
    s("rect.mat", { ...size, rx: 10 }),
    group(
      { x: PADDING, y: PADDING },
      plan.ground,
      plan.spaces.map(paint),
      plan.spaces.map((space) => drawSpace(record, part, space, own(zones, space.name) ?? [])),
    ),
  );
  return { width, height: size.height * zoom, node };
}

function drawSpace(record, part, { name, x, y, shape, room, caption }, pieces) {
  const label = own(part.labels, name) ?? (caption === null ? "" : titled(name));
  const words = clipped(label, lettersIn(room.width, 8));
  const fitted = squeezed(textWidth(words, 10) > room.width, room.width - 2);
  const heaps = pieces[0]?.kind === "die" ? pieces.map((one) => [one, 1]) : piles(pieces);
  const spots = room.stacks ? inStack(pieces, room) : inHeaps(heaps, room);
  return zone(
    name,
    { x, y, outline: s("path.edge", { d: shape }), label: spoken(name, label) },
    words && s("text.caption", { y: caption ?? 4, ...fitted }, words),
    spots.map((spot) => token(record, part, name, spot)),
  );
}

/** A square is called by its own name, and a star point too. */
function spoken(name, label) {
  return /[\p{L}\d]/u.test(label) ? label : /^\p{L}{1,2}\d{1,2}$/u.test(name) ? name : titled(name);
}

/** Like pieces share a token, and the tokens are as large as the room allows. */
function inHeaps(heaps, { width, height, y }) {
  const sizeWith = (across) => Math.min(width / across, height / Math.ceil(heaps.length / across));
  const across = heaps.reduce(
    (best, _, index) => (sizeWith(index + 1) > sizeWith(best) ? index + 1 : best),
    1,
  );
  const [size, down] = [sizeWith(across), Math.ceil(heaps.length / across)];
  return heaps.map(([seen, count], index) => ({
    seen,
    count,
    size,
    x: ((index % across) - (across - 1) / 2) * size,
    y: y + (Math.floor(index / across) - (down - 1) / 2) * size,
  }));
}

/** One on another from the room's end. The last that fits says how many there are. */
function inStack(pieces, { width: size, height, stacks }) {
  return pieces.slice(0, MOST_STACKED).map((seen, index) => ({
    seen,
    count: index === MOST_STACKED - 1 && pieces.length > MOST_STACKED ? pieces.length : 1,
    size,
    x: 0,
    y: stacks * ((index + 0.5) * size - height / 2),
  }));
}

/** A tap on it also names its space, which is how most lines name a piece. */
function token(record, part, within, { seen, count, size, x, y }) {
  const symbol = own(part.symbols, seen.face);
  const colour = seen.owner ? seatColour(record, seen.owner) : "grey";
  const text = symbol ? "" : inscription(seen);
  const needsMark = seen.owner && !["black", "white"].includes(colour);
  const isBare = !symbol && !text;
  const showsCountWithin = isBare && count > 1 && !needsMark;
  const drawing = s(
    "g",
    { transform: `scale(${size / (2 * RADIUS)})` },
    s("circle", { r: RADIUS - 1.5, class: symbol ? "unseen" : "disc" }),
    symbol && s("text.symbol", { y: 13 }, clipped(symbol, 2) + AS_TEXT),
    (text || showsCountWithin) && s("text", { y: 6, ...squeezed(text.length > 3, 31) }, text || count),
    needsMark && (isBare ? seatMark(record, seen.owner, 0, 0, 9) : seatMark(record, seen.owner, -13, -13, 6)),
    count > 1 &&
      !showsCountWithin &&
      s("g.count", s("circle", { cx: 11, cy: 11, r: 9 }), s("text", { x: 11, y: 15 }, count)),
  );
  const isFaint = seen.tags?.some((tag) => part.faint.includes(tag));
  return piece(
    within,
    seen,
    { x, y, class: isFaint ? "token is-faint" : "token", words: [seen.face, within], "data-colour": colour },
    ["die", "cube"].includes(seen.kind) ? block(seen, size * 0.9) : drawing,
  );
}

/** A die has its pips, and a doubling cube its number. */
function block({ kind, face }, size) {
  if (kind === "die") return die(Number(face), -size / 2, -size / 2, size);
  return s(
    "g.cube",
    { transform: `scale(${size / (2 * RADIUS)})` },
    s("rect", { x: -RADIUS, y: -RADIUS, width: 2 * RADIUS, height: 2 * RADIUS, rx: 5 }),
    s("text", { y: 8, ...squeezed(face.length > 2, 34) }, face),
  );
}

/** A piece whose face only repeats its kind or its owner, as a stone's does, is left blank. */
function inscription({ face, kind, owner, strength }) {
  const letters = [...([kind, owner].includes(face) ? "" : titled(face))];
  return `${letters.slice(0, letters.length > 3 ? 2 : 3).join("")}${strength || ""}`;
}

function own(object, key) {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}
