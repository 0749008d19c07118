/**
 * Things on their way to the server. They are kept on the device until it has stored them or the writer
 * discards them, and are sent one request at a time. An item with a `refusal` waits for its writer.
 */

import { ApiError } from "../shell/api.js";
import { inBrowser } from "../shell/storage.js";

const RETRY_MILLISECONDS = 2000;
/** @type {Map<string, Queue>} */
const queues = new Map();

/** Sends "change" whenever its items or its connection do. A kind gives `next` and `deliver(item)`. */
export class Queue extends EventTarget {
  /** Begins the name under which a kind is stored. */
  static prefix = "";
  /** Whether the last attempt found no server. */
  isStalled = false;
  /** @type {RecordApi} */
  api = null;
  #isSending = false;
  #retry = null;

  /**
   * This page's one queue of a kind for a link's holder, which is a seat or a role.
   * @template {typeof Queue} Kind
   * @this {Kind}
   * @returns {InstanceType<Kind>}
   */
  static of(recordId, holder, api) {
    // biome-ignore-start lint/complexity/noThisInStatic: `this` is the kind that was asked for.
    const name = `${this.prefix}.${recordId}.${holder}`;
    if (!queues.has(name)) queues.set(name, new this(name, recordId, holder));
    // biome-ignore-end lint/complexity/noThisInStatic: see above.
    const queue = /** @type {InstanceType<Kind>} */ (queues.get(name));
    queue.api ??= api;
    return queue;
  }

  constructor(name, recordId, holder) {
    super();
    this.name = name;
    this.recordId = recordId;
    this.holder = holder;
    addEventListener("online", () => this.send());
    addEventListener("storage", ({ key }) => key?.endsWith(name) && this.#announce());
  }

  /** Read afresh each time, since another tab may hold the same link. */
  get items() {
    return inBrowser.get(this.name) ?? [];
  }

  set items(items) {
    inBrowser.set(this.name, items.length ? items : null);
    this.#announce();
  }

  /** The item to send now, if any may be. */
  get next() {
    return this.items.find((item) => !item.refusal);
  }

  /** Takes an item one step on. */
  async deliver(_item) {}

  update(key, change) {
    this.items = this.items.map((item) => (item.key === key ? { ...item, ...change } : item));
  }

  async send() {
    if (this.#isSending || !this.api) return;
    this.#isSending = true;
    clearTimeout(this.#retry);
    try {
      for (let item = this.next; item; item = this.next) {
        if (!(await this.#isAnswered(item))) break;
      }
    } finally {
      this.#isSending = false;
      this.isStalled = Boolean(this.next);
      if (this.isStalled) this.#retry = setTimeout(() => this.send(), RETRY_MILLISECONDS);
      this.#announce();
    }
  }

  async #isAnswered(item) {
    try {
      await this.deliver(item);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (isPassing(error)) return false;
      this.update(item.key, { refusal: { ...error } });
    }
    this.isStalled = false;
    return true;
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
    dispatchEvent(new Event("outbox"));
  }
}

/** @param {Schema.RecordDetail} record */
export function holderOf({ you: { role, seats } }) {
  return role === "seat" ? seats[0] : role;
}

/** Whether the same request may well work later. */
export function isPassing({ status }) {
  return [0, 408, 429].includes(status) || status >= 500;
}
