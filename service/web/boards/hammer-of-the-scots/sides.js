/** A side's cards, pool, nobles and fallen blocks. */

import {
  clipped,
  counted,
  counter,
  group,
  piece,
  s,
  seatColour,
  seatName,
  squeezed,
  titled,
  zone,
} from "../kit.js";
import { BLOCK, block, blockName, sideHeading } from "./figures.js";

export const SIDE_HEIGHT = 282;
const MARGIN = 12;
const CARD = { width: 34, height: 48, pitch: 37 };

export function drawSide(game, side, width) {
  const half = (width - 2 * MARGIN) / 2;
  return group(
    { "data-colour": seatColour(game.record, side), "data-side": side, "data-holder": side },
    s("rect.board-panel", { width, height: SIDE_HEIGHT, rx: 10 }),
    sideHeading(game, side, clipped(seatName(game.record, side), 22), MARGIN, 23),
    drawStatus(game, side, width - MARGIN),
    drawCards(game, `${side}-hand`, "HAND", MARGIN, half - 6),
    drawCards(game, `${side}-played`, "PLAYED", MARGIN + half + 6, half - 6),
    drawNobles(game, side),
    drawPool(game, side, width - 2 * MARGIN),
    s("text.note", { x: MARGIN, y: SIDE_HEIGHT - 9 }, clipped(offMap(game, side), 70)),
  );
}

function drawStatus({ counters, values, question }, side, x) {
  const points = counters.moves?.[side] ?? 0;
  const notes = [
    question?.sealed && side in question.sealed && "Card chosen",
    values["turn.first"] && (values["turn.first"] === side ? "Player 1" : "Player 2"),
    points > 0 && counted(points, "move point"),
  ];
  const text = s("text.note", { x, y: 22, "text-anchor": "end" }, notes.filter(Boolean).join(" · "));
  return counter("moves", side, {}, text);
}

function drawCards(game, name, heading, x, width) {
  const cards = game.zones[name] ?? [];
  const pitch = Math.min(CARD.pitch, (width - CARD.width) / Math.max(1, cards.length - 1));
  const outline = s("rect.tray", { x: -2, y: -2, width: width + 4, height: CARD.height + 4, rx: 6 });
  return zone(
    name,
    { x, y: 52, outline, offMap: true, words: [] },
    s("text.board-heading", { y: -8 }, heading),
    cards.map((card, index) => {
      const words = name.endsWith("-hand") ? [card.face] : [];
      return piece(name, card, { x: index * pitch, class: "card", words }, cardFace(card));
    }),
  );
}

function cardFace({ face }) {
  const { width, height } = CARD;
  const middle = width / 2;
  if (face === "?") {
    return [
      s("rect.card-back", { width, height, rx: 4 }),
      s("path.block-back", { d: `M${middle} 12l9 12l-9 12l-9 -12z`, "stroke-width": 1.5 }),
    ];
  }
  const isEvent = Number.isNaN(Number(face));
  const sideways = `translate(${middle + 4} ${height / 2}) rotate(-90)`;
  return [
    s(isEvent ? "rect.card-face.is-event" : "rect.card-face", { width, height, rx: 4 }),
    isEvent
      ? s("text", { transform: sideways, ...squeezed(face.length > 7, height - 6) }, titled(face))
      : s("text.card-number", { x: middle, y: 32 }, face),
  ];
}

/** Whose side a noble is on is public even when his block is hidden. */
function drawNobles(game, side) {
  const [named, count] = [game.values[`nobles.${side}`] ?? [], game.counters.nobles?.[side] ?? 0];
  // A standing gives how many there are, and not which.
  const nobles = named.length === count ? named : [];
  const chips = nobles.map((face, index) =>
    group(
      { x: (index % 7) * 54, y: 6 + Math.floor(index / 7) * 19, class: "noble" },
      s("rect", { width: 52, height: 17, rx: 4 }),
      s("text", { x: 26, y: 12.5 }, titled(face)),
    ),
  );
  const heading = s("text.board-heading", `NOBLES ${count}`);
  return group({ x: MARGIN, y: 119 }, counter("nobles", side, {}, heading), chips);
}

function drawPool(game, side, width) {
  const name = `${side}-pool`;
  const blocks = game.zones[name] ?? [];
  const columns = Math.max(8, Math.ceil(blocks.length / 2));
  const [across, down] = [(width - BLOCK.width) / (columns - 1), BLOCK.height + 2];
  const outline = s("rect.tray", { x: -2, y: -2, width: width + 4, height: 2 * down + 2, rx: 6 });
  return zone(
    name,
    { x: MARGIN, y: 184, outline, offMap: true, words: ["pool"] },
    s("text.board-heading", { y: -7 }, `POOL ${blocks.length}`),
    blocks.map((seen, index) =>
      block(game, name, seen, { x: (index % columns) * across, y: Math.floor(index / columns) * down }),
    ),
  );
}

function offMap(game, side) {
  const { zones, values } = game;
  const list = (heading, name) => {
    const faces = (zones[name] ?? []).filter(({ owner }) => owner === side).map(({ face }) => face);
    return faces.length > 0 && `${heading}: ${faces.map((face) => blockName(game, face)).join(", ")}`;
  };
  const camp = values["winter.edward"]
    ? `, wintering in ${titled(values["winter.edward"].replace("?", "scotland"))}`
    : "";
  const king = side === "england" ? blockName(game, "edward") + camp : values.king && titled(values.king);
  return [king && `King: ${king}`, list("Dead", "dead"), list("To come", "waiting")]
    .filter(Boolean)
    .join(" · ");
}
