/**
 * Where the spaces of a declared part lie. A plan is `{ width, height, ground, spaces }`. A space has its
 * zone's `name`, its centre, its `shape` as a path around that centre, the `room` for its pieces, and
 * perhaps a `caption`: how far below the centre its name is written.
 */

import { s } from "../kit.js";

const LARGEST = 116;
const EDGE = 20;
const LINE = 14;

export const PLANS = { grid, hexes, track, map };

function grid(part, most) {
  if (part.style === "points") return points(part, most);
  const { rows, style } = part;
  const [across, down] = [widest(rows), rows.length];
  const [files, ranks] = [range(across).map((x) => rows.map((row) => row[x])), rows].map(coordinates);
  const edge = files && ranks ? EDGE : 0;
  const size = Math.min((most.width - edge) / across, (most.height - edge) / down, LARGEST);
  const middle = (index) => (index + 0.5) * size;
  const isCaptioned = !edge && style !== "lines";
  const spaces = cells(rows).map(({ name, column, row }) => ({
    ...boxed(name, size, size, isCaptioned),
    x: edge + middle(column),
    y: middle(row),
    shaded: style === "chequered" && (column + down - row) % 2 === 1,
  }));
  const lines = cells(rows).map(({ column, row }) => {
    const from = `M${edge + middle(column)} ${middle(row)}`;
    return `${rows[row][column + 1] ? `${from}h${size}` : ""}${rows[row + 1]?.[column] ? `${from}v${size}` : ""}`;
  });
  const ground = [
    style === "lines" && s("path.ruling", { d: lines.join("") }),
    edge > 0 && files.map((text, index) => coordinate(text, edge + middle(index), down * size + 15)),
    edge > 0 && ranks.map((text, index) => coordinate(text, 7, middle(index) + 4)),
  ];
  return { width: edge + across * size, height: edge + down * size, ground, spaces };
}

/** The letters or the number that each line's zones share, as in "e4"; or null if that does not tell the lines apart. */
function coordinates(lines) {
  const shared = lines.map((line) => {
    const parts = line.filter(Boolean).map((name) => name.match(/^(\p{L}{1,2})(\d{1,2})$/u));
    const index = [1, 2].find((at) => parts.every((one) => one && one[at] === parts[0][at]));
    return parts.length ? index && parts[0][index] : "";
  });
  return shared.includes(undefined) || new Set(shared).size < shared.length ? null : shared;
}

function coordinate(text, x, y) {
  return s("text.caption", { x, y, "aria-hidden": true }, text);
}

/**
 * The first row hangs from the top, and the last stands. A zone with a label is a point, and any other a well,
 * such as the bar. A row between the two is spread evenly, for the dice and the cube.
 */
function points({ rows, labels }, most) {
  const [top, bottom, between] = [rows[0], rows.at(-1), rows.length > 2 ? rows[1] : []];
  const across = widest([top, bottom]);
  const size = Math.min(most.width / across, most.height / 13, LARGEST / 2);
  const [length, middle] = [size * 5.2, size * (between.length ? 1.4 : 0.4)];
  const isPoint = (name) => Object.hasOwn(labels, name);
  const spaces = cells([top, bottom]).map(({ name, column, row }) => {
    const [way, pointsBefore] = [row ? -1 : 1, [top, bottom][row].slice(0, column).filter(isPoint).length];
    const triangle = `M${-size / 2} ${(-way * length) / 2}h${size}l${-size / 2} ${way * size * 4.9}z`;
    return {
      name,
      x: (column + 0.5) * size,
      y: EDGE + (row + 0.5) * length + row * middle,
      shape: rectangle(size, length),
      paint: isPoint(name) ? triangle : "M0 0",
      shaded: (pointsBefore + row) % 2 === 0,
      room: {
        width: size,
        height: length,
        y: 0,
        stacks: isPoint(name) || [0, across - 1].includes(column) ? way : -way,
      },
      caption: isPoint(name) ? 4 - way * (length / 2 + 11) : null,
    };
  });
  const strip = cells([between]).map(({ name, column: index }) => ({
    ...boxed(name, size * (index % 2 ? 2.4 : 1), size * 1.15, false),
    x: size / 2 + (index * (across - 1) * size) / Math.max(between.length - 1, 1),
    y: EDGE + length + middle / 2,
    paint: "M0 0",
  }));
  const wells = top.flatMap((name, column) =>
    isPoint(name)
      ? []
      : s("rect.well", { x: column * size, y: EDGE, width: size, height: 2 * length + middle }),
  );
  return {
    width: across * size,
    height: 2 * (length + EDGE) + middle,
    ground: wells,
    spaces: [...spaces, ...strip],
  };
}

