/** A file's audit, line by line. Long stretches with nothing to say are folded. */

import { codeList } from "../judging/forms.js";
import { objectionNotice } from "../replay/verdicts.js";
import { fill, h } from "../shell/dom.js";
import { counted, listed, titled } from "../shell/words.js";

const LINES_AROUND = 3;
const FOLD_FROM = 12;
const MOST_FINDINGS = 300;
const KINDS = {
  unreadable: { tone: "bad", names: ["unreadable line"] },
  illegal: { tone: "bad", names: ["broken rule"] },
  check: { tone: "warn", names: ["failed check"] },
  unverified: { tone: "", names: ["unverified", "unverified"] },
};

/** @param {Schema.FileAudit} audit */
export function auditSummary({ entries, winners, findings }) {
  const badges = Object.entries(KINDS).map(([kind, { tone, names }]) => {
    const count = findings.filter((finding) => finding.kind === kind).length;
    return count > 0 && h("span.badge", { class: tone }, counted(count, ...names));
  });
  const isClean = findings.every((finding) => finding.kind === "unverified");
  return h(
    "p.row",
    { role: "status" },
    isClean && h("span.badge.good", "Nothing illegal"),
    badges,
    counted(entries, "entry", "entries"),
    winners.length > 0 && `, won by ${listed(winners.map(titled))}`,
  );
}

/** @param {Schema.FileAudit} audit */
export function auditListing({ text, findings }, rules) {
  const lines = text.trimEnd().split(/\r\r\n|\r\n|[\r\n]/);
  const shown = findings.slice(0, MOST_FINDINGS);
  /** @param {Schema.Finding} finding */
  const lineOf = (finding) => Math.min(Math.max(finding.line, 1), lines.length);
  const row = (number) =>
    lineRow(
      number,
      lines[number - 1],
      shown.filter((one) => lineOf(one) === number),
      rules,
    );
  const rows = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => row(first + index));
  const quiet = (first, last) => {
    if (last - first < FOLD_FROM) return rows(first, last);
    const [from, to] = [first + LINES_AROUND, last - LINES_AROUND];
    const unfold = () => fill(folded, rows(from, to));
    const folded = h(
      "div",
      h("button.fold.quiet", { type: "button", onclick: unfold }, `Show lines ${from} to ${to}`),
    );
    return [rows(first, from - 1), folded, rows(to + 1, last)];
  };
  const marked = [...new Set(shown.map(lineOf))].sort((one, other) => one - other);
  return h(
    "div.listing",
    marked.map((number, index) => [quiet((marked[index - 1] ?? 0) + 1, number - 1), row(number)]),
    quiet((marked.at(-1) ?? 0) + 1, lines.length),
    findings.length > shown.length && h("p.muted", `Only the first ${MOST_FINDINGS} findings are shown.`),
  );
}

/** @param {Schema.Finding[]} findings */
function lineRow(number, line, findings, rules) {
  const notices = findings.map((finding) => [
    objectionNotice(rules, { ...finding, kind: finding.kind === "unreadable" ? "illegal" : finding.kind }),
    finding.instead && h("p.small", "Legal here: ", codeList(finding.instead)),
  ]);
  return h(
    "div.listed-line",
    { "data-line": number, class: findings.length ? `is-found ${KINDS[findings[0].kind].tone}` : null },
    h("span.muted", number),
    h("div", h("code", line), notices),
  );
}
