/** What belongs to nobody: the Vikings with their timer and bag, and the table decks. */

import { counter, s, seatMark, titled, zone } from "../kit.js";
import { CARD, cardsIn, emptySlot, heap } from "./cards.js";
import { flow, heading, PADDING, panel, tray } from "./layout.js";

/** @import { Position } from "./position.js" */

/** @param {Position} position */
export function vikingsPanel(position, width) {
  const most = width - 2 * PADDING;
  const horde = cardsIn(position, "horde", "");
  const cards = horde.length ? horde : [emptySlot("at sea", { ...CARD, width: 2 * CARD.width + 3 })];
  const boxes = [
    tray({ name: "horde", caption: "Horde", words: ["vikings"] }, cards, most),
    timer(position),
    bag(position),
  ];
  const note = position.values.turn === "vikings" && !position.table.result ? "Their turn" : "";
  return panel({ width, class: "vikings" }, heading("Vikings", note, width), boxes);
}

function timer(position) {
  const markers = position.cards("timer");
  const black = markers.filter((marker) => marker.face === "black").length;
  const isHeld = markers.length > black;
  const needed = position.edition.vikings.markers;
  const columns = Math.ceil(needed / 2);
  const width = Math.max(88, columns * 19 + 12);
  const dots = Array.from({ length: needed }, (_, index) =>
    s(index < black ? "circle.marker" : "circle.slot", {
      cx: 15 + (index % columns) * 19,
      cy: 26 + Math.floor(index / columns) * 17,
      r: 6.5,
    }),
  );
  const node = zone(
    "timer",
    { outline: s("rect.tray", { width, height: 71, rx: 6 }), words: [], offMap: true },
    s("text.caption", { x: 5, y: 12.5 }, `Timer · ${black} of ${needed}`),
    dots,
    isHeld && [
      s("circle.marker.white", { cx: 15, cy: 60, r: 6 }),
      s("text.caption", { x: 26, y: 64 }, "fighting"),
    ],
  );
  return { node, width, height: 71 };
}

/** @param {Position} position */
function bag(position) {
  const cubes = position.seats
    .filter((seat) => !position.isOut(seat))
    .map((seat) => {
      const count = position.count("cubes", seat);
      const node = counter(
        "cubes",
        seat,
        { words: [seat], role: "img", "aria-label": `${titled(seat)} cubes: ${count}` },
        seatMark(position.record, seat, 9, 8, 6),
        s("text.amount", { x: 19, y: 12 }, String(count)),
      );
      return { node, width: 36, height: 14.7 };
    });
  return tray({ caption: "Cubes in bag" }, [{ ...flow(cubes, 78, 3), height: CARD.height }], 86);
}

export function decksPanel(position, width) {
  const half = (width - 2 * PADDING - 4) / 2;
  const rows = ["army", "viking", "battle"].map((kind) => ({
    node: [
      heap(position, `${kind}-deck`, titled(kind), {
        width: half,
        words: kind === "army" ? ["recruit"] : [],
      }),
      heap(position, `${kind}-discards`, "used", { x: half + 4, width: half }),
    ],
    width: width - 2 * PADDING,
    height: 20,
  }));
  return panel({ width }, heading("Table decks", "", width), rows);
}
