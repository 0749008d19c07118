/** Ortus Regni: the city, the contest in progress, the Vikings, the table decks and every Earldom. */

import { group } from "./kit.js";
import { contestPanel } from "./ortus-regni/contest.js";
import { earldomPanel } from "./ortus-regni/earldom.js";
import { GAP } from "./ortus-regni/layout.js";
import { readPosition } from "./ortus-regni/position.js";
import { decksPanel, vikingsPanel } from "./ortus-regni/shared.js";
import { cityPanel } from "./ortus-regni/winchester.js";

const WIDE = 1000;
const NARROW = 400;

/** @type {Draw} */
export function draw(svg, { record, frame, narrow }) {
  const position = readPosition(record, frame);
  let y = 0;
  for (const row of narrow ? narrowRows(position) : wideRows(position)) {
    const height = Math.max(...row.map((panel) => panel.height));
    let x = 0;
    for (const panel of row) {
      svg.append(group({ x, y }, panel.draw(height)));
      x += panel.width + GAP;
    }
    y += height + GAP;
  }
  return { width: narrow ? NARROW : WIDE, height: y - GAP };
}

function narrowRows(position) {
  const { seats, hasCity } = position;
  const panels = [
    contestPanel(position, NARROW),
    ...(hasCity ? [cityPanel(position, NARROW)] : []),
    ...seats.map((seat) => earldomPanel(position, seat, NARROW)),
    vikingsPanel(position, NARROW),
    decksPanel(position, NARROW),
  ];
  return panels.map((panel) => [panel]);
}

function wideRows(position) {
  const { seats, hasCity } = position;
  const split = (left, right, rightWidth) => [
    left(position, WIDE - GAP - rightWidth),
    right(position, rightWidth),
  ];
  const rows = hasCity
    ? [split(cityPanel, decksPanel, 204), split(contestPanel, vikingsPanel, 340)]
    : [[contestPanel(position, 440), vikingsPanel(position, 340), decksPanel(position, 204)]];
  const least = seats.length === 2 ? 267 : 191;
  for (let first = 0; first < seats.length; first += 2) {
    const row = seats.slice(first, first + 2);
    rows.push(row.map((seat) => earldomPanel(position, seat, (WIDE + GAP) / row.length - GAP, least)));
  }
  return rows;
}
