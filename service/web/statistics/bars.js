/** Bar charts. Each bar has its figure beside it in words, so the drawing itself is decoration. */

import { h, s } from "../shell/dom.js";
import { counted } from "../shell/words.js";
import { signed } from "./parts.js";

const BARS_SHOWN = 8;

/** `rows` are `{ label, drawing, text }`. */
export function barChart(rows) {
  const lines = rows.map(({ label, drawing, text }) =>
    h("li", h("span", label), drawing, h("span.number", text)),
  );
  return h("ul.bars.plain", lines);
}

/** A bar of `spans`, each `{ from, to, kind }` on a scale from 0 to 1. `tick` marks a place on that scale. */
export function bar(spans, { colour = null, tick = null } = {}) {
  const percent = (share) => `${100 * (share || 0)}%`;
  const fills = spans.map(({ from = 0, to, kind = "fill" }) =>
    s(`rect.bar-${kind}`, { x: percent(from), width: percent(to - from), y: 3, height: 12, rx: 2 }),
  );
  const mark = tick !== null && s("line.bar-tick", { x1: percent(tick), x2: percent(tick), y1: 0, y2: 18 });
  const track = s("rect.bar-track", { width: "100%", y: 3, height: 12, rx: 2 });
  return s("svg.bar", { height: 18, "aria-hidden": true, "data-colour": colour }, track, fills, mark);
}

/** The largest of some `{ title, count }`. With `choose`, each label is a button that is given its count. */
export function countChart(counts, choose) {
  if (!counts.length) return h("p.muted", "None yet.");
  const most = Math.max(...counts.map(({ count }) => count));
  const label = (one) => {
    const attributes = { type: "button", onclick: () => choose(one), "data-key": `count ${one.title}` };
    return choose ? h("button.rule-link", attributes, one.title) : one.title;
  };
  const row = (one) => ({
    label: label(one),
    drawing: bar([{ to: one.count / most }]),
    text: one.count.toLocaleString("en"),
  });
  return barChart(counts.slice(0, BARS_SHOWN).map(row));
}

/** Hits rolled, with a tick at the hits expected. `rows` are `{ label, colour, luck }`. */
export function luckChart(rows, unit = "hit") {
  const most = Math.max(...rows.flatMap(({ luck }) => [luck.hits, luck.expected])) * 1.05;
  const lines = rows.map(({ label, colour, luck: { dice, hits, expected } }) => {
    const text = `${counted(hits, unit)} from ${counted(dice, "die", "dice")}, ${expected.toFixed(1)} expected`;
    const drawing = h(
      "div",
      bar([{ to: hits / most }], { colour, tick: expected / most }),
      h("span.muted.small", text),
    );
    return { label, drawing, text: signed(hits - expected, 1) };
  });
  return barChart(lines);
}
