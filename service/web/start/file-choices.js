/** What a reader can say of a file: its encoding and, for a spreadsheet, its dates, game and columns. */

import { site } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { field, select } from "../shell/widgets.js";
import { titled } from "../shell/words.js";

const ENCODINGS = [
  ["", "As it looks"],
  ["utf-8", "UTF-8"],
  ["cp1252", "Western European"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["cp1257", "Baltic"],
  ["gbk", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["cp932", "Japanese"],
  ["cp949", "Korean"],
  ["mac-roman", "Mac Roman"],
];
const DATE_ORDERS = [
  ["", "As the column shows"],
  ["dmy", "Day first: 31/12/2025"],
  ["mdy", "Month first: 12/31/2025"],
];
const LABELS = {
  "": "Not read",
  ignore: "Leave it out",
  person: "A player",
  play: "Play number",
};
const OF_A_SEAT = ["player", "score", "place", "team"];
const MOST_SEATS = 30;

/**
 * A change to any of them alters `choices` and calls `again`.
 * @param {Schema.FileImport} preview
 */
export async function readingChoices(choices, preview, again) {
  const choose = (name) => ({
    "data-key": name,
    onchange: ({ target }) => {
      choices[name] = target.value.trim();
      again(name);
    },
  });
  const said = [...preview.refusals, ...preview.warnings];
  const doubts = (code) => said.some((remark) => remark.code === code);
  const meant = Object.values(preview.columns);
  const title = h("input", { value: choices.game, maxlength: 200, ...choose("game") });
  return [
    (choices.encoding || doubts("file.encoding")) &&
      field("Its encoding", select(ENCODINGS, choices.encoding, choose("encoding"))),
    (choices.dates || doubts("date.ambiguous")) &&
      field("Its dates", select(DATE_ORDERS, choices.dates, choose("dates"))),
    meant.length > 0 && [
      !meant.includes("game") && field("The game, if all are plays of one", title),
      await columnChoices(choices, preview.columns, again),
    ],
  ];
}

async function columnChoices(choices, columns, again) {
  const { meanings } = await site.get("/formats");
  const headings = Object.keys(columns);
  const seats = Array.from({ length: Math.min(headings.length, MOST_SEATS) }, (_, index) => index + 1);
  const numbered = seats.flatMap((seat) => OF_A_SEAT.map((meaning) => `${meaning} ${seat}`));
  const column = (heading) => {
    const offered = new Set([columns[heading], ...meanings, ...numbered]);
    const options = [...offered].map((meaning) => [meaning, LABELS[meaning] ?? titled(meaning)]);
    const onchange = ({ target }) => {
      choices.columns[heading] = target.value;
      again(`column ${heading}`);
    };
    return field(heading, select(options, columns[heading], { onchange, "data-key": `column ${heading}` }));
  };
  const open = Object.values(columns).includes("") || Object.keys(choices.columns).length > 0;
  return h(
    "details",
    { open },
    h("summary", "What its columns mean"),
    h("div.column-choices", headings.map(column)),
  );
}
