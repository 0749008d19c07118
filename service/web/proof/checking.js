/** Receipts, the archive, and the server's check of its own record. */

import { fill, h, saveFile } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { heldReceipts } from "../shell/receipts.js";
import { button, problemNotice } from "../shell/widgets.js";
import { counted } from "../shell/words.js";
import { card, digest } from "./parts.js";

/** @param {Schema.RecordDetail} record */
const shortId = (record) => record.id.slice(0, 8);
const archiveName = (record) => `${shortId(record)}.json`;
const receiptsName = (record) => `${shortId(record)}-receipts.json`;

/** @param {ProofContext} context */
export function checkingCard({ record, proof, api }) {
  if (!record.you.viewpoints.includes("all")) {
    return card(
      "Verify",
      null,
      h(
        "p.muted",
        "An archive holds every secret. You can download and verify it once the record is closed.",
      ),
    );
  }
  const outcome = h("div.stack", { "aria-live": "polite" });
  const verify = async () => {
    const receipts = JSON.stringify(heldReceipts(record.id));
    fill(outcome, await api.post("/verify", { receipts }).then(report, problemNotice));
  };
  const download = () => api.download("/export", { format: "archive" }, archiveName(record));
  const key = (proof.seal ?? proof.origin)?.key;
  const command = `tablescribe verify ${archiveName(record)} --receipt ${receiptsName(record)}`;
  return card(
    "Verify",
    null,
    h(
      "p",
      "Here the server checks itself against your receipts. To check without trusting it, take the archive and your receipts to any computer.",
    ),
    !proof.closed &&
      !proof.origin &&
      h("p.notice.warn", "The record is open, so doing either is recorded as a look at its secrets."),
    h(
      "div.row",
      button("Verify now", verify, { class: "primary" }),
      button([icon("download"), "Download the archive"], download),
    ),
    outcome,
    digest("With no server", key ? `${command} --key ${key}` : command),
  );
}

/** @param {Schema.Verification} verification */
function report({ fault, proved, unproved }) {
  if (fault) return h("p.notice.bad", h("strong", "Not verified. "), fault.text);
  return [
    h("p.notice.good", h("strong", "Verified."), " No fault was found."),
    findings("Proved", "check", proved),
    findings("Left to trust", "help", unproved),
  ];
}

function findings(title, mark, sentences) {
  const items = sentences.map((sentence) => h("li", icon(mark), h("span", sentence)));
  return items.length > 0 && h("div", h("h3.eyebrow", title), h("ul.plain.findings", items));
}

/** @param {ProofContext} context */
export function receiptsCard({ record, proof }) {
  const save = () => {
    const text = JSON.stringify(heldReceipts(record.id), null, 1);
    saveFile(receiptsName(record), new Blob([text], { type: "application/json" }));
  };
  return card(
    "Receipts",
    [`${counted(heldReceipts(record.id).length, "receipt")} in this browser`],
    h(
      "p",
      "A receipt pins everything up to one event. While you hold it, not even the server can rewrite that past unnoticed.",
    ),
    digest("Latest receipt", `${proof.receipt.version}:${proof.receipt.head}`),
    h("div.row", button([icon("download"), "Save my receipts"], save)),
  );
}
