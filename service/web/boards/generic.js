/** The board of any game: the parts that it declares, each seat's counters and zones, and what is shared. */

import { flowed, room, stacked, textWidth, tiled } from "./generic/layout.js";
import { drawPart, placedBy, seenBy } from "./generic/spaces.js";
import { declaresZone, tray, zonesOf } from "./generic/zones.js";
import {
  clipped,
  counter,
  die,
  group,
  playerName,
  s,
  seatColour,
  seatMark,
  shortName,
  tappable,
  titled,
} from "./kit.js";

const MARGIN = 4;
const GAP = 12;
const BANNER = 52;
const WIDE_HEIGHT = 700;
const SIDE = 280;
const LEAST_TRAY = 230;

export function draw(svg, { record, frame, viewpoint, narrow }) {
  const width = (narrow ? 400 : 1000) - 2 * MARGIN;
  const parts = (record.board ?? []).filter((part) => placedBy(part).length);
  const zones = zonesOf(record, frame.table, new Set(parts.flatMap(placedBy)));
  const keptBy = (id) => zones.filter((zone) => zone.seat === id);
  const sections = {
    parts: (within) => {
      const most = { width: within, height: narrow ? within * 1.5 : WIDE_HEIGHT };
      return parts.map((part) => drawPart(record, frame.table.zones, seenBy(record, viewpoint, part), most));
    },
    seats: (within, columns) =>
      tiled(record.seats, within, columns, GAP, ({ id }, each) => seat(record, frame, id, keptBy(id), each)),
    felt: (within, spare = 0) => felt(record, frame, keptBy(""), within, spare),
  };
  const arrange = narrow ? inOneColumn : parts.length ? inTwoColumns : roundTheFelt;
  const board = arrange(sections, width, record.seats.length);
  svg.append(group({ x: MARGIN, y: MARGIN, class: "generic" }, board.node));
  return { width: width + 2 * MARGIN, height: board.height + 2 * MARGIN };
}

function inOneColumn({ parts, seats, felt }, width, seatCount) {
  return stacked([...parts(width), seats(width, Math.min(seatCount, 2)), felt(width)], GAP);
}

/** The felt lies under two seats. More fill their column, and then it lies under the declared parts. */
function inTwoColumns({ parts, seats, felt }, width, seatCount) {
  const wide = width - SIDE - GAP;
  const [left, right] = [parts(wide), [seats(SIDE, 1)]];
  if (seatCount > 2) left.push(felt(wide));
  else right.push(felt(SIDE));
  return flowed([{ ...stacked(left, GAP), width: wide }, stacked(right, GAP)], width, GAP);
}

function roundTheFelt({ seats, felt }, width, seatCount) {
  const above = seats(width, columnsFor(seatCount));
  return stacked([above, felt(width, WIDE_HEIGHT - above.height - GAP)], GAP);
}

/** The middle of the table, which takes up the `spare` height. Open zones lie above those kept face down. */
function felt(record, frame, zones, width, spare) {
  const inner = width - 2 * GAP;
  const mostColumns = Math.max(Math.floor(width / LEAST_TRAY), 1);
  const trays = (some) =>
    tiled(some, inner, Math.min(columnsFor(some.length), some.length, mostColumns), GAP, (zone, each) =>
      tray(record, zone, each),
    );
  const [open, hidden] = [zones.filter(({ note }) => !note), zones.filter(({ note }) => note)];
  const content = stacked([flowed(notices(frame, inner), inner, 8), trays(open), trays(hidden)], GAP);
  const height = Math.max(content.height && content.height + 2 * GAP, spare);
  const node = s("g.felt", s("rect", { width, height, rx: 12 }), group({ x: GAP, y: GAP }, content.node));
  return { width, height, node };
}

/** At most four to a row, and rows as even as they can be. */
function columnsFor(count) {
  return Math.max(Math.ceil(count / Math.ceil(count / 4)), 2);
}

