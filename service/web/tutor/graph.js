/** Each seat's chance to win through a game, as bands that fill the height. Dragging across it scrubs. */

import { fill, h, s } from "../shell/dom.js";
import { seatBadge, seatColour, shortName } from "../shell/seats.js";
import { percent } from "./words.js";

/**
 * The scrubber beneath it does the same for a keyboard.
 * @param {Replay} replay
 * @param {Schema.Review} review
 */
export function chanceGraph({ record, timeline, boardView }, { chances, turning_points: points }, wording) {
  const [seats, last] = [record.seats.map(({ id }) => id), chances.length - 1 || 1];
  const across = (frame) => ({ left: `${(100 * frame) / last}%` });
  const band = (seat, place) => {
    const heights = chances.map((one) => seats.slice(place).reduce((sum, id) => sum + one.seats[id], 0));
    const edge = heights.map((height, frame) => `${frame} ${(1 - height).toFixed(3)}`).join("L");
    return s("path", { d: `M0 1L${edge}V1z`, "data-colour": seatColour(record, seat) });
  };
  const drawing = s(
    "svg",
    { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none" },
    seats.map(band),
    s("path.graph-even", { d: `M0 0.5H${last}` }),
  );
  const scrub = ({ clientX, pointerId }) => {
    const { left, width } = drawing.getBoundingClientRect();
    const frame = Math.max(0, Math.round(((clientX - left) / width) * last));
    if (plot.hasPointerCapture(pointerId) && frame !== timeline.at) timeline.seek(frame);
  };
  const onpointerdown = (event) => {
    const point = points[marks.indexOf(event.target)];
    if (point) {
      timeline.seek(point.frame - 1);
      return boardView.revealMove(timeline.frames[point.frame]);
    }
    const { top, bottom } = boardView.element.getBoundingClientRect();
    if (top > innerHeight / 3 || bottom < innerHeight / 3) boardView.element.scrollIntoView();
    plot.setPointerCapture(event.pointerId);
    scrub(event);
  };
  const [cursor, readout] = [h("span.graph-cursor"), h("p.graph-readout.small")];
  const verdict = h("p.graph-verdict.small");
  const marks = points.map(({ frame }, place) => h("span.graph-mark", { style: across(frame) }, place + 1));
  const plot = h(
    "div.graph-plot",
    {
      role: "img",
      "aria-label": "Each seat’s chance to win through the game",
      onpointerdown,
      onpointermove: scrub,
    },
    drawing,
    cursor,
    marks,
  );
  // It stands under the words for the step before, which may be another seat's.
  const comingMistake = ({ seat, played, better }) => [
    `Next, ${shortName(record, seat)} played: `,
    h("strong", wording.line(played.line)),
    ". Better: ",
    h("strong", wording.line(better.line)),
    ".",
  ];
  timeline.addEventListener("seek", () => {
    const { frame, seats: now } = chances[timeline.at] ?? chances.at(-1);
    const said = (seat) =>
      timeline.frame.table.result ? `${Math.round(100 * now[seat])}%` : percent(now[seat]);
    const point = points.find((one) => one.frame === timeline.at + 1);
    fill(verdict, point && comingMistake(point));
    cursor.style.left = across(frame).left;
    fill(
      readout,
      seats.map((seat) => seatBadge(record, seat, `${shortName(record, seat)} ${said(seat)}`)),
    );
  });
  return h("div.graph", verdict, readout, plot);
}
