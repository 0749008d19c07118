/** The battle: each side's blocks and reserves, and the last dice. */

import { clipped, counted, die, group, s, seatColour, squeezed, tappable, titled } from "../kit.js";
import { blockBack, blockBody, blockLabel, blockName, sideHeading } from "./figures.js";

export const BATTLE_HEIGHT = 268;
const MARGIN = 12;
const BLOCK = 58;
const DIE = 24;

/** The battle in progress, or the one that the last entry ended. */
export function shownBattle({ conflicts, frame }) {
  return [...conflicts, ...frame.settled].find(({ kind }) => kind === "battle");
}

export function drawBattle(game, battle, width) {
  const attacker = game.values["battle.attacker"] ?? battle.sides[0].name;
  const round = game.values["battle.round"];
  // A battle that was given by its outcome has no rounds.
  const stage = battle.text || !round ? "Over" : `Round ${round} of ${game.edition.numbers.rounds}`;
  const rows = ["scotland", "england"].map((side, row) =>
    group(
      { x: MARGIN, y: 46 + row * 96 },
      drawArmy(game, battle, side, side === attacker, width - 2 * MARGIN),
    ),
  );
  return group(
    { class: "battle", "data-action": true },
    s("rect.board-panel", { width, height: BATTLE_HEIGHT, rx: 10 }),
    s("text.battle-name", { x: MARGIN, y: 26 }, `Battle in ${titled(battle.place)}`),
    s("text.note", { x: width - MARGIN, y: 25, "text-anchor": "end" }, stage),
    rows,
    group({ x: MARGIN, y: BATTLE_HEIGHT - DIE - 10 }, drawVolley(game, battle)),
  );
}

function drawArmy(game, battle, side, isAttacking, width) {
  const initiative = ({ face, tags }) => (tags ? "Z" : (game.edition.blocks[face]?.combat[0] ?? "Y"));
  const blocks = (game.zones[battle.place] ?? [])
    .filter(({ owner }) => owner === side)
    .sort((one, other) => initiative(one).localeCompare(initiative(other)));
  const pitch = Math.min(BLOCK + 5, (width + 5) / blocks.length);
  const hasWon = battle.winners?.includes(side);
  const role = battle.text ? (hasWon ? "wins" : "loses") : isAttacking ? "attacks" : "defends";
  return [
    sideHeading(game, side, `${titled(side)} ${role}`, 0, 0),
    blocks.length === 0 && s("text.note", { y: 40 }, "No blocks left on the field"),
    blocks.map((seen, index) => {
      const combat = combatOf(game, seen, battle.place, isAttacking);
      return drawFighter(game, seen, combat, index * pitch, (pitch - 5) / BLOCK);
    }),
  ];
}

/** The rating that a block fires at here: a noble defending his home (H6.6), or a schiltrom (H6.7). */
function combatOf({ edition, record, zones }, { face, owner }, place, isAttacking) {
  if (!edition.blocks[face]) return "";
  const { combat, homes, type } = edition.blocks[face];
  if (homes?.includes(place) && !isAttacking) return `${combat[0]}${edition.numbers.home_fire}`;
  const facesArchers = zones[place].some(
    (one) =>
      one.owner === "england" &&
      !one.tags?.includes("reserve") &&
      edition.blocks[one.face]?.type === "archers",
  );
  const isSchiltrom = record.options.schiltroms === "yes" && owner === "scotland" && type === "infantry";
  return isSchiltrom && !facesArchers ? `${combat[0]}${Math.min(6, Number(combat[1]) + 1)}` : combat;
}

function drawFighter(game, seen, combat, x, scale) {
  const isReserve = seen.tags?.includes("reserve");
  const hasActed = game.values["battle.acted"]?.includes(seen.face);
  const state = isReserve ? "reserve" : hasActed && "acted";
  return tappable(
    [seen.face],
    {
      transform: `translate(${x} 6) scale(${scale})`,
      label: blockLabel(game, seen, combat),
      class: `fighter block ${isReserve ? "is-reserve" : ""}`,
      "data-colour": seatColour(game.record, seen.owner),
      "data-holder": seen.owner,
    },
    blockBody(game, seen, BLOCK),
    seen.face === "?" ? blockBack(seen, BLOCK) : fighterFront(game, seen, combat),
    state && s("text.fighter-state", { x: BLOCK / 2, y: BLOCK + 11 }, state),
  );
}

function fighterFront(game, { face, strength = 0 }, combat) {
  const middle = BLOCK / 2;
  const { steps } = game.edition.blocks[face];
  const words = face === "edward" ? [blockName(game, face)] : blockName(game, face).split(" ");
  const name = words.map((word, row) => {
    const squeeze = squeezed(word.length > 8, BLOCK - 7);
    return s(
      "text.block-text.fighter-name",
      { x: middle, y: 25 - words.length * 5.5 + row * 11, ...squeeze },
      word,
    );
  });
  const pitch = Math.min(10, 44 / steps);
  const pips = Array.from({ length: steps }, (_, step) => {
    const cx = middle + (step - (steps - 1) / 2) * pitch;
    return s(step < strength ? "circle.pip" : "circle.pip.is-lost", { cx, cy: 49, r: pitch * 0.33 });
  });
  return [name, s("text.block-text", { x: middle, y: 40, "font-size": 14 }, combat), pips];
}

/** The dice that hit are the lowest, and are ringed. */
function drawVolley(game, battle) {
  const volley = battle.beats.findLast(({ dice }) => dice?.length);
  if (!volley) return s("text.note", { y: 17 }, battle.text ?? "No dice rolled yet");
  const { dice, amount = 0, side, text } = volley;
  const highestHit = dice.toSorted()[amount - 1] ?? 0;
  const shooter = text.split(/ fires? /)[0];
  return group(
    { class: "volley", "data-colour": seatColour(game.record, side) },
    dice.map((value, index) => [
      die(value, index * (DIE + 6), 0, DIE),
      value <= highestHit &&
        s("rect.hit", { x: index * (DIE + 6) - 1, y: -1, width: DIE + 2, height: DIE + 2, rx: 6 }),
    ]),
    s(
      "text",
      { x: dice.length * (DIE + 6) + 4, y: 17 },
      clipped(`${shooter}: ${counted(amount, "hit")}`, 36),
    ),
  );
}
