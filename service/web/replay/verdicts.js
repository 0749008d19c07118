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

/**
 * Advice on the edition and on lines to write is only for a reader who has a box and a record of their own.
 * @param {Schema.Objection | Schema.Finding} objection
 */
export function objectionNotice(rules, objection, { hasBox = true } = {}) {
  const { kind = "illegal", text, rule, key } = objection;
  const change = key && hasBox && [" If your box differs, change ", h("code", key), " in the edition."];
  // The referee's sentence ends with the caveat that is set apart below.
  const sentences = (objection.default ? text.split(" This rests on our ")[0] : text).split(
    /(?<=\.) (?=[A-Z`])/,
  );
  const said = sentences.filter((one, index) => hasBox || !index || !one.includes("`")).join(" ");
  return h(
    "div.objection.notice",
    { class: VERDICTS[kind].tone },
    h(
      "p",
      said.split("`").map((part, index) => (index % 2 ? h("code", part) : part)),
    ),
    rule ? ruleSummary(rules, rule) : null,
    objection.default && h("p.rule", "This rests on our default, not on a printed value.", change || null),
  );
}
