/** A lesson in one file. It has no referee, only the verdicts that were worked out when it was made. */

import { themeToggle } from "../shell/theme.js";
import { LessonPlayer } from "../teaching/player.js";
import { newMain, unpack } from "./content.js";

const UNJUDGED = {
  kind: "unjudged",
  comment: ["This offline copy has no verdict on that move, so it cannot tell you whether it is legal."],
};

const { lesson, boards, verdicts } = await unpack();
new LessonPlayer({ lesson, boards, judge, tools: [themeToggle()] }).start(newMain());

function judge(chapter, step, line) {
  const known = verdicts[`${chapter}.${step}`];
  const { offers } = lesson.chapters[chapter - 1].steps[step - 1].question;
  // The words of a pick may be tapped in any order.
  const isPicked = offers.some((offer) => offer.picks?.length === 1 && line.startsWith(`${offer.line} `));
  const like = isPicked && Object.keys(known).find((one) => inAnyOrder(one) === inAnyOrder(line));
  return known[line] ?? known[like] ?? UNJUDGED;
}

function inAnyOrder(line) {
  return `${line.split(" ").sort()}`;
}
