/** A zone of any game, as a tray of labelled pieces. */

import { clipped, group, piece, piles, s, seatColour, seatMark, titled, zone } from "../kit.js";
import { flowed, room, textWidth } from "./layout.js";

const PADDING = 10;
const HEADING = 30;
const SMALL = { height: 34, font: 14, least: 30 };
const LARGE = { height: 68, font: 19, least: 50 };
const NOTES = { private: "private", "face-down": "face down" };

/**
 * Every zone that is not `placed` elsewhere, as `{ name, title, seat, note, pieces }`: the board's piles in
 * their order, then the rest. A value `zone NAME` declares a pile during play, and says who sees it: "open",
 * "face down" or a seat. An undeclared zone whose name begins or ends with a seat's id is that seat's.
 */
export function zonesOf(record, { zones, values }, placed) {
  const declared = new Map(
    (record.board ?? []).filter(({ kind }) => kind === "pile").map((pile) => [pile.zone, pile]),
  );
  const made = Object.keys(values)
    .filter(declaresZone)
    .map((key) => key.slice("zone ".length));
  const seats = record.seats.map(({ id }) => id).sort((a, b) => b.length - a.length);
  const names = new Set([...declared.keys(), ...[...made, ...Object.keys(zones)].sort(byName)]);
  return [...names]
    .filter((name) => !placed.has(name))
    .map((name) => {
      const named = seats.find((id) => name.startsWith(`${id}-`) || name.endsWith(`-${id}`));
      const { seat, secrecy } = declared.get(name) ?? pileKeptBy(values[`zone ${name}`], named, seats);
      return {
        name,
        title: titled(named && named === seat ? name.replace(named, "") : name).trim(),
        note: NOTES[secrecy] ?? "",
        seat: seats.includes(seat) ? seat : "",
        pieces: Object.hasOwn(zones, name) ? zones[name] : [],
      };
    });
}

function pileKeptBy(keeper, named, seats) {
  if (seats.includes(keeper)) return { seat: named ?? keeper, secrecy: "private" };
  return { seat: named, secrecy: keeper === "face down" ? "face-down" : "open" };
}

export function declaresZone(key) {
  return key.startsWith("zone ");
}

export function tray(record, { name, title, note, seat, pieces }, width) {
  const inner = width - 2 * PADDING;
  const heaps = piles(pieces);
  const laidOut = (size) =>
    flowed(
      heaps.map((heap) => chip(record, name, heap, size, inner)),
      inner,
      6,
    );
  const large = laidOut(LARGE);
  const chips = large.height > LARGE.height ? laidOut(SMALL) : large;
  const aside = [note, pieces.length || (note ? "0" : "empty")].filter(Boolean).join(" · ");
  const heading = clipped(title.toUpperCase(), room(inner - textWidth(aside, 12), 16));
  const draw = (height) =>
    zone(
      name,
      { outline: s("rect.tray", { width, height, rx: 8 }), offMap: Boolean(seat || note) },
      s("text.board-heading", { x: PADDING, y: 20 }, heading),
      s("text.aside", { x: width - PADDING, y: 20 }, aside),
      group({ x: PADDING, y: HEADING }, chips.node),
    );
  return { height: HEADING + Math.max(chips.height, LARGE.height) + PADDING, draw };
}

function labelOf({ face, strength, tags = [] }) {
  const details = [strength, ...tags].filter(Boolean).join(", ");
  return [titled(face), details && `(${details})`].filter(Boolean).join(" ");
}

function chip(record, within, [seen, count], { height, font, least }, most) {
  const times = count > 1 ? ` ×${count}` : "";
  const indent = seen.owner ? 16 : 0;
  const name = times && labelOf(seen) === "?" ? "" : labelOf(seen);
  const label = (clipped(name, room(most - 16 - indent, font) - times.length) + times).trim();
  const width = Math.max(textWidth(label, font) + 14 + indent, least);
  const looks = ["chip", seen.face === "?" && "is-hidden", /[♥♦]/.test(seen.face) && "is-red"];
  const node = piece(
    within,
    seen,
    { class: looks.filter(Boolean).join(" "), "data-colour": seen.owner && seatColour(record, seen.owner) },
    count > 1 && s("rect", { x: 2.5, y: -2.5, width, height, rx: 5 }),
    s("rect", { width, height, rx: 5 }),
    seen.owner && seatMark(record, seen.owner, 13, height / 2, 6),
    s("text", { x: (width + indent) / 2, y: height / 2 + font * 0.35, "font-size": font }, label),
  );
  return { width: width + 2, height, node };
}

function byName(a, b) {
  return a.localeCompare(b, "en", { numeric: true });
}
