/** Battles, votes and other contests, with their dice. */

import { die } from "../boards/kit.js";
import { fill, h, s } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatBadge, seatColour, seatIcon } from "../shell/seats.js";
import { counted, titled } from "../shell/words.js";
import { beginsChapter } from "./timeline.js";

const DICE_IN_A_ROW = 8;

/** @typedef {Schema.SeenConflict | Schema.ConflictEntry} Conflict */

/**
 * A panel that shows the conflicts being fought at the timeline's place, and hides when there are none.
 * @param {Timeline} timeline
 */
export function conflictPanel(record, timeline) {
  const element = h("section.conflicts.card", { "aria-label": "Conflict", tabindex: 0, hidden: true });
  timeline.addEventListener("seek", () => {
    const before = timeline.frames[timeline.at - 1];
    const cards = inFocus(timeline).map((conflict) =>
      conflictCard(record, conflict, beatsIn(before, conflict)),
    );
    fill(element, cards).hidden = !cards.length;
    element.scrollTop = element.scrollHeight;
  });
  return element;
}

/**
 * One conflict. Its beats from `firstNew` on are highlighted.
 * @param {Conflict} conflict
 */
export function conflictCard(record, conflict, firstNew = Infinity) {
  const { sides, beats, outcome, text } = conflict;
  const hasRounds = beats.some((beat) => beat.round > 1);
  const isOutcomeTold = outcome && beats.at(-1)?.text === text && !beats.at(-1).dice.length;
  const told = isOutcomeTold ? beats.slice(0, -1) : beats;
  const rows = told.map((beat, index) => [
    hasRounds && beat.round !== beats[index - 1]?.round && h("p.eyebrow", `Round ${beat.round}`),
    beatRow(record, conflict, beat, index >= firstNew),
  ]);
  return h(
    "div.conflict",
    h(
      "div.conflict-head",
      h("h2", icon("conflict"), conflictName(conflict)),
      h(
        "div.conflict-sides",
        sides.map((side) => sideBox(record, conflict, side)),
      ),
    ),
    rows,
    outcome && h("p.conflict-outcome", text || titled(outcome)),
  );
}

/** @param {Conflict} conflict */
export function conflictName({ kind, place }) {
  return [kind, place].filter(Boolean).map(titled).join(": ");
}

function diceRow(dice) {
  const [width, height] = [Math.min(dice.length, DICE_IN_A_ROW), Math.ceil(dice.length / DICE_IN_A_ROW)].map(
    (count) => count * 23 - 3,
  );
  const attributes = { viewBox: `0 0 ${width} ${height}`, width, role: "img" };
  const faces = dice.map((value, n) =>
    die(value, (n % DICE_IN_A_ROW) * 23, Math.floor(n / DICE_IN_A_ROW) * 23),
  );
  return s("svg.dice", { ...attributes, "aria-label": `Dice: ${dice.join(", ")}` }, faces);
}

/**
 * @param {AnyRecord} record
 * @param {Conflict} conflict
 * @param {Schema.Side} side
 */
function sideBox(record, conflict, { name, strength, losses }) {
  const { beats, outcome } = conflict;
  const rolled = beats.filter((beat) => beat.side === name && beat.expected);
  const total = (key) => rolled.reduce((sum, beat) => sum + beat[key], 0);
  // Until a conflict is settled, its sides are as they were when it opened.
  const when = !outcome && beats.some((beat) => beat.round > 1) ? " at first" : "";
  const forces = [strength > 0 && `strength ${strength}${when}`, losses > 0 && `lost ${losses}`];
  const luck = `${counted(total("amount"), "luck_in" in record ? record.luck_in : "hit")}, ${total("expected").toFixed(1)} expected`;
  const seat = seatOfSide(record, conflict, name);
  return h(
    "div",
    { "data-colour": seatColour(record, seat) },
    h("strong", seatBadge(record, seat, titled(name))),
    h("span", forces.filter(Boolean).join(", ")),
    rolled.length > 0 && h("span", luck),
  );
}

/**
 * @param {AnyRecord} record
 * @param {Conflict} conflict
 * @param {Schema.Beat} beat
 */
function beatRow(record, conflict, { side, text, dice }, isNew) {
  const seat = seatOfSide(record, conflict, side) || subjectOf(record, text);
  return h(
    "p.conflict-beat",
    { class: isNew ? "is-new" : null },
    h("span.seat", seatIcon(record, seat)),
    h("span", text),
    dice.length > 0 && diceRow(dice),
  );
}

/**
 * The one seat that a side is, if it is one. Others may join a side after it is named.
 * @param {AnyRecord} record
 * @param {Conflict} conflict
 */
function seatOfSide(record, { sides, beats }, name) {
  if (record.seats.some(({ id }) => id === name)) return name;
  const named = sides.flatMap(({ seats }) => seats);
  const joined = beats.flatMap(({ side, text }) => (side === name && subjectOf(record, text)) || []);
  const seats = [
    ...(sides.find((side) => side.name === name)?.seats ?? []),
    ...joined.filter((seat) => !named.includes(seat)),
  ];
  return new Set(seats).size === 1 ? seats[0] : "";
}

/** @param {AnyRecord} record */
function subjectOf({ seats }, text) {
  const isSubject = (name) => name && [" ", "'"].some((after) => text.startsWith(name + after));
  return seats.find(({ id, player }) => isSubject(titled(id)) || isSubject(player))?.id ?? "";
}

/** @param {Frame} frame */
function beatsIn(frame, { key }) {
  return frame?.table.conflicts.find((conflict) => conflict.key === key)?.beats.length ?? -1;
}

/**
 * Some conflicts stay open for rounds on end, so of several, those last fought in this chapter are shown.
 * @param {Timeline} timeline
 */
function inFocus({ frames, frame, at }) {
  if (frame.settled.length) return [...frame.settled, ...advanced(frame, frames[at - 1])];
  const open = frame.table.conflicts;
  if (open.length < 2) return open;
  for (let n = at; frames[n]; n--) {
    const keys = advanced(frames[n], frames[n - 1]).map((conflict) => conflict.key);
    if (keys.length || beginsChapter(frames[n], frames[n - 1]))
      return open.filter(({ key }) => keys.includes(key));
  }
  return [];
}

/** @param {Frame} frame */
function advanced(frame, before) {
  return frame.table.conflicts.filter((conflict) => conflict.beats.length > beatsIn(before, conflict));
}
