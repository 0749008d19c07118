/** A learner's place and results. They are kept in the browser; and the place in the address too, for where it may not store. */

import { inBrowser } from "../shell/storage.js";

export class Progress {
  /**
   * `places` are a lesson's steps in order, each with a `key`, and a `mark` by which it is known again if the
   * teacher moves it. The index past the last is the finish.
   */
  constructor(lessonId, places) {
    this.name = `progress.${lessonId}`;
    this.keys = [...places.map((place) => place.key), "end"];
    this.marks = Object.fromEntries(places.map(({ key, mark }) => [key, mark]));
    const { step, results = {}, marks = this.marks } = inBrowser.get(this.name) ?? {};
    const now = (key) =>
      marks[key] === this.marks[key] ? key : places.find(({ mark }) => mark === marks[key])?.key;
    const asked = new URLSearchParams(location.search).get("step") ?? step;
    this.index = Math.max(0, this.keys.indexOf((asked === step && now(step)) || asked));
    /** By key: "helped" while a question is open, and then "unaided", "solved" or "shown". */
    this.results = Object.fromEntries(Object.entries(results).map(([key, result]) => [now(key), result]));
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

  isAnswered(key) {
    return ![undefined, "helped"].includes(this.results[key]);
  }

  /** Takes "helped", "solved" or "shown". A question stays solved, and is never unaided after any help. */
  record(key, result) {
    const before = this.results[key];
    if (!before) this.results[key] = result === "solved" ? "unaided" : result;
    else if (["helped", "shown"].includes(before) && result !== "helped") this.results[key] = result;
    this.#keep();
  }

  forget() {
    this.results = {};
  }

  #keep() {
    inBrowser.set(this.name, { step: this.keys[this.index], results: this.results, marks: this.marks });
  }
}

/** "end", a step's key, or undefined for a lesson that was never opened here. */
export function placeIn(lessonId) {
  return inBrowser.get(`progress.${lessonId}`)?.step;
}
