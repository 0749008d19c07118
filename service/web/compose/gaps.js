/**
 * An action with gaps still to fill. A draft is `{ action, gaps, taken }`, where `taken` are the words
 * given so far for the first gap. A gap takes from `least` to `most` of its `words` into the action's
 * `args`, `outcome` or `text`. If it is `open`, a word may also be typed. An untouched draft
 * may have a `readyMade` choice that fills all its gaps.
 *
 * A gap's `stocks` are limits of the same shape, whose words run out: an offer's picks, which share one gap
 * so that they can be tapped in any order. A gap that `isReviewed` stays open when it is full.
 */

import { titled } from "../shell/words.js";

export const UNKNOWN = "?";
/** Finite, so that a draft can be kept as JSON. */
export const ANY_NUMBER = Number.MAX_SAFE_INTEGER;
const MOST_UNREVIEWED = 6;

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
    ...(picks.length ? [picksGap(picks)] : []),
    ...outcome.map(blankGap),
    ...(form ? form.outcome.map((slot) => ({ ...slotGap(phrasebook, slot, "outcome"), least: 0 })) : []),
    ...(texts.some(Boolean) ? [textGap(texts.filter(Boolean), texts.includes(""))] : []),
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
  const words = taken.length < gap.most ? [...new Set(gap.words)] : [];
  if (!gap.stocks) return words;
  const known = taken.filter((word) => word !== UNKNOWN || words.includes(word));
  return words.filter((word) => shares(gap, [...known, word]).flat().length > known.length);
}

/** Whether the first gap may be closed as it stands. */
export function hasEnough({ gaps: [gap], taken }) {
  if (!gap.isPicked) return taken.length >= gap.least;
  return shares(gap, taken).every((share, index) => share.length >= gap.stocks[index].least);
}

/** The words that each of a gap's stocks gives, as far as they can. */
function shares({ stocks }, words) {
  const count = (some, word) => some.filter((one) => one === word).length;
  const given = stocks.map(() => []);
  for (const word of words)
    given
      .find(
        (share, at) => share.length < stocks[at].most && count(share, word) < count(stocks[at].among, word),
      )
      ?.push(word);
  return given;
}

/** The draft with more words in its first gap, moving on once that is full. */
export function adding(draft, ...words) {
  return settled({ ...draft, taken: [...draft.taken, ...words], readyMade: null });
}

/** The draft with its first gap closed as it stands. */
export function closing(draft) {
  return settled({ action: actionSoFar(draft), gaps: draft.gaps.slice(1), taken: [] });
}

/** The draft with one copy of a word taken out of its first gap. */
export function dropping(draft, word) {
  return { ...draft, taken: draft.taken.toSpliced(draft.taken.lastIndexOf(word), 1) };
}

export function actionSoFar({ action, gaps: [gap], taken }) {
  if (!gap) return action;
  if (gap.into === "text") return { ...action, text: taken.join(" ") };
  return {
    ...action,
    [gap.into]: [...action[gap.into], ...(gap.isPicked ? shares(gap, taken).flat() : taken)],
  };
}

/** Passes over gaps that are full, and fills those that leave no choice. */
function settled(draft) {
  const [gap] = draft.gaps;
  if (!gap) return draft;
  if (draft.taken.length >= gap.most) return gap.isReviewed ? draft : closing(draft);
  const isForced =
    gap.into === "args" && !gap.open && gap.least === gap.most && gap.words.length === gap.least;
  return isForced ? closing({ ...draft, taken: gap.words }) : draft;
}

/** @param {Schema.Pick[]} stocks */
function picksGap(stocks) {
  const total = (limit) => stocks.reduce((sum, pick) => sum + Math.min(pick[limit], pick.among.length), 0);
  const [least, most] = [total("least"), total("most")];
  const label = stocks.length > 1 ? "Choose" : stocks[0].label;
  const words = stocks.flatMap((pick) => pick.among);
  return {
    label,
    into: "args",
    words,
    least,
    most,
    stocks,
    isPicked: true,
    isReviewed: least > MOST_UNREVIEWED,
  };
}

/** @param {Schema.Blank} blank */
function blankGap({ count, faces, dice, hidden, unique }) {
  const label = dice ? "What was rolled?" : "What was drawn?";
  const stocks = unique ? [{ among: faces, most: count }] : null;
  return { label, into: "outcome", words: faces, least: count, most: count, dice, hidden, stocks };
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
    isNumber: known.every(isNumberClass),
    dice: names[0] === "DIE",
    least: Number(!optional),
    most: repeats ? ANY_NUMBER : 1,
  };
}

/** Whether a class of words takes any number, and nothing else. */
function isNumberClass({ words, open }) {
  return open && words.length > 0 && words.every((word) => /^\d+$/.test(word));
}
