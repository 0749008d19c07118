import { h } from "../shell/dom.js";
import { adminKey } from "../shell/links.js";
import { isEmbedded, page } from "../shell/page.js";
import { iconButton } from "../shell/widgets.js";
import { boardsOf } from "../teaching/boards.js";
import { LessonPlayer } from "../teaching/player.js";
import { openLessonSharing } from "../teaching/sharing.js";
import { heldLessons, holdLesson, lessonApi, lessonIdInAddress } from "../teaching/shelf.js";
import { gameAfter } from "../tutor/opponent.js";

page("Lesson", async (main, token) => {
  const id = lessonIdInAddress();
  const held = heldLessons()[id] ?? {};
  const api = lessonApi(id, token ?? held.learn ?? held.edit);
  const lesson = await api.get();
  // Whatever is held as `learn` is handed out by the share button.
  if (token && token !== held.edit) holdLesson(id, { learn: token, title: lesson.title });
  document.title = `${lesson.title} · Tablescribe`;
  const judge = (chapter, step, line) => api.post("/tries", { chapter, step, line });
  const tools = !isEmbedded && [
    iconButton("share", "Share and export", () => openLessonSharing(lesson, api)),
    (held.edit || adminKey()) && h("a.button.quiet", { href: `/lessons/${id}/edit` }, "Edit"),
  ];
  const sequel = !isEmbedded && lesson.chapters.length > 0 && gameAfter(lesson);
  new LessonPlayer({ lesson, boards: await boardsOf(lesson), judge, tools, sequel }).start(main);
});
