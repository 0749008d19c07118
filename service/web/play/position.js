/**
 * "Set the position": where play resumes, and then each part of the table in turn. The server says what to ask.
 * Nothing is stored until the last tap, and the answers so far are kept on this device.
 */

import { rest } from "../compose/guard.js";
import { ApiError } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { inBrowser } from "../shell/storage.js";
import { button, field, openDialog, problemNotice, select } from "../shell/widgets.js";
import { titled } from "../shell/words.js";
import { countRows, countWords, seatChoice } from "./counts.js";

const REVIEW = "";

/**
 * Resolves to whether the position was entered.
 * @param {Dock} dock
 */
export function setPosition(dock, enter) {
  const walk = new Walk(dock, enter);
  return new Promise((resolve) => walk.dialog.addEventListener("close", () => resolve(walk.isEntered)));
}

class Walk {
  isEntered = false;
  #body = h("div.walk");
  #problem = h("div");
  /** @type {Schema.Survey} */
  #survey = null;

  /** @param {Dock} dock */
  constructor({ record, api, outbox, speakers, questions: { length } }, enter) {
    this.record = record;
    this.api = api;
    this.speakers = speakers;
    this.enter = enter;
    this.storage = `${outbox.name}.position.1`;
    const kept = inBrowser.get(this.storage);
    /** `answers` are the words of each part that was changed, and `at` is the part on show. */
    this.state = kept?.length === length ? kept : { length, point: null, answers: {}, at: null };
    this.dialog = openDialog("Set the position", this.#problem, this.#body);
    this.dialog.classList.add("is-walk");
    this.#go({});
  }

  #lines({ point, answers } = this.state) {
    const sets = Object.entries(answers).map(([name, words]) => ["set", name, ...words].join(" "));
    return point === null ? [] : [`gap ${point}`.trim(), "set position ?", ...sets];
  }

  /** Has the server check the change, and shows the part that `next` picks from those now to be asked. */
  async #go(change, next = (_names) => this.state.at) {
    const state = { ...this.state, ...change };
    const text = this.#lines(state).join("\n");
    if (!this.#survey || text !== this.#lines().join("\n")) {
      this.#body.inert = true;
      try {
        this.#survey = await this.api.post("/survey", { text });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        fill(this.#problem, problemNotice(error), !this.#survey && button("Try again", () => this.#go({})));
        return;
      } finally {
        this.#body.inert = false;
      }
    }
    this.#keep({ ...state, at: next(this.#survey.parts.map(({ name }) => name)) });
    fill(this.#problem);
    const part = this.#survey.parts.find(({ name }) => name === this.state.at);
    if (state.point === null) this.#askPoint([]);
    else if (part) this.#ask(part);
    else this.#review();
  }

  /** The second half of a double tap must not answer, or pass over, what the first brought up. */
  #show(...content) {
    fill(this.#body, ...content);
    rest(this.#body);
  }

  #keep(state) {
    this.state = state;
    inBrowser.set(this.storage, state);
  }

  /** A point is chosen a word at a time, such as the year and then the turn. */
  #askPoint(said) {
    const begin = (point) => {
      const answers = this.state.left?.point === point ? this.state.left.answers : {};
      this.#go({ point, answers }, ([first]) => first ?? REVIEW);
    };
    const [likeliest] = this.#survey.points;
    const points = this.#survey.points
      .filter((point) => point !== likeliest || point.includes(" "))
      .map((point) => point.split(" "))
      .filter((words) => said.every((word, place) => words[place] === word));
    const branches = [...new Set(points.map((words) => words[said.length]))].map((word) => {
      const [first, ...others] = points.filter((words) => words[said.length] === word);
      return others.length
        ? button(`${titled(word)}…`, () => this.#askPoint([...said, word]))
        : button(titled(first.slice(said.length).join(" ")), () => begin(first.join(" ")));
    });
    this.#show(
      h("h3", said.length ? titled(said.join(" ")) : "Where does play resume?"),
      h(
        "p.muted.small",
        "The old position is forgotten, and you give the one that you see as this point begins.",
      ),
      h(
        "div.keys.walk-keys",
        !said.length &&
          button(titled(likeliest ?? "here"), () => begin(likeliest ?? ""), { class: "primary" }),
        branches,
      ),
      said.length > 0 &&
        h(
          "div.walk-foot",
          button("Back", () => this.#askPoint(said.slice(0, -1))),
        ),
    );
  }

