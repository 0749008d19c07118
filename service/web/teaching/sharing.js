/** The dialog that gives a lesson's links, its embedding and its files. */

import { h } from "../shell/dom.js";
import { copyField, downloadRow, openDialog } from "../shell/widgets.js";
import { fileName } from "../shell/words.js";
import { heldLessons, holdLesson, refusalOf } from "./shelf.js";

/**
 * `forAuthor` are further rows, and with them comes the lesson's own file.
 * @param {Schema.ShownLesson} lesson
 * @param {LessonApi} api
 */
export async function openLessonSharing(lesson, api, forAuthor = null) {
  const { id, title } = lesson;
  const learn = await learnersToken(lesson, api);
  const address = (query) => `${location.origin}/lessons/${id}${query}${learn ? `#token=${learn}` : ""}`;
  const frame = `<iframe src="${address("?embed")}" title="Lesson" width="100%" height="640"></iframe>`;
  const download = (label, about, format, suffix) =>
    downloadRow(label, about, () => api.download("/export", { format }, fileName(title) + suffix));
  return openDialog(
    "Share and export",
    h(
      "div.stack",
      copyField("Learner’s link", address("")),
      copyField("Embed in a page", frame),
      download("Offline page", "One file that plays with no server.", "html", ".html"),
      forAuthor && [download("Lesson file", "All of it, to keep or import.", "lesson", ".toml"), forAuthor],
    ),
  );
}

/**
 * An author is issued one, if this browser has none that still works.
 * @param {Schema.ShownLesson} lesson
 * @param {LessonApi} api
 */
async function learnersToken({ id, may_edit }, api) {
  const { learn } = heldLessons()[id] ?? {};
  if (!may_edit || (learn && (await refusalOf(id, learn)) !== 401)) return learn;
  const { token } = (await api.post("/links", {})).learn;
  holdLesson(id, { learn: token });
  return token;
}
