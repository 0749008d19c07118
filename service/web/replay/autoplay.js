/** Steps a timeline by itself, lingering where there is more to read. Sends "change". */

import { sentencesOf } from "./outline.js";

const SPEEDS = [0.5, 1, 2, 4];
const PAUSE = { least: 700, perCharacter: 14, most: 4000 };

export class Autoplay extends EventTarget {
  speed = 1;
  #timer = null;
  #isStepping = false;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    super();
    this.timeline = timeline;
    timeline.addEventListener("seek", ({ detail }) => {
      if (!this.#isStepping && detail.from !== timeline.at) this.stop();
    });
  }

  get isPlaying() {
    return this.#timer !== null;
  }

  toggle() {
    if (this.isPlaying) return this.stop();
    if (this.timeline.at === this.timeline.last) this.timeline.seek(this.timeline.start);
    this.#advance();
    this.dispatchEvent(new Event("change"));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.dispatchEvent(new Event("change"));
  }

  /** Faster (1) or slower (-1), if there is such a speed. */
  changeSpeed(direction) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + direction] ?? this.speed;
    this.dispatchEvent(new Event("change"));
  }

  cycleSpeed() {
    this.changeSpeed(this.speed === SPEEDS.at(-1) ? 1 - SPEEDS.length : 1);
  }

  #advance() {
    const { timeline } = this;
    this.#isStepping = true;
    timeline.step(1);
    this.#isStepping = false;
    if (timeline.at === timeline.last) return this.stop();
    const characters = sentencesOf(timeline.frame).reduce((sum, { text }) => sum + text.length, 0);
    const pause = Math.min(PAUSE.least + characters * PAUSE.perCharacter, PAUSE.most);
    this.#timer = setTimeout(() => this.#advance(), pause / this.speed);
  }
}
