/** The loaded frames of one viewpoint, and the reader's place among them. */

const FLAGGED = ["illegal", "check"];
const SILENT_VERBS = ["check", "done"];

/** Sends "frames" when those from `detail.from` on are new, and "seek" when the place or its frame is. */
export class Timeline extends EventTarget {
  /**
   * Whole frames. Each also has `changed`, the names of the zones that differ from the frame before, and
   * perhaps the words of its first `note`. Those before `#earliest` are still to be loaded.
   * @type {Frame[]}
   */
  frames = [];
  at = 0;
  /** The frame last sought, which may lie outside those loaded. */
  asked = 0;
  /**
   * Entry ids that confine the replay to one part.
   * @type {{ from?: number, to?: number }}
   */
  part = {};
  #byEntry = new Map();
  #length = 0;
  #earliest = 0;

  get frame() {
    return this.frames[this.at];
  }

  get first() {
    return this.frameOf(this.part.from) ?? this.#earliest;
  }

  /** What `first` will be once every frame has loaded. */
  get start() {
    return this.part.from === undefined ? 0 : this.first;
  }

  /** The frame at the reader's place; or if that shows nothing, the last before it that does. */
  get lastShown() {
    return this.frames.slice(this.first, this.at + 1).findLast(isWorthShowing) ?? this.frame;
  }

  get last() {
    return Math.max(this.first, this.frameOf(this.part.to) ?? this.frames.length - 1);
  }

  /** What `last` will be once every frame has loaded. */
  get end() {
    return this.part.to === undefined ? Math.max(this.last, this.#length) : this.last;
  }

  /** The number of the frame that an entry made, if it is on the main line. Entry 0 is the set-up. */
  frameOf(entryId) {
    return this.#byEntry.get(entryId);
  }

  /**
   * Takes a run of frames from the API, in place of any that it has from the first of them on. More
   * are to come if the game's `length` is greater.
   * @param {Schema.Frame[]} run
   */
  put(run, length = run.at(-1).n) {
    const from = run[0].n;
    this.#length = length;
    if (!this.frames[from - 1]) this.#earliest = from;
    for (const dropped of this.frames.splice(from)) if (dropped) this.#byEntry.delete(entryIdOf(dropped));
    this.frames.length = from;
    for (const frame of run) {
      this.frames.push(whole(frame, this.frames.at(-1)));
      this.#byEntry.set(entryIdOf(frame), frame.n);
    }
    this.at = Math.max(this.#earliest, Math.min(this.at, this.frames.length - 1));
    this.dispatchEvent(new CustomEvent("frames", { detail: { from } }));
  }

  /**
   * Takes the frames that come before those that it has.
   * @param {Schema.Frame[]} run
   */
  putEarlier(run) {
    this.put([...run.slice(0, this.#earliest), ...this.frames.slice(this.#earliest)], this.#length);
  }

  /** Drops every frame, as for another viewpoint. */
  clear() {
    this.frames.length = 0;
    this.#byEntry.clear();
  }

  seek(n) {
    const from = this.at;
    this.asked = n;
    this.at = Math.max(this.first, Math.min(n, this.last));
    this.dispatchEvent(new CustomEvent("seek", { detail: { from } }));
  }

  /** Goes to the nearest frame in a direction, 1 or -1, that passes the test. Says if there was one. */
  find(direction, test) {
    const { first, last } = this;
    for (let n = this.at + direction; first <= n && n <= last; n += direction) {
      if (!test(this.frames[n], this.frames[n - 1])) continue;
      this.seek(n);
      return true;
    }
    return false;
  }

  /** Whether the place is one step on from frame `n`, with nothing worth showing between. */
  isStepFrom(n) {
    return this.first <= n && n < this.at && !this.frames.slice(n + 1, this.at).some(isWorthShowing);
  }

  /** One step, passing over entries that show nothing. One back to a frame that is still loading waits for it. */
  step(direction) {
    if (direction < 0 && this.at === this.first && this.start < this.first)
      this.seek(Math.min(this.asked, this.at) - 1);
    const end = direction > 0 ? this.last : this.first;
    return this.find(direction, (frame) => frame.n === end || isWorthShowing(frame));
  }
}

/** @param {Frame} frame */
export function entryIdOf(frame) {
  return frame.entry?.id ?? 0;
}

/** @param {Frame} frame */
export function isFlagged(frame) {
  return FLAGGED.includes(frame.entry?.verdict);
}

/**
 * False for a check that passed, or a declining that led to nothing.
 * @param {Frame} frame
 */
export function isWorthShowing(frame) {
  const { entry, story, moves, scores, settled, changed } = frame;
  const hasEffect = [story, moves, scores, settled, changed].some((list) => list.length);
  return hasEffect || isFlagged(frame) || Boolean(frame.note) || !SILENT_VERBS.includes(entry?.verb);
}

/**
 * @param {Frame} frame
 * @param {Frame} before
 */
export function beginsChapter(frame, before) {
  return frame.table.chapter.some((title, depth) => title !== before?.table.chapter[depth]);
}

/**
 * The conflicts that a frame opened, even if it also settled them.
 * @param {Frame} before
 */
export function openedConflicts(frame, before) {
  const known = before?.table.conflicts.map((conflict) => conflict.key) ?? [];
  return [...frame.settled, ...frame.table.conflicts].filter((conflict) => !known.includes(conflict.key));
}

/**
 * A frame from the API as the boards take it. A patch needs the whole frame `before` it.
 * @param {Frame} frame
 * @param {Frame} before
 */
export function whole(frame, before = null) {
  const old = before?.table.zones ?? {};
  const merged = frame.patch ? { ...old, ...frame.table.zones } : frame.table.zones;
  const zones = Object.fromEntries(Object.entries(merged).filter(([, pieces]) => pieces.length));
  const differs = (name) => JSON.stringify(old[name]) !== JSON.stringify(zones[name]);
  const changed = frame.patch
    ? Object.keys(frame.table.zones)
    : Object.keys({ ...old, ...zones }).filter(differs);
  return { ...frame, table: { ...frame.table, zones }, patch: false, changed: before ? changed : [] };
}
