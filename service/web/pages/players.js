import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { adminKey } from "../shell/links.js";
import { page } from "../shell/page.js";
import { confirmed } from "../shell/widgets.js";
import { listed } from "../shell/words.js";
import { FilterBar } from "../statistics/filters.js";
import { LiveView } from "../statistics/live.js";
import { figures, pageHead, playerLink } from "../statistics/parts.js";

page("Players", async (main) => {
  const view = new LiveView({ api: site, path: "/players", names: ["q", "alike"], draw });
  const filters = new FilterBar(view);

  /** @param {Schema.PlayerList[]} pages */
  function draw(pages) {
    const players = pages.flatMap((page) => page.players);
    if (!players.length)
      return h("p.empty", view.isFiltered ? "No player matches." : "No listed record names a player yet.");
    const rows = players.map((player) => [
      [playerLink(player.id, player.name), alike(player)],
      player.records,
    ]);
    const canMerge = adminKey() || players.every((player) => !player.alike.length);
    return [
      h("section.card.panel", figures("Players", ["Player", "#Records"], rows)),
      view.more(pages),
      !canMerge && h("p.muted.small", "The holder of the admin key can merge two names here."),
    ];
  }

  /** @param {Schema.ListedPlayer} player */
  function alike({ id, name, alike: others }) {
    if (!others.length) return null;
    if (!adminKey()) return h("div.muted.small", `Looks like ${listed(others)}`);
    const merge = async (into) => {
      const text = `${name} will count as ${into}, in past and future records. The player’s page can undo it.`;
      if (!(await confirmed("Are they one person?", text, "Merge"))) return;
      await site.post("/merges", { name: id, into });
      view.refresh();
    };
    const button = (into) =>
      h("button.small", { type: "button", onclick: () => merge(into) }, `Merge into ${into}`);
    return h("div.row", others.map(button));
  }

  const onclick = () => site.download("/results", { format: "csv" }, "results.csv");
  const results = h("button", { type: "button", onclick }, icon("download"), "Results CSV");
  const names = filters.list("alike", "Names", [{ value: "true", title: "That look like another" }]);
  fill(
    main,
    h(
      "div.stack",
      pageHead("Players", "Everyone whom the records name.", results),
      filters.form(filters.text("q", "Search"), names),
      view.element,
    ),
  );
  await view.start();
});
