/** Ids, numbers and dates as people read them. */

/** "north-ford" as "North Ford". */
export function titled(id) {
  return String(id)
    .replace(/[-_.:/]+/g, " ")
    .replace(/(^|\s)\p{L}/gu, (start) => start.toUpperCase());
}

/** "A", "A and B", "A, B and C". */
export function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/** "1 entry", "1,200 entries". */
export function counted(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/** "2026-03-14" as "14 March 2026", wherever the reader is. */
export function day(iso) {
  const [, month, date] = iso.split("-");
  const parts = { year: "numeric", month: month && "long", day: date && "numeric", timeZone: "UTC" };
  return new Date(iso).toLocaleDateString("en-GB", /** @type {Intl.DateTimeFormatOptions} */ (parts));
}

/** The reader's own day, as "2026-03-14". */
export function today() {
  return new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A timestamp in the reader's own time zone. */
export function moment(iso) {
  return new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** "A Game: Part 2" as "a-game-part-2". */
export function fileName(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 60) ?? "untitled";
}

/** @param {AnyRecord} record */
export function recordTitle(record) {
  return record.title || record.game_title;
}

/** @param {Schema.Delay} delay */
export function behind({ entries, minutes }) {
  const parts = [entries && counted(entries, "entry", "entries"), minutes && counted(minutes, "minute")];
  return `${parts.filter(Boolean).join(" and ")} behind`;
}
