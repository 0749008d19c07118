/** The dialog that gives a step's link, and the record and position as files. */

import { h, saveFile } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { copyable, openDialog } from "../shell/widgets.js";
import { recordTitle } from "../shell/words.js";
import { addressOf } from "./address.js";
import { EXPORTS } from "./extensions.js";

export function openSharing(replay, api) {
  const { record, viewpoint } = replay;
  const address = addressOf(replay);
  address.searchParams.delete("embed");
  const embedded = new URL(address);
  embedded.searchParams.set("embed", "");
  const frame = `<iframe src="${embedded}" title="Replay" width="100%" height="640" allow="fullscreen"></iframe>`;
  const exports = EXPORTS.filter(({ shown }) => shown?.(record) ?? true).map(
    ({ format, suffix, label, about, as = viewpoint }) =>
      download(label, about, () => api.download("/export", { format, as }, fileName(record) + suffix)),
  );
  const audience = record.listed
    ? "Anyone can open it."
    : "It opens for those who hold a link to this record.";
  openDialog(
    "Share and export",
    h(
      "div.stack",
      h(
        "div.field",
        h("span", "This step"),
        copyable("Link to this step", address),
        h("span.muted.small", audience),
      ),
      record.listed && h("div.field", h("span", "Embed in a page"), copyable("HTML to embed", frame)),
      download("Position", "This board as one SVG picture.", () => savePosition(replay)),
      exports,
    ),
  );
}

export function savePosition({ record, timeline, boardView }) {
  const title = `${recordTitle(record)}, step ${timeline.at}`;
  saveFile(`${fileName(record)}-${timeline.at}.svg`, boardView.toFile(title));
}

function download(label, about, onclick) {
  const button = h("button", { type: "button", onclick }, icon("download"), label);
  return h("div.download", button, h("span.muted.small", about));
}

function fileName(record) {
  const words = recordTitle(record)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 60) ?? "record";
}
