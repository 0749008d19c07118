import { site } from "../shell/api.js";
import { fill, h, s } from "../shell/dom.js";
import { adminKey } from "../shell/links.js";
import { page } from "../shell/page.js";
import { counted, day, listed, titled } from "../shell/words.js";
import { bar, luckChart } from "../statistics/bars.js";
import { lineChart } from "../statistics/line-chart.js";
import { LiveView } from "../statistics/live.js";
import { figures, mergePanel, pageHead, panel, playerLink } from "../statistics/parts.js";

page("Player", async (main) => {
  const path = location.pathname;
  const { name } = await site.get(path, { limit: 1 });
  document.title = `${name} · Tablescribe`;
  const view = new LiveView({ api: site, path, draw });

  const merge = (name, into) => site.post("/merges", { name, into }).then(() => view.refresh());

  /** @param {Schema.Player[]} pages */
  function draw(pages) {
    const [player] = pages;
    const rivals = pages.flatMap((page) => page.head_to_head);
    const theirs = (path, label) =>
      h("a.button", { href: `${path}?${new URLSearchParams({ player: player.name })}` }, label);
    const also = player.aliases.length ? ` Also recorded as ${listed(player.aliases)}.` : "";
    const records = player.games.reduce((sum, game) => sum + game.records, 0);
    return [
      pageHead(
        player.name,
        `${counted(records, "record")} of ${counted(player.games.length, "game")}.${also}`,
        h(
          "div.row",
          theirs("/", "Records"),
          theirs("/conflicts", "Conflicts"),
          theirs("/disputes", "Disputes"),
          view.csvButton("head-to-head"),
        ),
      ),
      h("div.panels.wide", player.games.map(career)),
      rivals.length > 0 && panel("Head to head", headToHead(rivals), view.more(pages)),
      adminKey() && mergePanel(player.name, player.id, player.aliases, merge),
    ];
  }

  fill(main, view.element);
  await view.start();
});

/** @param {Schema.PlayerGame} game */
function career({
  game,
  game_title,
  plays,
  wins,
  draws,
  losses,
  win_rate,
  best,
  mean,
  categories,
  rating,
  ratings,
  luck,
  luck_in,
}) {
  const figure = (value, label) => h("li", h("strong", value), h("span.muted.small", label));
  return panel(
    h("a", { href: `/leaderboards?${new URLSearchParams({ game })}` }, game_title),
    h(
      "ul.headline.plain",
      figure(plays, "finished"),
      figure(wins, "won"),
      draws > 0 && figure(draws, "drawn"),
      figure(losses, "lost"),
      rating === null
        ? figure(`${Math.round(100 * win_rate)}%`, "win rate")
        : figure(rating.toFixed(1), "rating"),
      best !== null && [figure(best, "best"), figure(mean, "mean")],
    ),
    categories.length > 0 &&
      figures(
        `${game_title} by category`,
        ["Category", "#Best", "#Mean"],
        categories.map((one) => [titled(one.name), one.best, one.mean]),
      ),
    ratings.length > 0 && ratingChart(game_title, ratings),
    luck && luckChart([{ label: "Luck", luck }], luck_in),
  );
}

/** @param {Schema.RatingStep[]} ratings */
function ratingChart(title, ratings) {
  const steps = ratings.map(({ record, plays, rating, day: played }) => ({
    x: plays,
    values: [rating],
    href: `/records/${record}/scoreboard`,
    text: `Game ${plays}, ${day(played)}: rated ${rating.toFixed(1)}.`,
  }));
  const newcomer = { ...steps[0], x: 0, values: [0], text: "A newcomer is rated 0." };
  return lineChart({
    label: `Rating at ${title}, game by game`,
    hint: "The rating, game by game. Click the chart to open a game.",
    height: 170,
    sloped: true,
    series: [
      { colour: "teal", mark: (cx, cy, r) => s("circle.seat-mark", { cx, cy, r, "data-colour": "teal" }) },
    ],
    steps: steps[0].x === 1 ? [newcomer, ...steps] : steps,
    end: steps.at(-1).x,
  });
}

/** @param {Schema.HeadToHead[]} rivals */
function headToHead(rivals) {
  const rows = rivals.map(({ opponent, opponent_id, ahead, level, behind }) => {
    const games = ahead + level + behind;
    const shares = bar([{ to: (ahead + level) / games, kind: "pale" }, { to: ahead / games }], { tick: 0.5 });
    return [[playerLink(opponent_id, opponent), shares], ahead, level, behind];
  });
  return figures("Head to head", ["Opponent", "#Ahead", "#Level", "#Behind"], rows);
}
