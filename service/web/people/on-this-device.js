/** The plain links that this browser holds, each of which can be kept. */

import { Api, openRecord } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { heldLinks, heldRecordIds } from "../shell/links.js";
import { row, rows, section } from "../shell/lists.js";
import { isKept, isSignedIn, ME } from "../shell/membership.js";
import { seatName } from "../shell/seats.js";
import { action } from "../shell/widgets.js";
import { recordTitle, titled } from "../shell/words.js";
import { heldLessons, holdLesson } from "../teaching/shelf.js";
import { keepLink, mayKeep } from "./keeping.js";

const MOST = 12;

/** @param {Schema.MyLesson[]} keptLessons */
export async function onThisDevice(keptLessons = []) {
  // Pages offer to edit the lessons that this browser holds.
  for (const { id, title, is_author } of keptLessons) if (is_author) holdLesson(id, { title, edit: ME });
  const plain = heldRecordIds().flatMap((id) =>
    heldLinks(id).flatMap(({ token, role }) => (isKept(token) || role === "spectator" ? [] : { id, token })),
  );
  const opened = await Promise.allSettled(plain.slice(0, MOST).map(({ id, token }) => openRecord(id, token)));
  const records = opened.flatMap((one) =>
    one.status === "fulfilled" && mayKeep(one.value) ? one.value : [],
  );
  const lessons = Object.entries(isSignedIn() ? heldLessons() : {}).filter(
    ([id, { edit }]) => !isKept(edit) && (edit || !keptLessons.some((one) => one.id === id)),
  );
  const items = [...records.map(recordRow), ...lessons.map(lessonRow)];
  return items.length > 0 && section("Only on this device", rows(items));
}

/** @param {RecordContext} context */
function recordRow(context) {
  const { record } = context;
  const title = recordTitle(record);
  const as = record.you.role === "seat" ? seatName(record, record.you.seats[0]) : titled(record.you.role);
  const keep = action("Keep", () => keepLink(context), { "aria-label": `Keep ${title} as ${as}` });
  return row(h("a", { href: `/records/${record.id}` }, title), as, keep);
}

function lessonRow([id, { title = "Untitled", edit, learn }]) {
  const keep = async () => {
    await new Api(`/lessons/${id}`, edit ?? learn).post("/keep");
    location.reload();
  };
  const button = action("Keep", keep, { "aria-label": `Keep ${title}` });
  return row(h("a", { href: `/lessons/${id}` }, title), "Lesson", button);
}
