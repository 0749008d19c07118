/** The lessons whose links this browser holds, as `{ title, edit, learn }` by id. */

import { Api, site } from "../shell/api.js";
import { keyed } from "../shell/keyed.js";
import { inBrowser } from "../shell/storage.js";

export function heldLessons() {
  return inBrowser.get("lessons") ?? {};
}

export function holdLesson(id, changes) {
  const { [id]: held, ...others } = heldLessons();
  inBrowser.set("lessons", changes ? { [id]: { ...held, ...changes }, ...others } : others);
}

/** @param {Schema.LessonLinks} links */
export function holdLinks({ id, edit, learn }) {
  holdLesson(id, { edit: edit.token, learn: learn.token });
}

/** Stores a lesson from its `script`, or from a file's `text`, and resolves to its id. */
export async function createLesson(body) {
  const links = await keyed(() => site.post("/lessons", body));
  holdLinks(links);
  holdLesson(links.id, { title: body.script?.title });
  return links.id;
}

/**
 * A client for a lesson's routes. With no token it falls back on the admin key, if one is held.
 * @param {string} id
 */
export function lessonApi(id, token) {
  return new Api(`/lessons/${id}`, token ?? undefined);
}

/** The status with which a token's request for a lesson is refused, if it is. */
export function refusalOf(id, token) {
  return lessonApi(id, token ?? null)
    .send("HEAD", "")
    .then(
      () => null,
      ({ status }) => status,
    );
}

export function lessonIdInAddress() {
  return location.pathname.split("/")[2].toLowerCase();
}
