/** The composer's buttons. `pad` gives each of them a `wording`, `go(step)` and an `extraKey`. */

import { die } from "../boards/kit.js";
import { h, s } from "../shell/dom.js";
import { listed } from "../shell/words.js";
import { branches } from "./choices.js";
import { adding, closing, closingPicks, draftOfChoice, draftOfForm, UNKNOWN, wordsLeft } from "./gaps.js";
import { isLong } from "./wording.js";

export function key(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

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
    const said = [pad.wording.phrase(first, branch.places), isTwin && picks[0]?.label]
      .filter(Boolean)
      .join(": ");
    const onclick = () =>
      pad.go(isWhole ? { draft: draftOfChoice(first, pad.phrasebook) } : { choices: branch.choices });
    return key(isWhole && !picks.length ? said || "Just that" : `${said}…`, onclick, {
      class: choices.length === 1 || !said ? "primary" : null,
      "data-says": (isWhole ? first.words : first.said.toSorted().map((at) => first.words[at])).join(" "),
      "data-whole": isWhole,
    });
  });
  return h("div.keys", keys, pad.extraKey);
}

/** Every form of every verb, with those that the game waits for first. */
export function attemptPad(pad, seat, expected) {
  const phrases = pad.phrasebook.phrases
    .filter((phrase) => phrase.chance === (seat === "chance"))
    .toSorted((one, other) => expected.includes(other.verb) - expected.includes(one.verb));
  const keys = phrases.flatMap(({ verb, forms, summary }) =>
    forms.map((form) =>
      key(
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
  const [hasEnough, hasNextPick] = [taken.length >= gap.least, Boolean(gaps[1]?.isCounted)];
  const isDice = gap.dice && gap.words.length === 6;
  const wordKey = (word) =>
    key(isDice ? dieFace(word) : gap.into === "text" ? word : pad.wording.name(word), () => add(word), {
      "data-word": word,
      "aria-label": isDice ? word : null,
    });
  const unseen = (label, count) =>
    key(label, () => add(...Array(count).fill(UNKNOWN)), { class: "unseen", "data-unseen": count });
  return [
    h("p.gap-label", gap.label, h("span.muted", progress(gap, taken.length))),
    h(
      isDice ? "div.keys.dice-pad" : "div.keys",
      hasEnough && finishKey(pad, draft, hasNextPick),
      gap.hidden && wanted > 1 && unseen(`All ${wanted} unseen`, wanted),
      gap.hidden && unseen(wanted > 1 ? "One unseen" : "Unseen", 1),
      wordsLeft(draft).map(wordKey),
      draft.readyMade && readyMadeKey(pad, draft),
      hasEnough && hasNextPick && nextPickKey(pad, draft),
      pad.extraKey,
    ),
    gap.open && typedWord(gap, add),
  ];
}

/** Once something is picked, the picks that are left can all be passed over at once. */
function finishKey(pad, draft, hasNextPick) {
  const left = hasNextPick ? draft.taken.length > 0 && closingPicks(draft) : closing(draft);
  const attributes = { class: "primary", "data-onward": !hasNextPick || null };
  return left && key(left.gaps.length ? "Next" : "Finish", () => pad.go({ draft: left }), attributes);
}

function nextPickKey(pad, draft) {
  const onclick = () => pad.go({ draft: closing(draft) });
  return key(`${draft.gaps[1].label}…`, onclick, { "data-onward": true });
}

function readyMadeKey(pad, { action, gaps, readyMade }) {
  const words = readyMade.offer.args.slice(action.args.length);
  const isAll = words.length === gaps.flatMap((gap) => (gap.isCounted ? gap.words : [])).length;
  const label = isAll ? `All ${words.length}` : listed(words.map((word) => pad.wording.name(word)));
  const onclick = () => pad.go({ draft: draftOfChoice(readyMade, pad.phrasebook) });
  return key(label, onclick);
}

function progress({ least, most }, count) {
  if (most === 1 || most === Infinity) return "";
  return least === most ? ` ${count + 1} of ${most}` : ` ${count} chosen, of ${least} to ${most}`;
}

function dieFace(word) {
  return s("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, die(Number(word)));
}

function typedWord(gap, add) {
  const isText = gap.into === "text";
  const input = h("input", {
    "aria-label": gap.label,
    required: true,
    autocapitalize: isText ? null : "none",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    if (typed) add(...(isText ? [typed] : typed.toLowerCase().split(/\s+/)));
  };
  return h("form.typed-word", { onsubmit }, input, h("button", "Add"));
}
