/** One colour's corner of the table: goods, castle, court, reserve and noblemen. */

import {
  clipped,
  counter,
  group,
  piece,
  s,
  seatColour,
  seatMark,
  seatName,
  tappable,
  titled,
  zone,
} from "../kit.js";
import { colourName, icon, iconRow, knight, knightRow, label } from "./figures.js";
import { amounts, isAlly, reachOf, seatOf } from "./position.js";

/** @import { Position } from "./position.js" */

export const CASTLE_HEIGHT = 246;
const MARGIN = 8;
const SPACE_HEIGHT = 40;
const SPACES = ["recruit", "upgrade", "gold", "squires", "markers", "gold-and-squire"];
const ALLY_SPACES = SPACES.slice(0, 2);
const LETTERS = [..."abcdefghi"];
const GOODS = { gold: "gold", squires: "squire", markers: "marker" };

/** @param {Position} position */
export function drawCastle(position, colour, width) {
  const inner = width - 2 * MARGIN;
  const isWaitedFor = position.isAsked(colour) && !isAlly(colour);
  return group(
    {
      class: isWaitedFor ? "player asked" : "player",
      "data-colour": seatColour(position.record, seatOf(colour)),
      ...reachOf(colour),
    },
    s("rect.mat", { x: 1, y: 1, width: width - 2, height: CASTLE_HEIGHT - 2, rx: 10 }),
    group(
      { x: MARGIN },
      isAlly(colour)
        ? allyBanner(position, colour)
        : [banner(position, colour, inner), goods(position, colour, inner)],
      castle(position, colour, inner),
      knights(position, `${colour}-court`, "Court", { y: 171, width: inner, scale: 1.25, words: [] }),
      knights(position, `${colour}-reserve`, "Reserve", { y: 206, width: inner, scale: 0.7, words: null }),
      !isAlly(colour) && noblemen(position, colour, inner),
    ),
  );
}

/** @param {Position} position */
function allyBanner(position, colour) {
  return [
    seatMark(position.record, seatOf(colour), 8, 17, 7),
    label(clipped(colourName(colour), 22), 20, 22, "name"),
    label("No goods, votes or points", 1, 44, "small muted"),
  ];
}

/** @param {Position} position */
function banner(position, seat, width) {
  const isWinner = position.winners.includes(seat);
  const points = position.count("points", seat);
  return [
    tappable(
      [seat],
      { outline: s("rect.hit", { x: -3, y: 5, width: width - 46, height: 23, rx: 6 }) },
      seatMark(position.record, seat, 8, 17, 7),
      label(clipped(seatName(position.record, seat), Math.floor((width - 66) / 7.2)), 20, 22, "name"),
    ),
    counter(
      "points",
      seat,
      { role: "img", "aria-label": `${points} points${isWinner ? ", winner" : ""}` },
      label(points, width - 17, 22, "name end"),
      icon("point", width - 7, 17),
    ),
    standing(position, seat, width),
  ];
}

/** @param {Position} position */
function standing(position, seat, width) {
  const { start, "next-start": next } = position.values;
  const role = position.winners.length
    ? position.winners.includes(seat) && "Winner"
    : (seat === next && "Next start") || (seat === start && "Start");
  return role && label(role, width, 44, "amount role end");
}

function goods(position, seat, width) {
  const step = Math.min(48, (width - 56) / 3);
  return Object.entries(GOODS).map(([name, kind], index) => {
    const count = position.count(name, seat);
    const said = count === null ? `${titled(name)}: behind the screen` : `${titled(name)}: ${count}`;
    return counter(
      name,
      seat,
      { x: index * step, y: 40, role: "img" },
      s("title", said),
      icon(kind, 8, 0),
      label(count ?? "?", 18, 5, count === null ? "muted" : ""),
    );
  });
}

