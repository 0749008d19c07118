/** The battle, plot or Joust in progress; or how the last one ended. */

import { counted, piles, s, seatColour, titled } from "../kit.js";
import { CARD, cardsIn, emptySlot, likeness } from "./cards.js";
import { icon } from "./icons.js";
import { heading, PADDING, panel, paragraph, tray } from "./layout.js";
import { chooserFor, has } from "./position.js";

/** @import { Position } from "./position.js" */

const AIMS = { raid: "Raid on", siege: "Siege of", attack: "Attack on" };
const KINDS = {
  battle: "Battle for",
  "viking-attack": "Vikings at",
  treachery: "Treachery:",
  intrigue: "Intrigue:",
};

export function contestPanel(position, width) {
  const most = width - 2 * PADDING;
  const { title, note, boxes, isLive } =
    battle(position, most) ||
    plot(position, most) ||
    joust(position, most) ||
    aftermath(position, most) ||
    lull(position, most);
  const options = { width, least: 105, class: isLive ? "contest live" : "contest", "data-action": isLive };
  return panel(options, heading(title, note, width), boxes);
}

function colourOf({ record, seats }, party) {
  return seats.includes(party) ? seatColour(record, party) : null;
}

/**
 * Likenesses of the cards with this tag, among the zones that `belongs` accepts.
 * @param {Position} position
 */
function tagged(position, tag, holder, belongs = (_zone) => true) {
  return Object.entries(position.table.zones)
    .filter(([name]) => belongs(name))
    .flatMap(([name, cards]) => {
      const marked = cards.filter((card) => has(card, tag));
      if (name.endsWith("-field")) return cardsIn(position, name, holder, marked);
      return piles(marked).map(([card, count]) => likeness(position, card, count, name, holder));
    });
}

/** A card that was played in this contest, and already lies among the discards. */
function spent(position, face, owner) {
  return likeness(position, { kind: "earl", face, owner, shown: true }, 1, "", owner);
}

function camp(position, party, caption, cards, most, name) {
  const colour = colourOf(position, party);
  const holder = colour && chooserFor(position, party);
  const options = { name, caption, words: [], class: "camp", "data-colour": colour, "data-holder": holder };
  return tray(options, cards.length ? cards : [emptySlot("none")], most);
}

function between(name, text = "") {
  const lines = text
    .split(" ")
    .map((word, row) => s("text.caption.middle", { x: 28, y: 52 + row * 12 }, word));
  return { node: [icon(name, 14, text ? 10 : 26, 28), lines], width: 56, height: 71 };
}

/** @param {Position} position */
function battle(position, most) {
  const { values } = position;
  if (!values.battle) return null;
  const [attacker, defender, aim, target] = values.battle;
  const host = (side, seat, party, deed) => {
    const cards = tagged(position, side, seat);
    const caption = `${titled(party)} ${deed} · ${values[`battle.${side}`] ?? 0}`;
    return camp(position, party, caption, cards, most, party === seat ? `${seat}-field` : undefined);
  };
  const byVikings = values.turn === "vikings";
  return {
    title: `${AIMS[aim]} ${titled(target)}`,
    note: byVikings ? `Directed by ${titled(attacker)}` : "",
    isLive: true,
    boxes: [
      host("attacking", attacker, byVikings ? "vikings" : attacker, byVikings ? "attack" : "attacks"),
      between("mercenary", titled(values["battle.card"] ?? "")),
      host("defending", defender, defender, "defends"),
    ],
  };
}

/** @param {Position} position */
function plot(position, most) {
  const { values } = position;
  if (!values.plot) return null;
  const [card, aggressor, victim, place] = values.plot;
  const struggling = (seat) => {
    const lords = tagged(position, "committed", seat, (name) => values[`${seat}-fiefs`]?.includes(name));
    return lords.length ? [camp(position, seat, `${titled(seat)} commits`, lords, most)] : [];
  };
  const targets = tagged(position, "target", victim);
  const target = targets.length ? targets : [emptySlot("hand")];
  const played = spent(position, card, aggressor);
  return {
    title: `${titled(card)} against ${titled(victim)}`,
    note: Object.keys(values).some((key) => key.endsWith("-committed")) ? "Political Struggle" : "",
    isLive: true,
    boxes: [
      camp(position, aggressor, `${titled(aggressor)} plays`, [played], most),
      camp(position, victim, titled(place), target, most),
      ...struggling(aggressor),
      ...struggling(victim),
    ],
  };
}

/** @param {Position} position */
function joust(position, most) {
  const entrants =
    position.values.joust ?? position.seats.filter((seat) => position.cards(`${seat}-joust`).length);
  if (!entrants.length) return null;
  const lance = (seat) => {
    const cards = [...cardsIn(position, `${seat}-joust`, seat), ...cardsIn(position, `${seat}-field`, seat)];
    const rider = position.values[`${seat}-rider`];
    if (rider) cards.push(spent(position, rider, seat));
    return camp(position, seat, titled(seat), cards, most, `${seat}-joust`);
  };
  return {
    title: "Joust",
    note: position.settled.find((conflict) => conflict.kind === "joust")?.text,
    isLive: Boolean(position.values.joust),
    boxes: [
      camp(position, "", "Tilting", cardsIn(position, "tilt", ""), most, "tilt"),
      ...entrants.map(lance),
    ],
  };
}

/** @param {Position} position */
function aftermath(position, most) {
  const ended = position.settled.findLast((conflict) => KINDS[conflict.kind]);
  if (!ended) return null;
  const sides = ended.sides.map(({ name, strength, losses }) => {
    const node = [
      s("text.total.middle", { x: 38, y: 27 }, String(strength)),
      s("text.caption.middle", { x: 38, y: 44 }, `${counted(losses, "card")} lost`),
    ];
    return camp(position, name, titled(name), [{ node, ...CARD, width: 76 }], most);
  });
  return {
    title: `${KINDS[ended.kind]} ${titled(ended.place)}`,
    note: titled(ended.outcome),
    boxes: [...sides, paragraph(ended.text, most - 184)],
  };
}

/** @param {Position} position */
function lull({ table, values, seats, count }, most) {
  const king = seats.find((seat) => count("crown", seat));
  const crown = king ? `${titled(king)} is King.` : "Nobody wears the crown.";
  const title = table.result ? "The game is over" : values.round ? `Round ${values.round}` : "Set-up";
  const text = table.result?.reason ?? `No battle, plot or Joust is under way. ${crown}`;
  return { title, note: table.result ? "" : table.chapter[1], boxes: [paragraph(text, most)] };
}
