/**
 * An action with gaps still to fill. A draft is `{ action, gaps, taken }`, where `taken` are the words
 * given so far for the first gap. A gap takes from `least` to `most` of its `words` into the action's
 * `args`, `outcome` or `text`. If it is `open`, a word may also be typed. An untouched draft
 * may have a `readyMade` choice that fills all its gaps.
 */

import { titled } from "../shell/words.js";

export const UNKNOWN = "?";

/** An action as a line of notation. */
export function lineOf({ seat, verb, args = [], outcome = [], text = "" }) {
  const equals = outcome.length && seat !== "chance" ? ["="] : [];
  return [seat, verb, ...args, ...equals, ...outcome, text].filter(Boolean).join(" ");
}

/**
 * What a legal choice still needs. An offer cannot say what its picks will draw, so its verb's form does.
 * @param {{ offer: Schema.Offer, texts: string[], readyMade?: object }} choice
 * @param {Schema.Phrasebook} phrasebook
 */
export function draftOfChoice({ offer, texts, readyMade }, phrasebook) {
  const { seat, verb, args, picks = [], outcome = [] } = offer;
  const form = picks.length && phrasebook?.types_chance && phraseFor(phrasebook, seat, verb)?.forms[0];
  const gaps = [
    ...picks.map(({ among, ...pick }) => ({ ...pick, into: "args", words: among, isCounted: true })),
    ...outcome.map(blankGap),
    ...(form ? form.outcome.map((slot) => ({ ...slotGap(phrasebook, slot, "outcome"), least: 0 })) : []),
    ...(offer.text ? [textGap(texts.filter(Boolean), texts.includes(""))] : []),
  ];
  return settled({ action: { seat, verb, args, outcome: [], text: "" }, gaps, taken: [], readyMade });
}

/**
 * Any line of one form of a verb, legal or not.
 * @param {Schema.PhraseForm} form
 * @param {Schema.Phrasebook} phrasebook
 */
export function draftOfForm(seat, verb, form, phrasebook) {
  const gaps = [
    ...form.args.map((slot) => slotGap(phrasebook, slot, "args")),
    ...(phrasebook.types_chance ? form.outcome.map((slot) => slotGap(phrasebook, slot, "outcome")) : []),
    ...(form.text ? [textGap([], false)] : []),
  ];
  return settled({ action: { seat, verb, args: [], outcome: [], text: "" }, gaps, taken: [] });
}

/** @param {Schema.Phrasebook} phrasebook */
export function phraseFor(phrasebook, seat, verb) {
  return phrasebook.phrases.find((one) => one.verb === verb && one.chance === (seat === "chance"));
}

/** The words that the first gap can still take, once each. */
export function wordsLeft({ gaps: [gap], taken }) {
  const count = (words, word) => words.filter((one) => one === word).length;
  return [...new Set(gap.words)].filter(
    (word) => !gap.isCounted || count(taken, word) < count(gap.words, word),
  );
}

/** The draft with more words in its first gap, moving on once that is full. */
export function adding(draft, ...words) {
  return settled({ ...draft, taken: [...draft.taken, ...words], readyMade: null });
}

/** The draft with its first gap closed as it stands. */
export function closing(draft) {
  return settled({ action: actionSoFar(draft), gaps: draft.gaps.slice(1), taken: [] });
}

/** The draft with all its picks closed as they stand, or null if a later one still needs a word. */
export function closingPicks(draft) {
  const later = draft.gaps.slice(1).filter((gap) => gap.isCounted);
  if (later.some((gap) => gap.least)) return null;
  return closing({ ...draft, gaps: draft.gaps.filter((gap) => !later.includes(gap)) });
}

export function actionSoFar({ action, gaps: [gap], taken }) {
  if (!gap) return action;
  return { ...action, [gap.into]: gap.into === "text" ? taken.join(" ") : [...action[gap.into], ...taken] };
}

/** Passes over gaps that are full, and fills those that leave no choice. */
function settled(draft) {
  const [gap] = draft.gaps;
  if (!gap) return draft;
  if (draft.taken.length >= gap.most) return closing(draft);
  const isForced =
    gap.into === "args" && !gap.open && gap.least === gap.most && gap.words.length === gap.least;
  return isForced ? closing({ ...draft, taken: gap.words }) : draft;
}

/** @param {Schema.Blank} blank */
function blankGap({ count, faces, dice, hidden }) {
  const label = dice ? "What was rolled?" : "What was drawn?";
  return { label, into: "outcome", words: faces, least: count, most: count, dice, hidden };
}

function textGap(words, isOptional) {
  return { label: "In your own words", into: "text", words, least: Number(!isOptional), most: 1, open: true };
}

/**
 * @param {Schema.Phrasebook} phrasebook
 * @param {Schema.PhraseSlot} slot
 */
function slotGap({ classes }, { names, optional, repeats }, into) {
  const known = names.map((name) => classes[name] ?? { words: [name], open: false });
  return {
    label: titled(names.map((name) => name.toLowerCase()).join(" or ")),
    into,
    words: known.flatMap((one) => one.words),
    open: known.some((one) => one.open),
    least: Number(!optional),
    most: repeats ? Infinity : 1,
  };
}
