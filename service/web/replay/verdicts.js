/** The referee's findings, and the rules that they cite. `rules` are a game's, by id. */

import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

const VERDICTS = {
  legal: { label: "Legal", tone: "good", icon: "check" },
  unverified: { label: "Unverified", tone: "", icon: "help" },
  illegal: { label: "Illegal", tone: "bad", icon: "flag" },
  check: { label: "Failed check", tone: "warn", icon: "flag" },
};
const BASES = {
  sourced: { label: "Sourced", tone: "good" },
  mixed: { label: "Partly our default", tone: "warn" },
  default: { label: "Our default", tone: "warn" },
};

export function verdictBadge(verdict) {
  const look = VERDICTS[verdict];
  return h("span.badge", { class: look.tone }, icon(look.icon), look.label);
}

/**
 * A rule in brief, marked as the publisher's or as our own reading.
 * @param {Rules} rules
 */
export function ruleSummary(rules, id) {
  const rule = Object.hasOwn(rules, id) ? rules[id] : null;
  const basis = rule && h("span.badge", { class: BASES[rule.basis].tone }, BASES[rule.basis].label);
  return h("p.rule", h("strong", `Rule ${id}`), " ", basis, " ", rule?.text);
}

/** @param {Schema.Objection | Schema.Finding} objection */
export function objectionNotice(rules, objection) {
  const { kind = "illegal", text, rule, key } = objection;
  const change = key ? [" If your box differs, change ", h("code", key), " in the edition."] : null;
  return h(
    "div.objection.notice",
    { class: VERDICTS[kind].tone },
    // The referee's sentence ends with the caveat that is set apart below.
    h("p", objection.default ? text.split(" This rests on our ")[0] : text),
    rule ? ruleSummary(rules, rule) : null,
    objection.default && h("p.rule", "This rests on our default, not on a printed value.", change),
  );
}
