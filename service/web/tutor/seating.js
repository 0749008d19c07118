/** The part of the form for a new record that says which seats the machine takes. */

import { fill, h } from "../shell/dom.js";
import { field, select } from "../shell/widgets.js";
import { titled } from "../shell/words.js";
import { usualLevel } from "./opponent.js";

export function seatId(typed) {
  return typed.trim().replace(/\s+/g, "-");
}

/** @param {FormData} data */
export function botsIn(data) {
  const seats = data.getAll("seat").map(seatId);
  const levels = data.getAll("bot").map((level, place) => [seats[place], level]);
  return Object.fromEntries(levels.filter(([, level]) => level));
}

export class MachineSeats {
  element = h("fieldset", { hidden: true });
  /** Those of the chosen game. */
  levels = [];
  #shown = null;

  /** Keeps to the seats that the form has, however they come to change. */
  follow(form) {
    for (const kind of ["input", "change", "click"]) form.addEventListener(kind, () => this.#show(form));
    this.#show(form);
  }

  #show(form) {
    const [online, machine] = ["online", "machine"].map((way) =>
      form.querySelector(`[name=way][value=${way}]`),
    );
    machine.disabled = !this.levels.length;
    if (machine.disabled && machine.checked) online.checked = true;
    const data = new FormData(form);
    const seats = data.get("way") === "machine" ? data.getAll("seat") : [];
    const shown = JSON.stringify([seats, this.levels]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const choices = [["", "A person"], ...this.levels.map((level) => [level, `${titled(level)} machine`])];
    const before = data.getAll("bot");
    const chooser = (seat, place) => {
      const usual = place ? usualLevel(this.levels) : "";
      const chosen = choices.some(([level]) => level === before[place]) ? before[place] : usual;
      return field(titled(seat), select(choices, chosen, { name: "bot" }));
    };
    const hint =
      this.levels.length === 1 && h("p.muted.small", "In this game it knows only the legal moves.");
    fill(this.element, h("legend", "Who plays"), h("div.fields", seats.map(chooser)), hint).hidden =
      !seats.length;
  }
}
