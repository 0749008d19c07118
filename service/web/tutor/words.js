/** How estimates are worded. */

import { listed } from "../shell/words.js";

/** No estimate here is good enough to say that something is certain. */
export function percent(chance) {
  const whole = Math.round(100 * chance);
  return whole < 1 ? "under 1%" : whole > 99 ? "over 99%" : `${whole}%`;
}

/** @param {Schema.Advice} advice */
export function sequelOf({ sequel }, wording) {
  return sequel.length > 0 && ` Then: ${listed(sequel.map((line) => wording.line(line)))}.`;
}
