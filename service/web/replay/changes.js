/** Shows on any board what the last entry changed. */

import { pieceKey } from "../boards/kit.js";
import { anchorOf, centreOf, toBoard, zoneElement } from "./geometry.js";

const MOST_TRAILS = 6;
const FLIGHT = { duration: 450, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

/**
 * Gives the class `is-changed` to the zones, pieces and counters that differ from the frame before.
 * @param {Frame} frame
 * @param {Frame} before
 */
export function highlightChanges(svg, frame, before) {
  const changed = [];
  for (const name of frame.changed ?? frame.moves.flatMap((move) => [move.source, move.target])) {
    changed.push(zoneElement(svg, name));
    if (before)
      changed.push(...piecesLike(svg, name, surplus(frame.table.zones[name], before.table.zones[name])));
  }
  for (const move of frame.moves) changed.push(...arrivals(svg, move));
  for (const [name, seats] of Object.entries(before ? frame.table.counters : {})) {
    const moved = Object.keys(seats).filter((seat) => seats[seat] !== before.table.counters[name]?.[seat]);
    changed.push(
      ...moved.map((seat) => svg.querySelector(`[data-counter="${CSS.escape(`${name} ${seat}`)}"]`)),
    );
  }
  for (const element of changed) element?.classList.add("is-changed");
}

/**
 * An arrow for each way that pieces went, unless so many went that arrows would hide the board.
 * @param {Frame} frame
 */
export function trails(svg, frame) {
  const isOnMap = (name) => zoneElement(svg, name)?.hasAttribute("data-off-map") === false;
  const moves = frame.moves.filter(({ source, target }) => isOnMap(source) && isOnMap(target));
  const ways = new Map(
    moves.map(({ source, target }) => [`${source} ${target}`, { from: source, to: target }]),
  );
  return ways.size <= MOST_TRAILS ? [...ways.values()] : [];
}

/**
 * Where each move starts. Ask before the board is redrawn, while the pieces still lie there.
 * @param {Schema.SeenMove[]} moves
 */
export function departures(svg, moves) {
  return moves.map(({ source, piece }) => {
    const lying = [piece, { ...piece, face: "?", strength: 0 }].flatMap((like) =>
      piecesLike(svg, source, [like]),
    );
    return lying.length ? centreOf(svg, lying[0]) : anchorOf(svg, source);
  });
}

/**
 * Flies the pieces that moved to where they now lie.
 * @param {Schema.SeenMove[]} moves
 */
export function animateMoves(svg, moves, starts) {
  moves.forEach((move, index) => {
    for (const element of arrivals(svg, move)) {
      element.animate(starts[index] ? flight(svg, element, starts[index]) : { opacity: [0, 1] }, FLIGHT);
    }
  });
}

function flight(svg, element, start) {
  const toParent = toBoard(svg, element.parentNode).inverse();
  const [from, to] = [start, centreOf(svg, element)].map((point) => toParent.transformPoint(point));
  return { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] };
}

/**
 * @param {SVGSVGElement} svg
 * @param {Schema.SeenMove} move
 */
function arrivals(svg, { target, piece, count }) {
  return piecesLike(svg, target, Array(count).fill(piece));
}

/**
 * An element for each of these pieces of a zone, as far as it draws them one by one.
 * @param {Schema.SeenPiece[]} pieces
 */
function piecesLike(svg, zone, pieces) {
  const wanted = pieces.map(pieceKey);
  const drawn = [...svg.querySelectorAll(`[data-in="${CSS.escape(zone)}"]`)].reverse();
  return drawn.filter((element) => take(wanted, element.dataset.piece));
}

/** @param {Schema.SeenPiece[]} pieces */
function surplus(pieces = [], others = []) {
  const looks = others.map((piece) => JSON.stringify(piece));
  return pieces.filter((piece) => !take(looks, JSON.stringify(piece)));
}

function take(list, item) {
  const index = list.indexOf(item);
  if (index >= 0) list.splice(index, 1);
  return index >= 0;
}
