/** Keeping a record's spectators behind the table. */

import { h } from "../shell/dom.js";
import { field, toast } from "../shell/widgets.js";
import { behind } from "../shell/words.js";

const ABOUT = "So that nobody can coach a player from a screen. They catch up once the game has a result.";

/**
 * `api` is the owner's.
 * @param {Schema.RecordDetail} record
 * @param {RecordApi} api
 */
export function delayForm({ delay }, api) {
  const number = (value, max) => h("input", { type: "number", inputmode: "numeric", min: 0, max, value });
  const [entries, minutes] = [number(delay?.entries ?? 0, 200), number(delay?.minutes ?? 0, 1440)];
  const onsubmit = async (event) => {
    event.preventDefault();
    const body = { delay: { entries: Number(entries.value), minutes: Number(minutes.value) } };
    const saved = await api.call("PATCH", "", { body });
    toast(saved.delay ? `Spectators are ${behind(saved.delay)}.` : "Spectators watch live.");
  };
  return h(
    "details",
    { open: Boolean(delay), style: { "margin-block": "1rem" } },
    h("summary", "Keep spectators behind the table"),
    h(
      "form.stack",
      { onsubmit },
      h("p.muted.small", ABOUT),
      h("div.row", field("Entries", entries), field("Minutes", minutes)),
      h("div", h("button", "Set the delay")),
    ),
  );
}
