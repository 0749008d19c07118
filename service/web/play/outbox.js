/**
 * Entries on their way to the server. They are kept on the device until it has stored them or the
 * writer discards them, and are sent one request at a time, in order.
 *
 * An item is `{ key, text, version }`. `isCleared` means that it may already have been stored, so it
 * must be sent again unchanged. `findings` or `refusal` hold it, and all behind it, for the writer.
 */

import { ApiError, newKey } from "../shell/api.js";
import { inBrowser } from "../shell/storage.js";

const RETRY_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 20_000;
const WORTH_ASKING = ["illegal", "check"];

/** Sends "change" whenever its items or its connection do. */
export class Outbox extends EventTarget {
  /** Whether the last attempt found no server. */
  isStalled = false;
  /** The record's version after the last write from here. */
  version = 0;
  #isSending = false;
  #retry = null;

  /**
   * @param {Schema.RecordDetail} record
   * @param {RecordApi} api
   */
  constructor(record, api) {
    super();
    const { role, seats } = record.you;
    this.api = api;
    this.name = `outbox.1.${record.id}.${role === "seat" ? seats[0] : role}`;
    this.previews = record.referee === "flag";
    addEventListener("online", () => this.send());
    addEventListener("storage", ({ key }) => key?.endsWith(this.name) && this.#announce());
  }

  /** Read afresh each time, since another tab may hold the same link. */
  get items() {
    return inBrowser.get(this.name) ?? [];
  }

  /** `version` is the one that the writer saw. An item behind others takes the version that they lead to. */
  add(text, version) {
    this.#save([...this.items, { key: newKey(), text, version: Math.max(version, this.version) }]);
    this.send();
  }

  /** Stores a held item with its objections. */
  insist({ key }) {
    this.#update(key, { isCleared: true, findings: null });
    this.send();
  }

  /** Tries a held item again, perhaps reworded, against the game as it stands at `version`. */
  resend({ key }, text, version) {
    this.#save(this.items.map((item) => (item.key === key ? { key: newKey(), text, version } : item)));
    this.send();
  }

  discard({ key, version }) {
    this.#remove(key, version);
    this.send();
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    clearTimeout(this.#retry);
    try {
      for (let [item] = this.items; item && !isHeld(item); [item] = this.items) {
        this.isStalled = !(await this.#attempt(item));
        if (this.isStalled) break;
      }
    } finally {
      this.#isSending = false;
    }
    if (this.isStalled) this.#retry = setTimeout(() => this.send(), RETRY_MILLISECONDS);
    this.#announce();
  }

  /** Takes an item one step on, and says whether the server answered. */
  async #attempt(item) {
    const { key, text, version } = item;
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    try {
      if (item.isCleared) {
        this.version = (await this.api.post("/entries", { text, version }, { key, signal })).version;
        this.#remove(key, this.version);
      } else {
        const preview =
          this.previews && (await this.api.post("/entries/preview", { text, version }, { signal }));
        const findings = preview ? preview.findings.filter(({ kind }) => WORTH_ASKING.includes(kind)) : [];
        this.#update(key, findings.length ? { findings } : { isCleared: true });
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (isPassing(error)) return false;
      this.#update(key, { refusal: { ...error } });
    }
    return true;
  }

  #update(key, change) {
    this.#save(this.items.map((item) => (item.key === key ? { ...item, ...change } : item)));
  }

  #remove(key, version) {
    const { items } = this;
    const rest = items.filter((item) => item.key !== key);
    if (items[0]?.key === key && rest.length) rest[0].version = version;
    this.#save(rest);
  }

  #save(items) {
    inBrowser.set(this.name, items.length ? items : null);
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

export function isHeld(item) {
  return Boolean(item.findings || item.refusal);
}

/** Whether the same request may well work later. */
export function isPassing({ status }) {
  return [0, 408, 429].includes(status) || status >= 500;
}
