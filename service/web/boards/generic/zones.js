/** A zone of any game, as a tray of labelled pieces. */

import { clipped, group, piece, piles, s, seatColour, seatMark, titled, zone } from "../kit.js";
import { flowed, room, textWidth } from "./layout.js";

const PADDING = 10;
const HEADING = 30;
const CHIP = 34;

/**
 * Every zone as `{ name, title, seat, note, pieces }`. A value `zone NAME` declares one, and says who sees it:
 * "open", "face down" or a seat. A zone whose name begins or ends with a seat's id is that seat's too.
 */
export function zonesOf(record, { zones, values }) {
  const declared = Object.keys(values)
    .filter(declaresZone)
    .map((key) => key.slice("zone ".length));
  const seats = record.seats.map(({ id }) => id).sort((a, b) => b.length - a.length);
  return [...new Set([...declared, ...Object.keys(zones)])].sort(byName).map((name) => {
    const keeper = values[`zone ${name}`];
    const named = seats.find((id) => name.startsWith(`${id}-`) || name.endsWith(`-${id}`));
    const isPrivate = seats.includes(keeper);
    const title = titled(named ? name.replace(named, "") : name).trim();
    const note = isPrivate ? "private" : keeper === "face down" ? keeper : "";
    return {
      name,
      title,
      note,
      seat: named ?? (isPrivate ? keeper : ""),
      pieces: Object.hasOwn(zones, name) ? zones[name] : [],
    };
  });
}

export function declaresZone(key) {
  return key.startsWith("zone ");
}

export function tray(record, { name, title, note, seat, pieces }, width) {
  const inner = width - 2 * PADDING;
  const chips = flowed(
    piles(pieces).map(([seen, count]) => chip(record, name, seen, count, inner)),
    inner,
    6,
  );
  const aside = [note, pieces.length || "empty"].filter(Boolean).join(" · ");
  const draw = (height) =>
    zone(
      name,
      { outline: s(seat ? "rect.tray" : "rect.board-panel", { width, height, rx: 8 }) },
      s(
        "text.board-heading",
        { x: PADDING, y: 20 },
        clipped(title.toUpperCase(), room(inner - textWidth(aside, 12), 16)),
      ),
      s("text.aside", { x: width - PADDING, y: 20 }, aside),
      group({ x: PADDING, y: HEADING }, chips.node),
    );
  return { height: HEADING + Math.max(chips.height, CHIP) + PADDING, draw };
}

function chip(record, within, seen, count, most) {
  const isHidden = seen.face === "?";
  const details = [seen.strength, ...(seen.tags ?? [])].filter(Boolean).join(", ");
  const name = [isHidden ? "?" : titled(seen.face), details && `(${details})`].filter(Boolean).join(" ");
  const times = count > 1 ? ` ×${count}` : "";
  const indent = seen.owner ? 16 : 0;
  const label = clipped(name, room(most - 16 - indent, 14) - times.length);
  const width = Math.max(textWidth(label + times, 14) + 16 + indent, 30);
  const node = piece(
    within,
    seen,
    {
      class: isHidden ? "chip is-hidden" : "chip",
      "data-colour": seen.owner && seatColour(record, seen.owner),
    },
    count > 1 && s("rect", { x: 2.5, y: -2.5, width, height: CHIP, rx: 5 }),
    s("rect", { width, height: CHIP, rx: 5 }),
    seen.owner && seatMark(record, seen.owner, 13, CHIP / 2, 6),
    s("text", { x: (width + indent) / 2, y: 22 }, label, times && s("tspan", { "font-weight": 700 }, times)),
  );
  return { width: width + 2, height: CHIP, node };
}

function byName(a, b) {
  return a.localeCompare(b, "en", { numeric: true });
}
