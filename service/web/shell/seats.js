/** How a seat looks everywhere: a colour, and a shape for those who cannot tell the colours apart. */

import { h, s } from "./dom.js";
import { listed, titled } from "./words.js";

/** Paths within 10 units of the origin. */
const SHAPES = {
  red: "M-8-8H8V8H-8z",
  blue: "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0z",
  green: "M0-9L10 8H-10z",
  yellow: "M0-10L10 0L0 10L-10 0z",
  purple: "M0-10L3-3.5L10-3L4.7 2L6.2 9L0 5.3L-6.2 9L-4.7 2L-10-3L-3-3.5z",
  orange: "M-3.5-9h7v5.5H9v7H3.5V9h-7V3.5H-9v-7h5.5z",
  teal: "M0 9L10-8H-10z",
  pink: "M-5-9H5L10 0L5 9H-5L-10 0z",
  black: "M-8-9H8V2Q8 7 0 10Q-8 7-8 2z",
  white: "M-9 8V0a9 9 0 0 1 18 0V8z",
};
const NEUTRAL_SHAPE = "M-9-4H9V4H-9z";
const COLOURS = Object.keys(SHAPES);
const CUSTOMARY = new Map(COLOURS.map((colour) => [colour, colour]))
  .set("england", "red")
  .set("scotland", "blue")
  .set("gold", "yellow");

/**
 * The value for `data-colour`. Seats with no colour of their own share out the rest; others are grey.
 * @param {AnyRecord} record
 */
export function seatColour(record, id) {
  if (CUSTOMARY.has(id)) return CUSTOMARY.get(id);
  const ids = record.seats.map((seat) => seat.id);
  const free = COLOURS.filter((colour) => !ids.some((other) => CUSTOMARY.get(other) === colour));
  const place = ids.filter((other) => !CUSTOMARY.has(other)).indexOf(id);
  return free[place % free.length] ?? "grey";
}

/** The seat's shape as an SVG path, centred on `x`, `y`. */
export function seatMark(record, id, x = 0, y = 0, radius = 10) {
  const colour = seatColour(record, id);
  return s("path.seat-mark", {
    d: SHAPES[colour] ?? NEUTRAL_SHAPE,
    transform: `translate(${x} ${y}) scale(${radius / 10})`,
    "data-colour": colour,
  });
}

/** @param {AnyRecord} record */
export function playerName(record, id) {
  return record.seats.find((seat) => seat.id === id)?.player ?? "";
}

/** "England (Ada)"; "England" if the player has no name; or "Ada" if the seat is only a number. */
export function seatName(record, id) {
  const player = playerName(record, id);
  if (player && isNumbered(id)) return player;
  return player && player !== titled(id) ? `${titled(id)} (${player})` : titled(id);
}

/** "England", or "Ada" if the seat is only a number. */
export function shortName(record, id) {
  return (isNumbered(id) && playerName(record, id)) || titled(id);
}

/** A seat that is only a number or a letter, such as a score sheet's p1. */
export function isNumbered(id) {
  return /^(p\d+|[a-z])$/.test(id);
}

export function seatIcon(record, id) {
  return s("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true }, seatMark(record, id));
}

/**
 * The seat's shape and a name, for use in HTML.
 * @param {unknown} name
 */
export function seatBadge(record, id, name = seatName(record, id)) {
  return h("span.seat", seatIcon(record, id), h("span", name));
}

/**
 * "England (Ada) wins", for a result.
 * @param {AnyRecord} record
 * @param {Schema.SeenResult} result
 */
export function winnersText(record, { winners, drawn, ending }) {
  if (!winners.length) return drawn ? "A draw" : ending === "annulled" ? "No winner" : "Lost by all";
  return `${listed(winners.map((id) => seatName(record, id)))} ${winners.length > 1 ? "win" : "wins"}`;
}
