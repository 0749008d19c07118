/**
 * Photographs that wait. They have a queue of their own, so that a slow upload holds up no entry.
 * An item is `{ key, viewpoint }` with its `entry`, its `statement`, or the key of the waiting entry that it
 * comes `after`. Its bytes are in IndexedDB, since local storage has room for only a few.
 */

import { newKey } from "../shell/api.js";
import { Queue } from "./queue.js";

const PATIENCE_MILLISECONDS = 60_000;
const SHELF = "jpegs";

export class PhotographOutbox extends Queue {
  static prefix = "photographs.1";

  get next() {
    return this.items.find((item) => !item.refusal && !item.after);
  }

  /**
   * `subject()` says what it goes with. It is asked once the bytes are safe, since an entry may arrive meanwhile.
   * @param {Blob} jpeg
   */
  async add(jpeg, viewpoint, subject) {
    const [key, bytes] = [newKey(), await jpeg.arrayBuffer()];
    await onShelf((shelf) => shelf.put(bytes, key));
    this.items = [...this.items, { key, viewpoint, ...subject() }];
    this.send();
  }

  /** Changes those that come after a waiting entry, once that is stored, reworded or discarded. */
  redirect(entryKey, change) {
    const following = this.items.filter(({ after }) => after === entryKey);
    for (const { key } of following) this.update(key, change);
    if (following.length) this.send();
  }

  async discard({ key }) {
    this.items = this.items.filter((item) => item.key !== key);
    await onShelf((shelf) => shelf.delete(key));
  }

  async deliver({ key, viewpoint, entry, statement }) {
    const bytes = await onShelf((shelf) => shelf.get(key));
    if (!bytes)
      return this.update(key, { refusal: { detail: "This browser has cleared the picture away." } });
    const options = {
      query: { viewpoint, entry, statement },
      key,
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    };
    await this.api.post("/photographs", new Blob([bytes], { type: "image/jpeg" }), options);
    await this.discard({ key });
  }
}

/** Makes one request, and resolves to its result once that is committed. */
function onShelf(request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("tablescribe-outbox-1");
    opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(SHELF, "readwrite");
      const made = request(transaction.objectStore(SHELF));
      transaction.oncomplete = () => resolve(made.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
