/** The laws in force, and below them the proposals with their votes. */

import { clipped, group, listed, piece, s, seatMark, squeezed, tappable, titled, zone } from "../kit.js";
import { heading, label, panel, paragraph } from "./figures.js";
import { amounts } from "./position.js";

/** @import { Position } from "./position.js" */

export const PARLIAMENT_HEIGHT = 206;
const SLOTS = [1, 2, 3];
const CARD_HEIGHT = 64;
const MARGIN = 8;

const PER = {
  counties: ["county", "counties"],
  conflicts: ["conflict joined", "conflicts joined"],
  extensions: ["extension", "extensions"],
  noblemen: ["nobleman", "noblemen"],
  "deployed-twos": ["deployed 2-knight", "deployed 2-knights"],
  "deployed-threes": ["deployed 3-knight", "deployed 3-knights"],
};
const CONDITION = {
  "most-gold": "for the most gold",
  "most-squires": "for the most squires",
  "no-deployed-two": "with no 2-knight deployed",
  "all-ones-deployed": "with every 1-knight deployed",
  "all-strengths-deployed": "with all four strengths deployed",
};

/** @param {Position} position */
export function drawParliament(position, width) {
  const cardWidth = (width - 4 * MARGIN) / SLOTS.length;
  const left = (slot) => (slot - 1) * (cardWidth + MARGIN);
  const row = (name, y, vacant) =>
    zone(
      name,
      {
        x: MARGIN,
        y,
        outline: s("rect.hit", { x: -3, y: -3, width: width - 10, height: CARD_HEIGHT + 6, rx: 8 }),
        offMap: true,
        words: [],
      },
      SLOTS.map((slot) => {
        const seen = position.pieces(name).find((law) => law.slot === slot);
        return group({ x: left(slot) }, seen ? lawCard(position, name, seen, cardWidth) : vacant(slot));
      }),
    );
  const empty = () => s("rect.slot", { width: cardWidth, height: CARD_HEIGHT, rx: 6 });
  const decided = (slot) => {
    const vote = position.values[`vote.${slot}`];
    return vote ? tally(position, vote, cardWidth) : empty();
  };
  return [
    panel(width, PARLIAMENT_HEIGHT),
    heading("Parliament: laws in force", 10, 18),
    row("laws", 26, empty),
    heading("Proposed", 10, 107),
    row("proposed", 114, decided),
    position.question?.sealed
      ? group({ x: MARGIN, y: 192 }, ballotBox(position, width - 2 * MARGIN))
      : label("A passed law enters on the right and pushes out the leftmost.", 10, 196, "small muted"),
  ];
}

function effect(law) {
  if (!law) return "A law that this edition does not list";
  const words = (written) => listed(amounts(written).map(({ text }) => text));
  const { counts, per = 1, price, reward } = law;
  if (price) return `Each trade: ${words(price)} for ${words(reward)}`;
  const [one, many] = PER[counts] ?? [];
  return `${words(reward)} ${CONDITION[counts] ?? (per === 1 ? `per ${one}` : `per ${per} ${many}`)}`;
}

function title(law, width) {
  const [words, room] = [clipped(titled(law), Math.floor(width / 6)), width - 13];
  return s("text.law-title", { x: 7, y: 16, ...squeezed(words.length * 7.4 > room, room) }, words);
}

/** @param {Position} position */
function lawCard(position, name, seen, width) {
  const text = effect(position.box.laws[seen.face]);
  const first = Math.min(...position.pieces("proposed").map((law) => law.slot));
  const isBeingVoted = position.question?.sealed && name === "proposed" && seen.slot === first;
  return piece(
    name,
    seen,
    { class: isBeingVoted ? "law on-the-floor" : "law", label: `${titled(seen.face)}: ${text}` },
    s("rect", { width, height: CARD_HEIGHT, rx: 6 }),
    title(seen.face, width),
    paragraph(text, { x: 7, y: 31, width: width - 12, most: 3 }),
  );
}

/**
 * A finished vote, where its law lay. Each seat's shape is followed by the votes that it cast.
 * @param {Position} position
 */
function tally(position, [law, outcome, ...ballots], width) {
  const cast = ballots.map((ballot) => ballot.split(" "));
  const side = (name, y) => {
    const voters = cast.filter(([, chosen]) => chosen === name);
    const total = voters.reduce((sum, [, , votes]) => sum + Number(votes), 0);
    const step = Math.min(26, (width - 48) / voters.length);
    return [
      label(`${titled(name)} ${total}`, 7, y, "amount"),
      voters.map(([seat, , votes], index) => [
        seatMark(position.record, seat, 51 + index * step, y - 4, 5),
        step > 18 && label(votes, 58 + index * step, y, "small"),
      ]),
    ];
  };
  return group(
    {
      class: `tally ${outcome}`,
      role: "img",
      "aria-label": `${titled(law)} ${outcome}: ${ballots.join(", ")}`,
    },
    s("rect", { width, height: CARD_HEIGHT, rx: 6 }),
    title(law, width),
    label(outcome === "passed" ? "✓ Passed" : "✗ Rejected", 7, 30, "amount outcome"),
    side("yes", 44),
    side("no", 58),
  );
}

/**
 * Who has voted on the open question. Only a vote that the viewer may see is spelled out.
 * @param {Position} position
 */
function ballotBox(position, width) {
  const { sealed } = position.question;
  const tiles = ["yes", "no"].map((side, index) =>
    tappable(
      [side],
      { x: index * 40, outline: s("rect.ballot", { y: -10, width: 36, height: 20, rx: 10 }) },
      label(titled(side), 18, 4, "amount middle"),
    ),
  );
  const step = Math.min(90, (width - 90) / position.seats.length);
  const voters = position.seats.map((seat, index) => {
    const [, , side, markers] = sealed[seat]?.split(" ") ?? [];
    const shown = side && (Number(markers) ? `${side} +${Number(markers)}` : side);
    const state = seat in sealed ? (shown ?? "voted") : "…";
    return group(
      { x: 98 + index * step, "data-voter": seat },
      seatMark(position.record, seat, 0, 0, 5.5),
      label(state, 9, 4, "small"),
    );
  });
  return [tiles, voters];
}
