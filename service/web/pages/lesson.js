import { ApiError } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { adminKey } from "../shell/links.js";
import { isEmbedded, page } from "../shell/page.js";
import { iconButton } from "../shell/widgets.js";
import { boardsOf } from "../teaching/boards.js";
import { LessonPlayer, markOf } from "../teaching/player.js";
import { openLessonSharing } from "../teaching/sharing.js";
import { heldLessons, holdLesson, lessonApi, lessonIdInAddress } from "../teaching/shelf.js";
import { gameAfter } from "../tutor/opponent.js";

page("Lesson", async (main, token) => {
  const id = lessonIdInAddress();
  const held = heldLessons()[id] ?? {};
  const api = lessonApi(id, token ?? held.learn ?? held.edit);
  const lesson = await api.get().catch((error) => {
    if (error.status === 404) holdLesson(id, null);
    throw error;
  });
  // Whatever is held as `learn` is handed out by the share button.
  if (lesson.may_edit && api.ownToken)
    holdLesson(id, {
      edit: api.ownToken,
      title: lesson.title,
      learn: held.learn === api.ownToken ? undefined : held.learn,
    });
  else if (token) holdLesson(id, { learn: token, title: lesson.title });
  document.title = `${lesson.title} · Tablescribe`;
  const judge = judgeOf(lesson, api);
  const tools = !isEmbedded && [
    iconButton("share", "Share and export", () => openLessonSharing(lesson, api)),
    (lesson.may_edit || held.edit || adminKey()) &&
      h("a.button.quiet", { href: `/lessons/${id}/edit` }, "Edit"),
  ];
  const sequel = !isEmbedded && lesson.chapters.length > 0 && (await gameAfter(lesson));
  new LessonPlayer({ lesson, boards: await boardsOf(lesson), judge, tools, sequel }).start(main);
});

/**
 * If the teacher changes the lesson meanwhile, a try goes to wherever its question now stands.
 * @param {Schema.ShownLesson} lesson
 * @param {LessonApi} api
 */
function judgeOf(lesson, api) {
  const judged = async ({ version }, chapter, step, line) => {
    try {
      return await api.post("/tries", { version, chapter, step, line });
    } catch (error) {
      if (error.code === "lesson.changed") return null;
      throw error;
    }
  };
  return async (chapter, step, line) => {
    const verdict = await judged(lesson, chapter, step, line);
    if (verdict) return verdict;
    const [mark, now] = [markOf(lesson.chapters[chapter - 1].steps[step - 1]), await api.get()];
    const steps = now.chapters.map(({ steps }) => steps.findIndex((one) => markOf(one) === mark));
    const at = steps.findIndex((index) => index >= 0);
    const again = at >= 0 && (await judged(now, at + 1, steps[at] + 1, line));
    if (again) return again;
    const detail = "The teacher has just changed this question. Reload the page to see it as it is now.";
    throw new ApiError({ status: 409, code: "lesson.changed", detail });
  };
}
