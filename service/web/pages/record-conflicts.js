import { fill, h } from "../shell/dom.js";
import { recordPage } from "../shell/page.js";
import { seatBadge, seatColour } from "../shell/seats.js";
import { titled } from "../shell/words.js";
import { countChart, luckChart } from "../statistics/bars.js";
import { asCounts, conflictList } from "../statistics/conflict-list.js";
import { FilterBar } from "../statistics/filters.js";
import { LiveView } from "../statistics/live.js";
import { panel } from "../statistics/parts.js";

recordPage("Conflicts", async (main, { record, api }) => {
  const view = new LiveView({ api, path: "/conflicts", names: ["kind", "place", "outcome", "seat"], draw });
  const bar = new FilterBar(view);
  const seats = record.seats.map(({ id }) => ({ value: id, title: titled(id) }));

  /** @param {Schema.RecordConflicts[]} pages */
  function draw(pages) {
    const [{ counts, luck }] = pages;
    const [kind, place, outcome] = [counts.kind, counts.place, counts.outcome].map(asCounts);
    bar.offer({ kind, place, outcome });
    if (!kind.length) return h("p.empty", "There has been no conflict in this game.");
    const conflicts = pages.flatMap((page) => page.conflicts);
    /** @param {Schema.Luck} one */
    const sideLuck = (one) => ({
      label: seatBadge(record, one.side, titled(one.side)),
      colour: seatColour(record, one.side),
      luck: one,
    });
    return [
      h(
        "div.panels",
        luck.length > 0 && panel("Luck", luckChart(luck.map(sideLuck), record.luck_in)),
        panel(
          "By kind",
          countChart(kind, ({ value }) => view.filter({ kind: value })),
        ),
        panel(
          "By place",
          countChart(place, ({ value }) => view.filter({ place: value })),
        ),
      ),
      conflicts.length ? conflictList(record, conflicts) : h("p.empty", "No conflict fits these filters."),
      view.more(pages),
    ];
  }

  const lists = [bar.list("kind", "Kind"), bar.list("place", "Place"), bar.list("outcome", "Outcome")];
  fill(
    main,
    h(
      "div.stack",
      bar.form(lists, bar.list("seat", "Seat", seats), view.csvButton("conflicts")),
      view.element,
    ),
  );
  await view.start({ record, api });
});
