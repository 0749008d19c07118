/** A replay in one file. */

import { Replay } from "../replay/replay.js";
import { inlineSource } from "../replay/sources.js";
import { h, saveFile } from "../shell/dom.js";
import { themeToggle } from "../shell/theme.js";
import { iconButton } from "../shell/widgets.js";
import { recordTitle } from "../shell/words.js";
import { Notes } from "../teaching/notes.js";
import { newMain, unpack } from "./content.js";

const { record, boards, rules, viewpoints, frames, notes } = await unpack();
for (const run of Object.values(frames)) fillInValues(run);
const title = recordTitle(record);
const replay = new Replay({
  record,
  board: boards[record.game],
  source: inlineSource(frames),
  rules,
  viewpoints,
});
const savePosition = () => saveFile(`step-${replay.timeline.at}.svg`, replay.boardView.toFile(title));

new Notes(replay, async (viewpoint) => notes[viewpoint]);
replay.addTool(iconButton("download", "Save this position as SVG", savePosition));
document.body.append(h("header", h("div.site-head.lesson-head", h("h1", title), themeToggle())));
newMain().append(replay.element);
await replay.open(viewpoints[0]);

/**
 * To keep the file small, each frame but the first has only the values that changed.
 * @param {Schema.Frame[]} run
 */
function fillInValues(run) {
  let values = {};
  for (const { table } of run) {
    if (Object.keys(table.values).length) {
      const entries = Object.entries({ ...values, ...table.values });
      values = Object.fromEntries(entries.filter(([, value]) => value !== null));
    }
    table.values = values;
  }
}
