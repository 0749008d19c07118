/** What the replay page gains: writing notes, branching variations, and cutting chapters for lessons. */

import { entryIdOf } from "../replay/timeline.js";
import { Api } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { savingForm } from "../shell/forms.js";
import { icon } from "../shell/icons.js";
import { holdLink } from "../shell/links.js";
import { button, confirmed, field, openDialog, select } from "../shell/widgets.js";
import { counted, recordTitle } from "../shell/words.js";
import { textInput, Unsaved, viewpointChoices } from "./forms.js";
import { NoteEditor } from "./note-editor.js";
import { serverNotes } from "./notes.js";
import { createLesson, heldLessons, lessonApi } from "./shelf.js";

const USUAL_CHAPTER_STEPS = 30;
const CHANCES = [
  ["server", "The server rolls and draws"],
  ["table", "I choose every roll and draw"],
];

/**
 * @param {Replay} replay
 * @param {RecordContext} context
 */
export function addTeaching(replay, context) {
  const { record, api } = context;
  const notes = serverNotes(replay, api);
  const editor = new NoteEditor(replay, api, notes);
  const isParty = record.you.role !== "spectator";
  const small = { class: "small quiet" };
  notes.actions = (note) =>
    (note.by === record.you.link || record.you.role === "owner") &&
    h(
      "div.row",
      button("Edit", () => editor.open(note), small),
      button("Remove", () => editor.remove(note), small),
    );
  const tool = (name, label, onclick) => button([icon(name), label], onclick, { class: "small" });
  const resume = () => Unsaved.left(editor.name) && editor.open();
  replay.addEventListener("loaded", resume, { once: true });
  addVariations(replay, context);
  replay.addPanel(editor.element);
  replay.addPanel(
    h(
      "div.teaching-tools.row",
      { role: "group", "aria-label": "Teach from this step" },
      isParty && tool("note", "Annotate", () => editor.open()),
      tool("branch", "What if…", () => openBranching(replay, api)),
      tool("book", "To a lesson", () => openChapter(replay, api)),
      tool("book", "Whole game as a lesson", () => teachWhole(replay, api)),
    ),
  );
}

/**
 * @param {Replay} replay
 * @param {RecordContext} context
 */
function addVariations(replay, { record, api }) {
  const { story, timeline } = replay;
  const element = h("div.notes");
  let variations = [];
  const from = (frame) => variations.filter(({ entry }) => entry === entryIdOf(frame));
  /** @param {Schema.ListedVariation} variation */
  const link = ({ id, title, moves, yours }) => {
    // The token stays out of the address, which a player may well copy for somebody else.
    const hold = () => api.token && holdLink(id, { token: api.token, role: "" });
    const href = `/records/${id}?at=${timeline.at}`;
    const remove = async () => {
      const text = "It leaves this replay, and opens only with its own links.";
      if (!(await confirmed("Remove this what-if?", text, "Remove"))) return;
      await new Api(`/records/${id}`, api.token).post("/withdraw");
      await load();
    };
    const opening = h("a", { href, onclick: hold, onpointerdown: hold }, title || "A variation");
    return h(
      "div.notice.row.spread",
      h("span", opening, ` · ${counted(moves, "move")} from here`),
      yours && button("Remove", remove, { class: "small quiet" }),
    );
  };
  const show = () =>
    fill(element, record.parent && parentNotice(record.parent), from(timeline.frame).map(link));
  story.entryBadges.push((frame) => from(frame).length > 0 && h("span.badge", icon("branch"), "Variation"));
  timeline.addEventListener("seek", show);
  replay.addPanel(element);
  const load = async () => {
    const had = variations.length;
    ({ variations } = await api.get("/variations"));
    if (!(had || variations.length) || !timeline.frame) return;
    story.rebuild();
    show();
  };
  load();
}

/** @param {Schema.Parent} parent */
function parentNotice({ record, entry, inherited }) {
  const original = h("a", { href: `/records/${record}?entry=${entry}` }, "the original game");
  return h("div.notice.small", `A variation: after step ${inherited} it leaves `, original, ".");
}

