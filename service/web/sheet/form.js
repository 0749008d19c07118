/** The score sheet: the game, its players, their scores and who won. */

import { tick } from "../judging/forms.js";
import { ApiError, newKey, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { keyed } from "../shell/keyed.js";
import { inBrowser } from "../shell/storage.js";
import { button, confirmed, field, problemNotice, select } from "../shell/widgets.js";
import { listed, today } from "../shell/words.js";
import { Draft } from "./draft.js";
import { grid } from "./grid.js";
import { isSame, remember, saveDraft, savedDraft } from "./memory.js";

const GAMES_OFFERED = 6;
const PLAYERS_OFFERED = 12;
const MOST_PLAYERS = 30;
const SCORINGS = [
  ["high", "Highest wins"],
  ["low", "Lowest wins"],
  ["none", "No score"],
];

export class SheetForm {
  element = h("div.stack.sheet");
  #games = h("div.keys");
  #players = h("div.keys");
  #scores = h("div.stack");
  #verdict = h("div.stack");
  #refusal = h("div");
  #save = button("Save the result", () => this.#store(), { class: "primary" });
  #title = h("input", { list: "known-games", maxlength: 200, autocomplete: "off" });

  /**
   * `onStored` is given the new record.
   * @param {Schema.KeptSheet[]} kept
   */
  constructor(kept, onStored) {
    this.kept = kept;
    this.onStored = onStored;
    this.draft = new Draft(savedDraft());
    const known = kept.flatMap(({ players }) => players.map(({ name }) => name));
    this.known = distinct(known);
    this.offered = this.known.slice(0, PLAYERS_OFFERED);
    this.#title.value = this.draft.game;
    this.#title.addEventListener("input", () => this.#chooseGame(this.#title.value));
    const part = (title, ...content) => h("section.card.stack", h("h2", title), content);
    const games = kept.map(({ game }) => game);
    fill(
      this.element,
      part("Game", this.#games, field("Its name", this.#title), choices("known-games", games)),
      part("Players", this.#players, this.#newPlayer()),
      part("Scores", this.#scores),
      part("Result", this.#verdict, this.#details(), this.#refusal, h("div.keys", this.#save, this.#clear())),
    );
    this.#draw();
  }

  #chooseGame(title) {
    const kept = this.kept.find(({ game }) => isSame(game, title));
    if (kept) this.draft.recall(structuredClone(kept));
    else this.draft.game = title.trim();
    this.#draw();
  }

  /** Gives a handler that makes a change and draws the sheet again. */
  #changing(change) {
    return (event) => {
      change(event);
      this.#draw();
    };
  }

  #draw() {
    const { draft } = this;
    const focused = document.activeElement?.getAttribute("data-key");
    const gameKey = ({ game }) =>
      chip(game, isSame(game, draft.game), () => {
        this.#title.value = game;
        this.#chooseGame(game);
      });
    fill(this.#games, this.kept.slice(0, GAMES_OFFERED).map(gameKey));
    this.offered = distinct([...this.offered, ...draft.players.map(({ name }) => name)]);
    const toggle = (name) => this.#changing(() => draft.toggle(name));
    fill(
      this.#players,
      this.offered.map((name) => chip(name, draft.plays(name), toggle(name))),
    );
    const hooks = { typed: () => this.#typed(), reshaped: () => this.#draw() };
    fill(
      this.#scores,
      this.#manner(),
      this.#teams(),
      draft.scoring !== "none" &&
        (draft.players.length ? grid(draft, hooks) : h("p.muted", "Choose the players first.")),
    );
    this.#typed();
    if (focused)
      this.element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }

  #typed() {
    const { draft } = this;
    const leaders = draft.leaders();
    saveDraft(draft);
    fill(this.#refusal);
    fill(this.#verdict, h("p.verdict", { role: "status" }, verdict(draft, leaders)), this.#winners(leaders));
    this.#save.disabled = !draft.game || !draft.players.length || !leaders;
  }

  #newPlayer() {
    const input = h("input", { list: "known-players", maxlength: 200, autocomplete: "off" });
    const onsubmit = this.#changing((event) => {
      event.preventDefault();
      const typed = input.value.trim().replace(/\s+/g, " ");
      const name = this.known.find((known) => isSame(known, typed)) ?? typed;
      if (name && !this.draft.plays(name) && this.draft.players.length < MOST_PLAYERS)
        this.draft.toggle(name);
      input.value = "";
      input.focus();
    });
    const list = choices("known-players", this.known);
    return h("form.new-player", { onsubmit }, field("Another player", input), list, h("button", "Add"));
  }

  #manner() {
    const { draft } = this;
    const setting = (name) =>
      this.#changing(({ target }) => {
        const value = target.type === "checkbox" ? target.checked : target.value;
        Object.assign(draft, { [name]: value, winners: null, drawn: false });
      });
    const box = (label, name) =>
      tick(label, { checked: draft[name], "data-key": name, onchange: setting(name) });
    const scoring = { "aria-label": "Scoring", "data-key": "scoring", onchange: setting("scoring") };
    return h(
      "div.row",
      select(SCORINGS, draft.scoring, scoring),
      box("Co-operative", "cooperative"),
      !draft.cooperative && draft.players.length > 2 && box("Teams", "hasTeams"),
    );
  }

  #teams() {
    const { draft } = this;
    const numbers = draft.players.map((_, index) => [index + 1, `Team ${index + 1}`]);
    const chooser = (player) => {
      const onchange = this.#changing(({ target }) => {
        [player.team, draft.winners] = [Number(target.value), null];
      });
      return field(
        player.name,
        select(numbers, draft.teamOf(player), { "data-key": `team ${player.name}`, onchange }),
      );
    };
    return draft.players.some((player) => draft.teamOf(player)) && h("div.row", draft.players.map(chooser));
  }

  /** The scores decide, unless somebody is tapped. */
  #winners(leaders) {
    const { draft } = this;
    const names = draft.players.map(({ name }) => name);
    const say = (winners, drawn = false) => this.#changing(() => Object.assign(draft, { winners, drawn }));
    if (!names.length) return null;
    if (draft.isTogether)
      return h(
        "div.keys",
        chip("Won", leaders?.length > 0, say(names)),
        chip("Lost", leaders?.length === 0, say([])),
      );
    const winnerKey = (player) => {
      const [team, said] = [draft.partnersOf(player).map(({ name }) => name), draft.winners ?? []];
      const isSaid = said.includes(player.name);
      const winners = isSaid ? said.filter((name) => !team.includes(name)) : [...said, ...team];
      return chip(`${player.name} won`, isSaid, say(winners.length ? winners : null));
    };
    return [
      draft.hasScores && h("p.muted.small", "If a tie-break or another rule decided it, say who won."),
      h("div.keys", draft.players.map(winnerKey), chip("A draw", draft.drawn, say(null, !draft.drawn))),
    ];
  }

  #details() {
    const { draft } = this;
    const oninput = ({ target }) => {
      draft[target.name] = target.type === "checkbox" ? target.checked : target.value;
      saveDraft(draft);
    };
    return h(
      "div.stack",
      { oninput },
      tick("Show it in this server’s lists and leaderboards", { name: "listed", checked: draft.listed }),
      h(
        "details",
        h("summary", "Day and event"),
        field("Played on", h("input", { name: "played", type: "date", value: draft.played || today() })),
        field("Event", h("input", { name: "event", maxlength: 200, value: draft.event })),
      ),
    );
  }

  #clear() {
    return button("Clear", async () => {
      if (!(await confirmed("Clear the sheet?", "Nothing on it is saved.", "Clear it"))) return;
      saveDraft(null);
      location.reload();
    });
  }

  async #store() {
    const { draft } = this;
    this.element.inert = true;
    try {
      const stored = await keyed(() => site.post("/score-sheets", draft.request(), { key: draft.key }));
      remember(draft.kept());
      inBrowser.set("sheets-listed", draft.listed);
      saveDraft(null);
      this.onStored(stored);
    } catch (error) {
      this.element.inert = false;
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "request.key-reused") {
        draft.key = newKey();
        error.message =
          "This sheet was saved after all, before you changed it. Save again for a second record.";
      }
      const kept =
        !error.status && h("p", "The sheet is kept on this device. Save it when you have a signal.");
      fill(this.#refusal, problemNotice(error), kept);
    }
  }
}

function chip(label, isPressed, onclick) {
  return button(label, onclick, { "aria-pressed": isPressed, "data-key": label });
}

function choices(id, values) {
  return h(
    "datalist",
    { id },
    values.map((value) => h("option", { value })),
  );
}

function distinct(names) {
  return names.filter((name, index) => names.findIndex((other) => isSame(name, other)) === index);
}

/** @param {Draft} draft */
function verdict(draft, leaders) {
  if (!draft.game) return "Name the game.";
  if (!draft.players.length) return "Choose the players.";
  if (draft.players.some((player) => Number.isNaN(draft.total(player))) && draft.scoring !== "none")
    return "A score is a number, or a sum such as 12+7.";
  if (draft.isTogether) return !leaders ? "Was it won or lost?" : leaders.length ? "A win." : "A loss.";
  if (!leaders) return draft.scoring === "none" ? "Say who won." : "Fill in the scores, or say who won.";
  if (draft.drawn || (!draft.winners && leaders.length === draft.players.length)) return "A draw.";
  return `${listed(leaders)} ${leaders.length > 1 ? "win" : "wins"}.`;
}
