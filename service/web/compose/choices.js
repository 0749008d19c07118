/**
 * Narrows the legal offers by taps. It knows words, and no rules.
 *
 * A choice is an offer with its `words` (the verb's, then the arguments) and the places among them
 * that the taps so far have `said`.
 */

export const MOST_WHOLE_BUTTONS = 8;

/**
 * Offers that differ only in their free text are one choice, with those `texts` as suggestions.
 * @param {Schema.Offer[]} offers
 */
export function choicesOf(offers) {
  const byWords = new Map();
  for (const offer of offers) {
    const verbWords = offer.verb.split(" ");
    const words = [...verbWords, ...offer.args];
    const key = JSON.stringify([words, offer.picks]);
    if (!byWords.has(key))
      byWords.set(key, { offer, words, firstArg: verbWords.length, said: [], texts: [] });
    if (offer.text)
      byWords.get(key).texts.push(offer.line.slice([offer.seat, ...words].join(" ").length + 1));
  }
  return withReadyMade([...byWords.values()]);
}

/**
 * The one choice that only fills in a form is no rival to it: it goes with the form, as its `readyMade`.
 * @param {{ offer: Schema.Offer, words: string[], texts: string[], readyMade?: object }[]} choices
 */
function withReadyMade(choices) {
  const folded = new Set();
  for (const form of choices.filter(({ offer }) => offer.picks?.length)) {
    const among = form.offer.picks.flatMap((pick) => pick.among);
    const fills = ({ offer, words }) =>
      !offer.picks?.length &&
      words.length > form.words.length + 1 &&
      words.every((word, place) =>
        place < form.words.length ? word === form.words[place] : among.includes(word),
      );
    const fillings = choices.filter(fills);
    if (fillings.length !== 1) continue;
    [form.readyMade] = fillings;
    folded.add(form.readyMade);
  }
  return choices.filter((choice) => !folded.has(choice));
}

/** Whether the taps have named all of a choice, so that making it can surprise nobody. */
export function isSpeltOut({ words, firstArg, said }) {
  return said.length > 0 && words.every((_, place) => place < firstArg || said.includes(place));
}

/** What one seat holds stands for another's words only in a move that names its holder. */
export function isWithinReach({ holder }, { seat, args }) {
  return !holder || holder === seat || args.includes(holder);
}

/** Reads taps on one drawing of the board. `choices` are all that were offered. */
export class TapReader {
  #bearers = new Map();

  constructor(choices, targets) {
    const borne = (isPiece) => new Set(targets.flatMap((one) => (one.isPiece === isPiece ? one.words : [])));
    const [onPieces, elsewhere] = [borne(true), borne(false)];
    this.unknowns = targets.filter((target) => target.words.includes("?"));
    // A noble and his home can share a name, so each place in a verb's lines goes to the kind that fills it best.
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
    if (choice.words[places[0]] === "?" && this.#isAnotherUnknown(choice, target)) return null;
    for (const word of target.zoneWords) take(word, (place) => place >= choice.firstArg && place < last);
    return { choice, places, named, fit: places.length };
  }

  #bears(target, { offer, words }, place) {
    const lean = this.shared.has(words[place]) ? (this.#bearers.get(`${offer.verb} ${place}`) ?? 0) : 0;
    return target.isPiece ? lean >= 0 : lean <= 0;
  }

  #isAnotherUnknown({ words }, target) {
    const isPlaced = (piece) => piece.zoneWords.includes(words[words.indexOf("?") + 1]);
    return !isPlaced(target) && this.unknowns.some(isPlaced);
  }
}

/**
 * Buttons through which every choice can be reached, as `{ places, choices }`: a button says the words
 * at those places of its first choice. Many choices are grouped by the first word in which they differ.
 */
export function branches(choices) {
  const hasOneVerb = choices.every((choice) => choice.offer.verb === choices[0].offer.verb);
  const place = hasOneVerb ? firstDifference(choices) : 0;
  const unsaid = (choice, until) =>
    [...choice.words.keys()]
      .slice(0, until)
      .filter((at) => !choice.said.includes(at) || (!hasOneVerb && at === 0));
  const whole = (choice) => ({ places: unsaid(choice), choices: [choice] });
  if (choices.length <= MOST_WHOLE_BUTTONS || place < 0) return choices.map(whole);
  const groups = new Map();
  for (const choice of choices) {
    const key = hasOneVerb ? choice.words[place] : choice.offer.verb;
    groups.set(key, [...(groups.get(key) ?? []), choice]);
  }
  return [...groups.values()].map((group) => {
    if (group.length === 1 && (hasOneVerb || !group[0].offer.picks?.length)) return whole(group[0]);
    const until = hasOneVerb ? place + 1 : group[0].firstArg;
    const said = [...group[0].words.keys()].slice(0, until);
    return { places: unsaid(group[0], until), choices: group.map((choice) => saying(choice, said)) };
  });
}

function firstDifference(choices) {
  const longest = choices.reduce((one, other) => (other.words.length > one.words.length ? other : one));
  return longest.words.findIndex((word, place) => choices.some((choice) => choice.words[place] !== word));
}

function saying(choice, places) {
  return { ...choice, said: [...new Set([...choice.said, ...places])] };
}

function best(items, score) {
  const top = items.reduce((most, item) => Math.max(most, score(item)), 0);
  return items.filter((item) => score(item) === top);
}
