/** The words that could come next in a line: first those of legal offers, then any that the notation allows. */

import { phraseFor } from "../compose/gaps.js";

export function completions(line, { offers, phrasebook, speakers, scribeVerbs }) {
  const words = line
    .toLowerCase()
    .trimStart()
    .split(/[\s,]+/);
  const begun = words.pop();
  const legal = offers.flatMap((offer) => nextInOffer(offer, words));
  const possible = words.length ? nextInForms(phrasebook, words) : [...speakers, ...scribeVerbs];
  const matching = (list) => [...new Set(list)].filter((word) => word.startsWith(begun));
  return { begun, words: matching(!begun && words.length && legal.length ? legal : [...legal, ...possible]) };
}

/** @param {Schema.Offer} offer */
function nextInOffer({ seat, verb, args, picks = [], outcome = [] }, words) {
  const lead = [seat, ...verb.split(" "), ...args, ...(outcome.length && seat !== "chance" ? ["="] : [])];
  if (lead.some((word, place) => place < words.length && words[place] !== word)) return [];
  if (words.length < lead.length) return [lead[words.length]];
  const blanks = outcome.flatMap((blank) => Array(blank.count).fill(blank));
  const blank = blanks[words.length - lead.length];
  return blank ? [...(blank.hidden ? ["?"] : []), ...blank.faces] : picks.flatMap((pick) => pick.among);
}

/** @param {Schema.Phrasebook} phrasebook */
function nextInForms(phrasebook, [seat, ...rest]) {
  if (seat !== "chance" && !phrasebook.classes.SEAT.words.includes(seat)) return [];
  const length = [2, 1].find(
    (count) => rest[count - 1] && phraseFor(phrasebook, seat, rest.slice(0, count).join(" ")),
  );
  if (!length)
    return phrasebook.phrases
      .filter((phrase) => phrase.chance === (seat === "chance"))
      .map((phrase) => phrase.verb.split(" "))
      .flatMap((verb) =>
        rest.every((word, place) => verb[place] === word) ? (verb[rest.length] ?? []) : [],
      );
  const args = rest.slice(length);
  const equals = args.indexOf("=");
  return phraseFor(phrasebook, seat, rest.slice(0, length).join(" ")).forms.flatMap((form) => {
    const [slots, count] = equals < 0 ? [form.args, args.length] : [form.outcome, args.length - equals - 1];
    const slot = slots[count] ?? slots.findLast((one) => one.repeats);
    return (slot?.names ?? []).flatMap((name) => {
      const known = phrasebook.classes[name];
      return known ? [...known.spellings, ...known.words] : [name];
    });
  });
}
