/** The composer's buttons. `pad` gives each of them a `wording`, `go(step)` and an `extraKey`. */

import { die } from "../boards/kit.js";
import { h, s } from "../shell/dom.js";
import { button } from "../shell/widgets.js";
import { listed } from "../shell/words.js";
import { branches } from "./choices.js";
import {
  ANY_NUMBER,
  adding,
  closing,
  draftOfChoice,
  draftOfForm,
  dropping,
  hasEnough,
  phraseFor,
  UNKNOWN,
  wordsLeft,
} from "./gaps.js";
import { isLong } from "./wording.js";

/** So few buttons have room to name their moves whole. */
const MOST_NAMED_WHOLE = 3;
const MOST_WITH_SHORT_CUTS = 5;

export function choicePad(pad, choices) {
  // A long line goes last, so that it hides no short one.
  const ordered = branches(choices).toSorted(
    (one, other) => Number(isLong(one.places)) - Number(isLong(other.places)),
  );
  const keys = ordered.map((branch) => {
    const [first] = branch.choices;
    const isWhole = branch.choices.length === 1;
    const picks = isWhole ? (first.offer.picks ?? []) : [];
    const isTwin = choices.filter((other) => `${other.words}` === `${first.words}`).length > 1;
    const isNamedWhole = isWhole && (choices.length <= MOST_NAMED_WHOLE || !branch.places.length);
    const said = [
      pad.wording.phrase(first, isNamedWhole ? undefined : branch.places),
      isTwin && picks[0]?.label,
    ]
      .filter(Boolean)
      .join(": ");
    const onclick = () =>
      pad.go(isWhole ? { draft: draftOfChoice(first, pad.phrasebook) } : { choices: branch.choices });
    return button(isWhole && !picks.length && !first.texts.some(Boolean) ? said : `${said}…`, onclick, {
      class: choices.length === 1 || !branch.places.length ? "primary" : null,
      "data-says": (isWhole ? first.words : first.said.toSorted().map((at) => first.words[at])).join(" "),
      "data-whole": isWhole,
    });
  });
  return [h("div.keys", keys, pad.extraKey), otherNumber(pad, choices)];
}

/** Where a verb takes any number, the ones on offer may be only the usual ones. */
function otherNumber({ phrasebook, go }, choices) {
  const { seat, verb } = choices[0]?.offer ?? {};
  const isVerbChosen = (choice) => choice.offer.verb === verb && choice.said.length === choice.firstArg;
  const form = phrasebook && choices.every(isVerbChosen) && phraseFor(phrasebook, seat, verb)?.forms.at(-1);
  const draft = form && draftOfForm(seat, verb, form, phrasebook);
  const gap = draft?.gaps?.[0];
  return gap?.isNumber && typedWord(gap, (word) => go({ draft: adding(draft, word) }));
}

/** Every form of every verb, with those that the game waits for first. */
export function attemptPad(pad, seat, expected) {
  const phrases = pad.phrasebook.phrases
    .filter((phrase) => phrase.chance === (seat === "chance"))
    .toSorted((one, other) => expected.includes(other.verb) - expected.includes(one.verb));
  const keys = phrases.flatMap(({ verb, forms, summary }) =>
    forms.map((form) =>
      button(
        [pad.wording.name(verb), forms.length > 1 && h("span.muted.small", form.usage.toLowerCase())],
        () => pad.go({ draft: draftOfForm(seat, verb, form, pad.phrasebook) }),
        { title: summary, "data-verb": verb },
      ),
    ),
  );
  return h("div.keys", keys);
}

