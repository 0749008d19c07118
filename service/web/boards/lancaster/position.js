/** A frame in Lancaster's words. A colour is a seat, or with two players that seat's ally. */

const ALLY = "-ally";

export const isAlly = (colour) => colour.endsWith(ALLY);

export const seatOf = (colour) => (isAlly(colour) ? colour.slice(0, -ALLY.length) : colour);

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
    /** A placement names a knight at court, so those on the board answer to a tap only for these verbs. */
    namesPlacedKnights: table.question?.verbs.some((verb) => /upgrade|ransom/.test(verb)) ?? false,
    isAsked: (colour) => table.question?.seats.includes(seatOf(colour)) ?? false,
  };
}

/** An edition's "1 upgrade, 2 markers" as `[{ count, kind, text }]`, with each kind in the singular. */
export function amounts(written = "") {
  return [...written.toLowerCase().matchAll(/(\d+) +([a-z]+)/g)].map(([text, count, word]) => ({
    count: Number(count),
    kind: word.replace(/s$/, ""),
    text,
  }));
}
