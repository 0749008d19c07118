/** A frame in Lancaster's words. A colour is a seat, or with two players that seat's ally. */

const ALLY = "-ally";

export const isAlly = (colour) => colour.endsWith(ALLY);

export const seatOf = (colour) => (isAlly(colour) ? colour.slice(0, -ALLY.length) : colour);

/** Marks what a colour holds. A seat and its ally have like knights, told apart in a line by one word. */
export function reachOf(colour) {
  return { "data-holder": seatOf(colour), [isAlly(colour) ? "data-only" : "data-never"]: "ally" };
}

/**
 * An edition and a table's values have shapes that only the game knows.
 * @typedef {ReturnType<typeof readPosition> & { box: any, values: any }} Position
 */

/**
 * @param {Schema.Heading} record
 * @param {Frame} frame
 */
export function readPosition(record, { table }) {
  const seats = record.seats.map((seat) => seat.id);
  return {
    record,
    box: record.edition,
    seats,
    colours: seats.length === 2 ? seats.flatMap((seat) => [seat, seat + ALLY]) : seats,
    values: table.values,
    question: table.question,
    winners: table.result?.winners ?? [],
    pieces: (zone) => table.zones[zone] ?? [],
    /** Null behind a screen. */
    count: (name, seat) => table.counters[name]?.[seat] ?? (name === "points" ? 0 : null),
    namesKnightsIn: (zone) => namesKnightsIn(table, zone),
    isAsked: (colour) => table.question?.seats.includes(seatOf(colour)) ?? false,
  };
}

/** A placement names a knight at court, a ransom one in the conflict just lost, and an upgrade any. */
function namesKnightsIn({ question, zones }, zone) {
  const asks = (verb) => question?.verbs.some((one) => one.endsWith(verb));
  if (asks("ransom")) return zone === ["lower-left", "lower-right"].find((name) => zones[name]);
  return asks("upgrade") || zone.endsWith("-court");
}

/** An edition's "1 upgrade, 2 markers" as `[{ count, kind, text }]`, with each kind in the singular. */
export function amounts(written = "") {
  return [...written.toLowerCase().matchAll(/(\d+) +([a-z]+)/g)].map(([text, count, word]) => ({
    count: Number(count),
    kind: word.replace(/s$/, ""),
    text,
  }));
}
