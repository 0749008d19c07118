/** The key to the map, shown while no battle is being fought. */

import { counted, group, s, seatColour } from "../kit.js";
import { BATTLE_HEIGHT } from "./battle.js";
import { blockBack, blockBody, castle, cathedral } from "./figures.js";

export function drawKey(game, width) {
  const { green_border, red_border, cathedral: bonus } = game.edition.numbers;
  const border = (colour) => s(`path.border.is-${colour}`, { d: "M0 -4h30" });
  const sample = (seen) =>
    group(
      { x: 5, y: -15, class: "block", "data-colour": seatColour(game.record, seen.owner) },
      blockBody(game, seen, 20),
      seen.face === "?" && blockBack(seen, 20),
    );
  const rows = [
    [border("green"), `Green border: ${counted(green_border, "block")} may cross`],
    [border("red"), `Red border: ${counted(red_border, "block")} may cross, and must stop`],
    [[s("path.frontier", { d: "M0 -4h30" })], "Anglo-Scottish border: a move point for each block"],
    [castle(2, 8, -13), "Castle: blocks that can winter, and replacements"],
    [cathedral(10, -13), `Cathedral: ${bonus} more for Scotland`],
    [sample({ face: "?", owner: "england" }), "English block, hidden"],
    [sample({ face: "?", owner: "scotland" }), "Scottish block, hidden"],
    [sample({ face: "bruce", owner: "scotland" }), "A noble. The number on a block is its strength"],
  ];
  return group(
    { class: "key" },
    s("rect.board-panel", { width, height: BATTLE_HEIGHT, rx: 10 }),
    s("text.board-heading", { x: 12, y: 24 }, "KEY"),
    rows.map(([figure, text], row) => group({ x: 14, y: 52 + row * 28 }, figure, s("text", { x: 42 }, text))),
  );
}
