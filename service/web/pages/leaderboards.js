import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { page } from "../shell/page.js";
import { bar } from "../statistics/bars.js";
import { clubCounts, FilterBar } from "../statistics/filters.js";
import { LiveView } from "../statistics/live.js";
import { figures, pageHead, panel, playerLink } from "../statistics/parts.js";

const EXPLANATION =
  "A rating is the skill that a player almost surely has. The pale bar runs on to the best guess, and shrinks with every game.";

page("Leaderboards", async (main) => {
  const view = new LiveView({
    api: site,
    path: "/leaderboards",
    names: ["game", "event"],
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
      return h("p.empty", "No listed game between named players has been finished here yet.");
    return [h("div.panels.wide", boards), view.more(pages), h("p.muted.small", EXPLANATION)];
  }

  const head = pageHead(
    "Leaderboards",
    "Plays, wins and ratings, by game and by event.",
    view.csvButton("leaderboards"),
  );
  fill(
    main,
    h(
      "div.stack",
      head,
      filters.form(filters.list("game", "Game"), filters.list("event", "Event")),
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
  const rows = players.map(({ position, player, player_id, plays, wins, rating, mu }) => [
    position,
    [playerLink(player_id, player), bar([{ to: share(mu), kind: "pale" }, { to: share(rating) }])],
    plays,
    wins,
    h("strong", rating.toFixed(1)),
  ]);
  return panel(title, figures(title, ["#Rank", "Player", "#Plays", "#Wins", "#Rating"], rows));
}
