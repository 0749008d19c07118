/** A dispute's claim, statements, proposal and rulings, and the ways to add to them. */

import { photographField } from "../photographs/taking.js";
import { fill, h } from "../shell/dom.js";
import { shortName } from "../shell/seats.js";
import { field } from "../shell/widgets.js";
import { listed, titled } from "../shell/words.js";
import { privacyTick } from "./actions.js";
import { changesView } from "./changes.js";
import { codeList, formDialog, speakerField, tick, wordsBox } from "./forms.js";
import { byline, isOpen, may, partyBadge, partyOf, sentence } from "./parties.js";

const REMARKS = {
  claim: "claims",
  statement: "states",
  appeal: "appeals",
  decline: "declines the proposal",
  withdrawal: "withdraws",
};

/**
 * `onWritten` is called after anything is added, and `evidence(remark)` is shown under a remark.
 * @param {RecordContext} context
 * @param {Schema.SeenDispute} dispute
 */
export function threadView(context, dispute, onWritten, evidence) {
  const { record } = context;
  const items = [...dispute.remarks, ...dispute.rulings].sort((one, other) => one.version - other.version);
  const act = (label, open, style = "button") =>
    h(style, { type: "button", onclick: async () => (await open(context, dispute)) && onWritten() }, label);
  const awaitsYou =
    may(record, "play") && dispute.proposal?.awaited.some((seat) => record.you.seats.includes(seat));
  const answers = awaitsYou && h("div.row", act("Agree", agree, "button.primary"), act("Decline", decline));
  return [
    h(
      "ol.plain.thread",
      items.map((item) =>
        "orders" in item ? rulingItem(record, item) : remarkItem(record, dispute, item, evidence),
      ),
    ),
    dispute.proposal && proposalView(record, dispute.proposal, answers),
    may(record, "speak") &&
      h(
        "div.row",
        act("Add a statement", saying("statements", "Add the statement", true)),
        !isOpen(dispute) &&
          dispute.rulings.length > 0 &&
          act("Appeal", saying("appeals", "Lodge the appeal", true)),
        isOpen(dispute) && raisedIt(record, dispute) && act("Withdraw", saying("withdrawals", "Withdraw")),
      ),
  ];
}

/**
 * @param {Schema.SeenDispute} dispute
 * @param {Schema.SeenRemark} remark
 */
function remarkItem(record, dispute, remark, evidence) {
  const { kind, seat, by, text } = remark;
  const verb = kind === "claim" && dispute.take_back ? "asks to take it back" : REMARKS[kind];
  return h(
    "li",
    h(
      "div.row.spread",
      h("strong", partyBadge(record, seat || partyOf(by)), ` ${verb}`),
      byline(record, remark),
    ),
    (text || remark.private) && h("p", text, remark.private && [" ", h("span.badge", "For the judge")]),
    evidence(remark),
  );
}

/** @param {Schema.SeenRuling} ruling */
function rulingItem(record, ruling) {
  const { agreed, rule, reason, effects, in_force: isInForce, state } = ruling;
  const heading = `${agreed ? "Agreed by the players" : "Ruling"}${rule ? ` under ${rule}` : ""}`;
  return h(
    "li.ruling",
    { class: isInForce ? "notice good" : "is-superseded" },
    h(
      "div.row.spread",
      h("strong", heading, !isInForce && [" ", h("span.badge", titled(state))]),
      byline(record, ruling),
    ),
    reason && h("p", reason),
    orders(ruling),
    effects.length > 0 && h("p.small", effects.join(" ")),
  );
}

/** @param {Schema.SeenProposal | Schema.SeenRuling} decision */
function orders({ orders, remedies }) {
  const lines = (remedy) => remedy.lines && [" ", codeList(remedy.lines.split("\n"))];
  return h(
    "ul",
    orders.map((order, index) => h("li", sentence(order), lines(remedies[index]))),
  );
}

/** @param {Schema.SeenProposal} proposal */
function proposalView(record, proposal, answers) {
  const named = (seats) => listed(seats.map((seat) => shortName(record, seat)));
  return h(
    "div.notice.warn.proposal",
    h("div.row.spread", h("strong", "Proposed"), byline(record, proposal)),
    proposal.reason && h("p", proposal.reason),
    orders(proposal),
    proposal.lapsed.length > 0 &&
      h("p", `Play has moved on since ${named(proposal.lapsed)} agreed, so that agreement has lapsed.`),
    h("p", `Waiting for ${named(proposal.awaited)}, or for a judge.`),
    answers,
  );
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.SeenDispute} dispute
 */
function raisedIt(record, { remarks }) {
  const { by, seat } = remarks.findLast(({ kind }) => ["claim", "appeal"].includes(kind));
  return partyOf(by) === partyOf(record.you.link) || record.you.seats.includes(seat);
}

export const decline = saying("declines", "Decline");

function saying(route, label, needsWords = false) {
  return (context, dispute) => {
    const photograph = photographField(context);
    const fields = [
      field(
        needsWords ? "Your words" : "Reason (optional)",
        wordsBox("text", { required: needsWords, rows: 4 }),
      ),
      speakerField(context.record),
      needsWords && [privacyTick(), photograph.element],
    ];
    const submit = (values) =>
      context.api.post(`/disputes/${dispute.id}/${route}`, values).then(photograph.attachTo);
    return formDialog(context, `Dispute ${dispute.id}`, submit, fields, h("button.primary", label));
  };
}

/**
 * @param {RecordContext} context
 * @param {Schema.SeenDispute} dispute
 */
export function agree(context, { id, proposal }) {
  const { record, api } = context;
  const shown = h("div");
  const seats = proposal.awaited.filter((seat) => record.you.seats.includes(seat));
  const ticks = h(
    "fieldset.row",
    { hidden: seats.length < 2 },
    h("legend", "Seats that agree"),
    seats.map((value) => tick(shortName(record, value), { value, checked: seats.length < 2 })),
  );
  // A seat is refused the preview of a remedy that turns on secrets, and then has the orders alone.
  if (record.you.role === "seat")
    api.post(`/disputes/${id}/rulings/preview`, { remedies: proposal.remedies }).then(
      (changes) => fill(shown, changesView(record, changes)),
      (error) => fill(shown, h("p.muted", error.message)),
    );
  const submit = () =>
    api.post(`/disputes/${id}/agreements`, {
      proposal: proposal.version,
      seats: [...ticks.querySelectorAll(":checked")].map(({ value }) => value),
    });
  return formDialog(
    context,
    "Agree to this?",
    submit,
    [orders(proposal), shown, ticks],
    h("button.primary", "I agree"),
  );
}
