/** For a link that makes no moves here: the way to one that does. */

import { h } from "../shell/dom.js";
import { seatBadge } from "../shell/seats.js";
import { button } from "../shell/widgets.js";
import { isAnothers, linkFor, playWith, takenHere } from "../start/issued.js";

/** @param {Schema.RecordDetail} record */
export function chooseLink(record, api) {
  if (record.you.role !== "owner")
    return h(
      "p.empty",
      "This link makes no moves. Ask the record’s owner for a seat’s link or the scribe’s.",
    );
  const play = async (role, seat) =>
    playWith(record.id, takenHere(record, seat) ?? (await linkFor(record.id, api, role, seat)));
  const seats = record.seats
    .filter(({ id }) => !isAnothers(record, id) && !record.bots[id])
    .map(({ id }) => button(seatBadge(record, id), () => play("seat", id)));
  return h(
    "div.choose-link.card.stack",
    h("h2", "Who are you at this table?"),
    h("p.muted", "A player enters their own moves, and sees only their own secrets."),
    h("div.keys", seats),
    h("p.muted", "The scribe enters every seat’s moves and sees everything, which the record will show."),
    h(
      "div.keys",
      button("The scribe", () => play("scribe", ""), { class: "primary" }),
    ),
  );
}
