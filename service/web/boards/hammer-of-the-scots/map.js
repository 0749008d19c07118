/** The map: areas, borders, castles and the blocks that stand there. */

import { group, s, seatColour, titled, zone } from "../kit.js";
import { BLOCK, block, castle, cathedral } from "./figures.js";
import { AREAS, COASTS, CORNERS, ISLES, places, SEAS } from "./geography.js";
import { placeBlocks } from "./placing.js";

/** `west` and `east` are the longitudes of the edges, and `name` is the size of an area's name. */
export const WIDE_MAP = { width: 640, height: 848, west: 6.1, east: 1.45, name: 12 };
export const NARROW_MAP = { width: 400, height: 1060, west: 5.82, east: 1.78, name: 11 };
const [SOUTH, FAR_NORTH, NORTH] = [54.58, 57.72, 58.8];
/** The far north is one area, so it is drawn shorter than it is. */
const FAR_NORTH_SCALE = 0.45;
/** Marks an area that can be tapped. An outline would hide its borders, on which the move depends. */
const HATCHING = {
  id: "hammer-hatching",
  width: 7,
  height: 7,
  patternUnits: "userSpaceOnUse",
  patternTransform: "rotate(45)",
};

export function drawMap(game, sheet) {
  const project = projection(sheet);
  const { width, height } = sheet;
  const names = Object.keys(game.edition.areas);
  const edges = edgesOf(project);
  const shore = [...edges.values()]
    .filter(({ areas }) => areas.length === 1)
    .map(({ points }) => line(points));
  const isles = ISLES.map(
    (isle) => `${line(weathered(places(`${isle} ${isle.split(" ")[0]}`).map(project)))}Z`,
  ).join("");
  const anchors = names.map((name, index) => anchorOf(name, project, index - Object.keys(AREAS).length));
  const borders = names.map((name, index) => borderOf(name, edges, anchors[index], sheet));
  const labels = names.map((name, index) => labelOf(game, name, anchors[index], sheet));
  const standing = placeBlocks(
    names.map((name, index) => ({
      anchor: anchors[index],
      // A few of its points are enough to tell inside from outside.
      points: borders[index].filter((_, at) => at % 4 === 0),
      label: labels[index],
      count: game.zones[name]?.length ?? 0,
    })),
    sheet,
  );
  return group(
    {},
    s("clipPath", { id: `hammer-sheet-${width}` }, s("rect", { width, height, rx: 10 })),
    s("pattern", HATCHING, s("path.hatch", { d: "M3.5 0v7" })),
    group(
      { "clip-path": `url(#hammer-sheet-${width})` },
      s("rect.sea", { width, height }),
      s("path.shallows", { d: shore.join("") + isles }),
      s("path.isle", { d: isles }),
      Object.entries(SEAS).map(([name, at]) => s("text.sea-name", point(project(places(at)[0])), name)),
      names.map((name, index) =>
        drawArea(game, name, s("path.land", { d: `${line(borders[index])}Z` }), anchors[index]),
      ),
      s("path.shore", { d: shore.join("") }),
      drawBorders(game, edges),
    ),
    drawCalendar(game),
    standing.map((spots, index) =>
      spots.filter(({ abroad }) => abroad).map((spot) => tether(anchors[index], spot)),
    ),
    names.map((name, index) => drawName(game, name, labels[index], sheet)),
    names.map((name, index) =>
      standing[index].map((spot, at) => block(game, name, game.zones[name][at], spot)),
    ),
  );
}

function projection({ width, height, west, east }) {
  const stretched = (north) => Math.min(north, FAR_NORTH) + Math.max(0, north - FAR_NORTH) * FAR_NORTH_SCALE;
  const top = stretched(NORTH);
  return ([across, north]) => [
    ((west - across) / (west - east)) * width,
    ((top - stretched(north)) / (top - SOUTH)) * height,
  ];
}

/** An area that an edition adds has no place on our map, so it is an island off the north-east. */
function anchorOf(name, project, extra) {
  return project(AREAS[name] ? places(AREAS[name].at)[0] : [2, 58.6 - extra * 0.6]);
}

/** @param {number[]} place */
const point = ([x, y]) => ({ x, y });
const line = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

function sidesOf(name) {
  const corners = AREAS[name].corners.split(" ");
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
}

/** Every stretch of coast or border, by its two corners, with the areas beside it. */
function edgesOf(project) {
  const edges = new Map();
  for (const name of Object.keys(AREAS)) {
    for (const [from, to] of sidesOf(name)) {
      const shared = edges.get(`${to} ${from}`);
      const [start, end] = [from, to].map((corner) => project(places(CORNERS[corner])[0]));
      const coast = COASTS[`${from} ${to}`];
      if (shared) shared.areas.push(name);
      else {
        const points = coast
          ? weathered([start, ...places(coast).map(project), end])
          : [start, ...meander(start, end, from.length + to.length), end];
        edges.set(`${from} ${to}`, { areas: [name], points });
      }
    }
  }
  return edges;
}

