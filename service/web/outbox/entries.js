/**
 * Entries that wait, in order. An item is `{ key, text, version }`. `isCleared` means that it may already
 * have been stored, so it must be sent again unchanged. `findings` or `refusal` hold it, and all behind it.
 */

import { newKey } from "../shell/api.js";
import { PhotographOutbox } from "./photographs.js";
import { Queue } from "./queue.js";

const PATIENCE_MILLISECONDS = 20_000;
const WORTH_ASKING = ["illegal", "check"];

export class Outbox extends Queue {
  static prefix = "outbox.1";
  /** The record's version after the last write from here. */
  version = 0;
  /** A record that refuses illegal moves needs no preview of them. */
  previews = true;
  /** Whether the page shows its items itself. */
  isOnShow = false;

  get next() {
    const [first] = this.items;
    return first && !isHeld(first) ? first : null;
  }

  /** `version` is the one that the writer saw. An item behind others takes the version that they lead to. */
  add(text, version) {
    this.items = [...this.items, { key: newKey(), text, version: Math.max(version, this.version) }];
    this.send();
  }

  /** Stores a held item with its objections. */
  insist({ key }) {
    this.update(key, { isCleared: true, findings: null });
    this.send();
  }

  /** Tries a held item again, perhaps reworded, against the game as it stands at `version`. */
  resend({ key }, text, version) {
    const again = { key: newKey(), text, version };
    this.#photographs.redirect(key, { after: again.key });
    this.items = this.items.map((item) => (item.key === key ? again : item));
    this.send();
  }

  discard({ key, version }) {
    const before = this.items[this.items.findIndex((item) => item.key === key) - 1];
    this.#photographs.redirect(key, { after: before?.key ?? null });
    this.#remove(key, version);
    this.send();
  }

  async deliver({ key, text, version, isCleared }) {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    if (isCleared) {
      const stored = await this.api.post("/entries", { text, version }, { key, signal });
      this.version = stored.version;
      this.#photographs.redirect(key, { after: null, entry: stored.entries.at(-1)?.id });
      return this.#remove(key, this.version);
    }
    const preview = this.previews && (await this.api.post("/entries/preview", { text, version }, { signal }));
    const findings = preview ? preview.findings.filter(({ kind }) => WORTH_ASKING.includes(kind)) : [];
    this.update(key, findings.length ? { findings } : { isCleared: true });
  }

  get #photographs() {
    return PhotographOutbox.of(this.recordId, this.holder, this.api);
  }

  #remove(key, version) {
    const { items } = this;
    const rest = items.filter((item) => item.key !== key);
    if (items[0]?.key === key && rest.length) rest[0].version = version;
    this.items = rest;
  }
}

export function isHeld(item) {
  return Boolean(item.findings || item.refusal);
}
