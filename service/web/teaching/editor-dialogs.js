/** The lesson editor's dialogs. */

import { h } from "../shell/dom.js";
import { savingForm } from "../shell/forms.js";
import { button, confirmed, copyField, field, openDialog, select } from "../shell/widgets.js";
import { textInput, viewpointChoices } from "./forms.js";
import { standalone } from "./script.js";
import { openLessonSharing } from "./sharing.js";
import { heldLessons, holdLesson, holdLinks } from "./shelf.js";

/** @param {LessonEditor} editor */
export function openDetails(editor) {
  const { script, listed, lesson } = editor.draft;
  const withdraw = async () => {
    if (!(await confirmed("Withdraw this lesson?", "No link will open it again.", "Withdraw"))) return;
    await editor.api.call("DELETE", "");
    holdLesson(lesson.id, null);
    location.assign("/lessons");
  };
  openForm(
    "Lesson details",
    ({ listed, ...changes }) => editor.save(changes, { listed: Boolean(listed) }),
    field("Title", textInput("title", script.title, { required: true })),
    field("Summary", textInput("summary", script.summary, { maxlength: 500 })),
    h(
      "label.row",
      h("input", { type: "checkbox", name: "listed", checked: listed }),
      "List it for anyone to take",
    ),
    h("div", button("Withdraw the lesson", withdraw, { class: "danger small" })),
  );
}

/** @param {LessonEditor} editor */
export function openChapterDetails(editor) {
  const { chapters, index } = editor;
  const { record, viewpoint, title } = editor.draft.lesson.chapters[index];
  const viewpoints = viewpointChoices(record, [...record.seats.map(({ id }) => id), "public", "all"]);
  const onSave = ({ position, more, ...changes }) => {
    const to = Number(position);
    const all = to === index && !more.trim() ? chapters : standalone(chapters);
    const steps = [...(all[index].steps ?? []), ...(more.trim() ? [{ play: more }] : [])];
    const moved = all.toSpliced(index, 1).toSpliced(to, 0, { ...all[index], ...changes, steps });
    return editor.save({ chapters: moved }, { index: to });
  };
  const remove = async () => {
    if (!(await confirmed("Remove this chapter?", "Its steps and questions go with it.", "Remove"))) return;
    await editor.replaceChapter(standalone(chapters));
    dialog.close();
  };
  const dialog = openForm(
    "Chapter details",
    onSave,
    field("Title", textInput("title", title, { required: true })),
    field("The learner sees as", select(viewpoints, viewpoint, { name: "viewpoint" })),
    field(
      "Place in the lesson",
      select(
        chapters.map((_, at) => [at, `${at + 1}`]),
        index,
        { name: "position" },
      ),
    ),
    field(
      "More moves at its end",
      h("textarea", { name: "more", rows: 2 }),
      "In notation, one on each line.",
    ),
    h("div", button("Remove the chapter", remove, { class: "danger small" })),
  );
}

/** @param {LessonEditor} editor */
export function openAddingChapter(editor) {
  const { chapters } = editor;
  const onSave = ({ game }) =>
    editor.save(
      { chapters: [...chapters, { title: "A new chapter", viewpoint: "all", game }] },
      { index: chapters.length },
    );
  openForm(
    "Add a chapter",
    onSave,
    h(
      "p",
      "Open ",
      h("a", { href: "/" }, "any replay or variation"),
      ", go to the position, and press ",
      h("strong", "To a lesson"),
      ".",
    ),
    field(
      "Or start from notation",
      h("textarea", { name: "game", rows: 6, required: true }),
      "A .game file, up to where the chapter starts.",
    ),
  );
}

/** @param {LessonEditor} editor */
export async function openAuthorSharing(editor) {
  const { api, draft } = editor;
  const { id } = draft.lesson;
  const issue = async (revoke) => {
    holdLinks(await api.post("/links", { revoke }));
    api.ownToken = heldLessons()[id].edit;
  };
  if (!heldLessons()[id]?.edit) await issue(false);
  const renew = async () => {
    if (
      !(await confirmed(
        "Replace the links?",
        "Every earlier link stops working. A listed lesson stays open to all.",
        "Replace",
      ))
    )
      return;
    await issue(true);
    dialog.close();
    await openAuthorSharing(editor);
  };
  const dialog = await openLessonSharing(draft.lesson, api, [
    copyField(
      "Edit link: keep it to yourself",
      `${location.origin}/lessons/${id}/edit#token=${heldLessons()[id].edit}`,
    ),
    h("div", button("Replace the links", renew, { class: "small" })),
  ]);
}

function openForm(title, save, ...fields) {
  const onSave = async (values) => {
    await save(values);
    dialog.close();
  };
  const dialog = openDialog(title, savingForm({ onSave }, fields));
  return dialog;
}
