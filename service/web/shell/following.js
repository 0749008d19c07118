/** Hearing of changes. A hidden tab holds no stream, and a stream that fails is opened again. */

import { site } from "./api.js";

const SETTLE_MILLISECONDS = 150;
const CLUB_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 3000;

/**
 * Calls back when anything happens to a record. A look at secrets changes no page.
 * @param {RecordContext} context
 */
export function onRecordChange({ record, api }, callback) {
  let [timer, since] = [null, String(record.version)];
  keepOpen(
    () => api.stream("/stream", { as: "public", since }),
    onAnyChange(({ lastEventId, data }) => {
      since = lastEventId;
      if (JSON.parse(data).kind === "secrets-seen") return;
      clearTimeout(timer);
      timer = setTimeout(callback, SETTLE_MILLISECONDS);
    }),
  );
}

/** Calls back when any list or statistic may have changed, but rests between calls on a busy night. */
export function onClubChange(callback) {
  let [isResting, isOwed] = [false, false];
  const heard = async () => {
    isOwed = isResting;
    if (isResting) return;
    isResting = true;
    await callback();
    setTimeout(() => {
      isResting = false;
      if (isOwed) heard();
    }, CLUB_MILLISECONDS);
  };
  keepOpen(() => new EventSource(site.url("/stream")), onAnyChange(heard));
}

function onAnyChange(heard) {
  return { frame: heard, revised: heard, changed: heard };
}

/**
 * A browser gives a stream up for good once it is answered with an error, such as a proxy's 502.
 * A stream does not say why it failed, so `mayRetry` can ask with a request. Gives the function that
 * treats the stream as failed.
 * @param {() => EventSource} open
 * @param {Record<string, (event: MessageEvent) => unknown>} listeners
 * @param {() => Promise<unknown>} mayRetry
 */
export function keepOpen(open, listeners, mayRetry = async () => true) {
  let [stream, timer] = [null, null];
  const fail = async () => {
    stream?.close();
    if (!(await mayRetry())) return;
    clearTimeout(timer);
    timer = setTimeout(connect, RETRY_MILLISECONDS);
  };
  const connect = () => {
    stream?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    stream = open();
    for (const [kind, listener] of Object.entries(listeners)) stream.addEventListener(kind, listener);
    stream.addEventListener("error", fail);
  };
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
  return fail;
}
