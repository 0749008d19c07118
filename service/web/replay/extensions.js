/** What other parts of the product add to a record's replay page. docs/web.md lists what they can use. */

import { addJudging } from "../judging/in-replay.js";
import { addPhotographs } from "../photographs/in-replay.js";
import { addTeaching } from "../teaching/in-replay.js";
import { addOpponent } from "../tutor/opponent.js";

export const EXTENSIONS = [
  // Each is called as `extend(replay, { record, api })` before the first frame is shown.
  addJudging,
  addOpponent,
  addTeaching,
  addPhotographs,
];

export const EXPORTS = [
  // A `format` of the export route. One with `shown: (record) => boolean` is not for everyone,
  // and one with `as` is always of that viewpoint.
  {
    format: "game",
    suffix: ".game",
    label: "Notation",
    about: "The moves as text, as this viewpoint knows them.",
  },
  {
    format: "html",
    suffix: ".html",
    label: "Offline page",
    about: "One file that replays this viewpoint with no server.",
  },
  {
    format: "archive",
    as: "all",
    suffix: ".json",
    label: "Archive",
    about: "The whole record with its proof and every secret.",
    /** @param {Schema.RecordDetail} record */
    shown: (record) => record.you.viewpoints.includes("all"),
  },
];
