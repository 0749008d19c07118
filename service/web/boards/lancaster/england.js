/** The nine counties on a schematic England. Where each lies follows the shipped edition's names. */

import { clipped, group, piece, s, seatColour, tappable, titled, zone } from "../kit.js";
import { icon, knight, label, SHIELD } from "./figures.js";
import { amounts, seatOf } from "./position.js";

/** @import { Position } from "./position.js" */

export const ENGLAND = { width: 400, height: 476 };

const COUNTIES = {
  a: {
    at: [216, 52],
    border: "134,66 143,46 152,26 190,20 232,8 262,14 278,34 284,66 294,98 196,102 150,98",
  },
  b: {
    at: [134, 130],
    border: "80,80 104,72 134,66 150,98 196,102 196,182 128,188 122,176 98,180 74,168 68,144 58,118 68,98",
  },
  c: {
    at: [262, 144],
    border: "196,102 294,98 312,110 324,132 338,146 332,160 342,182 322,184 328,200 262,202 196,182",
  },
  d: { at: [188, 306], border: "112,270 262,270 262,304 262,354 164,354 128,350 122,334 108,320 116,296" },
  e: { at: [192, 224], border: "128,188 196,182 262,202 262,270 112,270 120,244 114,212 126,204" },
  f: {
    at: [328, 250],
    border:
      "262,202 328,200 322,214 336,216 348,206 372,209 389,226 392,258 384,278 382,294 358,306 262,304 262,270",
  },
  g: {
    at: [224, 390],
    border: "164,354 262,354 268,392 284,404 280,432 250,440 228,438 210,452 190,440 158,440",
  },
  h: {
    at: [102, 388],
    border:
      "128,350 164,354 158,440 128,440 114,460 94,452 72,452 54,458 42,468 30,460 10,462 22,442 28,420 28,392 36,380 36,362 68,350 98,356",
  },
  i: {
    at: [328, 344],
    border:
      "262,304 358,306 352,317 372,324 392,324 390,354 378,372 372,390 340,402 316,398 284,404 268,392 262,354",
  },
};
const NEIGHBOURS = [
  "80,80 104,72 134,66 143,46 152,26 190,20 232,8 226,1 58,1 70,22 62,42 42,60 54,76 66,68",
  "114,212 120,244 112,270 116,296 108,320 94,336 74,334 62,322 40,326 20,310 34,294 56,286 64,264 60,246 36,250 48,232 50,212 68,214 88,204",
];
const KEY = ["upgrade", "recruit", "marker", "squire", "gold"];
const FRENCH_COAST = "M399 412L368 424L356 452L318 466L300 475H389Q399 475 399 465z";

export function drawEngland(position) {
  const { round, phase } = position.values;
  const paying = phase === "counties" && Object.keys(COUNTIES).find((letter) => holder(position, letter));
  return [
    s("rect.sea", { x: 0.5, y: 0.5, width: ENGLAND.width - 1, height: ENGLAND.height - 1, rx: 10 }),
    Object.values(COUNTIES).map(({ border }) => s("polygon.shallows", { points: border })),
    NEIGHBOURS.map((points) => s("polygon.abroad", { points })),
    s("path.abroad", { d: FRENCH_COAST }),
    label("Scotland", 102, 28, "region middle"),
    label("Wales", 82, 300, "region middle"),
    label("France", 370, 468, "region middle"),
    label(round ? `Round ${round}/5` : "Setup", 390, 26, "serif end"),
    round && label(phase === "final" ? "Final scoring" : titled(phase), 390, 43, "small muted end"),
    KEY.map((kind, index) => [
      icon(kind, 384, 62 + index * 16),
      label(kind, 374, 66 + index * 16, "small muted end"),
    ]),
    Object.keys(COUNTIES).map((letter) => county(position, letter, letter === paying)),
  ];
}

function holder(position, letter) {
  return position.pieces(`county-${letter}`)[0];
}

/** @param {Position} position */
function county(position, letter, isPaying) {
  const { name, minimum, reward } = position.box.counties[letter];
  const { at, border } = COUNTIES[letter];
  const held = holder(position, letter);
  const options = {
    outline: s("polygon.land", { points: border }),
    anchor: [at[0] - 42, at[1] + 6],
    words: [letter],
    label: `${titled(name)}: needs strength ${minimum}, gives ${reward}`,
    class: held ? "county held" : "county",
    "data-colour": held && seatColour(position.record, seatOf(held.owner)),
  };
  return zone(
    `county-${letter}`,
    options,
    group(
      { x: at[0], y: at[1] },
      s(
        "text.serif.middle",
        { y: -15 },
        s("tspan.letter", `${letter.toUpperCase()} `),
        clipped(titled(name), 14),
      ),
      !held && s("path.slot", { d: SHIELD, transform: "translate(-42 6)" }),
      !held?.tags && label(`min ${minimum}`, -42, 35, "small muted middle"),
      rewardLines(position, letter, isPaying),
      noblemen(position, letter, isPaying),
      held && garrison(position, letter, held),
    ),
  );
}

function rewardLines(position, letter, isPaying) {
  const lines = amounts(position.box.counties[letter].reward).map(({ text }) => text);
  if (position.box["start-player"].county === letter) lines.push("start player");
  const shown = lines.length > 2 ? [lines[0], clipped(lines.slice(1).join(", "), 15)] : lines;
  return tappable(
    isPaying ? ["reward"] : [],
    { label: "Reward", outline: s("rect.hit", { x: -23, y: -10, width: 76, height: 28, rx: 4 }) },
    shown.map((line, index) => label(line, -20, shown.length === 1 ? 8 : 1 + index * 13, "small")),
  );
}

function noblemen(position, letter, isPaying) {
  const name = `noblemen-${letter}`;
  const tiles = position.pieces(name);
  const step = Math.min(15, 60 / tiles.length);
  const words = isPaying ? ["nobleman"] : [letter];
  return zone(
    name,
    { outline: s("rect.hit", { x: -23, y: 19, width: 66, height: 19, rx: 4 }), offMap: true, words: [] },
    tiles.map((seen, index) =>
      piece(name, seen, { x: -14 + index * step, y: 29, label: "Nobleman", words }, icon("nobleman", 0, 0)),
    ),
  );
}

function garrison(position, letter, held) {
  const squires = held.tags?.[0];
  return [
    knight(position, `county-${letter}`, held, { x: -42, y: 6 }),
    squires &&
      group(
        { role: "img", "aria-label": `${squires} squires` },
        label(squires, -42, 35, "amount end"),
        icon("squire", -35, 31),
      ),
  ];
}
