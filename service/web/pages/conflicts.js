import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { page } from "../shell/page.js";
import { countChart } from "../statistics/bars.js";
import { conflictList } from "../statistics/conflict-list.js";
import { clubCounts, FilterBar } from "../statistics/filters.js";
import { LiveView } from "../statistics/live.js";
import { byRecord, pageHead, panel, recordLine } from "../statistics/parts.js";

page("Conflicts", async (main) => {
  const names = ["game", "kind", "place", "outcome", "player"];
  const view = new LiveView({ api: site, path: "/conflicts", names, draw, also: counts });
  const bar = new FilterBar(view);

  /**
   * @param {Schema.ConflictList[]} pages
   * @param {[Schema.Statistics, Schema.ConflictCounts]} counted
   */
  function draw(pages, [club, { kinds, places, outcomes }]) {
    bar.offer({ game: club.games, kind: club.kinds, place: club.places, outcome: club.outcomes });
    const chart = (name, counts) =>
      panel(
        `By ${name}`,
        countChart(counts, ({ value }) => view.filter({ [name]: value })),
      );
    const found = byRecord(pages, "conflicts").map(([record, conflicts]) =>
      h("section", recordLine(record, "/conflicts"), conflictList(record, conflicts)),
    );
    return [
      kinds.length > 0 &&
        h("div.panels", chart("kind", kinds), chart("place", places), chart("outcome", outcomes)),
      found.length
        ? found
        : h(
            "p.empty",
            view.isFiltered ? "No conflict fits these filters." : "No listed record has a conflict yet.",
          ),
      view.more(pages),
    ];
  }

  const lists = [
    bar.list("game", "Game"),
    bar.list("kind", "Kind"),
    bar.list("place", "Place"),
    bar.list("outcome", "Outcome"),
  ];
  const head = pageHead(
    "Conflicts",
    "Every battle, vote and struggle, latest first.",
    view.csvButton("conflicts"),
  );
  fill(main, h("div.stack", head, bar.form(lists, bar.text("player", "Player")), view.element));
  await view.start();
});

/** The lists offer all that the club has, and the charts count what is filtered. */
function counts(filters) {
  return Promise.all([clubCounts(filters), site.get("/conflicts/counts", filters)]);
}
