import { openRecord, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { heldRecordIds } from "../shell/links.js";
import { isSignedIn } from "../shell/membership.js";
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
const START = { label: "Start a game", href: "/new" };
const SHEET = { label: "Keep a score sheet", href: "/sheet" };
const EVENT = { label: "Run an event", href: "/events" };
const LESSON = { label: "Take a lesson", href: "/lessons" };
const USES = [
  {
    mark: "note",
    title: "Record or play a game",
    about: "At a real table or online, with a referee that checks each move.",
    ways: [START, SHEET],
  },
  {
    mark: "scales",
    title: "Judge and organise",
    about: "Settle a dispute from the evidence, or pair a tournament or a league.",
    ways: [EVENT, { label: "Read past rulings", href: "/disputes" }],
  },
  {
    mark: "book",
    title: "Replay and learn",
    about: "Step through any game below from any seat, or make the moves yourself.",
    ways: [LESSON, { label: "Play the machine", href: "/new?way=machine" }],
  },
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

  const isNewcomer = !(isSignedIn() || heldRecordIds().length || view.isFiltered);
  const welcome = h(
    "div.welcome",
    h("h1", "Every move, on the record"),
    isNewcomer ? h("ul.grid.plain.uses", USES.map(useCard)) : buttons([START, SHEET, EVENT, LESSON]),
  );
  fill(main, welcome, searchForm(view, bar), view.element);
  await view.start();
});

function useCard({ mark, title, about, ways }) {
  return h("li.card", h("h2", icon(mark), title), h("p.muted", about), buttons(ways));
}

function buttons(ways) {
  const button = ({ label, href }, index) => h(index ? "a.button" : "a.button.primary", { href }, label);
  return h("div.row", ways.map(button));
}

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
