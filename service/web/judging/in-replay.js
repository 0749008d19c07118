/** What the replay page gains: buttons on entries, their badges, and the switch to the full history. */

import { BoardView } from "../replay/board-view.js";
import { whole } from "../replay/timeline.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { showOpenDisputes } from "../shell/page.js";
import { iconButton, openDialog } from "../shell/widgets.js";
import { correctSlip, disputeEntry, reverseRevision } from "./actions.js";
import { entryLine, slipBadge } from "./changes.js";
import { tick } from "./forms.js";
import { historyList, loadHistory } from "./history.js";
import { disputeAddress, isOpen, may } from "./parties.js";

export function addJudging(replay, context) {
  addEntryTools(replay, context);
  addFullHistory(replay, context);
}

/**
 * @param {Replay} replay
 * @param {RecordContext} context
 */
function addEntryTools(replay, context) {
  const { record, api } = context;
  const { story, timeline } = replay;
  const waiting = h("div.notice.warn", { hidden: true });
  /** @type {Schema.SeenDispute[]} */
  let disputes = [];
  /** @param {Schema.SeenEntry} entry */
  const about = (entry) => disputes.filter((dispute) => dispute.entry.id === entry.id);
  /** @param {Schema.SeenDispute} dispute */
  const link = (dispute) => h("a", { href: disputeAddress(record, dispute.id) }, nameOf(dispute));
  const refresh = async () => {
    ({ disputes } = await api.get("/disputes", { as: "public" }));
    const open = disputes.filter(isOpen);
    showOpenDisputes(open.length);
    waiting.hidden = !open.length;
    fill(waiting, h("div.row", "Waiting to be settled:", open.map(link)));
    if (disputes.length && timeline.frames.length) story.rebuild();
  };
  const dispute = async (entry) => {
    const answer = await disputeEntry(context, entry);
    if (answer) location.assign(disputeAddress(record, answer.dispute.id));
  };
  story.entryBadges.push(({ entry }) => [
    entry.corrected && slipBadge(),
    about(entry).length > 0 && h("span.badge.warn", icon("scales"), "Disputed"),
  ]);
  story.entryActions.push(({ entry }) => [
    about(entry).map(link),
    may(record, "speak") && h("button", { type: "button", onclick: () => dispute(entry) }, "Dispute"),
    may(record, "correct") &&
      h("button", { type: "button", onclick: () => correctSlip(context, entry) }, "Correct a slip"),
  ]);
  replay.addPanel(waiting);
  replay.addEventListener("changed", ({ detail }) => detail === "secrets-seen" || refresh());
  refresh();
}

/** @param {Schema.SeenDispute} dispute */
function nameOf(dispute) {
  return dispute.take_back ? `Take-back ${dispute.id}` : `Dispute ${dispute.id}`;
}

/**
 * @param {Replay} replay
 * @param {RecordContext} context
 */
function addFullHistory(replay, context) {
  const { record, api } = context;
  const { story, timeline } = replay;
  const list = h("div");
  const head = h("div.history-head.row.spread", h("h2", "Full history"), tick("Hide ordinary play"));
  const panel = h("section.card.full-history", { "aria-label": "Full history", hidden: true }, head, list);
  /**
   * @param {Schema.PastEntry} past
   * @param {Schema.Happening} happening
   */
  const onEntry = (past, happening) =>
    past.fate === "counts" ? timeline.seek(past.frame) : showPast(replay, api, past.entry, happening.version);
  const reverse = (revision) =>
    revision.reversible &&
    h("button.small", { type: "button", onclick: () => reverseRevision(context, revision) }, "Reverse");
  const mark = () => {
    panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = [...panel.querySelectorAll(`[data-frame="${timeline.at}"]`)].at(-1);
    if (!row?.offsetParent) return;
    row.ariaCurrent = "step";
    const [box, place] = [panel, row].map((element) => element.getBoundingClientRect());
    if (place.top < box.top || place.bottom > box.bottom)
      panel.scrollTop += place.top - box.top - box.height / 3;
  };
  let latest;
  const refresh = async () => {
    if (panel.hidden || !replay.viewpoint) return;
    const request = loadHistory(api, replay.viewpoint);
    latest = request;
    const happenings = await request;
    if (request !== latest) return;
    const actions = may(record, "correct") ? reverse : null;
    fill(list, historyList(record, happenings, { onEntry, actions }));
    mark();
  };
  const show = (isShown) => {
    [panel.hidden, story.element.hidden, toggle.ariaPressed] = [!isShown, isShown, String(isShown)];
    fill(list);
    // On a phone it lies far below the board.
    return refresh().then(() => isShown && panel.scrollIntoView({ block: "center" }));
  };
  const toggle = iconButton("history", "Full history", () => show(panel.hidden));
  show(new URLSearchParams(location.search).has("history"));
  replay.addTool(toggle);
  story.element.after(panel);
  timeline.addEventListener("frames", refresh);
  timeline.addEventListener("seek", mark);
  replay.addEventListener("changed", refresh);
}

/**
 * The position that an entry led to while it still counted.
 * @param {Replay} replay
 * @param {RecordApi} api
 * @param {Schema.SeenEntry} entry
 */
async function showPast(replay, api, entry, version) {
  const frame = await api.get(`/frames/${entry.frame}`, { as: replay.viewpoint, version });
  const view = new BoardView(replay.record, replay.boardView.board, "Board after the entry");
  openDialog("No longer counts", h("p", entryLine(entry, "del")), view.element).classList.add("is-wide");
  view.show(whole(frame), replay.viewpoint);
}
