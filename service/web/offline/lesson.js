/** A lesson in one file. It has no referee, only the verdicts that were worked out when it was made. */

import { phraseFor } from "../compose/gaps.js";
import { themeToggle } from "../shell/theme.js";
import { LessonPlayer } from "../teaching/player.js";
import { newMain, unpack } from "./content.js";

/** @type {{ lesson: Schema.ShownLesson, boards: object, verdicts: object, openings: object }} */
const { lesson, boards, verdicts, openings } = await unpack();
new LessonPlayer({ lesson, boards, judge, tools: [themeToggle()] }).start(newMain());

function judge(chapter, step, line) {
  const [place, { steps, phrasebook }] = [`${chapter}.${step}`, lesson.chapters[chapter - 1]];
  const known = verdicts[place];
  const begins = (words) => `${line} `.startsWith(`${words} `);
  const form = steps[step - 1].question.offers.find((one) => (one.picks || one.text) && begins(one.line));
  // The words of a pick may be tapped in any order.
  const isLike = (one) => one.startsWith(form.line) && inAnyOrder(one) === inAnyOrder(line);
  const verdict = known[line] ?? known[form?.picks && Object.keys(known).find(isLike)];
  if (verdict) return verdict;

  const [seat, ...words] = line.split(" ");
  const phrase =
    phraseFor(phrasebook, seat, words.slice(0, 2).join(" ")) ?? phraseFor(phrasebook, seat, words[0]);
  const [opening] = Object.keys(openings[place])
    .filter(begins)
    .toSorted((one, other) => other.length - one.length);
  const doubt = form
    ? "This offline copy has no referee to check the details, but it is not the move that the lesson asks for."
    : "It is not among the legal moves that the referee listed here. This offline copy cannot say more.";
  const comment = [{ tag: "p", children: [doubt] }, ...(openings[place][opening] ?? [])];
  return { kind: "unjudged", comment, rule: phrase?.rule };
}

function inAnyOrder(line) {
  return `${line.split(" ").sort()}`;
}
