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

/** Lines of these verbs name a card on the table by its face. In others a bare face is a card in hand. */
const NAMING_LAID_CARDS = ["destroy", "ransom", "commit", "ante", "give"];

/**
 * The Earl for whose moves a seat's cards answer. An attacker names what he destroys, and not its holder.
 * @param {Position} position
 */
export function chooserFor({ table, values }, seat) {
  if (!table.question?.verbs.includes("destroy") || !values.battle) return seat;
  const [attacker, defender] = values.battle;
  return seat === defender ? attacker : defender;
}

/**
 * Every word by which an answer to the open question can name this card, in a zone that `holder` holds.
 * @param {Position} position
 */
export function wordsFor({ table }, card, zone, holder) {
  const place = shortId(zone, holder);
  const { verbs = [], seats = [] } = table.question ?? {};
  const isAsked = seats.includes(holder);
  if (verbs.includes("lose") && !has(card, "attacking") && !has(card, "defending")) return [];
  if (["palace", "castle", "mercenary"].includes(card.face) && /palace|-\d+$/.test(place)) return [place];
  if (place === "royal") return [`royal:${card.face}`];
  if (!isAsked && (place === "hand" || (card.kind === "army" && !table.conflicts.length))) return [];
  if (place === "hand" && card.face === "banner") return ["banner", "claim", "bequeath", "joust"];
  const face = card.owner && card.owner !== holder ? `${card.owner}-${card.face}` : card.face;
  const isLoose = ["hand", "pool", "field", "horde", "spoils"].includes(place);
  const isNamed = isLoose || !isAsked || verbs.some((verb) => NAMING_LAID_CARDS.includes(verb));
  const isPosted = has(card, "lord") || (card.kind === "army" && place !== "pool");
  return [isNamed && (isPosted ? card.face : face), isPosted && `${place}:${card.face}`].filter(Boolean);
}
