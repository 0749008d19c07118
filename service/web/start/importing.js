/** A file of games or results: what it would add, the choices that change that, and the import itself. */

import { ApiError, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { keyed } from "../shell/keyed.js";
import { adminKey } from "../shell/links.js";
import { counted, listed, titled } from "../shell/words.js";
import { readingChoices } from "./file-choices.js";
import { welcome } from "./issued.js";
import { withdrawButton } from "./past-imports.js";

const PROGRESS_MILLISECONDS = 700;
const MOST_LISTED = 500;
const OPEN_UP_TO = 5;
/** Here there is a control for what the command has an option for. */
const AS_AN_OPTION = /, as with `--[^`]*`( or `--[^`]*`)?/g;

/** A file, with its edition if it has one, and what the reader has said about how to read it. */
export class Upload {
  choices = { encoding: "", dates: "", game: "", columns: {} };

  constructor(file, edition) {
    this.file = file;
    this.body = new FormData();
    this.body.set("file", file);
    if (edition) this.body.set("edition", edition);
  }

  /** @returns {Promise<Schema.FileImport>} */
  send(flags) {
    const { columns, ...rest } = this.choices;
    const given = Object.entries({ ...rest, ...flags }).filter(([, value]) => value);
    const mapped = Object.entries(columns).map(([heading, meaning]) => ["column", `${heading}=${meaning}`]);
    const path = /** @type {"/imports"} */ (`/imports?${new URLSearchParams([...given, ...mapped])}`);
    return keyed(() => site.post(path, this.body));
  }
}

/**
 * `again` shows the preview afresh.
 * @param {Upload} upload
 * @param {Schema.FileImport} preview
 */
export async function importOffer(upload, preview, again) {
  const offer = h("div.stack");
  const alike = [...preview.alike_players, ...preview.alike_games];
  return fill(
    offer,
    summary(preview, "new"),
    remarks(preview, preview.refusals, "cannot be read", "bad"),
    remarks(preview, preview.warnings, "to check", "warn"),
    await readingChoices(upload.choices, preview, again),
    folded(counted(preview.new_players.length, "new player"), preview.new_players),
    folded(counted(preview.new_games.length, "new game"), preview.new_games),
    folded(
      `${counted(alike.length, "name looks", "names look")} like another`,
      alike.map(({ name, like }) => `${name}: like ${listed(like)}`),
    ),
    preview.new > 0 && importing(upload, preview, offer),
  );
}

/** @param {Schema.FileImport} report */
function summary(report, verb) {
  const { known, refusals, without_result: unknown } = report;
  return h(
    "div",
    { role: "status" },
    h(
      "p.row",
      h("strong", `${report.format_title}: ${counted(report.new + known, "play")}`),
      h("span.badge", { class: report.new ? "good" : null }, counted(report.new, verb, verb)),
      known > 0 && h("span.badge", counted(known, "stored already", "stored already")),
      refusals.length > 0 && h("span.badge.bad", counted(refusals.length, "left out", "left out")),
    ),
    unknown > 0 &&
      h("p.muted.small", `${counted(unknown, "play has", "plays have")} no result, and so no rating.`),
  );
}

/**
 * @param {Schema.FileImport} report
 * @param {Schema.Remark[]} found
 */
export function remarks({ unit }, found, what, tone) {
  const lines = found.map(({ line, text }) => [
    line > 0 && h("strong", `${titled(unit)} ${line}: `),
    text.replace(AS_AN_OPTION, ""),
  ]);
  return found.length > 0 && h("div.notice", { class: tone }, folded(`${found.length} ${what}`, lines));
}

function folded(label, items) {
  if (!items.length) return null;
  const rest = items.length - MOST_LISTED;
  const list = h("ul.small.found-list", { tabindex: 0 });
  const show = (some) => some.map((item) => h("li", item));
  const all = h(
    "button.quiet",
    { type: "button", onclick: () => fill(list, show(items)) },
    `Show ${rest} more`,
  );
  fill(list, show(items.slice(0, MOST_LISTED)), rest > 0 && h("li", all));
  return h("details", { open: items.length <= OPEN_UP_TO }, h("summary", label), list);
}

/** @param {Schema.FileImport} preview */
function importing(upload, preview, offer) {
  const isOne = preview.games.length === 1;
  const listing = h("input", { type: "checkbox", checked: !isOne && !adminKey() });
  const outcome = h("div");
  const onclick = async () => {
    const controls = offer.querySelectorAll("button, input, select");
    for (const control of controls) control.disabled = true;
    const stopWatching = watchProgress(upload.file.name, preview.new, outcome);
    try {
      const report = await upload.send({ listed: listing.checked }).finally(stopWatching);
      // Another program's record is brought in to be looked at, and not to be played on.
      const page = report.format === "game" ? "/links" : "?at=0";
      if (report.links.length) return welcome({ id: report.games[0].record, links: report.links }, page);
      fill(offer, imported(report)).scrollIntoView({ block: "center" });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const advice = "Import it again to go on: nothing is stored twice.";
      fill(outcome, h("p.notice.bad", { role: "alert" }, `${error.message} ${advice}`));
      for (const control of controls) control.disabled = false;
    }
  };
  const about = isOne ? "List it, so that anyone may watch" : "List them, so that anyone may see them";
  return [
    h("label.row.listing-choice", listing, about),
    !isOne && h("p.muted.small", "Plays that are not listed show only to the holder of the admin key."),
    h("button.primary", { type: "button", onclick }, `Import ${counted(preview.new, "play")}`),
    outcome,
  ];
}

/** Gives the function that stops it. */
function watchProgress(name, total, place) {
  const bar = h("progress", { max: total, "aria-label": "Imported so far" });
  const words = h("span", "Sending the file…");
  fill(place, h("p.import-progress", { role: "status" }, bar, words));
  const timer = setInterval(async () => {
    const [latest] = (await site.get("/imports").catch(() => null))?.imports ?? [];
    if (latest?.state !== "partial" || latest.file !== name) return;
    bar.value = latest.added;
    fill(words, `${latest.added.toLocaleString("en")} of ${counted(total, "play")} stored`);
  }, PROGRESS_MILLISECONDS);
  return () => clearInterval(timer);
}

/** @param {Schema.FileImport} report */
function imported(report) {
  const link = (href, label) => h("a.button", { href }, label);
  const outcome = h("div.stack");
  const withdrawn = () => fill(outcome, h("p.notice", { role: "status" }, "The import is withdrawn."));
  return fill(
    outcome,
    summary(report, "imported"),
    remarks(report, report.refusals, "left out", "bad"),
    h(
      "div.row",
      link("/", "Records"),
      link("/leaderboards", "Leaderboards"),
      report.alike_players.length > 0 && link("/players?alike=true", "Merge names"),
      report.id && withdrawButton({ id: report.id, file: report.file, added: report.new }, withdrawn),
    ),
  );
}
