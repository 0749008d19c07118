/** A frame in the game's own words. */

/**
 * An edition and a table's values have shapes that only the game knows.
 * @typedef {ReturnType<typeof readPosition> & { edition: any, values: any }} Position
 */

/**
 * @param {Schema.Heading} record
 * @param {Frame} frame
 */
export function readPosition(record, frame) {
  const { table } = frame;
  return {
    record,
    table,
    values: table.values,
    settled: frame.settled ?? [],
    edition: record.edition,
    seats: record.seats.map((seat) => seat.id),
    hasCity: record.options.variant === "winchester",
    cards: (zone) => table.zones[zone] ?? [],
    count: (name, seat) => table.counters[name]?.[seat] ?? 0,
    isOut: (seat) => table.eliminated.includes(seat),
  };
}

export function has(card, tag) {
  return card.tags?.includes(tag) ?? false;
}

/** An id as its holder writes it: without their own colour. */
export function shortId(id, holder) {
  return id.startsWith(`${holder}-`) ? id.slice(holder.length + 1) : id;
}

/** Every word by which a line can name this card, in a zone that `holder` holds. */
export function wordsFor(card, zone, holder) {
  const place = shortId(zone, holder);
  if (card.face === "palace" || card.face === "castle" || card.face === "mercenary") {
    if (/palace|-\d+$/.test(place)) return [place];
  }
  if (place === "royal") return [`royal:${card.face}`];
  if (has(card, "lord") || (card.kind === "army" && place !== "pool")) {
    return [card.face, `${place}:${card.face}`];
  }
  if (place === "hand" && card.face === "banner") return ["banner", "claim", "bequeath", "joust"];
  return [card.owner && card.owner !== holder ? `${card.owner}-${card.face}` : card.face];
}
