/** The story's structure, worked out from frames. */

import { titled } from "../shell/words.js";
import { isWorthShowing } from "./timeline.js";

/** What a frame adds to the story: `{ frame, chapter, text, leads }` for each chapter that it touches. */
export function passagesOf(frame) {
  if (!isWorthShowing(frame)) return [];
  const passages = [];
  for (const { text, chapter } of sentencesOf(frame)) {
    const last = passages.at(-1);
    if (last && !newHeadings(chapter, last.chapter).length && chapter.length === last.chapter.length) {
      last.text += ` ${text}`;
    } else {
      passages.push({ frame, chapter, text, leads: !last });
    }
  }
  return passages;
}

/**
 * An entry that the game tells nothing of speaks for itself.
 * @param {Frame} frame
 */
export function sentencesOf({ entry, story, table }) {
  if (story.length) return story;
  return [{ text: entry ? ownWords(entry, table) : "The table is set.", chapter: table.chapter }];
}

/** @param {Schema.SeenEntry} entry */
function ownWords({ seat, verb, text, line }, { chapter }) {
  if (verb === "done") return `${titled(seat)} is done.`;
  if (verb === "check") return "The scribe checks the table.";
  // Its heading says the rest.
  return text && text === chapter.at(-1) ? `A new ${verb} begins.` : text || line;
}

/**
 * The `{ title, depth }` of each heading that one chapter path has and the one before it has not.
 * @param {string[]} before
 */
export function newHeadings(chapter, before = []) {
  const fork = chapter.findIndex((title, depth) => title !== before[depth]);
  return fork < 0 ? [] : chapter.slice(fork).map((title, index) => ({ title, depth: fork + index }));
}

/**
 * Every heading among these frames, as `{ title, depth, path, n }`.
 * @param {Frame[]} frames
 */
export function headingsOf(frames) {
  const headings = [];
  let open = [];
  for (const { n, story, table } of frames) {
    for (const { chapter } of [...story, table]) {
      for (const { title, depth } of newHeadings(chapter, open)) {
        headings.push({ title, depth, path: chapter.slice(0, depth + 1), n });
      }
      open = chapter;
    }
  }
  return headings;
}
