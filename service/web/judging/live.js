/** Calls back when anything happens to a record. A look at secrets changes no page, and a hidden tab holds no stream. */

const SETTLE_MILLISECONDS = 150;

/** @param {RecordContext} context */
export function onRecordChange({ record, api }, callback) {
  let [stream, timer, since] = [null, null, record.version];
  const heard = ({ lastEventId, data }) => {
    since = lastEventId;
    if (JSON.parse(data).kind === "secrets-seen") return;
    clearTimeout(timer);
    timer = setTimeout(callback, SETTLE_MILLISECONDS);
  };
  const connect = () => {
    stream?.close();
    if (document.hidden) return;
    stream = api.stream("/stream", { as: "public", since });
    for (const kind of ["frame", "revised", "changed"]) stream.addEventListener(kind, heard);
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
