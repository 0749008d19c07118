/** A learner's place and results. They are kept in the browser; and the place in the address too, for where it may not store. */

import { inBrowser } from "../shell/storage.js";

export class Progress {
  /** `places` are a lesson's steps in order, each with a `key`. The index past the last is the finish. */
  constructor(lessonId, places) {
    this.name = `progress.${lessonId}`;
    this.keys = [...places.map((place) => place.key), "end"];
    const kept = inBrowser.get(this.name) ?? {};
    const asked = new URLSearchParams(location.search).get("step");
    this.index = Math.max(0, this.keys.indexOf(asked ?? kept.step));
    /** By key: "unaided", "solved" or "shown". */
    this.results = kept.results ?? {};
  }

  moveTo(index) {
    this.index = index;
    this.#keep();
    const address = new URL(location.href);
    address.searchParams.set("step", this.keys[index]);
    try {
      history.replaceState(history.state, "", address);
    } catch {
      // A sandboxed frame may not change its address, and the lesson goes on without.
    }
  }

  /** The first result stands, unless the answer had only been shown. */
  record(key, result) {
    if ((this.results[key] ?? "shown") === "shown") this.results[key] = result;
    this.#keep();
  }

  forget() {
    this.results = {};
  }

  #keep() {
    inBrowser.set(this.name, { step: this.keys[this.index], results: this.results });
  }
}

/** "end", a step's key, or undefined for a lesson that was never opened here. */
export function placeIn(lessonId) {
  return inBrowser.get(`progress.${lessonId}`)?.step;
}
