/** Lancaster: the score track, England, parliament, France and each player's castle. */

import { group } from "./kit.js";
import { CASTLE_HEIGHT, drawCastle } from "./lancaster/castles.js";
import { drawEngland, ENGLAND } from "./lancaster/england.js";
import { drawFrance, FRANCE_HEIGHT } from "./lancaster/france.js";
import { drawParliament, PARLIAMENT_HEIGHT } from "./lancaster/parliament.js";
import { readPosition } from "./lancaster/position.js";
import { drawTrack, TRACK_HEIGHT } from "./lancaster/track.js";

const GAP = 8;
const WIDE = 1000;

/** @type {Draw} */
export function draw(svg, { record, frame, narrow }) {
  const position = readPosition(record, frame);
  const width = narrow ? ENGLAND.width : WIDE;
  const top = TRACK_HEIGHT + GAP;
  const side = narrow ? { x: 0, y: top + ENGLAND.height + GAP } : { x: ENGLAND.width + GAP, y: top };
  const franceTop = side.y + PARLIAMENT_HEIGHT + GAP;
  const castlesTop = franceTop + FRANCE_HEIGHT + GAP;

  const { colours } = position;
  const isAtWar =
    frame.table.chapter.at(-1) === "Conflicts" ||
    frame.settled.some(({ kind }) => kind === "war") ||
    frame.entry?.verb.endsWith("conflict");
  const columns = narrow ? 2 : colours.length;
  const castleWidth = (width + GAP) / columns - GAP;
  const castles = colours.map((colour, index) => {
    const x = (index % columns) * (castleWidth + GAP);
    const y = castlesTop + Math.floor(index / columns) * (CASTLE_HEIGHT + GAP);
    return group({ x, y }, drawCastle(position, colour, castleWidth));
  });

  svg.append(
    drawTrack(position, width),
    group({ y: top }, drawEngland(position)),
    group(side, drawParliament(position, width - side.x)),
    group({ x: side.x, y: franceTop, "data-action": isAtWar }, drawFrance(position, width - side.x)),
    ...castles,
  );
  return { width, height: castlesTop + Math.ceil(colours.length / columns) * (CASTLE_HEIGHT + GAP) - GAP };
}