function hexes({ rows }, most) {
  const found = cells(rows).map((cell) => ({ ...cell, column: cell.column + (cell.row % 2) / 2 }));
  const [left, right] = extent(found.map(({ column }) => column));
  const [across, down] = [right - left + 1, (rows.length * 1.5 + 0.5) / Math.sqrt(3)];
  const size = Math.min(most.width / across, most.height / down, LARGEST);
  const radius = size / Math.sqrt(3);
  const shape = `M0 ${-radius}l${size / 2} ${radius / 2}v${radius}L0 ${radius}l${-size / 2} ${-radius / 2}v${-radius}z`;
  const spaces = found.map(({ name, column, row }) => ({
    ...boxed(name, size * 0.86, size * 0.86, true),
    x: (column - left + 0.5) * size,
    y: radius * (1 + row * 1.5),
    shape,
  }));
  return { width: across * size, height: down * size, spaces };
}

/** A track winds to and fro down the board, and a loop runs clockwise round its edge. */
function track({ zones, loop }, most) {
  const steps = loop ? round(zones.length) : toAndFro(zones.length, most.width);
  const [across, down] = [0, 1].map((axis) => extent(steps.map((step) => step[axis]))[1] + 1);
  const size = Math.min(most.width / across, most.height / down, LARGEST);
  const spaces = zones.map((name, index) => ({
    ...boxed(name, size * 0.86, size * 0.86, true, 8),
    x: (steps[index][0] + 0.5) * size,
    y: (steps[index][1] + 0.5) * size,
  }));
  return { width: across * size, height: down * size, ground: route(spaces, loop), spaces };
}

function toAndFro(count, width) {
  const across = Math.max(Math.min(Math.floor(width / 76), 6), Math.ceil(Math.sqrt(count)));
  return range(count).map((index) => {
    const [row, column] = [Math.floor(index / across), index % across];
    return [row % 2 ? across - 1 - column : column, row];
  });
}

function round(count) {
  const down = Math.max(Math.floor((count + 1) / 4), 1);
  const across = Math.max(Math.ceil(count / 2) - down, 1);
  return [
    ...range(across).map((step) => [step, 0]),
    ...range(down).map((step) => [across, step]),
    ...range(across).map((step) => [across - step, down]),
    ...range(down).map((step) => [0, down - step]),
  ].slice(0, count);
}

/** The places are as large as they can be without touching. */
function map({ places, routes }, most) {
  const spots = Object.values(places);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => extent(spots.map((spot) => spot[axis])));
  const gaps = spots.flatMap(([x, y]) => spots.map(([u, v]) => Math.max(Math.abs(x - u), Math.abs(y - v))));
  const nearest = extent(gaps.filter(Boolean))[0] || 1;
  const sizeWithin = (length, span) => (0.88 * nearest * length) / (span + 0.88 * nearest);
  const size = Math.min(sizeWithin(most.width, right - left), sizeWithin(most.height, bottom - top), 92);
  const scale = Math.min(
    (most.width - size) / (right - left || Number.MIN_VALUE),
    (most.height - size) / (bottom - top || Number.MIN_VALUE),
    (2 * LARGEST) / nearest,
  );
  const spaces = Object.entries(places).map(([name, [x, y]]) => ({
    ...boxed(name, size, size * 0.86, true, 14),
    x: size / 2 + (x - left) * scale,
    y: size / 2 + (y - top) * scale,
  }));
  const ground = routes.map((ends) => route(spaces.filter(({ name }) => ends.includes(name))));
  return { width: size + (right - left) * scale, height: size + (bottom - top) * scale, ground, spaces };
}

function route(spaces, isClosed) {
  return s("path.route", { d: `M${spaces.map(({ x, y }) => `${x} ${y}`).join("L")}${isClosed ? "z" : ""}` });
}

/** A space with its name above its pieces, if it `isCaptioned` and there is room for both. */
function boxed(name, width, height, isCaptioned, corner = 0) {
  const line = isCaptioned && height > 2 * LINE ? LINE : 0;
  const inset = line && height / 16;
  return {
    name,
    shape: rectangle(width, height, Math.min(corner, height / 4)),
    room: { width: width - inset, height: height - line - 2 * inset, y: line / 2 },
    caption: line ? line + inset - height / 2 - 3 : null,
  };
}

function rectangle(width, height, r = 0) {
  const [across, down] = [width - 2 * r, height - 2 * r];
  const turn = (x, y) => (r ? `a${r} ${r} 0 0 1 ${x * r} ${y * r}` : "");
  const sides = `h${across}${turn(1, 1)}v${down}${turn(-1, 1)}h${-across}${turn(-1, -1)}v${-down}${turn(1, -1)}`;
  return `M${r - width / 2} ${-height / 2}${sides}z`;
}

function cells(rows) {
  return rows.flatMap((names, row) => names.flatMap((name, column) => (name ? { name, column, row } : [])));
}

function widest(rows) {
  return extent(rows.map((row) => row.length))[1];
}

function extent(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return [sorted[0], sorted.at(-1)];
}

function range(count) {
  return [...Array(count).keys()];
}
