/** Files dropped on the page: games or results in any format, an edition, an archive or a lesson. */

import { ApiError, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { button, confirmed, problemNotice } from "../shell/widgets.js";
import { createLesson } from "../teaching/shelf.js";
import { auditListing, auditSummary } from "./audit-listing.js";
import { readingChoices } from "./file-choices.js";
import { textOf } from "./files.js";
import { importOffer, remarks, Upload } from "./importing.js";
import { welcome } from "./issued.js";

const HEADER_BYTES = 16_000;
const LESSON_FORMAT = /^[^\w#]{0,40}format\W{1,40}tablescribe-lesson/m;

/** Gives the place to drop or choose files. What is found in them is shown in `report`. */
export function dropZone(report) {
  const held = { file: null, edition: null };
  const take = async (files) => {
    const isEdition = (file) => /\.toml(\.txt)?$/i.test(file.name);
    const text = files.length === 1 && isEdition(files[0]) ? await textOf(files[0]) : "";
    report.hidden = false;
    if (LESSON_FORMAT.test(text))
      return fill(report, h("h2", files[0].name), lessonOffer(text)).scrollIntoView();
    const records = files.filter((file) => !isEdition(file));
    // An edition goes with one record, whichever of the two comes first, and stays when that is put right.
    if (records.length && held.file && held.edition && !(await goesWith(held, records[0])))
      held.edition = null;
    Object.assign(held, { file: records[0] ?? held.file, edition: files.find(isEdition) ?? held.edition });
    if (records.length > 1) return fill(report, h("p.notice.warn", "Drop one file at a time."));
    if (!held.file)
      return fill(report, h("p.notice", "That is an edition. Now drop the .game file that uses it."));
    fill(report, h("p.muted", { role: "status" }, `Reading ${held.file.name}…`));
    await show(new Upload(held.file, held.edition));
    report.scrollIntoView();
  };
  // Only the latest preview is shown, and the control that asked for it keeps the focus.
  let previews = 0;
  const show = async (upload, focused = null) => {
    const preview = ++previews;
    for (const one of report.querySelectorAll("button")) one.disabled = true;
    const again = (key) => show(upload, key);
    const retry = (error) => [asNotice(error), button("Try again", () => again(null))];
    const content = await describe(upload, again).catch(retry);
    if (preview !== previews) return;
    fill(report, h("h2", upload.file.name), content);
    [...report.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === focused)?.focus();
  };
  const onchange = ({ target }) => {
    take([...target.files]);
    target.value = "";
  };
  const input = h("input.visually-hidden", { type: "file", multiple: true, onchange });
  const zone = h(
    "label.drop-zone",
    input,
    icon("share"),
    h("strong", "Drop a file, or choose one"),
    h(
      "span.muted.small",
      "Games in PGN, SGF, .mat or our notation, or a club’s results from BG Stats, BoardGameGeek or a spreadsheet. You see what it holds before anything is stored. An edition, an archive or a lesson works too.",
    ),
  );
  const hover = (isOver) => (event) => {
    if (!event.dataTransfer.types.includes("Files") || event.target.type === "file") return;
    event.preventDefault();
    zone.classList.toggle("is-hovered", isOver);
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  for (const kind of ["dragover", "dragleave", "drop"]) addEventListener(kind, hover(kind === "dragover"));
  return zone;
}

/** @param {Upload} upload */
async function describe(upload, again) {
  const preview = await upload.send({ dry_run: true }).catch((error) => {
    if (error.code !== "import.archive") throw error;
  });
  if (!preview) return archiveOffer(upload.file);
  if (preview.format !== "game") return importOffer(upload, preview, again);
  const choices = await readingChoices(upload.choices, preview, again);
  const audit = await auditOffer(upload, preview.copy_of).catch(asNotice);
  return [remarks(preview, preview.warnings, "to check", "warn"), choices, audit];
}

/** `earlier` is a stored record of the same game. */
async function auditOffer({ body, choices: { encoding } }, earlier) {
  const audit = await site.post("/audits", body, { query: { encoding } });
  const rules = audit.game ? (await site.get(`/games/${audit.game}`)).rules : {};
  const store = async (listed) => {
    const twice = "This game is stored already. A second record would count it twice in the statistics.";
    if (earlier && !(await confirmed("Store it again?", twice, "Store it again")))
      return h("p", "Nothing was stored.");
    welcome(await site.post("/records", { text: audit.text, edition: audit.edition ?? undefined, listed }));
  };
  const stop = audit.findings.find((finding) => finding.stops);
  const advice = `It cannot be stored until line ${stop?.line} is put right. Change the file, and drop it again.`;
  return [
    auditSummary(audit),
    stop ? h("p.notice.bad", advice) : storing("Store this record", store),
    auditListing(audit, rules),
  ];
}

function archiveOffer(file) {
  const store = async (listed) => {
    const answer = await site.post("/archives", file, { query: { listed } });
    if (answer.stored) return welcome(answer);
    return h(
      "p.notice",
      "This server has it already. ",
      h("a", { href: `/records/${answer.id}` }, "Open it"),
    );
  };
  const about =
    "This is an archive. It is verified first, and stored as a read-only copy only if it is intact.";
  return [h("p", about), storing("Verify and store", store)];
}

function lessonOffer(text) {
  const store = async (listed) => location.assign(`/lessons/${await createLesson({ text, listed })}/edit`);
  return [h("p", "This is a lesson."), storing("Store this lesson", store)];
}

function storing(label, store) {
  const [listed, outcome] = [h("input", { type: "checkbox" }), h("div")];
  const onclick = async () => {
    go.disabled = true;
    fill(outcome, await store(listed.checked).catch(asNotice));
    go.disabled = !outcome.firstChild;
  };
  const go = button(label, onclick, { class: "primary" });
  return h("div", h("div.row", go, h("label.row", listed, "List it, so that anyone may watch")), outcome);
}

function asNotice(error) {
  if (!(error instanceof ApiError)) throw error;
  return problemNotice(error);
}

/** Whether a file is the held one again, or names the held edition. */
async function goesWith({ file, edition }, dropped) {
  return dropped.name === file.name || (await textOf(dropped.slice(0, HEADER_BYTES))).includes(edition.name);
}
