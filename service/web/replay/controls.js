/** The transport: what just happened, a scrubber with the chapters and flags on it, and buttons. */

import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { iconButton } from "../shell/widgets.js";
import { headingsOf, sentencesOf } from "./outline.js";
import { scoreLine } from "./standings.js";
import { isFlagged, isWorthShowing } from "./timeline.js";
import { verdictBadge } from "./verdicts.js";

const MOST_TICKS = 60;
const MOST_WHOLE_TITLES = 8;

/** `tools` is an element to put at the end of the row of buttons. */
export function controls(record, timeline, autoplay, tools) {
  return h(
    "section.controls.card",
    { "aria-label": "Replay controls" },
    scoreLine(record, timeline),
    caption(timeline, autoplay),
    scrubber(timeline),
    h("div.controls-row", transport(timeline, autoplay), whereabouts(timeline), tools),
  );
}

/** @param {Timeline} timeline */
function caption(timeline, autoplay) {
  const element = h("p.caption");
  timeline.addEventListener("seek", () => {
    const frame = timeline.lastShown;
    const reason = frame.table.result?.reason;
    const told = reason && !isWorthShowing(frame) ? [reason] : sentencesOf(frame).map(({ text }) => text);
    // Only two lines of it show, so a result comes first.
    const text = told.includes(reason) ? new Set([reason, ...told]) : told;
    element.ariaLive = autoplay.isPlaying ? "off" : "polite";
    fill(element, isFlagged(frame) && [verdictBadge(frame.entry.verdict), " "], [...text].join(" "));
  });
  return element;
}

/** @param {Timeline} timeline */
function scrubber(timeline) {
  const oninput = () => timeline.seek(input.valueAsNumber);
  const input = h("input", { type: "range", "aria-label": "Step", oninput });
  const ticks = h("div.scrubber-ticks", { "aria-hidden": true });
  const show = () => {
    const { start, end, at, frame } = timeline;
    Object.assign(input, { min: start, max: end, value: at });
    input.style.setProperty("--done", share(timeline, at));
    input.ariaValueText = [`${at} of ${end}`, ...frame.table.chapter].join(", ");
  };
  timeline.addEventListener("seek", show);
  timeline.addEventListener("frames", () => {
    fill(ticks, tickMarks(timeline));
    show();
  });
  return h("div.scrubber", ticks, input);
}

/** @param {Timeline} timeline */
function tickMarks(timeline) {
  const frames = timeline.frames.slice(timeline.first, timeline.last + 1);
  const chapters = headingsOf(frames).filter(({ depth }) => depth === 0);
  const chapterTick = ({ n, title }, index) => {
    const next = chapters[index + 1]?.n ?? timeline.last;
    const style = { left: share(timeline, n), width: share(timeline, timeline.start + next - n) };
    const label = chapters.length > MOST_WHOLE_TITLES ? title.match(/\d+/)?.[0] : title;
    return h("span.is-chapter", { style }, h("span", label));
  };
  return [
    chapters.length <= MOST_TICKS && chapters.map(chapterTick),
    frames.filter(isFlagged).map(({ n }) => h("span.is-flag", { style: { left: share(timeline, n) } })),
  ];
}

function share({ start, end }, n) {
  return `${(100 * (n - start)) / (end - start || 1)}%`;
}

/** @param {Timeline} timeline */
function transport(timeline, autoplay) {
  const backward = [
    iconButton("first", "Start", () => timeline.seek(timeline.start)),
    iconButton("back", "Back", () => timeline.step(-1)),
  ];
  const forward = [
    iconButton("forward", "Forward", () => timeline.step(1)),
    iconButton("last", "End", () => timeline.seek(Infinity)),
  ];
  const play = h("button.play.primary.icon-button", { type: "button", onclick: () => autoplay.toggle() });
  const speed = h("button.speed.quiet", { type: "button", onclick: () => autoplay.cycleSpeed() });
  const showPlaying = () => {
    fill(play, icon(autoplay.isPlaying ? "pause" : "play")).ariaLabel = autoplay.isPlaying ? "Pause" : "Play";
    fill(speed, `${autoplay.speed}×`).ariaLabel = `Speed: ${autoplay.speed}×`;
  };
  // A button that was truly disabled would drop the keyboard's focus at either end.
  const showEnds = () => {
    for (const button of backward) button.ariaDisabled = timeline.at === timeline.start;
    for (const button of forward) button.ariaDisabled = timeline.at === timeline.last;
  };
  autoplay.addEventListener("change", showPlaying);
  for (const kind of ["seek", "frames"]) timeline.addEventListener(kind, showEnds);
  showPlaying();
  return h("div.transport", backward, play, forward, speed);
}

/** @param {Timeline} timeline */
function whereabouts(timeline) {
  const element = h("p.whereabouts");
  const show = () => {
    const { frame, at, end } = timeline;
    fill(
      element,
      h("strong", h("bdi", frame.table.chapter.join(" › "))),
      h("span.step-count", `${at} / ${end}`),
    );
  };
  for (const kind of ["seek", "frames"]) timeline.addEventListener(kind, show);
  return element;
}
