/** The city: each Earl's slots, their influence, and who controls it. */

import { counter, s, seatColour, tappable, titled } from "../kit.js";
import { cardsIn, emptySlot } from "./cards.js";
import { heading, PADDING, panel, tray } from "./layout.js";

/** @import { Position } from "./position.js" */

const SKYLINE =
  "M0 70V48h6v-5h6v5h6v-5h6v5h8V38l10-9 10 9v6l8-7 8 7V26h6V14l7-14 7 14v12h22l10 9v9h6V32l8-12 8 12v12l9-8 9 8" +
  "v4h6v-5h6v5h6v-5h6v27H104V58a8 8 0 0 0-16 0v12z";
const SKYLINE_WIDTH = 184;
const NAME_PLATE = { x: 3, y: 3, width: 94, height: 20, rx: 5 };

/** @param {Position} position */
export function cityPanel(position, width) {
  const holder = position.seats.find((seat) => position.count("control", seat));
  const note = holder ? `${titled(holder)}: immunity, free Banquet` : "Nobody controls the city";
  const benches = position.seats.map((seat) => bench(position, seat, seat === holder, width - 2 * PADDING));
  const used = benches.reduce((sum, box) => sum + box.width + 5, 0);
  const skyline = used + SKYLINE_WIDTH + 2 * PADDING < width && {
    transform: `translate(${(used + width - SKYLINE_WIDTH) / 2} 27)`,
  };
  const options = { width, class: "city", "data-colour": holder && seatColour(position.record, holder) };
  const header = [
    skyline && s("path.skyline", { d: SKYLINE, ...skyline }),
    tappable(
      ["winchester"],
      { outline: s("rect.name-plate", NAME_PLATE) },
      heading("Winchester", note, width),
    ),
  ];
  return panel(options, header, benches);
}

/** @param {Position} position */
function bench(position, seat, controls, most) {
  const name = `${seat}-courtiers`;
  const courtiers = position
    .cards(name)
    .flatMap((card) => cardsIn(position, name, seat, [card], position.edition.winchester));
  const free = Math.max(0, position.edition.winchester.slots - courtiers.length);
  const box = tray(
    {
      name,
      caption: `${titled(seat)}${controls ? " controls" : ""}`,
      words: ["courtier", seat],
      class: controls ? "bench controls" : "bench",
      "data-colour": seatColour(position.record, seat),
    },
    [...courtiers, ...Array.from({ length: free }, () => emptySlot())],
    most,
  );
  const influence = position.isOut(seat) ? "out" : `influence ${position.count("influence", seat)}`;
  const tally = counter(
    "influence",
    seat,
    {},
    s("text.amount.end", { x: box.width - 6, y: 12.5 }, influence),
  );
  return { ...box, node: [box.node, tally] };
}
