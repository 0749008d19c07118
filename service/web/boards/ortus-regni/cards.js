/** Cards, piles of like cards, and empty slots, as boxes. */

import { group, piece, piles, s, seatColour, seatMark, tappable, titled, zone } from "../kit.js";
import { icon } from "./icons.js";
import { has, wordsFor } from "./position.js";

export const CARD = { width: 57, height: 50 };
const STATES = {
  attacking: "attacks",
  defending: "defends",
  target: "target",
  committed: "commits",
  ante: "ante",
  captive: "captive",
};

/** The cards of one zone that `holder` holds, with like ones piled. `worth` gives the number in the corner. */
export function cardsIn(position, name, holder, cards = position.cards(name), worth = undefined) {
  return piles(cards).map(([card, count]) => {
    const options = { words: wordsFor(position, card, name, holder), ...look(position, card, count) };
    return { node: piece(name, card, options, face(position, card, count, holder, worth)), ...CARD };
  });
}

/** A second drawing of a card that lies elsewhere, as in the line of battle. */
export function likeness(position, card, count, name, holder) {
  const plain = { ...card, tags: card.tags?.filter((tag) => tag === "captive") };
  const node = tappable(
    name ? wordsFor(position, card, name, holder) : [],
    look(position, card, count),
    face(position, plain, count, holder),
  );
  return { node, ...CARD };
}

export function emptySlot(text = "", { width, height } = CARD) {
  const node = [
    s("rect.slot", { width, height, rx: 5 }),
    text && s("text.caption.middle", { x: width / 2, y: height / 2 + 4 }, text),
  ];
  return { node, width, height };
}

/** A pile shown only by its size. Its tooltip lists what can be seen of it. */
export function heap(position, name, caption, { x = 0, y = 0, width = 62, words = [] }) {
  const cards = position.cards(name);
  const faces = piles(cards.filter((card) => card.face !== "?"));
  const content = faces.map(([card, count]) => `${count} ${titled(card.face)}`).join(", ");
  const label = `${titled(name)}: ${content || cards.length}`;
  const outline = s("rect.heap", { width, height: 20, rx: 5 });
  return zone(
    name,
    { x, y, outline, words, label, offMap: true },
    s("title", label),
    s("text.caption", { x: 6, y: 14 }, caption),
    s("text.amount.end", { x: width - 6, y: 14 }, String(cards.length)),
  );
}

function state(card) {
  return STATES[Object.keys(STATES).findLast((tag) => has(card, tag))];
}

function look({ record }, card, count) {
  const name = card.face === "?" ? `Hidden ${titled(card.kind)} card` : titled(card.face);
  const notes = [has(card, "lord") && "Lord", card.owner && titled(card.owner), state(card)];
  const side = card.face === "?" ? "back" : card.shown ? "open" : "private";
  return {
    label: [count > 1 ? `${count} × ${name}` : name, ...notes].filter(Boolean).join(", "),
    class: `card ${card.kind} ${side}${state(card) ? " engaged" : ""}`,
    "data-colour": card.owner ? seatColour(record, card.owner) : null,
  };
}

function face({ record, edition }, card, count, holder, worth = edition.strength) {
  const { width, height } = CARD;
  const name = nameOn(card);
  const strength = card.kind !== "joust" && worth[card.face];
  return [
    s("rect.sheet", { width, height, rx: 5 }),
    icon(card.face, (width - 26) / 2, name ? 7 : 12, 26),
    s("text.name.middle", { x: width / 2, y: height - 5 }, name),
    strength && s("text.strength", { x: 4, y: 13 }, String(strength)),
    card.owner && card.owner !== holder && seatMark(record, card.owner, 8, 26, 5),
    count > 1 && badge(`×${count}`, width - 19, -3, 22, "copies"),
    state(card) && badge(state(card), 4, 21, width - 8, "state"),
  ];
}

function nameOn(card) {
  if (card.face === "?") return card.kind === "earl" ? "" : titled(card.kind);
  if (card.face === "monk" && has(card, "lord")) return "Abbot";
  return card.face === "market-town" ? "Market" : titled(card.face);
}

function badge(text, x, y, width, kind) {
  return group(
    { x, y, class: `badge ${kind}` },
    s("rect", { width, height: 14, rx: 7 }),
    s("text.middle", { x: width / 2, y: 11 }, text),
  );
}
