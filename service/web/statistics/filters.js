/** The controls that set a live view's filters. */

import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { field } from "../shell/widgets.js";

const TYPING_MILLISECONDS = 250;

export class FilterBar {
  #lists = new Map();

  constructor(view) {
    this.view = view;
  }

  /** The form that holds these controls. */
  form(...controls) {
    return h("form.filters", { role: "search", onsubmit: (event) => event.preventDefault() }, controls);
  }

  text(name, label, attributes = { type: "search" }) {
    let timer;
    const oninput = ({ target }) => {
      clearTimeout(timer);
      timer = setTimeout(() => this.view.filter({ [name]: target.value.trim() }), TYPING_MILLISECONDS);
    };
    const value = this.view.filters[name];
    return field(
      label,
      h("input", { name, value, oninput, maxlength: 200, autocomplete: "off", ...attributes }),
    );
  }

  /** `choices` are `{ value, title }`. They may be given later, with `offer`. */
  list(name, label, choices = []) {
    const onchange = ({ target }) => this.view.filter({ [name]: target.value });
    const list = h("select", { name, onchange, "data-key": name });
    this.#lists.set(name, list);
    this.offer({ [name]: choices });
    return field(label, list);
  }

  offer(choicesByName) {
    for (const [name, given] of Object.entries(choicesByName)) {
      const list = this.#lists.get(name);
      const chosen = this.view.filters[name];
      const choices = given.toSorted((one, other) => one.title.localeCompare(other.title));
      if (chosen && !choices.some(({ value }) => value === chosen))
        choices.push({ value: chosen, title: chosen });
      const options = choices.map(({ value, title }) => h("option", { value }, title));
      // Refilling a list would close it under the reader's finger.
      const offered = JSON.stringify(choices.map(({ value }) => value));
      if (list.dataset.offered !== offered) fill(list, h("option", { value: "" }, "Any"), options);
      list.dataset.offered = offered;
      list.value = chosen;
    }
  }
}

/** The club's counts, narrowed to the chosen game. They are also what the lists offer. */
export function clubCounts({ game }) {
  return site.get("/statistics", { game });
}
