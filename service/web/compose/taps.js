/** What a tap on the board says of the choices (see choices.js). It knows words, and no rules. */

import { saying } from "./choices.js";
import { phraseFor } from "./gaps.js";

/**
 * Whether the taps can mean nothing but this choice, so that making it needs no button. They must have
 * named all of it. A first tap must also leave no doubt of the verb: a card that is tapped while the turn
 * could be ended, or something else done, may only have been looked at.
 */
export function meansOnly(choice, target, before, all) {
  const { words, firstArg, said, unwalked, offer } = choice;
  const isNamed = unwalked
    ? unwalked.some((way) => !way.length)
    : words.length > firstArg && words.every((_, place) => place < firstArg || said.includes(place));
  if (!isNamed) return false;
  if (before.some((one) => one.said.length || one.trail?.length)) return true;
  const isRival = ({ verb, args }) => verb !== offer.verb && (target.isPiece ? verb !== "done" : args.length);
  return !all.some((one) => isRival(one.offer));
}

/**
 * What one seat holds stands for another's words only in a move that names its holder, or that very place.
 * A board may also keep a thing `only` for moves with a certain word, or `never` for them.
 */
export function isWithinReach({ holder, only, never, zone, isPiece }, { seat, verb, args }) {
  const words = [...verb.split(" "), ...args];
  if ((only && !words.includes(only)) || words.includes(never)) return false;
  return !holder || holder === seat || args.includes(holder) || (!isPiece && args.includes(zone));
}

/** A thing with a class of words stands only where a line takes that class, so an area is not its noble. */
export function fitsArgument({ wordClass }, { seat, verb }, index, phrasebook) {
  if (!wordClass || !phrasebook) return true;
  const slotIn = ({ args }) => args[index] ?? (index < 0 ? null : args.findLast((slot) => slot.repeats));
  return phraseFor(phrasebook, seat, verb)?.forms.some((form) => slotIn(form)?.names.includes(wordClass));
}

/** Reads taps on one drawing of the board. `choices` are all that were offered. */
export class TapReader {
  #bearers = new Map();

  constructor(choices, targets, phrasebook = null) {
    this.phrasebook = phrasebook;
    const borne = (isPiece) => new Set(targets.flatMap((one) => (one.isPiece === isPiece ? one.words : [])));
    const [onPieces, elsewhere] = [borne(true), borne(false)];
    this.pieces = targets.filter((target) => target.isPiece);
    // A piece and a place can share a name, so each place in a verb's lines goes to the kind that fills it best.
    for (const { offer, words, firstArg } of choices)
      for (let place = firstArg; place < words.length; place++) {
        const [key, word] = [`${offer.verb} ${place}`, words[place]];
        const lean = Number(onPieces.has(word)) - Number(elsewhere.has(word));
        this.#bearers.set(key, (this.#bearers.get(key) ?? 0) + lean);
      }
    this.shared = new Set([...onPieces].filter((word) => elsewhere.has(word)));
  }

  accepts(choices, target) {
    return choices.some((choice) => this.#claim(choice, target));
  }

  /** The choices that a tap leaves: those of which it says the most. */
  narrow(choices, target) {
    const claims = choices.map((choice) => this.#claim(choice, target)).filter(Boolean);
    const fullest = best(claims, (claim) => claim.named);
    const verbs = [...new Set(fullest.map((claim) => claim.choice.offer.verb))];
    return verbs
      .flatMap((verb) =>
        best(
          fullest.filter((claim) => claim.choice.offer.verb === verb),
          (claim) => claim.fit,
        ),
      )
      .map(({ choice, places }) => saying(choice, places));
  }

  /** A piece also says where it lies, though never as the last word, which is where things go. */
  #claim(choice, target) {
    if (choice.unwalked) {
      const walked = walking(choice, target.zone);
      return walked && { choice: walked, places: [], named: 1, fit: 0 };
    }
    if (!isWithinReach(target, choice.offer)) return null;
    const last = choice.words.length - 1;
    const places = [];
    const take = (word, allows, backwards) => {
      const isFree = (one, place) =>
        one === word && !choice.said.includes(place) && !places.includes(place) && allows(place);
      const place = backwards ? choice.words.findLastIndex(isFree) : choice.words.findIndex(isFree);
      if (place >= 0) places.push(place);
    };
    for (const word of target.words)
      take(word, (place) => this.#bears(target, choice, place), !target.isPiece);
    const named = places.length;
    if (!named) return null;
    if (!target.isPiece) return { choice, places, named, fit: Number(places.includes(last)) };
    if (this.#meansItsTwin(choice, places[0], target)) return null;
    for (const word of target.zoneWords) take(word, (place) => place >= choice.firstArg && place < last);
    return { choice, places, named, fit: places.length };
  }

  #bears(target, { offer, words, firstArg }, place) {
    if (target.wordClass && this.phrasebook)
      return fitsArgument(target, offer, place - firstArg, this.phrasebook);
    const lean = this.shared.has(words[place]) ? (this.#bearers.get(`${offer.verb} ${place}`) ?? 0) : 0;
    return target.isPiece ? lean >= 0 : lean <= 0;
  }

  /** Whether the line says, beside the piece's word, that a like piece in some other zone is meant. */
  #meansItsTwin({ words, offer }, place, target) {
    const beside = [words[place - 1], place + 2 < words.length && words[place + 1]];
    const isPlaced = (piece) => piece.zoneWords.some((word) => beside.includes(word));
    const isTwin = (piece) => piece.words.includes(words[place]) && isWithinReach(piece, offer);
    return !isPlaced(target) && this.pieces.some((piece) => isPlaced(piece) && isTwin(piece));
  }
}

/** The choice after a tap on a zone, if that goes on with one of its paths. */
function walking(choice, zone) {
  const begun = [...choice.begun, zone];
  const fits = (path) => begun.every((one, place) => path[place] === one);
  const ways = choice.unwalked.filter((way) => way.some(fits));
  if (!ways.length) return null;
  const trail = [...(choice.trail ?? []), zone];
  const walked = ways.flatMap((way) => {
    const index = way.findIndex((path) => fits(path) && path.length === begun.length);
    return index < 0 ? [] : [way.toSpliced(index, 1)];
  });
  return walked.length ? { ...choice, begun: [], trail, unwalked: walked } : { ...choice, begun, trail };
}

function best(items, score) {
  const top = items.reduce((most, item) => Math.max(most, score(item)), 0);
  return items.filter((item) => score(item) === top);
}
