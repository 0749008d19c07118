/** What a replay gains: photographs on entries, and the latest in place of a board that the game lacks. */

import { hasOwnBoard } from "../replay/boards.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { iconButton, openDialog } from "../shell/widgets.js";
import { captionOf, photographButton } from "./showing.js";
import { mayPhotograph, takePhotograph } from "./taking.js";

/**
 * @param {Replay} replay
 * @param {RecordContext} context
 */
export function addPhotographs(replay, context) {
  const { record, api } = context;
  const { story, timeline } = replay;
  /** @type {Schema.SeenPhotograph[]} */
  let photographs = [];
  let [viewpoint, onStage] = [null, null];
  const stage = h("figure.latest-photograph", { hidden: true });
  const frameOf = ({ entry, statement }) => (statement ? null : (timeline.frameOf(entry) ?? null));
  const placed = () => photographs.map((one) => ({ ...one, frame: frameOf(one) }));
  const of = (entry) => placed().filter((one) => !one.statement && one.entry === entry.id);
  const button = (photograph) => photographButton(context, photograph, viewpoint);
  const gallery = iconButton("camera", "Photographs", () =>
    openDialog("Photographs", h("div.photographs", placed().map(button))),
  );

  const showLatest = () => {
    const past = hasOwnBoard(record)
      ? []
      : placed().filter(({ frame }) => frame !== null && frame <= timeline.at);
    const latest = past.toSorted((one, other) => one.frame - other.frame).at(-1);
    const shown = latest ? `${latest.id} ${latest.frame}` : null;
    if (shown === onStage) return;
    onStage = shown;
    fill(stage, latest ? [button(latest), h("figcaption.muted.small", captionOf(latest))] : null).hidden =
      !latest;
  };
  const show = (listed) => {
    const isChanged = listed.length > 0 || photographs.length > 0;
    [photographs, gallery.hidden] = [listed, !listed.length];
    if (isChanged) story.rebuild();
    showLatest();
  };
  let asked = 0;
  const refresh = async () => {
    const turn = ++asked;
    const answer = viewpoint && (await api.get("/photographs", { as: viewpoint }));
    if (answer && turn === asked) show(answer.photographs);
  };

  story.entryBadges.push(
    ({ entry }) => of(entry).length > 0 && h("span.badge", icon("camera"), "Photograph"),
  );
  story.entryActions.push(({ entry }) => {
    const onclick = () => takePhotograph(context, () => ({ entry: entry.id }));
    return [
      mayPhotograph(record) && h("button", { type: "button", onclick }, "Add a photograph"),
      of(entry).length > 0 && h("div.photographs", of(entry).map(button)),
    ];
  });
  timeline.addEventListener("seek", () => {
    if (replay.viewpoint === viewpoint) return showLatest();
    viewpoint = replay.viewpoint;
    show([]);
    refresh();
  });
  replay.addEventListener("changed", ({ detail }) => detail.startsWith("photograph") && refresh());
  gallery.hidden = true;
  replay.addTool(gallery);
  replay.boardView.element.before(stage);
}
