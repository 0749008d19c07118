/**
 * A chapter as the editor shows it: one list of items, each `{ line, frame }` for a move or `{ step, frame }`
 * for a step without its `play`. A question's `answer` takes the place of its move.
 */

/** @param {Schema.LessonDraft} draft */
export function itemsOf({ script, lesson, cues }, index) {
  return (script.chapters[index].steps ?? []).flatMap(({ play: _, ...step }, at) => [
    ...cues[index][at],
    ...(Object.keys(step).length ? [{ step, frame: lesson.chapters[index].steps[at].at }] : []),
  ]);
}

export function stepsOf(items) {
  const steps = [];
  let play = "";
  for (const { line, step } of items) {
    if (step) steps.push({ play, ...step });
    play = step ? "" : `${play}${line}\n`;
  }
  return play ? [...steps, { play }] : steps;
}

/** A chapter's game, carried on through these steps. */
export function gameAfter(game, steps = []) {
  const parts = [game, ...steps.flatMap(({ play, answer }) => [play, answer])].filter(Boolean);
  return parts.map((part) => `${part.trimEnd()}\n`).join("");
}

/**
 * The chapters, each with a game of its own, so that one can be moved or cut without changing another.
 * @param {Schema.LessonChapter[]} chapters
 */
export function standalone(chapters) {
  let game = "";
  return chapters.map((chapter) => {
    const own = { ...chapter, game: chapter.game || game };
    game = gameAfter(own.game, own.steps);
    return own;
  });
}
