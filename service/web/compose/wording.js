/** A move's words as people read them. The phrasebook gives the phrasing, which the game declares. */

import { titled } from "../shell/words.js";
import { phraseFor, UNKNOWN } from "./gaps.js";

const MOST_PLAIN_WORDS = 6;
const ON_THE_WAY = "...";
const AS_WRITTEN = "@";

/** A long line reads as a list. */
export function isLong(places) {
  return places.length > MOST_PLAIN_WORDS;
}

/** Holds for one drawing of the board. */
export class Wording {
  /** @param {{ boardView: BoardView, phrasebook: Schema.Phrasebook }} composer */
  constructor({ boardView, phrasebook }) {
    this.phrasebook = phrasebook;
    this.places = boardView.targets().filter((target) => !target.isPiece);
  }

  /** A one-letter id means little, so it takes the name of what the board draws for it. */
  name(word) {
    if (word === UNKNOWN) return "Unseen";
    const place = /^[a-z]$/.test(word) && this.places.find((target) => target.words[0] === word);
    if (place) return place.element.getAttribute("aria-label").split(/[,:(]/)[0].trim();
    return /^[\d+-]/.test(word) ? word : titled(word);
  }

  /** The words at some `places` of a choice. */
  phrase({ words, firstArg, offer = null }, places = [...words.keys()]) {
    const verb = words.slice(0, firstArg).join(" ");
    const reads = this.phrasebook?.phrases.find((one) => one.verb === verb && one.reads?.length)?.reads ?? [];
    const partAt = (place) => {
      const index = place - firstArg + 1;
      const { pattern, isOnTheWay } = patternAt(reads, index, words.length - firstArg);
      const name = this.name(words[place]);
      const isFirst = !places.includes(place - 1) || index === reads.indexOf(pattern);
      const text = isOnTheWay ? (isFirst ? pattern.slice(ON_THE_WAY.length) : "and {}") : pattern;
      return { text: text === AS_WRITTEN ? words[place] : filled(text, name), isOnTheWay };
    };
    const parts = places.map(partAt).toSorted((one, other) => +one.isOnTheWay - +other.isOnTheWay);
    const text = parts
      .map((part) => part.text.replace("{seat} ", offer ? `${titled(offer.seat)} ` : ""))
      .filter(Boolean)
      .join(isLong(places) && !reads.length ? " · " : " ");
    return text.charAt(0).toUpperCase() + text.slice(1).replace(/[:,]$/, "");
  }

  /** An action, whole or not, with what chance gave it. */
  action({ verb, args, outcome }) {
    const verbWords = verb.split(" ");
    const move = this.phrase({ words: [...verbWords, ...args], firstArg: verbWords.length });
    return outcome.length ? `${move}: ${outcome.map((word) => this.name(word)).join(", ")}` : move;
  }

  /** What the taps so far have said of all these choices. */
  tapped([{ words, said, trail }]) {
    const labelOf = (zone) =>
      this.places.find((place) => place.zone === zone)?.element.getAttribute("aria-label");
    const named = words.filter((_, place) => said.includes(place)).map((word) => this.name(word));
    return (trail?.map(labelOf) ?? named).join(" · ");
  }

  /** A seat's line of notation. One that ends in the player's own words is left as it is. */
  line(line) {
    const { phrasebook } = this;
    const [seat, ...words] = line.split(" ");
    const verb =
      phraseFor(phrasebook, seat, words.slice(0, 2).join(" ")) ?? phraseFor(phrasebook, seat, words[0]);
    if (!verb || verb.forms[0].text) return line;
    return this.phrase({ words, firstArg: verb.verb.split(" ").length });
  }
}

/**
 * The pattern for a line's argument number `index` of `count`. The last pattern repeats, unless the one
 * before it begins with "...": then that one does, and the last is for the last word alone.
 */
function patternAt(reads, index, count) {
  const way = reads.findIndex((pattern) => pattern.startsWith(ON_THE_WAY));
  const isOnTheWay = way >= 0 && index >= way && index < count;
  const at = isOnTheWay ? way : way >= 0 && index >= way ? way + 1 : Math.min(index, reads.length - 1);
  return { pattern: reads[at] ?? "{}", isOnTheWay };
}

function filled(pattern, name) {
  const count = Number(name);
  return pattern
    .replace("(s)", count === 1 ? "" : "s")
    .replace("#", count)
    .replace("{}", () => name);
}
