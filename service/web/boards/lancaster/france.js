/** Both rows of conflicts, and the king's favours. */

import { group, piece, s, titled, zone } from "../kit.js";
import { heading, icon, iconRow, knightRow, label, panel } from "./figures.js";
import { amounts } from "./position.js";

const MARGIN = 8;
/** Of a conflict: three spaces, each with room for a knight as large as those at court. */
const HEIGHT = 114;
export const FRANCE_HEIGHT = 2 * HEIGHT + 106;
const CARD_WIDTH = 60;
const TOTAL_WIDTH = 48;
const SPACES = 3;

export function drawFrance(position, width) {
  const half = (width - 3 * MARGIN) / 2;
  const row = (name, y) =>
    ["left", "right"].map((side, index) =>
      group({ x: MARGIN + index * (half + MARGIN), y }, conflict(position, `${name}-${side}`, half)),
    );
  return [
    panel(width, FRANCE_HEIGHT),
    heading("France: upper row", 10, 18),
    row("upper", 25),
    heading("Lower row: a defeat means capture", 10, HEIGHT + 41),
    row("lower", HEIGHT + 48),
    heading("The king’s favours", 10, 2 * HEIGHT + 64),
    group({ x: MARGIN, y: 2 * HEIGHT + 70 }, favours(position, width - 2 * MARGIN)),
  ];
}

function conflict(position, name, width) {
  const [card] = position.pieces(`${name}-card`);
  const outline = s(card ? "rect.field" : "rect.slot", { width, height: HEIGHT, rx: 6 });
  const england = position.pieces(name).reduce((sum, knight) => sum + knight.strength, 0);
  const totalAt = width - TOTAL_WIDTH / 2 - 2;
  return zone(
    name,
    { outline, offMap: true, anchor: [CARD_WIDTH + 16, HEIGHT / 2], label: `${titled(name)} conflict` },
    zone(
      `${name}-card`,
      { outline: s("rect.hit", { width: CARD_WIDTH, height: HEIGHT, rx: 6 }), offMap: true, words: [] },
      card && conflictCard(name, card),
    ),
    card && [
      spaces(position, name, width - CARD_WIDTH - TOTAL_WIDTH - 8),
      label("England", totalAt, 34, "small muted middle"),
      label(england, totalAt, 63, "strength middle"),
    ],
  );
}

function conflictCard(name, seen) {
  const [france, points] = seen.face.split(":");
  const middle = CARD_WIDTH / 2;
  return piece(
    `${name}-card`,
    seen,
    { class: "conflict-card", label: `France ${france}, for ${points} points`, words: [] },
    s("rect", { width: CARD_WIDTH, height: HEIGHT, rx: 6 }),
    label("France", middle, 34, "small middle"),
    label(france, middle, 63, "strength middle"),
    label(points.replaceAll("/", "·"), middle, 86, "amount middle"),
  );
}

/** A real table may have let a fourth colour in, so there are as many spaces as it takes. */
function spaces(position, name, width) {
  const knights = position.pieces(name);
  const count = Math.max(SPACES, ...knights.map((knight) => knight.slot));
  const height = (HEIGHT - 3) / count;
  return Array.from({ length: count }, (_, index) => {
    const stack = knights.filter((knight) => knight.slot === index + 1);
    return group(
      { x: CARD_WIDTH + 4, y: 2.5 + index * height },
      s("rect.space", { width, height: height - 2, rx: 4 }),
      knightRow(position, name, stack, {
        x: 3,
        y: height / 2 - 1.5,
        width: width - 6,
        scale: (height - 3) / 32,
      }),
    );
  });
}

/** Each tile keeps its place, face up or turned over. */
function favours(position, width) {
  const tiles = Object.keys(position.box.favours).flatMap((face) =>
    ["favours", "used-favours"].flatMap((name) =>
      position.pieces(name).flatMap((seen) => (seen.face === face ? [[name, seen]] : [])),
    ),
  );
  const step = (width + 6) / tiles.length;
  return zone(
    "favours",
    {
      outline: s("rect.hit", { x: -3, y: -3, width: width + 6, height: 34, rx: 8 }),
      offMap: true,
      words: [],
    },
    tiles.map(([name, seen], index) => favour(position, name, seen, index * step, step - 6)),
  );
}

function favour(position, name, seen, x, width) {
  const { reward } = position.box.favours[seen.face];
  const gives = amounts(reward);
  const isUsed = name !== "favours";
  const isSpelled = gives.length === 1 && width > 84;
  return piece(
    name,
    seen,
    {
      x,
      class: isUsed ? "favour used" : "favour",
      label: `Favour: ${reward}${isUsed ? ", used" : ""}`,
      words: isUsed ? [] : [seen.face],
    },
    s("rect", { width, height: 28, rx: 14 }),
    isSpelled
      ? [icon(gives[0].kind, 15, 14), label(gives[0].text, 25, 18, "small")]
      : iconRow(gives, width / 2, 14),
    isUsed && s("path.struck", { d: `M8 22L${width - 8} 6` }),
  );
}
