/**
 * Where frames come from. A source has one method, `watch(viewpoint, listener, signal, place)`, which settles
 * once it has given every frame so far. Until `signal` aborts, it calls the listener's:
 *
 * - `loaded(run, length)` with each run of the frames so far, in order, and the number of the last to come;
 * - `earlier(run)` with all that come before the first run, if that began at the `place` and not at 0;
 * - `updated(run)` with frames that are new since, or that replace some given before;
 * - `changed(kind)` when something else happens to the record;
 * - `connection(state)` when it becomes "live", "reconnecting" or, for good, "ended".
 */

const FIRST_PAGE = 200;
const PAGE = 1000;
const RETRY_MILLISECONDS = 2000;
const BRIEF_MILLISECONDS = 250;
const GATHER_MILLISECONDS = 30;

/** Frames that are already at hand, as `{ viewpoint: [frame, ...] }`. */
export function inlineSource(framesByViewpoint) {
  return {
    async watch(viewpoint, listener) {
      const frames = framesByViewpoint[viewpoint];
      listener.loaded(frames, frames.length - 1);
    },
  };
}

/**
 * A record's frames from the server: as of `version`, or else the latest and, if `live`, all to come.
 * Given the record's `length`, a late place is loaded before the frames that lead to it.
 * A source that is `brief` holds no connection, since a page may embed more replays than a browser allows of those.
 */
export function serverSource(
  api,
  { version = null, live = version === null, length = 0, brief = false } = {},
) {
  return {
    async watch(viewpoint, listener, signal, { entry = undefined, at = 0 } = {}) {
      const feed = new Feed(api, viewpoint, listener, signal);
      const isLate = Math.min(entry ?? at, length) > FIRST_PAGE;
      const from = isLate && entry ? { entry } : { start: isLate ? Math.min(at, length) : 0 };
      const loaded = await feed.load(from, version, listener.loaded);
      feed.version = loaded.version;
      if (live) feed.follow(brief);
      if (loaded.first === 0) return;
      const earlier = [];
      await feed.load({ start: 0 }, loaded.version, (run) => earlier.push(...run), loaded.first);
      listener.earlier(earlier);
    },
  };
}

class Feed {
  version = null;
  #stream = null;
  #isBrief = false;
  #hasBegun = false;
  #arrived = [];
  /** The first frame to fetch again, while a revision is still to be loaded. */
  #fork = null;

  /** @param {RecordApi} api */
  constructor(api, viewpoint, listener, signal) {
    this.api = api;
    this.viewpoint = viewpoint;
    this.listener = listener;
    this.signal = signal;
  }

  /** From a `start` or an `entry` to the last frame, or to the one `before` a given number. */
  async load(from, version, onRun, before = Infinity) {
    let first = null;
    for (let limit = Math.min(FIRST_PAGE, before); limit > 0; ) {
      const page = await this.#page({ as: this.viewpoint, ...from, limit, version });
      this.signal.throwIfAborted();
      version = page.version;
      first ??= page.frames[0].n;
      from = { start: page.frames.at(-1).n + 1 };
      limit = Math.min(PAGE, Math.min(before, page.length + 1) - from.start);
      onRun(page.frames, page.length);
    }
    return { version, first };
  }

  /** Once a replay is on show, a lost signal only delays the rest of it. */
  async #page(query) {
    try {
      const page = await this.api.call("GET", "/frames", { query, signal: this.signal });
      this.#hasBegun = true;
      return page;
    } catch (error) {
      if (!(this.#hasBegun && isPassing(error))) throw error;
      if (this.#fork !== null) this.listener.connection("reconnecting");
      await new Promise((wake) => setTimeout(wake, RETRY_MILLISECONDS));
      return this.#page(query);
    }
  }

  /** A browser allows a site only a few connections, so a tab that is out of sight gives up its own. */
  follow(isBrief) {
    const { signal } = this;
    this.#isBrief = isBrief;
    document.addEventListener("visibilitychange", () => this.#fork === null && this.#connect(), { signal });
    signal.addEventListener("abort", () => this.#stream?.close());
    this.#connect();
  }

  #connect() {
    this.#stream?.close();
    if (document.hidden || this.signal.aborted) return;
    const stream = this.api.stream("/stream", { as: this.viewpoint, since: this.version });
    const on = (kind, handle) =>
      stream.addEventListener(kind, (event) => {
        this.version = Number(event.lastEventId);
        handle(JSON.parse(event.data));
      });
    on("frame", (frame) => this.#gather(frame));
    on("changed", ({ kind }) => this.listener.changed(kind));
    on("revised", ({ fork }) => {
      stream.close();
      this.#deliver();
      this.#fork = fork;
      this.#resume();
    });
    stream.onopen = () => {
      this.listener.connection("live");
      if (this.#isBrief) setTimeout(() => this.#rest(stream), BRIEF_MILLISECONDS);
    };
    stream.onerror = () => this.#retry();
    this.#stream = stream;
  }

  #rest(stream) {
    if (stream.readyState === EventSource.CLOSED) return;
    stream.close();
    setTimeout(() => stream === this.#stream && this.#connect(), RETRY_MILLISECONDS);
  }

  /** A pasted batch arrives frame by frame, and is drawn once. */
  #gather(frame) {
    if (this.#arrived.push(frame) === 1) setTimeout(() => this.#deliver(), GATHER_MILLISECONDS);
  }

  #deliver() {
    if (this.#arrived.length && !this.signal.aborted) this.listener.updated(this.#arrived.splice(0));
  }

  #retry() {
    this.#stream.close();
    this.listener.connection("reconnecting");
    setTimeout(() => this.signal.aborted || this.#resume(), RETRY_MILLISECONDS);
  }

  /** A stream cannot say why it failed, so an ordinary request finds out if the link still works. */
  async #resume() {
    try {
      if (this.#fork === null) await this.api.get("/entries", { as: this.viewpoint, limit: 1 });
      else await this.#revise();
      this.#connect();
    } catch (error) {
      if (this.signal.aborted) return;
      if (isPassing(error)) return this.#retry();
      this.listener.connection("ended");
      throw error;
    }
  }

  async #revise() {
    const tail = [];
    await this.load({ start: this.#fork }, this.version, (run) => tail.push(...run));
    this.#fork = null;
    this.listener.updated(tail);
    this.listener.changed("revised");
  }
}

/** The API's own module is left out of an offline page, which shares this one. */
function isPassing({ status }) {
  return [0, 429].includes(status) || status >= 500;
}
