/** A number for each seat, to tap up or down or to type; or a yes or no for each. */

import { h } from "../shell/dom.js";
import { seatBadge, seatIcon } from "../shell/seats.js";
import { button } from "../shell/widgets.js";
import { titled } from "../shell/words.js";

/**
 * An empty box is a count that is not known, and `onChange` gets it as null.
 * @param {AnyRecord} record
 * @param {Record<string, number | null>} counts
 * @param {(seat: string, count: number | null) => void} onChange
 */
export function countRows(record, counts, onChange) {
  const row = ([seat, count]) => {
    const tell = () => onChange(seat, box.value === "" ? null : box.valueAsNumber);
    const box = h("input", {
      type: "number",
      inputmode: "numeric",
      value: count ?? "",
      placeholder: "?",
      "aria-label": titled(seat),
      onfocus: () => box.select(),
      oninput: tell,
    });
    const step = (sign, label, by) => {
      const onclick = () => {
        box.value = Math.max(0, Number(box.value) + by);
        tell();
      };
      return button(sign, onclick, { "aria-label": `${titled(seat)}: one ${label}` });
    };
    return h(
      "div.count-row",
      seatBadge(record, seat, titled(seat)),
      step("−", "fewer", -1),
      box,
      step("+", "more", 1),
    );
  };
  return h("div.counts", Object.entries(counts).map(row));
}

/**
 * A key for each seat, which is down for a count of 1. If `most` is 1, pressing one lets the other up.
 * @param {AnyRecord} record
 * @param {Record<string, number | null>} counts
 * @param {(seat: string, count: number) => void} onChange
 * @param {number} most
 */
export function seatChoice(record, counts, onChange, most) {
  const seatKey = (seat) =>
    button([seatIcon(record, seat), titled(seat)], () => toggle(seat), {
      "aria-label": titled(seat),
      "aria-pressed": String(Boolean(counts[seat])),
    });
  const keys = new Map(Object.keys(counts).map((seat) => [seat, seatKey(seat)]));
  const set = (seat, isYes) => {
    keys.get(seat).ariaPressed = String(isYes);
    onChange(seat, Number(isYes));
  };
  function toggle(seat) {
    const isYes = keys.get(seat).ariaPressed === "false";
    if (most === 1) for (const other of keys.keys()) set(other, false);
    set(seat, isYes);
  }
  return [
    h("p.muted.small", most === 1 ? "Tap one, or none." : "Tap any, or none."),
    h("div.keys.walk-keys", [...keys.values()]),
  ];
}

/** @param {Record<string, number | null>} counts */
export function countWords(counts) {
  return Object.entries(counts).flatMap(([seat, count]) => [seat, count ?? "?"]);
}
