import { keepAddress, readAddress } from "../replay/address.js";
import { loadBoard, rulesOf } from "../replay/boards.js";
import { EXTENSIONS } from "../replay/extensions.js";
import { Replay } from "../replay/replay.js";
import { openSharing } from "../replay/sharing.js";
import { serverSource } from "../replay/sources.js";
import { h } from "../shell/dom.js";
import { isEmbedded, recordPage } from "../shell/page.js";
import { confirmed, iconButton, toast } from "../shell/widgets.js";
import { recordTitle } from "../shell/words.js";
import { serverNotes } from "../teaching/notes.js";

const WATCHED_ROLES = ["owner", "judge"];

recordPage("Replay", async (main, { record, api }) => {
  const [board, rules] = await Promise.all([loadBoard(record.game), rulesOf(record)]);
  const source = serverSource(api, {
    live: !(isEmbedded && record.closed),
    length: record.length,
    brief: isEmbedded,
  });
  const replay = new Replay({ record, board, rules, source });
  const { viewpoint, place, part } = readAddress(record);
  replay.timeline.part = part;
  replay.mayLookAs = (name) => mayLookAs(record, name);
  replay.addEventListener("changed", async () => {
    Object.assign(record, await api.get());
    replay.offerViewpoints(record.you.viewpoints);
  });
  replay.addTool(iconButton("share", "Share and export", () => openSharing(replay, api)));
  if (part.from !== undefined || part.to !== undefined) replay.addPanel(partNotice());
  if (isEmbedded) main.append(h("h1.visually-hidden", recordTitle(record)));
  if (isEmbedded) serverNotes(replay, api);
  else for (const extend of EXTENSIONS) extend(replay, { record, api });
  main.append(replay.element);
  keepAddress(replay);

  const isAllowed = record.you.viewpoints.includes(viewpoint);
  const isFound = await replay.open(isAllowed ? viewpoint : record.you.viewpoint, place);
  if (!isFound) toast("That entry is not in the game’s main line, so this is the start.");
  else if (!isAllowed) toast("Your link cannot take that viewpoint, so this is your own.");
});

/** @param {Schema.RecordDetail} record */
async function mayLookAs(record, viewpoint) {
  if (record.closed || viewpoint === "public" || !WATCHED_ROLES.includes(record.you.role)) return true;
  const text = "The record is still open, so it will show that you looked at the players’ secrets.";
  return confirmed("Look at secrets?", text, "Look");
}

function partNotice() {
  const showAll = () => {
    const url = new URL(location.href);
    for (const name of ["from", "to"]) url.searchParams.delete(name);
    location.assign(url);
  };
  const button = h("button.small", { type: "button", onclick: showAll }, "Show the whole game");
  return h("div.notice.row.spread", "This is one part.", button);
}