function castle(position, colour, width) {
  const name = `${colour}-castle`;
  const isInUse = (space) => position.pieces(name).some((seen) => seen.tags[0] === space);
  const spaces = SPACES.filter((space) => !isAlly(colour) || ALLY_SPACES.includes(space) || isInUse(space));
  const columns = Math.min(spaces.length, 3);
  const step = (width - 3) / columns;
  const height = Math.ceil(spaces.length / columns) * (SPACE_HEIGHT + 3) + 3;
  return zone(
    name,
    { y: 59, outline: s("path.wall", { d: battlements(width, height) }), words: ["castle"] },
    spaces.map((space, index) =>
      group(
        { x: 3 + (index % columns) * step, y: 3 + Math.floor(index / columns) * (SPACE_HEIGHT + 3) },
        castleSpace(position, colour, space, step - 3),
      ),
    ),
  );
}

function battlements(width, height) {
  const merlons = Math.round(width / 22);
  const size = width / (2 * merlons - 1);
  return `M0 ${height}V-6${`h${size}v6h${size}v-6`.repeat(merlons - 1)}h${size}V${height}z`;
}

function castleSpace(position, colour, space, width) {
  const { reward, price } = position.box.castle[space];
  const cost = isAlly(colour) ? [] : amounts(price);
  const said = cost.length ? `${reward} for ${price}` : reward;
  const built = position.pieces(`${colour}-extensions`).find((seen) => seen.face === space);
  const standing = position.pieces(`${colour}-castle`).filter((seen) => seen.tags[0] === space);
  const floor = s("rect", { width, height: SPACE_HEIGHT, rx: 3 });
  const paid = cost.map((one) => ({ ...one, count: `−${one.count}` }));
  const gained = amounts(reward);
  const rows = [paid.length ? paid : gained.splice(0, 1), gained].filter((row) => row.length);
  const terms = rows.map((row, index) => {
    const y = SPACE_HEIGHT / 2 + (index - (rows.length - 1) / 2) * 17;
    return iconRow(row, width / 2 + (standing.length ? 15 : 2), y);
  });
  const words = position.isAsked(colour) ? [space] : [];
  return [
    built
      ? piece(
          `${colour}-extensions`,
          built,
          { class: "extension", label: `Extension: ${said}`, words },
          floor,
          s("path.turret", { d: "M4 15V4h2.5v2h2V4h2.5v11z" }),
          terms,
        )
      : tappable(
          words,
          { class: "yard", outline: floor, label: `Castle space: ${said}` },
          s("title", said),
          terms,
        ),
    standing.map((seen, index) =>
      knight(position, `${colour}-castle`, seen, {
        x: 14 + index * 8,
        scale: 0.9,
        y: SPACE_HEIGHT / 2 - 1,
        words: [space],
      }),
    ),
  ];
}

function knights(position, name, caption, { y, width, scale, words }) {
  const height = 34 * scale;
  const outline = s("rect.hit", { x: -3, y: -height / 2, width: width + 6, height, rx: 6 });
  return zone(
    name,
    {
      y,
      outline,
      anchor: [60, 0],
      // An arrow from here would cross the writing of half the board.
      offMap: true,
      words: words ? ["court"] : [],
      class: caption.toLowerCase(),
    },
    label(caption, 0, 4, "small muted"),
    knightRow(position, name, position.pieces(name), { x: 46, y: -1, width: width - 46, scale, words }),
  );
}

function noblemen(position, seat, width) {
  const name = `${seat}-noblemen`;
  const step = Math.min(26, (width - 18) / (LETTERS.length - 1));
  const outline = s("rect.hit", { x: -3, y: -11, width: width + 6, height: 22, rx: 6 });
  return zone(
    name,
    { y: 230, outline, offMap: true, words: [] },
    LETTERS.map((letter, index) => {
      const seen = position.pieces(name).find((one) => one.face === letter);
      const x = 9 + index * step;
      const said = `Nobleman of ${titled(position.box.counties[letter].name)}`;
      const seal = [s("circle", { r: 8.5 }), label(letter.toUpperCase(), 0, 4, "amount middle")];
      return seen
        ? piece(name, seen, { x, class: "nobleman", label: said, words: [] }, seal)
        : s("circle.slot", { cx: x, r: 8 });
    }),
  );
}
