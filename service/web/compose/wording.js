/** A move's words as people read them. The phrasebook gives the phrasing, which the game declares. */

import { titled } from "../shell/words.js";
import { phraseFor, UNKNOWN } from "./gaps.js";

const MOST_PLAIN_WORDS = 6;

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
  phrase({ words, firstArg }, places = [...words.keys()]) {
    const verb = words.slice(0, firstArg).join(" ");
    const reading =
      this.phrasebook?.phrases.find((one) => one.verb === verb && one.reads?.length)?.reads ?? [];
    const parts = places.map((place) => {
      const index = Math.min(place - firstArg + 1, reading.length - 1);
      return filled(reading[index] ?? "{}", this.name(words[place]));
    });
    const text = parts.filter(Boolean).join(isLong(places) && !reading.length ? " · " : " ");
    return text.charAt(0).toUpperCase() + text.slice(1);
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

function filled(pattern, name) {
  const count = Number(name);
  return pattern
    .replace("(s)", count === 1 ? "" : "s")
    .replace("#", count)
    .replace("{}", () => name);
}
