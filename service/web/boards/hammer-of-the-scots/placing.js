/** Where blocks stand on the map. None is drawn smaller or over another, so a crowd spills over its borders. */

import { BLOCK } from "./figures.js";

const GAP = 1.5;
const [ACROSS, DOWN] = [BLOCK.width + GAP, BLOCK.height + GAP];
/** Standing abroad is as bad as standing this much further from the area's name. */
const ABROAD = 70;
/** The places tried, from just under the name. */
const OFFSETS = steps(-8, 8).flatMap((across) =>
  steps(-3, 5).map((down) => [(across * ACROSS) / 4, down * DOWN]),
);

/**
 * For each area, the top left corner of each of its `count` blocks, and whether that is `abroad`. An area has
 * its `anchor`, the `points` of its border and the box of its `label`. Each gets a first place before any a second.
 */
export function placeBlocks(areas, sheet) {
  const taken = areas.map(({ label }) => label);
  const isFree = ({ x, y }) =>
    !taken.some(
      (box) =>
        x < box.x + box.width &&
        box.x < x + BLOCK.width &&
        y < box.y + box.height &&
        box.y < y + BLOCK.height,
    );
  const wishes = areas.map((area) => (area.count ? spotsNear(area, sheet) : []));
  const places = areas.map(() => []);
  for (let turn = 0; areas.some(({ count }) => count > turn); turn++)
    areas.forEach(({ count }, index) => {
      if (turn >= count) return;
      const spot = wishes[index].find(isFree) ?? wishes[index][0];
      taken.push({ ...spot, ...BLOCK });
      places[index].push(spot);
    });
  return places;
}

/** Best first. Several blocks stand in pairs, so they begin to one side of the middle. */
function spotsNear({ anchor: [x, y], points, count }, { width, height }) {
  const spots = OFFSETS.map(([across, down]) => {
    const [left, top] = [x + across - BLOCK.width / 2, y + 5 + down - (down < 0 ? 19 : 0)];
    const outside = [0.15, 0.5, 0.85].map(
      (share) => !isWithin(left + share * BLOCK.width, top + BLOCK.height / 2, points),
    );
    const aside = count > 1 ? Math.abs(Math.abs(across) - ACROSS / 2) : Math.abs(across);
    const cost =
      Math.hypot(aside, down < 0 ? down * 1.3 : down) + (ABROAD * outside.filter(Boolean).length) / 2;
    return { x: left, y: top, abroad: outside[1], cost };
  });
  return spots
    .filter(
      (spot) => spot.x > 0 && spot.y > 0 && spot.x + BLOCK.width < width && spot.y + BLOCK.height < height,
    )
    .sort((one, other) => one.cost - other.cost);
}

function isWithin(x, y, points) {
  const crosses = ([fromX, fromY], index) => {
    const [toX, toY] = points.at(index - 1);
    return fromY > y !== toY > y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX);
  };
  return points.filter(crosses).length % 2 === 1;
}

function steps(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
