/** One Earl: Fiefs, Mercenaries, Towers, armies and hand. */

import { clipped, counter, piece, s, seatColour, seatMark, seatName, tappable, titled } from "../kit.js";
import { CARD, cardsIn, emptySlot, heap } from "./cards.js";
import { icon } from "./icons.js";
import { PADDING, panel, tray } from "./layout.js";
import { chooserFor, has, shortId } from "./position.js";

/** @import { Position } from "./position.js" */

const HEADER = 30;
const TOWER = { width: 26, height: CARD.height };

/**
 * `least` is the height to keep, so that the board does not jump as an Earldom grows.
 * @param {Position} position
 */
export function earldomPanel(position, seat, width, least = 0) {
  const isOut = position.isOut(seat);
  const isActive = position.values.turn === seat && !position.table.result;
  const options = {
    width,
    top: HEADER + 6,
    least: isOut ? 0 : least,
    class: `earldom${isActive ? " active" : ""}${isOut ? " out" : ""}`,
    "data-colour": seatColour(position.record, seat),
    "data-earl": seat,
    "data-holder": chooserFor(position, seat),
  };
  const trays = isOut ? [] : holdings(position, seat, width - 2 * PADDING);
  return panel(options, header(position, seat, width), trays);
}

/** @param {Position} position */
function header(position, seat, width) {
  const { record, table } = position;
  const outline = s("path.band", {
    d: `M0 ${HEADER}V10Q0 0 10 0H${width - 10}Q${width} 0 ${width} 10V${HEADER}z`,
  });
  const honours = [
    position.count("crown", seat) && "King",
    table.result?.winners.includes(seat) && "Winner",
    position.isOut(seat) && "Out of the game",
    !table.result && position.values.turn === seat && "To play",
  ].filter(Boolean);
  const name = clipped(seatName(record, seat), width > 420 || !honours.length ? 18 : 10);
  return [
    tappable(
      [seat],
      { outline, label: seatName(record, seat) },
      seatMark(record, seat, 17, 15, 8),
      s("text.earl-name", { x: 31, y: 20 }, name, s("tspan.honours", { dx: 8 }, honours.join(" · "))),
    ),
    position.count("crown", seat) > 0 &&
      counter("crown", seat, { class: "crown" }, icon("king", width - 182, 5, 20)),
    !position.isOut(seat) && [
      heap(position, `${seat}-deck`, "Deck", { x: width - 157, y: 5, words: ["end"] }),
      heap(position, `${seat}-discards`, "Discards", { x: width - 90, y: 5, width: 82 }),
    ],
  ];
}

function holdings(position, seat, most) {
  const held = (name) => position.values[`${seat}-${name}`] ?? [];
  /** @type {(name: string, caption: string, options?: Record<string, unknown>) => unknown} */
  const pile = (name, caption, { always, ...options } = {}) => {
    const zone = `${seat}-${name}`;
    const worth = name === "emissaries" ? position.edition.emissary_cubes : undefined;
    const cards =
      name === "towers" ? towers(position, zone) : cardsIn(position, zone, seat, undefined, worth);
    if (!cards.length && !always) return [];
    return tray(
      { name: zone, caption, words: [name, seat], ...options },
      cards.length ? cards : [emptySlot("none")],
      most,
    );
  };
  return [
    [...held("fiefs"), ...held("mercenaries")].map((zone) => post(position, zone, seat, most)),
    pile("spoils", "To attach"),
    pile("towers", "Towers", { always: true }),
    pile("pool", "Pool", { always: true, offMap: true }),
    pile("royal", "Royal Army"),
    pile("claims", "Claims"),
    pile("emissaries", "Emissaries"),
    pile("hand", `Hand · ${position.cards(`${seat}-hand`).length}`, {
      always: true,
      offMap: true,
      class: "hand",
    }),
  ].flat();
}

/** A Fief or Mercenary: the card that makes it, then its Lord, Properties and Garrison. */
function post(position, zone, seat, most) {
  const place = (card) => {
    if (has(card, "lord")) return 1;
    if (card.kind === "army") return 3;
    return ["palace", "castle", "mercenary"].includes(card.face) ? 0 : 2;
  };
  const cards = position.cards(zone).toSorted((one, other) => place(one) - place(other));
  const id = shortId(zone, seat);
  const options = { name: zone, caption: titled(id), words: [id, seat], class: "post" };
  return tray(options, cardsIn(position, zone, seat, cards), most);
}

function towers(position, zone) {
  return position.cards(zone).map((card) => {
    const isSeen = card.face !== "?";
    const label = `Tower ${card.slot}${isSeen ? `: ${titled(card.face)}` : ""}`;
    const node = piece(
      zone,
      card,
      { words: [`tower-${card.slot}`], label, class: "card earl back" },
      s("path.sheet", { d: "M2 50L3 11 0 8V0h6v4h4V0h6v4h4V0h6v8l-3 3 1 39z" }),
      s("text.name.middle", { x: 13, y: 22 }, String(card.slot)),
      icon(isSeen ? card.face : "?", 5, 28, 16),
    );
    return { node, ...TOWER };
  });
}
