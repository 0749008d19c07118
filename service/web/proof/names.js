/** Removing a person's name. */

import { h } from "../shell/dom.js";
import { playerName } from "../shell/seats.js";
import { button, confirmed, field } from "../shell/widgets.js";
import { card, form, seatList } from "./parts.js";

/** @param {ProofContext} context */
export function namesCard({ record, api }) {
  const isOwner = record.you.role === "owner";
  const mayRemove = (seat) =>
    playerName(record, seat) !== "" &&
    (isOwner || (record.you.role === "seat" && record.you.seats[0] === seat));
  if (!isOwner && !record.seats.some(({ id }) => mayRemove(id))) return null;

  const remove = async (name, whose) => {
    const warning = [
      "It is erased from this record’s seats, title, notes and disputes, and cannot be brought back.",
      whose.seat
        ? `The seat’s id, “${whose.seat}”, is in the chain and stays.`
        : "Seat ids are in the chain and stay.",
      "Other records, lessons, and archives that were already downloaded still hold the name.",
    ].join(" ");
    if (!(await confirmed(`Remove “${name}”?`, warning, "Remove for good"))) return;
    await api.post("/remove-name", whose);
    // The page's own heading may hold the name.
    location.reload();
  };
  const removeButton = (seat) =>
    button("Remove name", () => remove(playerName(record, seat), { seat }), { class: "danger" });
  const other = h("input", { required: true, maxlength: 200, autocomplete: "off" });
  return card(
    "Names",
    null,
    h("p", "Names are kept outside the chain, so one can be removed and the record still verifies."),
    seatList(record, (seat) => mayRemove(seat) && removeButton(seat)),
    isOwner &&
      form(
        () => remove(other.value, { name: other.value }),
        h("div.row.entry-row", field("Someone else, such as a judge", other), h("button.danger", "Remove")),
      ),
  );
}
