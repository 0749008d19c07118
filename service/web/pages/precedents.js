import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { page } from "../shell/page.js";
import { seatBadge } from "../shell/seats.js";
import { counted, titled } from "../shell/words.js";
import { countChart } from "../statistics/bars.js";
import { clubCounts, FilterBar } from "../statistics/filters.js";
import { LiveView } from "../statistics/live.js";
import { byRecord, pageHead, panel, recordLine, replayAddress } from "../statistics/parts.js";

const TONES = { open: "warn", appealed: "warn", ruled: "good", agreed: "good", withdrawn: "" };
const STATES = Object.keys(TONES).map((value) => ({ value, title: titled(value) }));

page("Disputes", async (main) => {
  const names = ["game", "rule", "remedy", "state", "player"];
  const view = new LiveView({ api: site, path: "/disputes", names, draw, also: clubCounts });
  const bar = new FilterBar(view);

  /**
   * @param {Schema.DisputeHistory[]} pages
   * @param {Schema.Statistics} statistics
   */
  function draw(pages, { games, disputed, broken, remedies }) {
    const rules = [...new Set(disputed.map(({ rule }) => rule))].map((rule) => ({
      value: rule,
      title: rule,
    }));
    bar.offer({ game: games, rule: rules, remedy: remedies });
    /** @param {Schema.RuleCount[]} counts */
    const ruleChart = (counts) =>
      countChart(
        counts.map((one) => ({ ...one, title: `${one.game_title} ${one.rule}` })),
        ({ game, rule }) => view.filter({ game, rule }),
      );
    const found = byRecord(pages, "disputes").map(([record, disputes]) =>
      h(
        "section",
        recordLine(record, "/disputes"),
        h(
          "ul.stack.plain",
          disputes.map((one) => precedent(record, one)),
        ),
      ),
    );
    return [
      h(
        "div.panels",
        panel("Rules most disputed", ruleChart(disputed)),
        panel("Rules most broken", ruleChart(broken)),
        panel(
          "Remedies",
          countChart(remedies, ({ value }) => view.filter({ remedy: value })),
        ),
      ),
      found.length
        ? found
        : h(
            "p.empty",
            view.isFiltered ? "No dispute fits these filters." : "No listed record has a dispute yet.",
          ),
      view.more(pages),
    ];
  }

  const lists = [
    bar.list("game", "Game"),
    bar.list("rule", "Rule"),
    bar.list("remedy", "Remedy"),
    bar.list("state", "State", STATES),
  ];
  const head = pageHead(
    "Disputes",
    "How each rule has been ruled on, and which are broken most.",
    view.csvButton("disputes"),
  );
  fill(main, h("div.stack", head, bar.form(lists, bar.text("player", "Player")), view.element));
  await view.start();
});

/**
 * @param {Schema.Listing} record
 * @param {Schema.Precedent} precedent
 */
function precedent(record, { n, entry, rule, status, against, raised_by, claim, ruling, reason, appeals }) {
  return h(
    "li.card.precedent",
    h(
      "div.row",
      h(
        "h3",
        h("a", { href: `/records/${record.id}/disputes/${n}` }, rule ? `Rule ${rule}` : `Dispute ${n}`),
      ),
      h("span.badge", { class: TONES[status] }, titled(status)),
      appeals > 0 && h("span.badge", counted(appeals, "appeal")),
    ),
    h(
      "p.row.small",
      h("a", { href: replayAddress(record.id, entry) }, `Entry ${entry}`),
      "by",
      seatBadge(record, against),
      raised_by && ["disputed by", seatBadge(record, raised_by)],
    ),
    claim && h("p.muted", `“${claim}”`),
    ruling && h("p", h("strong", ruling), " ", reason),
  );
}
