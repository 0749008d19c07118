/** On every page: sends whatever waits on this device, for any record, and says how much does. */

import { Api } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { adminKey, heldLinks } from "../shell/links.js";
import { inBrowser } from "../shell/storage.js";
import { counted } from "../shell/words.js";
import { isHeld, Outbox } from "./entries.js";
import { PhotographOutbox } from "./photographs.js";

export function waitingNotice() {
  const element = h("aside.waiting", { "aria-label": "Waiting to be sent", "aria-live": "polite" });
  let shown;
  const show = () => {
    const entries = stored(Outbox).filter((outbox) => !outbox.isOnShow);
    const photographs = stored(PhotographOutbox);
    const state = JSON.stringify([...entries, ...photographs].map(({ items }) => items));
    if (state === shown) return;
    shown = state;
    fill(element, entries.map(entriesRow), photographs.map(photographsRows));
    element.hidden = !element.firstChild;
  };
  const send = () => {
    for (const queue of [...stored(Outbox), ...stored(PhotographOutbox)]) queue.send();
    show();
  };
  for (const kind of ["outbox", "storage"]) addEventListener(kind, show);
  // The tab that made them may have been closed since.
  document.addEventListener("visibilitychange", send);
  send();
  return element;
}

/**
 * The queues of one kind that hold anything. One whose link is gone waits for a new link.
 * @template {typeof import("./queue.js").Queue} Kind
 * @param {Kind} kind
 */
function stored(kind) {
  const names = inBrowser.keys(`${kind.prefix}.`).map((name) => name.split("."));
  return names
    .filter((parts) => parts.length === 2)
    .map(([id, holder]) => {
      const held = heldLinks(id).find((link) => (link.seat || link.role) === holder)?.token;
      const token = held ?? (holder === "owner" && adminKey());
      return kind.of(id, holder, token ? new Api(`/records/${id}`, token) : null);
    })
    .filter(({ items }) => items.length);
}

/** @param {Outbox} outbox */
function entriesRow({ items, recordId, api }) {
  const waiting = `${counted(items.length, "entry waits", "entries wait")} on this device.`;
  const why = !api ? "Open the record’s link again to send." : items.some(isHeld) && "One needs a decision.";
  const href = `/records/${recordId}/play${api ? `#token=${api.token}` : ""}`;
  return h("p.notice.warn", waiting, " ", why, " ", h("a", { href }, "Open Play"));
}

/** @param {PhotographOutbox} outbox */
function photographsRows(outbox) {
  const refused = outbox.items.filter((item) => item.refusal);
  const count = outbox.items.length - refused.length;
  const button = (label, onclick) => h("button.small", { type: "button", onclick }, label);
  const retry = (item) => {
    outbox.update(item.key, { refusal: null });
    outbox.send();
  };
  return [
    count > 0 &&
      h("p.notice.warn", `${counted(count, "photograph waits", "photographs wait")} on this device.`),
    refused.map((item) =>
      h(
        "p.notice.bad.row",
        `A photograph was not stored. ${item.refusal.detail}`,
        button("Try again", () => retry(item)),
        button("Discard", () => outbox.discard(item)),
      ),
    ),
  ];
}
