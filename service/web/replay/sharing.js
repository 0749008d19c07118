/** The dialog that gives a step's link, and the record and position as files. */

import { h, saveFile } from "../shell/dom.js";
import { copyField, downloadRow, openDialog } from "../shell/widgets.js";
import { fileName, recordTitle } from "../shell/words.js";
import { addressOf } from "./address.js";
import { EXPORTS } from "./extensions.js";

/**
 * @param {Replay} replay
 * @param {RecordApi} api
 */
export function openSharing(replay, api) {
  const { record, viewpoint } = replay;
  const address = addressOf(replay);
  address.searchParams.delete("embed");
  const embedded = new URL(address);
  embedded.searchParams.set("embed", "");
  const frame = `<iframe src="${embedded}" title="Replay" width="100%" height="640" allow="fullscreen"></iframe>`;
  const own = (record.formats ?? []).map(({ id, suffix }) => ({
    format: id,
    suffix,
    label: `${suffix.slice(1).toUpperCase()} file`,
    about: "For other programs, with the notes.",
    as: viewpoint,
  }));
  const exports = [...own, ...EXPORTS.filter(({ shown }) => shown?.(record) ?? true)].map(
    ({ format, suffix, label, about, as = viewpoint }) =>
      downloadRow(label, about, () =>
        api.download("/export", { format, as }, fileName(recordTitle(record)) + suffix),
      ),
  );
  const audience = record.listed
    ? "Anyone can open it."
    : "It opens for those who hold a link to this record.";
  openDialog(
    "Share and export",
    h(
      "div.stack",
      copyField("Link to this step", address, audience),
      record.listed && copyField("HTML to embed", frame),
      downloadRow("Position", "This board as one SVG picture.", () => savePosition(replay)),
      exports,
    ),
  );
}

/** @param {Replay} replay */
export function savePosition({ record, timeline, boardView }) {
  const title = `${recordTitle(record)}, step ${timeline.at}`;
  saveFile(`${fileName(recordTitle(record))}-${timeline.at}.svg`, boardView.toFile(title));
}
