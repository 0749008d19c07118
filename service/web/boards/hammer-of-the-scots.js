/** Hammer of the Scots: the map of Scotland, each side's cards and pool, and the battle. */

import { BATTLE_HEIGHT, drawBattle, shownBattle } from "./hammer-of-the-scots/battle.js";
import { drawKey } from "./hammer-of-the-scots/key.js";
import { drawMap, NARROW_MAP, WIDE_MAP } from "./hammer-of-the-scots/map.js";
import { drawSide, SIDE_HEIGHT } from "./hammer-of-the-scots/sides.js";
import { group } from "./kit.js";

const GAP = 8;
const PANEL_WIDTH = 400;

/** @type {Draw} */
export function draw(svg, { record, frame, narrow }) {
  const game = { record, frame, ...frame.table, edition: record.edition };
  const battle = shownBattle(game);
  const sheet = narrow ? NARROW_MAP : WIDE_MAP;
  const map = [drawMap(game, sheet), sheet.height];
  const middle = [battle ? drawBattle(game, battle, PANEL_WIDTH) : drawKey(game, PANEL_WIDTH), BATTLE_HEIGHT];
  const [scotland, england] = ["scotland", "england"].map((side) => [
    drawSide(game, side, PANEL_WIDTH),
    SIDE_HEIGHT,
  ]);

  if (narrow) {
    const panels = battle ? [middle, map, scotland, england] : [map, scotland, england, middle];
    return { width: PANEL_WIDTH, height: stack(svg, 0, panels) };
  }
  stack(svg, 0, [map]);
  stack(svg, sheet.width + GAP, [scotland, middle, england]);
  return { width: sheet.width + GAP + PANEL_WIDTH, height: sheet.height };
}

/** Adds `[drawing, height]` pairs one below another, and gives the height of them all. */
function stack(svg, x, panels) {
  let y = 0;
  for (const [drawing, height] of panels) {
    svg.append(group({ x, y }, drawing));
    y += height + GAP;
  }
  return y - GAP;
}
