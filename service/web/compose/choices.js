/**
 * The legal offers as choices, and the buttons that lead to them. It knows words, and no rules.
 *
 * A choice is an offer with its `words` (the verb's, then the arguments) and the places among them
 * that the taps so far have `said`. If its offer has `paths`, it also has what is `unwalked` of each way,
 * the zones `begun` of the path in hand, and the `trail` of all that were tapped.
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
    const walk = offer.paths?.length && { unwalked: offer.paths, begun: [] };
    if (!byWords.has(key))
      byWords.set(key, { offer, words, firstArg: verbWords.length, said: [], texts: [], ...walk });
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
  // Moves that are walked on the board wait behind their verb, since their buttons would hide it.
  const isFolded = choices.every(({ unwalked, trail, said }) => unwalked && !trail?.length && !said.length);
  const isByWord = hasOneVerb && !isFolded;
  const groups = new Map();
  for (const choice of choices) {
    const key = isByWord ? choice.words[place] : choice.offer.verb;
    groups.set(key, [...(groups.get(key) ?? []), choice]);
  }
  return [...groups.values()].map((group) => {
    if (group.length === 1 && (hasOneVerb || !group[0].offer.picks?.length)) return whole(group[0]);
    const until = isByWord ? place + 1 : group[0].firstArg;
    const said = [...group[0].words.keys()].slice(0, until);
    return { places: unsaid(group[0], until), choices: group.map((choice) => saying(choice, said)) };
  });
}

function firstDifference(choices) {
  const longest = choices.reduce((one, other) => (other.words.length > one.words.length ? other : one));
  return longest.words.findIndex((word, place) => choices.some((choice) => choice.words[place] !== word));
}

export function saying(choice, places) {
  return { ...choice, said: [...new Set([...choice.said, ...places])] };
}
