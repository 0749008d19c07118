/** A track that is a title, such as a crown: one seat holds it at a time. */

import { h } from "../shell/dom.js";
import { seatBadge, seatColour } from "../shell/seats.js";
import { titled } from "../shell/words.js";
import { bar, barChart } from "./bars.js";
import { replayAddress } from "./parts.js";

/** @param {Schema.Track} track */
export function isTitle({ steps }) {
  return steps.every(({ scores }) => ["", "1"].includes(Object.values(scores).filter(Boolean).join()));
}

/**
 * Who held it when, and for what share of the game.
 * @param {Schema.RecordDetail} record
 * @param {Schema.Scoreboard} scoreboard
 * @param {Schema.Track} track
 */
export function tenureChart(record, { frame: end, chapters }, { steps }) {
  const reigns = steps.map(({ frame, entry, scores }, index) => {
    const seat = Object.keys(scores).find((seat) => scores[seat]);
    return { seat, frame, entry, from: frame / end, to: (steps[index + 1]?.frame ?? end) / end };
  });
  const rows = record.seats.map(({ id }) => {
    const own = reigns.filter(({ seat }) => seat === id);
    const share = own.reduce((sum, { from, to }) => sum + to - from, 0);
    const drawing = bar(own, { colour: seatColour(record, id) });
    return (
      own.length > 0 && {
        label: seatBadge(record, id, titled(id)),
        drawing,
        text: `${Math.round(100 * share)}%`,
      }
    );
  });
  const changes = reigns.map(({ seat, frame, entry }) => {
    const when = chapters.findLast((chapter) => chapter.frame <= frame)?.title ?? `step ${frame}`;
    return h(
      "li",
      h("a", { href: replayAddress(record.id, entry) }, seat ? titled(seat) : "Nobody"),
      h("span.muted", ` from ${when}`),
    );
  });
  return [barChart(rows.filter(Boolean)), h("ol.reigns.row.plain.small", changes)];
}
