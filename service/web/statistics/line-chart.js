/** A chart of values over time, drawn at the width that it is given so that its text keeps its size. */

import { fill, h, s } from "../shell/dom.js";

const MARGIN = { top: 28, right: 46, bottom: 8, left: 34 };
const LABEL_HEIGHT = 14;
const LETTER_WIDTH = 6.5;
const GRID_LINES = 5;

/**
 * `series` are `{ colour, mark(x, y, radius) }`, and `steps` are `{ x, values, href, text, flag }` with a
 * value for each series. A click follows the nearest step's `href`. A step whose `flag` is a series' index
 * is marked on that line, as a link of its own. `bands` are `{ x, title }`. Unless `sloped`, a value holds
 * until the next step.
 */
export function lineChart(chart) {
  const readout = h("p.chart-readout.muted.small", chart.hint);
  const frame = h("div.chart", { style: { height: `${chart.height}px` } });
  const watcher = new ResizeObserver(() => {
    if (frame.isConnected) fill(frame, drawing(chart, frame.clientWidth, readout));
    else watcher.disconnect();
  });
  watcher.observe(frame);
  return h("div", frame, readout);
}

function drawing(chart, width, readout) {
  const { label, height, series, steps, end, bands = [] } = chart;
  const ticks = ticksFor(steps.flatMap((step) => step.values));
  const x = scale([steps[0].x, end], [MARGIN.left, width - MARGIN.right]);
  const y = scale([ticks[0], ticks.at(-1)], [height - MARGIN.bottom, MARGIN.top]);
  const cursor = s("line.chart-cursor", { y1: MARGIN.top, y2: height - MARGIN.bottom, visibility: "hidden" });
  const nearest = (event) => {
    const distance = (step) => Math.abs(x(step.x) - (event.clientX - svg.getBoundingClientRect().left));
    return steps.reduce((best, step) => (distance(step) <= distance(best) ? step : best));
  };
  const point = (step) => {
    readout.textContent = step?.text ?? chart.hint;
    cursor.setAttribute("visibility", step ? "visible" : "hidden");
    cursor.setAttribute("transform", `translate(${x(step?.x ?? 0)})`);
  };
  const svg = s(
    "svg",
    {
      width,
      height,
      role: "group",
      "aria-label": label,
      onpointermove: (event) => point(nearest(event)),
      onpointerleave: () => point(null),
      onclick: (event) => event.target.closest("a") || location.assign(nearest(event).href),
    },
    s("g", { "aria-hidden": true }, bandMarks(bands, x, end, height), gridLines(ticks, y, width)),
    series.map((one, index) =>
      s("path.chart-line", { d: line(chart, index, x, y), "data-colour": one.colour }),
    ),
    endLabels(series, steps.at(-1).values, x(end), y),
    cursor,
    steps.filter((step) => step.flag >= 0).map((step) => flag(step, series, x, y, point)),
  );
  return svg;
}

function scale([least, most], [start, stop]) {
  return (value) => start + ((value - least) / (most - least || 1)) * (stop - start);
}

/** Round whole numbers that span the values and zero. */
function ticksFor(values) {
  const least = values.reduce((one, other) => Math.min(one, other), 0);
  const most = values.reduce((one, other) => Math.max(one, other), 1);
  const rough = Math.max((most - least) / GRID_LINES, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
  const first = Math.floor(least / gap);
  return Array.from({ length: Math.ceil(most / gap) - first + 1 }, (_, index) => (first + index) * gap);
}

function gridLines(ticks, y, width) {
  return ticks.map((tick) => [
    s("line.chart-grid", { x1: MARGIN.left, x2: width - MARGIN.right, y1: y(tick), y2: y(tick) }),
    s("text", { x: MARGIN.left - 6, y: y(tick) + 4, "text-anchor": "end" }, short(tick)),
  ]);
}

function short(number) {
  return number.toLocaleString("en", { notation: "compact", maximumFractionDigits: 1 });
}

/** Every other band is shaded. The widest are titled first, and a title with no room is left out. */
function bandMarks(bands, x, end, height) {
  const boxes = bands.map(({ x: start, title }, index) => {
    const left = x(start);
    return {
      title,
      left,
      width: x(bands[index + 1]?.x ?? end) - left,
      reach: left + (title.length + 1) * LETTER_WIDTH,
    };
  });
  const titled = [];
  for (const box of boxes.toSorted((one, other) => other.width - one.width)) {
    const isClear = titled.every(({ left, reach }) => reach <= box.left || box.reach <= left);
    if (isClear && box.reach <= x(end) + MARGIN.right + 2 * LETTER_WIDTH) titled.push(box);
  }
  const shade = ({ left, width }) =>
    s("rect.chart-band", { x: left, width, y: MARGIN.top, height: height - MARGIN.top - MARGIN.bottom });
  return [
    boxes.filter((_, index) => index % 2).map(shade),
    titled.map(({ left, title }) => s("text", { x: left + 2, y: 14 }, title)),
  ];
}

/** Lines are drawn slightly apart, so that equal values do not hide each other. */
function line({ steps, series, end, sloped }, index, x, y) {
  const apart = (index - (series.length - 1) / 2) * Math.min(2, 8 / series.length);
  const [first, ...rest] = steps.map((step) => [x(step.x), y(step.values[index]) + apart]);
  const moves = rest.map(([left, top]) => (sloped ? `L${left} ${top}` : `H${left}V${top}`));
  return `M${first.join(" ")}${moves.join("")}H${x(end)}`;
}

function endLabels(series, values, left, y) {
  let floor = Infinity;
  const lowestFirst = [...values.keys()].sort((one, other) => values[one] - values[other]);
  return lowestFirst.map((index) => {
    floor = Math.min(y(values[index]), floor - LABEL_HEIGHT);
    const text = s("text.chart-value", { x: left + 18, y: floor + 4 }, short(values[index]));
    return s("g", { "aria-hidden": true }, series[index].mark(left + 10, floor, 5), text);
  });
}

function flag(step, series, x, y, point) {
  const [left, top, { colour, mark }] = [x(step.x), y(step.values[step.flag]), series[step.flag]];
  const listeners = { onfocus: () => point(step), onblur: () => point(null) };
  return s(
    "a.chart-flag",
    { href: step.href, "aria-label": step.text, "data-colour": colour, ...listeners },
    s("circle", { cx: left, cy: top, r: 8.5 }),
    mark(left, top, 4.5),
  );
}
