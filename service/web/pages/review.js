import { Wording } from "../compose/wording.js";
import { keepAddress, readAddress } from "../replay/address.js";
import { loadBoard, rulesOf } from "../replay/boards.js";
import { Replay } from "../replay/replay.js";
import { serverSource } from "../replay/sources.js";
import { h } from "../shell/dom.js";
import { keepOpen } from "../shell/following.js";
import { recordPage } from "../shell/page.js";
import { findings } from "../tutor/findings.js";
import { chanceGraph } from "../tutor/graph.js";
import { awaitReview } from "../tutor/waiting.js";

recordPage("Review", async (main, { record, api }) => {
  const first = await api.post("/review");
  const parts = Promise.all([loadBoard(record.game), rulesOf(record), api.get("/phrasebook")]);
  const show = async (review) => {
    const [board, rules, phrasebook] = await parts;
    const source = serverSource(api, { live: false });
    const replay = new Replay({ record, board, rules, source });
    const panel = h("section.review.card.stack", { "aria-label": "Review" });
    replay.element.querySelector(".side").prepend(panel);
    main.replaceChildren(replay.element);
    keepAddress(replay);
    const viewpoint = record.you.viewpoints.includes("all") ? "all" : record.you.viewpoint;
    await replay.open(viewpoint, readAddress(record).place);
    const wording = new Wording({ boardView: replay.boardView, phrasebook });
    replay.element.querySelector(".scrubber").before(chanceGraph(replay, review, wording));
    panel.append(...findings(replay, api, review, wording));
    replay.timeline.seek(replay.timeline.asked);
    reloadOnCorrection(record, api);
  };
  if (first.review) return show(first.review);
  awaitReview(main, api, first).then(show);
});

/**
 * A correction outdates the review.
 * @param {Schema.RecordDetail} record
 * @param {RecordApi} api
 */
function reloadOnCorrection({ closed, version }, api) {
  const reload = () => location.reload();
  const open = () => api.stream("/stream", { as: "public", since: version });
  if (!closed) keepOpen(open, { frame: reload, revised: reload });
}
