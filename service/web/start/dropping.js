/** Files dropped on the page: a `.game` file, with its edition if it has one, an archive or a lesson. */

import { key } from "../compose/pads.js";
import { ApiError, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { problemNotice } from "../shell/widgets.js";
import { createLesson } from "../teaching/shelf.js";
import { auditListing, auditSummary } from "./audit-listing.js";
import { textOf } from "./files.js";
import { welcome } from "./issued.js";
import { keyed } from "./keyed.js";

const FIRST_BYTES = 200;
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
    // An edition goes with one record, whichever of the two comes first.
    if (records.length && held.file) held.edition = null;
    Object.assign(held, { file: records[0] ?? held.file, edition: files.find(isEdition) ?? held.edition });
    if (records.length > 1) return fill(report, h("p.notice.warn", "Drop one record at a time."));
    if (!held.file)
      return fill(report, h("p.notice", "That is an edition. Now drop the .game file that uses it."));
    fill(report, h("p.muted", { role: "status" }, `Reading ${held.file.name}…`));
    fill(report, h("h2", held.file.name), await describe(held).catch(asNotice));
    report.scrollIntoView();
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
    h("strong", "Drop a .game file, or choose one"),
    h(
      "span.muted.small",
      "You see its audit before anything is stored. Add its edition if it names one. An archive or a lesson works too.",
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

async function describe({ file, edition }) {
  if ((await textOf(file.slice(0, FIRST_BYTES))).trimStart().startsWith("{")) return archiveOffer(file);
  const body = new FormData();
  body.set("file", file);
  if (edition) body.set("edition", edition);
  const audit = await keyed(() => site.post("/audits", body));
  const rules = audit.game ? (await site.get(`/games/${audit.game}`)).rules : {};
  const store = async (listed) =>
    welcome(await site.post("/records", { text: audit.text, edition: audit.edition ?? undefined, listed }));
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
    button.disabled = true;
    fill(outcome, await keyed(() => store(listed.checked)).catch(asNotice));
    button.disabled = !outcome.firstChild;
  };
  const button = key(label, onclick, { class: "primary" });
  return h("div", h("div.row", button, h("label.row", listed, "List it, so that anyone may watch")), outcome);
}

function asNotice(error) {
  if (!(error instanceof ApiError)) throw error;
  return problemNotice(error);
}
