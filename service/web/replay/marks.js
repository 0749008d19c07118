/** Arrows and highlights over a board. A mark is `{ from, to }` or `{ zone }`, and may have a `colour`. */

import { s } from "../shell/dom.js";
import { anchorOf, outlineOf, toBoard, zoneElement } from "./geometry.js";

const HEAD = 11;
const CLEARANCE = 22;
const STEP = 3;
const BOW = 0.16;

/** A mark that names a zone which the board does not draw is left out. */
export function drawMarks(svg, marks) {
  const drawn = marks.map((mark) => {
    const shape = mark.zone ? outline(svg, mark.zone) : arrow(svg, mark);
    if (!shape) return null;
    const halo = s("g.board-mark-halo", shape.cloneNode());
    return [halo, s("g.board-mark", { "data-colour": mark.colour }, shape)];
  });
  return s("g.board-marks", { "aria-hidden": true }, drawn);
}

function outline(svg, name) {
  const zone = zoneElement(svg, name);
  if (!zone) return null;
  const original = outlineOf(zone);
  const { x, y, width, height } = original.getBBox();
  const shape = original === zone ? s("rect", { x, y, width, height, rx: 6 }) : original.cloneNode();
  for (const attribute of ["class", "style", "fill", "stroke", "id", "role", "tabindex", "data-outline"]) {
    shape.removeAttribute(attribute);
  }
  shape.setAttribute("transform", toBoard(svg, original).toString());
  return shape;
}

/** Bowed, so that arrows both ways between two zones stay apart, and short of the pieces at each end. */
function arrow(svg, mark) {
  const [from, to] = [anchorOf(svg, mark.from), anchorOf(svg, mark.to)];
  const length = from && to && Math.hypot(to.x - from.x, to.y - from.y);
  if (!length) return null;
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * BOW,
    y: (from.y + to.y) / 2 - (to.x - from.x) * BOW,
  };
  const clearance = Math.min(CLEARANCE, length / 5);
  const start = clearOf(svg, mark.from, from, bend, clearance / 2, length / 3);
  const tip = clearOf(svg, mark.to, to, bend, clearance, length / 3);
  const barbs = [-0.5, 0.5].map((turn) => towards(tip, bend, HEAD, turn));
  const [a, b, c, left, right] = [start, bend, tip, ...barbs].map(
    ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`,
  );
  return s("path", { d: `M${a}Q${b} ${c}M${left}L${c}L${right}` });
}

/** The first point on the way to `goal`, from `least` to `most` along it, that lies on none of a zone's pieces. */
function clearOf(svg, zone, end, goal, least, most) {
  const boxes = [...svg.querySelectorAll(`[data-in="${CSS.escape(zone)}"]`)].map((one) =>
    one.getBoundingClientRect(),
  );
  const isCovered = (point) => {
    const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(svg.getScreenCTM());
    return boxes.some(({ left, right, top, bottom }) => left < x && x < right && top < y && y < bottom);
  };
  let distance = least;
  while (distance < most && isCovered(towards(end, goal, distance))) distance += STEP;
  return towards(end, goal, distance);
}

function towards(point, goal, distance, turn = 0) {
  const angle = Math.atan2(goal.y - point.y, goal.x - point.x) + turn;
  return { x: point.x + distance * Math.cos(angle), y: point.y + distance * Math.sin(angle) };
}
