/** What the outbox shows: lines that wait for a signal, and the one that waits for its writer. */

import { codeList } from "../judging/forms.js";
import { objectionNotice } from "../replay/verdicts.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { button } from "../shell/widgets.js";
import { counted } from "../shell/words.js";
import { linesBox } from "./typing.js";

const MOST_FINDINGS = 5;

/** `items` are behind a held one, or wait for a signal. One that may have been stored cannot be withdrawn. */
export function waitingList(outbox, items) {
  const rows = items.map((item) =>
    h(
      "li",
      h("code", item.text),
      !item.isCleared &&
        button(icon("close"), () => outbox.discard(item), {
          class: "quiet",
          "aria-label": `Discard ${item.text}`,
        }),
    ),
  );
  const summary = `${counted(items.length, "entry waits", "entries wait")} on this device`;
  return h("details.outbox", h("summary", summary), h("ol.plain", rows));
}

/**
 * Why an item was not stored, and the ways on. `version()` is the record's as the page shows it.
 * @param {{ text: string, findings?: Schema.Finding[], refusal?: Schema.Problem }} item
 */
export function heldCard(outbox, item, { rules, version }) {
  const lines = item.text.split(/\r\n|[\r\n]/);
  const isAlone = lines.length === 1 && outbox.items.length === 1;
  const resend = (text) => outbox.resend(item, text, version());
  const discard = () => outbox.discard(item);
  const ways = h("div.keys");
  const edit = () => {
    const box = linesBox("The lines to put right", item.text);
    const send = button("Send", () => box.value.trim() && resend(box.value), { class: "primary" });
    fill(ways, box, button("Discard", discard), send);
    box.focus();
  };
  const { findings, refusal } = item;
  const isStale = refusal?.code === "write.stale";
  if (findings)
    fill(
      ways,
      button("My slip", isAlone ? discard : edit),
      button("It really was played", () => outbox.insist(item)),
    );
  else
    fill(
      ways,
      button("Discard", discard),
      button("Change it", edit),
      (isStale || refusal.status === 409) && button("Send it anyway", () => resend(item.text)),
    );
  const quoted = (line) =>
    h("p", h("code", lines.length > 1 && line ? `${line}. ${lines[line - 1]}` : item.text));
  const instead = (findings?.[0] ?? refusal).instead ?? [];
  return h(
    "div.held-entry",
    h("div", { role: "alert" }, h("h2", icon("flag"), heading(findings, isStale))),
    h(
      "div.held-why",
      { role: "group", "aria-label": "Why", tabindex: 0 },
      findings
        ? findingNotices(findings, rules, quoted)
        : [quoted(refusal.line), refusalNotices(refusal, rules)],
      instead.length > 0 && h("p.small", "Legal here: ", codeList(instead)),
    ),
    ways,
  );
}

function heading(findings, isStale) {
  if (!findings) return isStale ? "The game has moved on" : "Not recorded";
  return findings.some(({ kind }) => kind === "illegal") ? "That breaks a rule" : "That check fails";
}

/** @param {Schema.Finding[]} findings */
function findingNotices(findings, rules, quoted) {
  const notices = findings
    .slice(0, MOST_FINDINGS)
    .map((finding, index) => [
      finding.line !== findings[index - 1]?.line && quoted(finding.line),
      objectionNotice(rules, finding),
    ]);
  return [notices, findings.length > MOST_FINDINGS && h("p", `And ${findings.length - MOST_FINDINGS} more.`)];
}

/** @param {Schema.Problem} problem */
function refusalNotices({ code, detail, objections, errors }, rules) {
  if (code === "write.stale")
    return h("p.notice.warn", "Something else was recorded first. Check that this is still wanted.");
  if (objections) return objections.map((objection) => objectionNotice(rules, objection));
  return (errors?.length > 1 ? errors : [detail]).map((text) => h("p.notice.bad", text));
}
