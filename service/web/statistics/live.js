/** A part of a page that shows a route's answer, follows the address's filters, and keeps itself fresh. */

import { ApiError } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { onClubChange, onRecordChange } from "../shell/following.js";
import { icon } from "../shell/icons.js";
import { problemNotice } from "../shell/widgets.js";

const RETRY_MILLISECONDS = 2500;

/**
 * @template {string} Base
 * @template {string} Path
 */
export class LiveView {
  element = h("div.stack");
  #notice = h("div", { hidden: true });
  #body = h("div.stack");
  #pages = 1;
  #shown = "";
  #loads = 0;
  #retry = null;

  /**
   * `names` are the filters that the address may hold. `draw(pages, extra)` is given the pages loaded so
   * far, and what `also(filters)` fetched beside them.
   * @param {object} parts
   * @param {import("../shell/api.js").Api<Base>} parts.api
   * @param {Path} parts.path
   * @param {string[]} [parts.names]
   * @param {(pages: Answer<"GET", Base, Path>[], extra: any) => unknown} parts.draw
   * @param {(filters: object) => unknown} [parts.also]
   */
  constructor({ api, path, names = [], draw, also = () => null }) {
    this.api = api;
    /** @type {string} */
    this.path = path;
    this.names = names;
    this.draw = draw;
    this.also = also;
    this.element.append(this.#notice, this.#body);
  }

  get filters() {
    const address = new URLSearchParams(location.search);
    return Object.fromEntries(this.names.map((name) => [name, address.get(name) ?? ""]));
  }

  get isFiltered() {
    return Object.values(this.filters).some(Boolean);
  }

  /** A record's page follows that record's stream, and any other the club's. */
  async start(recordContext = null) {
    await this.refresh();
    if (recordContext) onRecordChange(recordContext, () => this.refresh());
    else onClubChange(() => this.refresh());
  }

  filter(changes) {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value === "") url.searchParams.delete(name);
      else url.searchParams.set(name, value);
    }
    history.replaceState(null, "", url);
    this.#pages = 1;
    return this.refresh();
  }

  async refresh() {
    const load = ++this.#loads;
    const { filters } = this;
    try {
      const [pages, extra] = await Promise.all([this.#load(filters), this.also(filters)]);
      if (load === this.#loads) this.#show(pages, extra, filters);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (load === this.#loads) this.#fail(error);
    }
  }

  /** A button that loads the next page, if there is one. */
  more(pages) {
    const onclick = () => {
      this.#pages++;
      this.refresh();
    };
    return (
      pages.at(-1).next &&
      h("p.more", h("button", { type: "button", onclick, "data-key": "more" }, "Show more"))
    );
  }

  csvButton(name) {
    const onclick = () => this.api.download(this.path, { ...this.filters, format: "csv" }, `${name}.csv`);
    return h("button", { type: "button", onclick, "aria-label": "Download CSV" }, icon("download"), "CSV");
  }

  async #load(filters) {
    const pages = [await this.api.get(this.path, filters)];
    while (pages.length < this.#pages && pages.at(-1).next) {
      pages.push(await this.api.get(this.path, { ...filters, after: pages.at(-1).next }));
    }
    return pages;
  }

  /** Redraws only on a change, and then keeps the focus and whatever was unfolded, by `data-key`. */
  #show(pages, extra, filters) {
    this.#notice.hidden = true;
    const shown = JSON.stringify([pages, extra, filters]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const keyOf = (element) => element?.closest("[data-key]")?.dataset.key;
    const unfolded = [...this.#body.querySelectorAll("details[open]")].map(keyOf);
    const focused = this.#body.contains(document.activeElement) && keyOf(document.activeElement);
    fill(this.#body, this.draw(pages, extra));
    for (const element of this.#body.querySelectorAll("[data-key]")) {
      if (unfolded.includes(element.dataset.key)) element.open = true;
      if (element.dataset.key === focused)
        (element.querySelector("summary") ?? element).focus({ preventScroll: true });
    }
  }

  /** What is shown stays through an outage, but not once the request itself is refused. */
  #fail(error) {
    if (this.#notice.hidden || this.#notice.textContent !== error.message)
      fill(this.#notice, problemNotice(error));
    this.#notice.hidden = false;
    if (error.status < 400 || error.status >= 429) {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.refresh(), RETRY_MILLISECONDS);
      return;
    }
    this.#shown = "";
    fill(this.#body);
  }
}
