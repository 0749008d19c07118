import { openRecord, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { heldRecordIds } from "../shell/links.js";
import { page } from "../shell/page.js";
import { seatBadge, winnersText } from "../shell/seats.js";
import { counted, day, recordTitle } from "../shell/words.js";
import { clubCounts, FilterBar } from "../statistics/filters.js";
import { LiveView } from "../statistics/live.js";

const MOST_HELD = 24;
const STATUSES = [
  { value: "playing", title: "In play" },
  { value: "finished", title: "Finished" },
  { value: "unfinished", title: "Unfinished" },
  { value: "annulled", title: "Annulled" },
  { value: "withdrawn", title: "Withdrawn" },
];

page("Records", async (main) => {
  const names = ["q", "game", "player", "event", "status", "since", "until"];
  const view = new LiveView({ api: site, path: "/records", names, draw, also: clubCounts });
  const bar = new FilterBar(view);
  const held = await heldRecords();

  /**
   * @param {Schema.RecordList[]} pages
   * @param {Schema.Statistics} statistics
   */
  function draw(pages, { games, events }) {
    bar.offer({ game: games, event: events });
    const records = pages.flatMap((page) => page.records);
    const wantsWithdrawn = view.filters.status === "withdrawn";
    const unlisted = held.filter(
      ({ id, withdrawn }) => withdrawn === wantsWithdrawn && !records.some((record) => record.id === id),
    );
    const yours = view.isFiltered && !wantsWithdrawn ? [] : unlisted;
    const nothing =
      !yours.length && (view.isFiltered ? h("p.empty", "No record fits this search.") : nothingYet());
    return [
      yours.length > 0 && shelf("Yours, by private link", yours),
      records.length ? shelf("Records", records) : nothing,
      view.more(pages),
    ];
  }

  const welcome = h(
    "div.welcome",
    h("h1", "Every move, on the record"),
    h("p.muted", "Replay a game from any seat, see what the referee made of each move, or follow one live."),
    h(
      "div.row",
      h("a.button.primary", { href: "/new" }, "Record or play a game"),
      h("a.button", { href: "/sheet" }, "Keep a score sheet"),
    ),
  );
  fill(main, welcome, searchForm(view, bar), view.element);
  await view.start();
});

function searchForm(view, bar) {
  const { q, game, ...others } = view.filters;
  const more = h(
    "details.more-filters",
    { open: Object.values(others).some(Boolean) },
    h("summary", "More filters"),
    h(
      "div.filters",
      bar.text("player", "Player"),
      bar.list("event", "Event"),
      bar.list("status", "Status", STATUSES),
      bar.text("since", "From", { type: "date" }),
      bar.text("until", "To", { type: "date" }),
      view.csvButton("records"),
    ),
  );
  return bar.form(
    bar.text("q", "Search", { type: "search", placeholder: "Title, player or event" }),
    bar.list("game", "Game"),
    more,
  );
}

/** The unlisted or withdrawn records that this browser holds links to. One that no longer opens is left out. */
async function heldRecords() {
  const opened = await Promise.allSettled(
    heldRecordIds()
      .slice(0, MOST_HELD)
      .map((id) => openRecord(id)),
  );
  return opened.flatMap((one) =>
    one.status === "fulfilled" && (!one.value.record.listed || one.value.record.withdrawn)
      ? one.value.record
      : [],
  );
}

function shelf(title, records) {
  return h("section.shelf", h("h2.eyebrow", title), h("ul.grid.plain", records.map(recordCard)));
}

/** @param {Schema.Listing | Schema.RecordDetail} record */
function recordCard(record) {
  const { id, seats, result, event, played, length } = record;
  const details = [
    event,
    played && day(played),
    counted(length, "entry", "entries"),
    "parent" in record && record.parent ? "a what-if" : !record.listed && "private",
  ];
  return h(
    "li.record-card.card",
    h("p.eyebrow", record.game_title),
    h("h3", h("a", { href: `/records/${id}` }, recordTitle(record))),
    h(
      "p.row",
      seats.map((seat) => seatBadge(record, seat.id)),
    ),
    result
      ? h("p.record-result", result.winners.length > 0 && icon("crown"), winnersText(record, result))
      : h("p", record.closed ? h("span.badge", "Closed unfinished") : h("span.badge.good", "In play")),
    h("p.muted.small", details.filter(Boolean).join(" · ")),
  );
}

function nothingYet() {
  return h(
    "p.empty",
    "No record is listed yet. Store one with ",
    h("code", "tablescribe import --listed FILE"),
    ", or look round with ",
    h("code", "tablescribe demo"),
    ".",
  );
}
