import { suggestMembers } from "../people/seat-names.js";
import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { page } from "../shell/page.js";
import { dropZone } from "../start/dropping.js";
import { startForm } from "../start/form.js";
import { pastImports } from "../start/past-imports.js";

page("New record", async (main) => {
  const { games } = await site.get("/games");
  const report = h("section.card.stack.file-report", { "aria-label": "Audit", hidden: true });
  const form = startForm(games);
  await suggestMembers(form);
  fill(main, h("h1", "New record"), h("div.starting", form, dropZone(report)), report, pastImports());
});
