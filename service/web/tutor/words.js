/** How estimates are worded. */

/** No estimate here is good enough to say that something is certain. */
export function percent(chance) {
  const whole = Math.round(100 * chance);
  return whole < 1 ? "under 1%" : whole > 99 ? "over 99%" : `${whole}%`;
}
