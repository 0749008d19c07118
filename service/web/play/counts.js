/** A number for each seat, to tap up or down or to type. */

import { key } from "../compose/pads.js";
import { h } from "../shell/dom.js";
import { seatBadge } from "../shell/seats.js";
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
      return key(sign, onclick, { "aria-label": `${titled(seat)}: one ${label}` });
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

/** @param {Record<string, number | null>} counts */
export function countWords(counts) {
  return Object.entries(counts).flatMap(([seat, count]) => [seat, count ?? "?"]);
}
