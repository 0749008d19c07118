/** An event in words. */

import { counted } from "../shell/words.js";

export const SYSTEMS = {
  swiss: "Swiss",
  "round-robin": "Round robin",
  knockout: "Knock-out",
  league: "League",
};

/** @param {Schema.EventCard} event */
export function summary({ game_title, system, players }) {
  return [game_title, SYSTEMS[system], players && counted(players, "player")].filter(Boolean).join(" · ");
}

/** "Round 2 of 5". */
export function roundTitle(round, rounds) {
  return `Round ${round}${rounds ? ` of ${rounds}` : ""}`;
}

/** One name to a line, as typed or as pasted from a list. */
export function namesIn(text) {
  const lines = text.split(/[\r\n]+/).map((line) => line.replace(/^\s*(\d+[.)]|[-*•])\s+/, "").trim());
  return lines.filter(Boolean);
}
