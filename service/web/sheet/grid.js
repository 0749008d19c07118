/** The grid of a score sheet: a column for each player, and a row for each category or round. */

import { h } from "../shell/dom.js";
import { button, iconButton, scrolling } from "../shell/widgets.js";
import { sumOf } from "./draft.js";

/**
 * `typed()` is called after each keystroke, and `reshaped()` when the grid must be drawn again.
 * @param {import("./draft.js").Draft} draft
 */
export function grid(draft, { typed, reshaped }) {
  const { players, categories } = draft;
  const totals = players.map(() => h("td.number"));
  const showTotals = () => {
    for (const [index, cell] of totals.entries()) {
      const total = draft.total(players[index]);
      cell.textContent = Number.isNaN(total) ? "?" : (total ?? "–");
    }
  };
  let lastCell = null;
  const cell = (player, row) => {
    const oninput = () => {
      player.cells[row] = input.value;
      input.ariaInvalid = "false";
      showTotals();
      typed();
    };
    const onblur = () => input.setAttribute("aria-invalid", Number.isNaN(sumOf(input.value)));
    const onfocus = () => {
      lastCell = input;
    };
    const input = h("input.cell", {
      value: player.cells[row],
      inputmode: "decimal",
      enterkeyhint: "next",
      autocomplete: "off",
      maxlength: 200,
      "aria-label": `${player.name}: ${nameOf(categories, row)}`,
      oninput,
      onblur,
      onfocus,
    });
    return h("td", input);
  };
  const heading = (row) => {
    const oninput = ({ target }) => {
      categories[row] = target.value;
      typed();
    };
    const placeholder = nameOf(categories.with(row, ""), row);
    const label = `Name of row ${row + 1}`;
    return h("input", { value: categories[row], placeholder, maxlength: 40, "aria-label": label, oninput });
  };
  const remove = (row) =>
    iconButton("close", `Remove row ${row + 1}`, () => {
      draft.removeRow(row);
      reshaped();
    });
  const rows = categories.map((_, row) =>
    h(
      "tr",
      h("th", { scope: "row" }, heading(row)),
      players.map((player) => cell(player, row)),
      categories.length > 1 && h("td.remove", remove(row)),
    ),
  );
  const next = () => {
    const cells = [...table.querySelectorAll(".cell")];
    cells[cells.indexOf(lastCell) + 1]?.focus();
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.target !== lastCell) return;
    event.preventDefault();
    next();
  };
  const names = players.map(({ name }) => h("th", { scope: "col" }, name));
  const table = h(
    "table.sheet-grid",
    { onkeydown },
    h("thead", h("tr", h("td"), names)),
    h("tbody", rows),
    h("tfoot", h("tr", h("th", { scope: "row" }, "Total"), totals)),
  );
  // A phone's number pad has no signs and no Enter. These keys leave the focus, and so the pad, where it is.
  const padKey = (label, name, act) =>
    button(label, act, { "aria-label": name, onpointerdown: (event) => event.preventDefault() });
  const insert = (sign) => () => {
    const input = lastCell ?? table.querySelector(".cell");
    input.focus();
    input.setRangeText(sign, input.selectionStart, input.selectionEnd, "end");
    input.dispatchEvent(new Event("input"));
  };
  const addRow = () => {
    categories.push("");
    reshaped();
  };
  showTotals();
  return [
    h(
      "div.keys.sheet-keys",
      padKey("+", "Plus", insert("+")),
      padKey("−", "Minus", insert("-")),
      padKey("Next", "Next cell", next),
    ),
    scrolling("Scores", table),
    h("div.keys", button("Add a row", addRow)),
  ];
}

function nameOf(categories, row) {
  return categories[row] || (categories.length > 1 ? `Round ${row + 1}` : "Score");
}
