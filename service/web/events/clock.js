/** The round's clock. It counts from what the server last said, so a phone's own time does not matter. */

import { h } from "../shell/dom.js";
import { ask } from "../shell/forms.js";
import { action, field } from "../shell/widgets.js";

const TICK_MILLISECONDS = 250;
const LOW_SECONDS = 300;

/** @param {EventContext} context */
export function clockFace(context) {
  const face = h("span.clock", { role: "timer", "aria-label": "Time left in the round" });
  const tick = () => {
    const { clock } = context.event;
    face.hidden = !clock;
    if (!clock) return;
    const left = Math.ceil(
      clock.seconds - (clock.running ? (performance.now() - context.heardAt) / 1000 : 0),
    );
    const text = `${left < 0 ? "+" : ""}${digits(Math.abs(left))}`;
    if (face.textContent !== text) face.textContent = text;
    face.dataset.state =
      left <= 0 ? "over" : !clock.running ? "standing" : left <= LOW_SECONDS ? "low" : "running";
  };
  context.addEventListener("changed", tick);
  setInterval(tick, TICK_MILLISECONDS);
  tick();
  return face;
}

/** @param {EventContext} context */
export function clockKeys(context) {
  const { clock, minutes } = context.event;
  const change = (body) => context.write("POST", "/clock", body);
  const set = async () => {
    const input = h("input", {
      name: "minutes",
      type: "number",
      min: 0,
      value: minutes || 50,
      required: true,
    });
    ask(
      "The clock",
      "Set",
      (values) => change({ minutes: Number(values.minutes) }),
      field("Minutes left", input),
    );
  };
  return [
    clock && action(clock.running ? "Pause" : "Start", () => change({ running: !clock.running })),
    clock && action("+5 min", () => change({ add_minutes: 5 })),
    action(clock ? "Set…" : "Set a clock…", set),
  ];
}

function digits(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:` : ""}${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
}
