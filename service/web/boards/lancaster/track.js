/** The score track, with a lane for each seat. */

import { counter, group, s, seatColour, seatMark, titled } from "../kit.js";
import { label, panel } from "./figures.js";

/** @import { Position } from "./position.js" */

export const TRACK_HEIGHT = 62;
const MARGIN = 20;
const LANES = { top: 4, height: 42 };
const SHORTEST = 100;

/** @param {Position} position */
export function drawTrack(position, width) {
  const { record, seats } = position;
  const points = seats.map((seat) => position.count("points", seat));
  const end = Math.max(SHORTEST, Math.ceil(Math.max(...points) / 20) * 20);
  const at = (score) => MARGIN + (Math.max(score, 0) / end) * (width - 2 * MARGIN);
  const ticks = Array.from({ length: 21 }, (_, index) => (index * end) / 20);

  const lanes = seats.map((seat, index) => {
    const y = LANES.top + 5 + ((index + 0.5) * (LANES.height - 8)) / seats.length;
    const options = { role: "img", "aria-label": `${titled(seat)}: ${points[index]} points` };
    return counter(
      "points",
      seat,
      { ...options, "data-colour": seatColour(record, seat) },
      s("path.lane", { d: `M${at(0)} ${y}H${at(points[index])}` }),
      seatMark(record, seat, at(points[index]), y, 6),
    );
  });
  return group(
    { class: "track" },
    panel(width, TRACK_HEIGHT),
    s("path.ticks", {
      d: ticks.map((score) => `M${at(score)} ${LANES.top + 3}v${LANES.height - 4}`).join(""),
    }),
    ticks
      .filter((_, index) => index % 2 === 0)
      .map((score) => label(score, at(score), 57, "small muted middle")),
    lanes,
  );
}
