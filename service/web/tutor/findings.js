/** A review in words: dice against decisions, and the turning points with the ways to learn from them. */

import { h } from "../shell/dom.js";
import { keyed } from "../shell/keyed.js";
import { seatBadge, shortName } from "../shell/seats.js";
import { button, table } from "../shell/widgets.js";
import { createLesson } from "../teaching/shelf.js";
import { playOn, usualLevel } from "./opponent.js";
import { percent, sequelOf } from "./words.js";

const HONESTY =
  "These are a modest program’s estimates. A move is judged on what its player could know then.";
const SUMS =
  "Each figure adds up what a player’s chance to win gained and lost. It can pass 100, since a chance can be lost and won again.";

/**
 * @param {Replay} replay
 * @param {RecordApi} api
 * @param {Schema.Review} review
 */
export function findings(replay, api, review, wording) {
  const { record } = replay;
  const points = review.turning_points.map((point, place) =>
    turningPoint(replay, api, wording, point, place),
  );
  const erring = [...new Set(review.turning_points.map(({ seat }) => seat))];
  const own = erring.filter((seat) =>
    record.you.role === "seat" ? record.you.seats.includes(seat) : !record.bots[seat],
  );
  const lessonOf = (seat) =>
    onceAtATime(
      `Make a lesson of ${record.you.role === "seat" ? "my" : `${shortName(record, seat)}’s`} mistakes`,
      async () => {
        const script = await api.get("/review/mistakes", { seat });
        location.assign(`/lessons/${await createLesson({ script })}`);
      },
    );
  return [
    h("h2", "Turning points"),
    points.length ? h("ol.turning-points.plain", points) : h("p", "No move stood out as a mistake."),
    h("div.row", own.map(lessonOf)),
    h("h2", "Dice or decisions?"),
    ...fortunes(record, review),
    h("p.muted.small", HONESTY),
  ];
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.Review} review
 */
function fortunes(record, { fortunes, dice_share: share }) {
  const signed = (chance) => Math.round(100 * chance).toLocaleString("en", { signDisplay: "exceptZero" });
  const rows = Object.entries(fortunes).map(([seat, { dice, given_away: lost }]) => [
    seatBadge(record, seat, shortName(record, seat)),
    signed(dice),
    signed(-lost),
  ]);
  const dice = Math.round(100 * share);
  if (Object.values(fortunes).every((one) => !one.dice))
    return [h("p", "No dice or draws told in this game.")];
  return [
    h(
      "p",
      `About ${dice}% of the difference between the players came from dice and draws, and ${100 - dice}% from decisions.`,
    ),
    h("div.dice-share", { "aria-hidden": true }, h("span", { style: { width: `${dice}%` } })),
    table("Points of winning chance", ["Points of chance", "From dice", "Own moves"], rows),
    h("p.muted.small", SUMS),
  ];
}

/**
 * @param {Replay} replay
 * @param {RecordApi} api
 * @param {import("../compose/wording.js").Wording} wording
 * @param {Schema.TurningPoint} point
 */
function turningPoint(replay, api, wording, { frame, seat, played, better }, place) {
  const { record, timeline } = replay;
  const show = () => {
    timeline.seek(frame - 1);
    replay.boardView.revealMove(timeline.frames[frame]);
  };
  const play = async () => {
    const before = timeline.frames[frame - 1] ?? (await api.get(`/frames/${frame - 1}`));
    await keyed(() => playOn(replay, api, before, seat, usualLevel(["strong", "easy"])));
  };
  const move = (label, { line, chance, reason }, more = null) =>
    h(
      "p",
      `${label}: `,
      h("strong", wording.line(line)),
      ` (${percent(chance)} to win).`,
      more,
      ` ${reason}`,
    );
  const element = h(
    "li",
    h("h3", h("span.graph-mark", place + 1), seatBadge(record, seat), h("span.muted.small", `step ${frame}`)),
    move("Played", played),
    move("Better", better, sequelOf(better, wording)),
    h("div.row", button("Show", show, { class: "small" }), onceAtATime("Play on from here", play)),
  );
  timeline.addEventListener("seek", () => {
    element.ariaCurrent = [frame - 1, frame].includes(timeline.at) ? "step" : null;
  });
  return element;
}

/** It stays disabled while the next page loads, and is not when Back returns to this one. */
function onceAtATime(label, act) {
  const onclick = async () => {
    element.disabled = true;
    addEventListener("pageshow", enable, { once: true });
    await act().catch((error) => {
      enable();
      throw error;
    });
  };
  const enable = () => element.removeAttribute("disabled");
  const element = button(label, onclick, { class: "small" });
  return element;
}
