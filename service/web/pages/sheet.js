import { Draft } from "../sheet/draft.js";
import { SheetForm } from "../sheet/form.js";
import { isSame, keptSheets, saveDraft, savedDraft } from "../sheet/memory.js";
import { fill, h } from "../shell/dom.js";
import { holdLink } from "../shell/links.js";
import { page } from "../shell/page.js";

page("Score sheet", async (main) => {
  const kept = await keptSheets();
  const asked = new URLSearchParams(location.search).get("game") ?? "";
  const again = kept.find(({ game }) => isSame(game, asked));
  if (again && !new Draft(savedDraft()).hasScores) {
    const draft = new Draft();
    draft.recall(structuredClone(again));
    saveDraft(draft);
  }
  fill(main, h("h1", "Score sheet"), new SheetForm(kept, show).element);
});

/** @param {Schema.NewRecord} record */
function show({ id, links }) {
  const owner = links.find(({ role }) => role === "owner");
  holdLink(id, owner);
  // Going back must not bring up the sheet that was just saved.
  location.replace(`/records/${id}/scoreboard`);
}