function seat(record, frame, id, zones, width) {
  const inner = width - 2 * GAP;
  const { counters, eliminated } = frame.table;
  const names = Object.keys(counters).filter(
    (name) => name !== record.tracks[0] && Object.hasOwn(counters[name], id),
  );
  const tiles = flowed(
    names.map((name) => counterTile(name, id, counters[name][id], inner)),
    inner,
    6,
  );
  const trays = tiled(zones, inner, 1, 8, (zone, each) => tray(record, zone, each));
  const body = stacked([tiles, trays], 10);
  const look = {
    class: eliminated.includes(id) ? "is-out" : null,
    "data-colour": seatColour(record, id),
    "data-holder": id,
  };
  const draw = (height) =>
    group(
      look,
      s("rect.board-panel", { width, height, rx: 10 }),
      banner(record, frame, id, width),
      group({ x: GAP, y: BANNER + GAP }, body.node),
    );
  return { height: BANNER + (body.height ? body.height + 2 * GAP : 0), draw };
}

function banner(record, { table, entry }, id, width) {
  const [track] = record.tracks;
  const score = track ? String(table.counters[track]?.[id] ?? 0) : "";
  const status = table.result?.winners.includes(id) ? "won" : table.eliminated.includes(id) ? "out" : "";
  const name = shortName(record, id);
  const about = [playerName(record, id), status].filter((text) => text && text !== name).join(" · ");
  const space = width - 60 - textWidth(score, 26);
  const outline = s("rect.banner", {
    class: entry?.seat === id ? "has-moved" : null,
    width,
    height: BANNER,
    rx: 10,
  });
  return tappable(
    [id],
    { outline },
    seatMark(record, id, 24, BANNER / 2, 11),
    s("text.name", { x: 44, y: about ? 23 : 32 }, clipped(name, room(space, 18))),
    s("text.about", { x: 44, y: 41 }, clipped(about, room(space, 13))),
    track &&
      counter(track, id, {}, s("title", titled(track)), s("text.score", { x: width - 14, y: 35 }, score)),
  );
}

function counterTile(name, id, value, most) {
  const [label, shown] = [clipped(titled(name), room(most - 14, 12)), String(value ?? "?")];
  const width = Math.max(textWidth(label, 12) + 14, textWidth(shown, 20) + 14, 48);
  const node = counter(
    name,
    id,
    { words: [name] },
    s("rect.tray", { width, height: 48, rx: 6 }),
    s("text.amount", { x: width / 2, y: 23 }, shown),
    s("text.unit", { x: width / 2, y: 40 }, label),
  );
  return { width, height: 48, node };
}

/** The table's values, its open conflicts, and the dice just rolled. */
function notices({ table, entry }, most) {
  const values = Object.entries(table.values).filter(([key]) => !declaresZone(key) && !key.startsWith("_"));
  const hasDice = Object.values(table.zones).some(([first]) => first.kind === "die");
  const sidesOf = ({ sides }) =>
    sides.map(({ name, strength }) => `${titled(name)} ${strength || ""}`.trim());
  return [
    ...values.map(([key, value]) => plaque(titled(key), [value].flat().join(", "), most)),
    ...table.conflicts.map((one) =>
      plaque(`${titled(one.kind)}: ${titled(one.place)}`, sidesOf(one).join(" against "), most),
    ),
    ...(entry?.verb === "roll" && !hasDice ? entry.outcome : []).map((face) => ({
      width: 48,
      height: 48,
      node: die(face, 0, 0, 48),
    })),
  ];
}

function plaque(heading, text, most) {
  const [title, words] = [clipped(heading, room(most - 24, 12)), clipped(text, room(most - 24, 15))];
  const width = Math.max(textWidth(title, 12), textWidth(words, 15)) + 24;
  const node = [
    s("rect.board-panel", { width, height: 48, rx: 8 }),
    s("text.unit", { x: width / 2, y: 18 }, title),
    s("text.value", { x: width / 2, y: 38 }, words),
  ];
  return { width, height: 48, node };
}
