/** What the replay page gains: writing notes, branching variations, and cutting chapters for lessons. */

import { poster } from "../judging/forms.js";
import { entryIdOf } from "../replay/timeline.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { holdLink } from "../shell/links.js";
import { confirmed, field, openDialog, select } from "../shell/widgets.js";
import { counted, recordTitle } from "../shell/words.js";
import { button, savingForm, textArea, textInput, viewpointChoices } from "./forms.js";
import { MarkPad } from "./marks.js";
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

/** It is a panel and not a dialog, since marks are drawn by tapping the board. */
class NoteEditor {
  element = h("section.card", { "aria-label": "Write a note", hidden: true, style: { flex: "none" } });
  #pad = null;

  /**
   * @param {Replay} replay
   * @param {RecordApi} api
   */
  constructor(replay, api, notes) {
    this.replay = replay;
    this.api = api;
    this.notes = notes;
  }

  /** @param {Schema.SeenNote} note */
  open(note = null) {
    const { record, viewpoint, timeline, boardView, autoplay } = this.replay;
    this.#close();
    autoplay.stop();
    this.notes.hide(note);
    this.#pad = new MarkPad(boardView, note ?? {});
    const [entry, post] = [entryIdOf(timeline.frame), poster(this.api)];
    const onSave = async (values) => {
      const body = { ...values, ...this.#pad.marks };
      if (note) await this.api.call("PUT", `/notes/${note.id}`, { body });
      else await post("/notes", { ...body, entry });
      await this.notes.reload();
      this.#close();
    };
    const chosen = note?.viewpoint ?? (record.closed && viewpoint === "all" ? "public" : viewpoint);
    const readers = viewpointChoices(record, [...new Set(["public", viewpoint, chosen])]).map(
      ([name, label]) => [
        name,
        { public: "Everyone", all: "Only those who see everything" }[name] ??
          `Only those who see as ${label}`,
      ],
    );
    const text = textArea("text", note?.text);
    const form = savingForm(
      { onSave, onCancel: () => this.#close() },
      field(`Note on step ${timeline.at}`, text, "Markdown: **bold**, *italic*, lists and links."),
      this.#pad.element,
      field("Who reads it", select(readers, chosen, { name: "viewpoint" })),
    );
    fill(this.element, form).hidden = false;
    text.focus();
  }

  /** @param {Schema.SeenNote} note */
  async remove(note) {
    if (!(await confirmed("Remove this note?", "It leaves the replay, and stays in the archive.", "Remove")))
      return;
    await this.api.call("DELETE", `/notes/${note.id}`);
    await this.notes.reload();
  }

  #close() {
    if (!this.#pad) return;
    this.#pad.close();
    this.#pad = null;
    this.notes.hide();
    fill(this.element).hidden = true;
  }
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
  const link = ({ id, title, moves }) => {
    // The token stays out of the address, which a player may well copy for somebody else.
    const hold = () => api.token && holdLink(id, { token: api.token, role: "" });
    const href = `/records/${id}?at=${timeline.at}`;
    return h(
      "div.notice",
      h("a", { href, onclick: hold, onpointerdown: hold }, title || "A variation"),
      ` · ${counted(moves, "move")} from here`,
    );
  };
  const show = () =>
    fill(element, record.parent && parentNotice(record.parent), from(timeline.frame).map(link));
  story.entryBadges.push((frame) => from(frame).length > 0 && h("span.badge", icon("branch"), "Variation"));
  timeline.addEventListener("seek", show);
  replay.addPanel(element);
  api.get("/variations").then((answer) => {
    ({ variations } = answer);
    if (!variations.length || !timeline.frame) return;
    story.rebuild();
    show();
  });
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
      field("Title", textInput("title", `${recordTitle(record).slice(0, 150)}, from step ${timeline.at}`)),
      field("Chance", select(CHANCES, "server", { name: "chance" })),
    ),
  );
}

/**
 * @param {Replay} replay
 * @param {RecordApi} api
 */
function openChapter({ record, viewpoint, timeline }, api) {
  const { at, frames } = timeline;
  const last = frames.length - 1;
  const editable = Object.entries(heldLessons()).filter(([, held]) => held.edit);
  const lessons = [...editable.map(([id, held]) => [id, held.title ?? "Untitled"]), ["", "A new lesson"]];
  const step = (name, value) =>
    h("input", { name, value, type: "number", min: 0, max: last, required: true });
  const onSave = async ({ lesson, as, ...range }) => {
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
        field("From step", step("from", at)),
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
