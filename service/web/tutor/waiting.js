/** Waiting for a review, through a lost signal or a server's restart. */

import { isPassing } from "../outbox/queue.js";
import { ApiError } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { button, problemNotice } from "../shell/widgets.js";

const POLL_MILLISECONDS = 700;
const PATIENCE = "A long game takes up to a minute. You can leave this page: the review is kept.";

/**
 * Shows its progress in `main`, and resolves to the review.
 * @param {RecordApi} api
 * @param {Schema.ReviewState} found
 */
export async function awaitReview(main, api, found) {
  const meter = h("progress", { max: 100, "aria-label": "Progress of the review" });
  const [words, problem] = [h("p.muted", { role: "status" }, PATIENCE), h("div.stack")];
  fill(main, h("section.reviewing.card.stack", h("h2", "Reviewing the game…"), meter, words, problem));
  const retried = (error) =>
    new Promise((resolve) => fill(problem, problemNotice(error), button("Try again", resolve)));
  let { state, percent, review } = found;
  while (!review) {
    meter.value = percent;
    if (state === "failed") await retried({ message: "The review failed. The server’s log says why." });
    fill(problem);
    await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
    try {
      ({ state, percent, review } = await (state === "working" ? api.get("/review") : api.post("/review")));
      words.textContent = PATIENCE;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (isPassing(error)) words.textContent = `${error.message} Still trying.`;
      else await retried(error);
    }
  }
  return review;
}
