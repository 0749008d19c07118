import { openRecord, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { heldRecordIds } from "../shell/links.js";
import { page } from "../shell/page.js";
import { seatBadge, winnersText } from "../shell/seats.js";
import { counted, day, gameTitle, recordTitle } from "../shell/words.js";

const MOST_HELD = 24;

page("Records", async (main) => {
  const { records } = await site.get("/records");
  const held = await heldRecords(records);
  fill(
    main,
    h(
      "div.welcome",
      h("h1", "Every move, on the record"),
      h(
        "p.muted",
        "Replay a game from any seat, see what the referee made of each move, or follow one live.",
      ),
    ),
    held.length > 0 && shelf("Yours, by private link", held),
    records.length ? shelf("Records", records) : !held.length && nothingYet(),
  );
});

/** The unlisted records that this browser holds links to. One that no longer opens is left out. */
async function heldRecords(listed) {
  const ids = heldRecordIds().filter((id) => !listed.some((record) => record.id === id));
  const opened = await Promise.allSettled(ids.slice(0, MOST_HELD).map((id) => openRecord(id)));
  return opened.flatMap(({ value }) => value?.record ?? []);
}

function shelf(title, records) {
  return h("section.shelf", h("h2.eyebrow", title), h("ul.grid.plain", records.map(recordCard)));
}

function recordCard(record) {
  const { id, seats, result, event, played, length } = record;
  const details = [event, played && day(played), counted(length, "entry", "entries")];
  return h(
    "li.record-card.card",
    h("p.eyebrow", gameTitle(record)),
    h("h3", h("a", { href: `/records/${id}` }, recordTitle(record))),
    h(
      "p.row",
      seats.map((seat) => seatBadge(record, seat.id)),
    ),
    result
      ? h("p.record-result", icon("crown"), winnersText(record, result))
      : h("p", h("span.badge.good", "In play")),
    h("p.muted.small", details.filter(Boolean).join(" · ")),
  );
}

function nothingYet() {
  return h(
    "p.empty",
    "No record is listed yet. Store one with ",
    h("code", "tablescribe import FILE"),
    ", or look round with ",
    h("code", "tablescribe demo"),
    ".",
  );
}
