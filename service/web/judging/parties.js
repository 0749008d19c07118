/** Who did something, and what the link in use may do. */

import { h } from "../shell/dom.js";
import { seatBadge, shortName } from "../shell/seats.js";
import { moment, titled } from "../shell/words.js";

const ROLES = {
  speak: ["owner", "scribe", "judge", "seat"],
  play: ["owner", "scribe", "seat"],
  correct: ["owner", "scribe", "judge"],
  rule: ["owner", "judge"],
};

/**
 * `deed` is "speak", "play", "correct" or "rule".
 * @param {Schema.RecordDetail} record
 */
export function may(record, deed) {
  // A correction needs the record open, and only those who may rule may reopen it.
  const roles = deed === "correct" && record.closed ? ROLES.rule : ROLES[deed];
  return !record.read_only && roles.includes(record.you.role);
}

/** The seat or role that a link's id stands for. */
export function partyOf(by) {
  return by.split(".")[0];
}

/** @param {Schema.RecordDetail} record */
export function partyBadge(record, party) {
  return record.seats.some((seat) => seat.id === party) ? seatBadge(record, party) : titled(party);
}

/** "Judge · 14 Mar 2026, 20:15". The link's own id shows on hovering. */
export function byline(record, { by, at }) {
  const parts = [shortName(record, partyOf(by)), moment(at)];
  return h("span.muted.small", { title: by }, parts.filter(Boolean).join(" · "));
}

/** @param {Schema.RecordDetail} record */
export function disputeAddress(record, id) {
  return `/records/${record.id}/disputes/${id}`;
}

export function sentence(clause) {
  return `${clause[0].toUpperCase()}${clause.slice(1)}.`;
}

const STATUS_TONES = { open: "warn", appealed: "warn", ruled: "good", agreed: "good" };

/** @param {Schema.SeenDispute} dispute */
export function isOpen(dispute) {
  return STATUS_TONES[dispute.status] === "warn";
}

/** @param {Schema.SeenDispute} dispute */
export function statusBadge({ status }) {
  return h("span.badge", { class: STATUS_TONES[status] }, titled(status));
}