  /** @param {Schema.Part} part */
  #ask(part) {
    const { parts } = this.#survey;
    const before = part.counts ? countWords(part.counts) : part.words;
    const answer = { counts: { ...part.counts }, words: [...part.words] };
    Object.assign(answer, this.state.draft?.name === part.name && this.state.draft.answer);
    const onChange = () => this.#keep({ ...this.state, draft: { name: part.name, answer } });
    const leave = (next) => {
      const words = part.counts ? countWords(answer.counts) : answer.words;
      const answers = { ...this.state.answers, ...(`${words}` !== `${before}` && { [part.name]: words }) };
      this.#go({ answers, draft: null }, next);
    };
    const by = (steps) => (names) => names[names.indexOf(part.name) + steps] ?? REVIEW;
    // One Back too many must not lose every answer, so they are `left` for when that point is chosen again.
    const left = { point: this.state.point, answers: this.state.answers };
    const onBack = () =>
      parts[0] === part ? this.#go({ point: null, answers: {}, draft: null, left }) : leave(by(-1));
    const places = [...parts.map(({ name, heading }) => [name, heading]), [REVIEW, "Finish"]];
    const jump = select(places, part.name, { onchange: () => leave(() => jump.value) });
    const onCount = (seat, count) => {
      answer.counts[seat] = count;
      onChange();
    };
    const countPad = part.most ? seatChoice : countRows;
    this.#show(
      field(`${parts.indexOf(part) + 1} of ${parts.length}`, jump),
      part.counts
        ? countPad(this.record, answer.counts, onCount, part.most)
        : wordPad(part, answer.words, onChange),
      h(
        "div.walk-foot",
        button("Back", onBack),
        button("Next", () => leave(by(1)), { class: "primary" }),
      ),
    );
  }

  #review() {
    const { held_by: seat } = this.#survey;
    const lines = [...this.#lines(), ...(this.speakers.includes(seat) ? [`${seat} done`] : [])];
    const onEnter = () => {
      this.isEntered = true;
      inBrowser.set(this.storage, null);
      this.dialog.close();
      this.enter(lines.join("\n"));
    };
    const onBack = () =>
      this.#survey.parts.length ? this.#go({}, (names) => names.at(-1)) : this.#go({ point: null });
    this.#show(
      h("h3", "These lines will be recorded"),
      h("pre.walk-keys", { tabindex: 0 }, lines.join("\n")),
      h(
        "div.walk-foot",
        button("Back", onBack),
        button("Record the position", onEnter, { class: "primary" }),
      ),
    );
  }
}

/**
 * The words of a zone, each removed by a tap, over the keys that add one. A word such as "bruce:3" takes two taps.
 * @param {Schema.Part} part
 * @param {string[]} words
 */
function wordPad({ choices, most }, words, onChange) {
  const [held, keys] = [h("div.keys.walk-held", { "aria-live": "polite" }), h("div.keys.walk-keys")];
  const change = (start, count, ...added) => {
    words.splice(start, count, ...added);
    onChange();
    show();
  };
  // A full zone gives up an unknown piece for the new one, or else its last.
  const add = (word) =>
    words.length === most ? change(words.indexOf("?"), 1, word) : change(words.length, 0, word);
  const stemOf = (word) => word.split(":")[0];
  const wordKey = (word, label) =>
    button(label, () => add(word), { class: word.endsWith("?") ? "unseen" : null });
  const stemKey = (stem) => {
    const forms = choices.filter((word) => stemOf(word) === stem);
    const back = button("Back", () => show(), { class: "quiet" });
    const onclick = () => {
      fill(
        keys,
        back,
        forms.map((word) => wordKey(word, spoken(word))),
      );
      rest(keys);
    };
    return forms.length > 1 ? button(`${spoken(stem)}…`, onclick) : wordKey(forms[0], spoken(forms[0]));
  };
  function show() {
    const chips = words.map((word, place) =>
      button([spoken(word), " ×"], () => change(place, 1), { "aria-label": `Remove ${spoken(word)}` }),
    );
    fill(held, chips.length ? chips : h("p.muted", "Nothing"));
    fill(keys, choices.length ? [...new Set(choices.map(stemOf))].map(stemKey) : typedWords(add));
  }
  show();
  return [held, keys];
}

function typedWords(add) {
  const input = h("input", { "aria-label": "A piece to add", required: true, autocapitalize: "none" });
  const onsubmit = (event) => {
    event.preventDefault();
    for (const word of input.value.toLowerCase().match(/\S+/g) ?? []) add(word);
  };
  return h("form.typed-word", { onsubmit }, input, h("button", "Add"));
}

/** "england?" as "England, unseen", and "bruce:3" as "Bruce 3". */
function spoken(word) {
  return word === "?" ? "Unseen" : titled(word).replace(/(\S)\?/, "$1, unseen");
}
