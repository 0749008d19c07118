import { page } from "../shell/page.js";
import { LessonEditor } from "../teaching/editor.js";
import { heldLessons, holdLesson, lessonApi, lessonIdInAddress } from "../teaching/shelf.js";

page("Edit a lesson", async (main, token) => {
  const id = lessonIdInAddress();
  const api = lessonApi(id, token ?? heldLessons()[id]?.edit);
  const draft = await api.get("/draft");
  if (token) holdLesson(id, { edit: token });
  const editor = new LessonEditor(
    api,
    (Number(new URLSearchParams(location.search).get("chapter")) || 1) - 1,
  );
  main.append(editor.head, editor.element);
  await editor.take(draft);
  editor.resume();
});
