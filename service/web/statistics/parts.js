/** Links and layout that the statistics pages share. */

import { h } from "../shell/dom.js";
import { field, scrolling } from "../shell/widgets.js";
import { day, recordTitle } from "../shell/words.js";

export function pageHead(title, text, ...actions) {
  return h("div.page-head", h("div", h("h1", title), h("p.muted", text)), actions);
}

export function panel(title, ...content) {
  return h("section.card.panel", h("h2", title), content);
}

/** A table whose headings that begin with "#" are over numbers. */
export function figures(label, headings, rows) {
  const kind = (column) => (String(headings[column]).startsWith("#") ? ".number" : "");
  const head = headings.map((heading, column) =>
    h(`th${kind(column)}`, { scope: "col" }, kind(column) ? heading.slice(1) : heading),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      cells.map((cell, column) => h(`td${kind(column)}`, cell)),
    ),
  );
  const table = h("table.figures", h("thead", h("tr", head)), h("tbody", body));
  return scrolling(label, table, { "data-key": label });
}

export function replayAddress(recordId, entry) {
  return `/records/${recordId}?${entry ? `entry=${entry}` : "at=0"}`;
}

export function playerLink(id, name) {
  return h("a", { href: `/players/${id}` }, name);
}

/**
 * The record that a row comes from, as a heading.
 * @param {Schema.Listing} record
 */
export function recordLine(record, tab) {
  const details = [record.title && record.game_title, record.event, day(record.day)].filter(Boolean);
  return h(
    "h2.record-line",
    h("a", { href: `/records/${record.id}${tab}` }, recordTitle(record)),
    h("span.muted.small", details.join(" · ")),
  );
}

/**
 * The rows under `key` in some pages, as `[record, rows]` pairs.
 * @param {(Schema.ConflictList | Schema.DisputeHistory)[]} pages
 * @returns {[Schema.Listing, any[]][]}
 */
export function byRecord(pages, key) {
  const records = new Map(pages.flatMap((page) => page.records).map((record) => [record.id, record]));
  const rows = pages.flatMap((page) => page[key]);
  return [...records.values()].map((record) => [record, rows.filter((row) => row.record === record.id)]);
}

/** Counts another name as this player or game. `merge(name, into)` does it, and with no `into` undoes it. */
export function mergePanel(name, id, aliases, merge) {
  const input = h("input", { required: true, maxlength: 200, "data-key": "alias" });
  const onsubmit = (event) => {
    event.preventDefault();
    merge(input.value, id);
  };
  const separate = (alias) =>
    h("button", { type: "button", onclick: () => merge(alias, null) }, `Separate ${alias}`);
  const controls = [field(`Another name of ${name}`, input), h("button", "Merge"), aliases.map(separate)];
  return panel("Merge names", h("form.filters", { onsubmit }, controls));
}

export function signed(number, digits = null) {
  const size = digits === null ? String(Math.abs(number)) : Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : `${number < 0 ? "−" : "+"}${size}`;
}
