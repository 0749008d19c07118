/** One position, as a notebook shows it. */

import { BoardView } from "../replay/board-view.js";
import { h } from "../shell/dom.js";
import { newMain, unpack } from "./content.js";

const { record, boards, frame, viewpoint, caption } = await unpack();
const view = new BoardView(record, boards[record.game]);
newMain().append(h("figure.position", h("figcaption", caption), view.element));
view.show(frame, viewpoint);
