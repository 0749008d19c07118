import { loadBoard } from "../replay/boards.js";

/**
 * The drawing of each game in a lesson, by the game's id.
 * @param {Schema.ShownLesson} lesson
 */
export async function boardsOf({ chapters }) {
  const games = [...new Set(chapters.map((chapter) => chapter.record.game))];
  return Object.fromEntries(await Promise.all(games.map(async (game) => [game, await loadBoard(game)])));
}
