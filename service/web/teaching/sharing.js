/** The dialog that gives a lesson's links, its embedding and its files. */

import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { copyable, openDialog } from "../shell/widgets.js";
import { button } from "./forms.js";
import { heldLessons } from "./shelf.js";

/** `forAuthor` are further rows, and with them comes the lesson's own file. */
export function openLessonSharing({ id, title }, api, forAuthor = null) {
  const { learn } = heldLessons()[id] ?? {};
  const address = (query) => `${location.origin}/lessons/${id}${query}${learn ? `#token=${learn}` : ""}`;
  const frame = `<iframe src="${address("?embed")}" title="Lesson" width="100%" height="640"></iframe>`;
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "lesson";
  const download = (label, about, format, suffix) =>
    h(
      "div.download",
      button([icon("download"), label], () => api.download("/export", { format }, name + suffix)),
      h("span.muted.small", about),
    );
  return openDialog(
    "Share and export",
    h(
      "div.stack",
      linkRow("Learner’s link", address("")),
      linkRow("Embed in a page", frame),
      download("Offline page", "One file that plays with no server.", "html", ".html"),
      forAuthor && [download("Lesson file", "All of it, to keep or import.", "lesson", ".toml"), forAuthor],
    ),
  );
}

export function linkRow(label, text) {
  return h("div.field", h("span", label), copyable(label, text));
}