export function gapPad(pad, draft) {
  const { gaps, taken } = draft;
  const [gap] = gaps;
  const add = (...words) => pad.go({ draft: adding(draft, ...words) });
  const wanted = gap.most - taken.length;
  const isDice = gap.dice && gap.words.length === 6;
  const left = wordsLeft(draft);
  const nameOf = (word) => (gap.into === "text" ? word : pad.wording.name(word));
  // A word that has run out keeps its place, so that no key moves under the finger.
  const wordKey = (word) =>
    button(isDice ? dieFace(word) : [nameOf(word), sourceOf(gap, word)], () => add(word), {
      "data-word": word,
      "aria-label": isDice ? word : null,
      disabled: !left.includes(word),
    });
  const unseen = (label, count) =>
    button(label, () => add(...Array(count).fill(UNKNOWN)), { class: "unseen", "data-unseen": count });
  const finish = button(gaps.length > 1 ? "Next" : "Finish", () => pad.go({ draft: closing(draft) }), {
    class: taken.length || !gap.isPicked ? "primary" : null,
    "data-onward": true,
    disabled: !hasEnough(draft),
  });
  const label = h("p.gap-label", { role: "status" }, gap.label, h("span.muted", progress(gap, taken.length)));
  if (gap.isReviewed) return [h("div.row.spread", label, finish), tally(pad, draft, wordKey)];
  return [
    label,
    h(
      isDice ? "div.keys.dice-pad" : "div.keys",
      gap.least < gap.most && finish,
      gap.hidden && wanted > 1 && unseen(`All ${wanted} unseen`, wanted),
      gap.hidden && unseen(wanted > 1 ? "One unseen" : "Unseen", 1),
      [...new Set(gap.words)].map(wordKey),
      gap.isPicked && shortCuts(pad, draft),
      pad.extraKey,
    ),
    gap.open && typedWord(gap, add),
  ];
}

/** Where several picks share the keys, each says which it is from. */
function sourceOf({ stocks }, word) {
  const pick = stocks?.length > 1 && stocks.find(({ among }) => among.includes(word));
  return pick && h("span.stock-label", { "aria-hidden": true }, pick.label);
}

/** Every word with its count, which can be raised and lowered until the whole is right. */
function tally(pad, draft, wordKey) {
  const rows = [...new Set(draft.gaps[0].words)].map((word) => {
    const count = draft.taken.filter((one) => one === word).length;
    const fewer = button(count ? `${count} −` : "0", () => pad.go({ draft: dropping(draft, word) }), {
      "aria-label": `${count} ${pad.wording.name(word)}: one fewer`,
      disabled: !count,
    });
    return h("div.tally-row", wordKey(word), fewer);
  });
  return h("div.keys.tally", rows);
}

/** Keys that finish a small pick at once, so that any part of four things takes two taps at most. */
function shortCuts(pad, draft) {
  const { action, gaps, taken, readyMade } = draft;
  const [name, left] = [(word) => pad.wording.name(word), wordsLeft(draft)];
  const ending = (label, words) => {
    const whole = { ...draft, taken: words };
    const marks = { class: "short-cut", "data-ends": words.toSorted().join(" ") };
    return hasEnough(whole) && button(label, () => pad.go({ draft: closing(whole) }), marks);
  };
  if (taken.length)
    return (
      left.length < MOST_WITH_SHORT_CUTS &&
      taken.length + 1 < gaps[0].most &&
      left.map((word) => ending(`Add ${name(word)} and finish`, [...taken, word]))
    );
  if (!readyMade) return null;
  const words = readyMade.offer.args.slice(action.args.length);
  const all = words.length === gaps[0].words.length ? `All ${words.length}` : listed(words.map(name));
  const isSmall = words.length > 2 && words.length <= MOST_WITH_SHORT_CUTS && all.startsWith("All ");
  const allBut = (word) => ending(`All but ${name(word)}`, words.toSpliced(words.indexOf(word), 1));
  return [
    button(all, () => pad.go({ draft: draftOfChoice(readyMade, pad.phrasebook) }), {
      class: "short-cut",
      "data-ends": words.toSorted().join(" "),
    }),
    isSmall && [...new Set(words)].map(allBut),
  ];
}

function progress({ least, most }, count) {
  if (most === 1 || most === ANY_NUMBER) return "";
  return least === most ? ` ${count} of ${most} so far` : ` ${count} so far, of up to ${most}`;
}

function dieFace(word) {
  return s("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, die(Number(word)));
}

function typedWord(gap, add) {
  const isText = gap.into === "text";
  const input = h("input", {
    "aria-label": gap.label,
    required: true,
    type: gap.isNumber ? "number" : null,
    placeholder: gap.isNumber ? "Another number" : null,
    autocapitalize: isText ? null : "none",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    if (typed) add(...(isText ? [typed] : typed.toLowerCase().split(/\s+/)));
  };
  return h("form.typed-word", { onsubmit }, input, h("button", "Add"));
}
