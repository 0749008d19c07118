import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { adminKey } from "../shell/links.js";
import { page } from "../shell/page.js";
import { bar } from "../statistics/bars.js";
import { clubCounts, FilterBar } from "../statistics/filters.js";
import { LiveView } from "../statistics/live.js";
import { figures, mergePanel, pageHead, panel, playerLink } from "../statistics/parts.js";

const EXPLANATION =
  "A rating is the skill that a player almost surely has. The pale bar runs on to the best guess, and shrinks with every game. Co-operative and solo games have a win rate and no rating. An event’s board goes by wins and draws.";

page("Leaderboards", async (main) => {
  const view = new LiveView({
    api: site,
    path: "/leaderboards",
    names: ["game", "event", "since", "until", "public"],
    draw,
    also: clubCounts,
  });
  const filters = new FilterBar(view);

  /**
   * @param {Schema.Leaderboards[]} pages
   * @param {Schema.Statistics} statistics
   */
  function draw(pages, { games, events }) {
    filters.offer({ game: games, event: events });
    const all = pages.flatMap((page) => page.leaderboards);
    const boards = pages[0].leaderboards
      .filter(({ players }) => players.length)
      .map((first) =>
        leaderboard(
          first,
          all.flatMap(({ game, players }) => (game === first.game ? players : [])),
        ),
      );
    if (!boards.length)
      return [
        scope(pages[0]),
        h(
          "p.empty",
          view.isFiltered
            ? "No finished game fits these filters."
            : "No listed game between named players has been finished here yet.",
        ),
      ];
    const [first] = pages[0].leaderboards;
    const merge = (name, into) => site.post("/game-merges", { name, into }).then(() => view.refresh());
    return [
      scope(pages[0]),
      h("div.panels.wide", boards),
      view.more(pages),
      h("p.muted.small", EXPLANATION),
      adminKey() && view.filters.game && mergePanel(first.game_title, first.game, first.aliases, merge),
    ];
  }

  /** @param {Schema.Leaderboards} leaderboards */
  function scope(leaderboards) {
    const [text, label, value] = leaderboards.private
      ? ["Private records count too, since you hold the admin key.", "Show what others see", "true"]
      : ["Only listed records count.", "Count private ones too", ""];
    const button = h("button", { type: "button", onclick: () => view.filter({ public: value }) }, label);
    return ((leaderboards.private || view.filters.public) && h("p.notice.row.spread", text, button)) || null;
  }

  const head = pageHead(
    "Leaderboards",
    "Results and ratings, by game and by event.",
    view.csvButton("leaderboards"),
  );
  fill(
    main,
    h(
      "div.stack",
      head,
      filters.form(
        filters.list("game", "Game"),
        filters.list("event", "Event"),
        filters.text("since", "From", { type: "date" }),
        filters.text("until", "To", { type: "date" }),
      ),
      view.element,
    ),
  );
  await view.start();
});

/**
 * @param {Schema.Leaderboard} leaderboard
 * @param {Schema.Ranked[]} players
 */
function leaderboard({ game_title, event }, players) {
  const title = [game_title, event].filter(Boolean).join(" · ");
  const least = Math.min(0, ...players.map(({ rating }) => rating));
  const most = Math.max(...players.map(({ mu }) => mu));
  const share = (value) => (value - least) / (most - least);
  const [isRated, isScored] = ["rating", "best"].map((figure) => players.some((one) => one[figure] !== null));
  const rows = players.map(
    ({ position, player, player_id, wins, draws, losses, win_rate, best, mean, rating, mu }) => [
      position,
      [
        playerLink(player_id, player),
        bar(
          rating === null
            ? [{ to: isRated ? 0 : win_rate }]
            : [{ to: share(mu), kind: "pale" }, { to: share(rating) }],
        ),
        isScored && best !== null && h("div.muted.small", `Best ${best}, mean ${mean}`),
      ],
      wins,
      draws,
      losses,
      h("strong", rating?.toFixed(1) ?? `${Math.round(100 * win_rate)}%`),
    ],
  );
  const headings = ["#Rank", "Player", "#Won", "#Drew", "#Lost", isRated ? "#Rating" : "#Win rate"];
  return panel(title, figures(title, headings, rows));
}