/** Points that wander a little from a straight line, the same way every time. */
function meander([x, y], [endX, endY], seed, sway = 1) {
  const [dx, dy] = [endX - x, endY - y];
  const length = Math.hypot(dx, dy);
  const count = Math.floor(length / 7);
  return Array.from({ length: count }, (_, index) => {
    const along = (index + 1) / (count + 1);
    const wave = 2.6 * Math.sin(seed + index * 0.7) + 1.1 * Math.sin(seed * 3 + index * 1.9);
    const aside = (sway * wave * Math.sin(along * Math.PI)) / length;
    return [x + dx * along - dy * aside, y + dy * along + dx * aside];
  });
}

/** A coast with its straight stretches roughened and its points worn down. The ends stay put. */
function weathered(points) {
  const rough = points.flatMap((here, index) => [
    ...(index ? meander(points[index - 1], here, index * 2.3, 0.55) : []),
    here,
  ]);
  const toward = ([x, y], [endX, endY]) => [x + (endX - x) * 0.28, y + (endY - y) * 0.28];
  const worn = rough
    .slice(1)
    .flatMap((next, index) => [toward(rough[index], next), toward(next, rough[index])]);
  return [rough[0], ...worn, rough.at(-1)];
}

/** It stops at the edge of the sheet, since a highlight is drawn over the map and is not clipped with it. */
function borderOf(name, edges, [x, y], { width, height }) {
  if (!AREAS[name])
    return Array.from({ length: 32 }, (_, at) => [
      x + 48 * Math.cos(at / 5.1),
      y + 14 + 34 * Math.sin(at / 5.1),
    ]);
  const points = sidesOf(name).flatMap(
    ([from, to]) => edges.get(`${from} ${to}`)?.points ?? edges.get(`${to} ${from}`).points.toReversed(),
  );
  const within = (value, most) => Math.max(0, Math.min(value, most));
  return points.map(([across, down]) => [within(across, width), within(down, height)]);
}

function drawArea(game, name, outline, [x, y]) {
  const { limit, cathedral: hasCathedral } = game.edition.areas[name];
  const holders = [...new Set((game.zones[name] ?? []).map(({ owner }) => owner))];
  const state = ["empty", `held by ${titled(holders[0] ?? "")}`, "contested"][holders.length];
  const hatching = outline.cloneNode();
  hatching.setAttribute("class", "hatching");
  hatching.setAttribute("fill", `url(#${HATCHING.id})`);
  return zone(
    name,
    {
      outline,
      anchor: [x, y + 18],
      "data-word-class": "AREA",
      label: [titled(name), `castle limit ${limit}`, hasCathedral && "cathedral", state]
        .filter(Boolean)
        .join(", "),
      class: ["area", "area is-held", "area is-contested"][holders.length],
      "data-colour": holders.length === 1 ? seatColour(game.record, holders[0]) : null,
    },
    hatching,
  );
}

function drawBorders({ edition }, edges) {
  const lists = (one, other, colour) => edition.borders[one]?.[colour]?.includes(other);
  const inland = [...edges.values()].filter(({ areas }) => areas.length === 2);
  return inland.map(({ areas: [one, other], points }) => {
    const colour = ["red", "green"].find((kind) => lists(one, other, kind) || lists(other, one, kind));
    const d = line(points);
    return [
      [one, other].includes("england") && s("path.frontier", { d }),
      s(`path.border.is-${colour ?? "shut"}`, { d, "data-border": `${one} ${other}` }),
    ];
  });
}

/** An area's name, and the box that it fills with its castle and cathedral. */
function labelOf({ edition }, name, [x, y], sheet) {
  const { limit, cathedral: hasCathedral } = edition.areas[name];
  const text = name === "england" ? "ENGLAND" : titled(name);
  const icons = (limit ? 17 : 0) + (hasCathedral ? 11 : 0);
  const width = icons + text.length * sheet.name * (name === "england" ? 0.72 : 0.56);
  return { text, icons, x: x - width / 2, y: y - 13, width, height: 17 };
}

function drawName({ edition }, name, { text, icons, x, y }, sheet) {
  const { limit, cathedral: hasCathedral } = edition.areas[name];
  return group(
    { class: "area-name", "aria-hidden": "true" },
    limit > 0 && castle(limit, x, y),
    hasCathedral && cathedral(x + icons - 11, y),
    s("text", { x: x + icons, y: y + 13, "font-size": sheet.name }, text),
  );
}

/** Ties a block that stands over the border to its area's name. */
function tether([x, y], spot) {
  return s("path.tether", {
    d: line([
      [x, y],
      [spot.x + BLOCK.width / 2, spot.y + BLOCK.height / 2],
    ]),
  });
}

function drawCalendar({ values, chapter }) {
  return group(
    { x: 14, y: 32, class: "calendar" },
    s("text.year", values.year),
    s("text", { y: 18 }, chapter[1] ?? "A new year"),
    values["turn.truce"] && s("text", { y: 35 }, "Truce"),
  );
}