/**
 * @param {Replay} replay
 * @param {RecordApi} api
 */
function openBranching({ record, viewpoint, timeline }, api) {
  const onSave = async (values) => {
    const entry = entryIdOf(timeline.frame);
    const { id, links } = await api.post("/variations", { ...values, entry, viewpoint });
    for (const role of ["owner", "scribe"])
      holdLink(
        id,
        links.find((link) => link.role === role),
      );
    location.assign(`/records/${id}/play`);
  };
  const unknowns = viewpoint === "all" ? "" : " Whatever this viewpoint cannot see is unknown in it.";
  openDialog(
    "Play a variation from here",
    savingForm(
      { label: "Branch and play", onSave },
      h("p", `You play every seat in a copy, under the referee. The original is untouched.${unknowns}`),
      h("p.muted.small", readersOfVariation(record)),
      field("Title", textInput("title", `${recordTitle(record).slice(0, 150)}, from step ${timeline.at}`)),
      field("Chance", select(CHANCES, "server", { name: "chance" })),
    ),
  );
}

/** @param {Schema.RecordDetail} record */
function readersOfVariation({ you, listed, closed }) {
  if (you.role === "spectator") return "Only you will have a link to it.";
  const who = listed ? "anyone who visits" : "everyone with a link to this game";
  return `${closed ? "It" : "Once this game is closed, it"} is shown on this replay to ${who}, until you remove it.`;
}

/**
 * @param {Replay} replay
 * @param {RecordApi} api
 */
function openChapter({ record, viewpoint, timeline, loaded }, api) {
  const { at, frames } = timeline;
  const last = frames.length - 1;
  const ownStart = record.parent && record.parent.inherited < last ? record.parent.inherited : null;
  const first = at < last ? at : (ownStart ?? Math.max(0, last - USUAL_CHAPTER_STEPS));
  const editable = Object.entries(heldLessons()).filter(([, held]) => held.edit);
  const lessons = [...editable.map(([id, held]) => [id, held.title ?? "Untitled"]), ["", "A new lesson"]];
  const step = (name, value) =>
    h("input", { name, value, type: "number", min: 0, max: last, required: true });
  const onSave = async ({ lesson, as, ...range }) => {
    await loaded;
    const [from, to] = [range.from, range.to].map((n) => entryIdOf(frames[Number(n)]));
    const chapter = await api.get("/chapter", { as, from, to });
    const id =
      lesson || (await createLesson({ script: { title: recordTitle(record), chapters: [chapter] } }));
    location.assign(`/lessons/${id}/edit?chapter=${lesson ? await append(id, chapter) : 1}`);
  };
  openDialog(
    "Make this a chapter of a lesson",
    savingForm(
      { label: "Add the chapter", onSave },
      h(
        "p",
        "The lesson gets a copy of these moves and their notes. Learners see only the viewpoint that you choose.",
      ),
      field("Lesson", select(lessons, lessons[0][0], { name: "lesson" })),
      field(
        "The learner sees as",
        select(viewpointChoices(record, record.you.viewpoints), viewpoint, { name: "as" }),
      ),
      h(
        "div.row",
        field("From step", step("from", first)),
        field("To step", step("to", Math.min(last, at + USUAL_CHAPTER_STEPS))),
      ),
    ),
  );
}

/**
 * @param {Replay} replay
 * @param {RecordApi} api
 */
async function teachWhole({ record, viewpoint }, api) {
  const as =
    record.closed && viewpoint === "public" && record.you.viewpoints.includes("all") ? "all" : viewpoint;
  location.assign(`/lessons/${await createLesson({ script: await api.get("/script", { as }) })}`);
}

/** Resolves to the new chapter's number. */
async function append(id, chapter) {
  const api = lessonApi(id, heldLessons()[id].edit);
  const { script, lesson } = await api.get("/draft");
  const chapters = [...(script.chapters ?? []), chapter];
  await api.call("PUT", "", { body: { script: { ...script, chapters }, version: lesson.version } });
  return chapters.length;
}
