/** What the cards of the proof page share. */

import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { seatBadge } from "../shell/seats.js";

/** `status` is `[label, tone]`, where the tone is "good", "warn" or left out. */
export function card(title, status, ...content) {
  return h(
    "section.card.stack",
    { "aria-label": title },
    h("div.row.spread", h("h2", title), status && badge(...status)),
    content,
  );
}

export function badge(label, tone) {
  return h("span.badge", { class: tone }, tone === "good" && icon("check"), label);
}

/** A hash, key or seed under its label. One click selects all of it. */
export function digest(label, value) {
  return h("div.field", h("span", label), h("code.digest", value));
}

/** A form that calls `submit` instead of leaving the page. */
export function form(submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form.stack", { onsubmit }, content);
}

/**
 * Every seat, with `beside(id)` opposite it.
 * @param {Schema.RecordDetail} record
 */
export function seatList(record, beside) {
  const rows = record.seats.map(({ id }) => h("li.row.spread", seatBadge(record, id), beside(id)));
  return h("ul.plain.seat-list", rows);
}

/**
 * The seat whose own link this is, if the record can still be written to.
 * @param {ProofContext} context
 */
export function ownSeat({ record, proof }) {
  return record.you.role === "seat" && !proof.origin ? record.you.seats[0] : null;
}

/** @param {ProofContext} context */
export function presides({ record, proof }) {
  return ["owner", "judge"].includes(record.you.role) && !proof.origin;
}
