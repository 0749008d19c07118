/** A score sheet as it is filled in. Its sums are only for show: the server works out the result. */

import { newKey } from "../shell/api.js";
import { inBrowser } from "../shell/storage.js";
import { today } from "../shell/words.js";
import { isSame } from "./memory.js";

const SUM = /^[+-]?\d{1,9}(\.\d{1,6})?([+-]\d{1,9}(\.\d{1,6})?)*$/;

/** A cell's value: null if it is empty, and NaN if it is no sum. */
export function sumOf(cell = "") {
  const plain = cell
    .trim()
    .replace(/[−–]/g, "-")
    .replaceAll(",", ".")
    .replace(/\s*([+-])\s*/g, "$1");
  if (!plain) return null;
  return SUM.test(plain) ? added(plain.match(/[+-]?[\d.]+/g).map(Number)) : Number.NaN;
}

function added(numbers) {
  const given = numbers.filter((number) => number !== null);
  return given.length ? Number(given.reduce((sum, number) => sum + number).toFixed(6)) : null;
}

/** Each player holds their own column of `cells`. `winners` are names, or null while the scores decide. */
export class Draft {
  key = newKey();
  game = "";
  scoring = "high";
  cooperative = false;
  hasTeams = false;
  categories = [""];
  players = [];
  winners = null;
  drawn = false;
  played = "";
  event = "";
  listed = inBrowser.get("sheets-listed") ?? true;

  constructor(saved = null) {
    Object.assign(this, saved);
  }

  get hasScores() {
    return this.scoring !== "none" && this.players.some((player) => this.total(player) !== null);
  }

  /** Whether all win or lose as one. */
  get isTogether() {
    return this.cooperative || this.players.length === 1;
  }

  /**
   * Takes up a game as it was last played. Whatever has been typed stays.
   * @param {Schema.KeptSheet} kept
   */
  recall({ game, scoring, cooperative, categories, players }) {
    this.game = game;
    if (this.hasScores) return;
    const rounds = categories.every((category) => /^round \d+$/.test(category));
    Object.assign(this, { scoring, cooperative, winners: null, drawn: false });
    this.categories = rounds ? Array(Math.max(categories.length, 1)).fill("") : categories;
    if (this.players.some(({ isTapped }) => isTapped)) return;
    this.players = players.map(({ name, team }) => ({ name, team, cells: [] }));
    this.hasTeams = players.some(({ team }) => team);
  }

  plays(name) {
    return this.players.some((player) => isSame(player.name, name));
  }

  toggle(name) {
    const others = this.players.filter((player) => !isSame(player.name, name));
    this.players = this.plays(name) ? others : [...others, { name, team: null, cells: [], isTapped: true }];
    this.winners = null;
  }

  removeRow(row) {
    for (const column of [this.categories, ...this.players.map(({ cells }) => cells)]) column.splice(row, 1);
  }

  total({ cells }) {
    return added(this.categories.map((_, row) => sumOf(cells[row])));
  }

  teamOf(player) {
    return this.hasTeams && !this.cooperative
      ? (player.team ?? (this.players.indexOf(player) % 2) + 1)
      : null;
  }

  partnersOf(player) {
    const team = this.teamOf(player);
    return team ? this.players.filter((other) => this.teamOf(other) === team) : [player];
  }

  /** The names of those who win as the sheet stands, or null if nothing says yet. */
  leaders() {
    if (this.drawn) return [];
    if (this.winners || this.isTogether || !this.hasScores) return this.winners;
    const merits = this.players.map((player) => {
      const score = added(this.partnersOf(player).map((partner) => this.total(partner)));
      return score === null ? -Infinity : this.scoring === "low" ? -score : score;
    });
    if (merits.some(Number.isNaN)) return null;
    return this.players.filter((_, index) => merits[index] === Math.max(...merits)).map(({ name }) => name);
  }

  /** @returns {Schema.KeptSheet} */
  kept() {
    const { game, scoring, cooperative, categories } = this;
    const players = this.players.map((player) => ({ name: player.name, team: this.teamOf(player) }));
    return { game, scoring, cooperative, categories, players };
  }

  request() {
    const { categories, ...kept } = this.kept();
    const rows = categories.map((category, row) => ({
      category,
      cells: this.players.map(({ cells }) => cells[row] ?? ""),
    }));
    return {
      ...kept,
      rows: this.scoring === "none" ? [] : rows,
      winners: this.winners?.map((name) => this.players.findIndex((player) => player.name === name)),
      drawn: this.drawn,
      played: this.played || today(),
      event: this.event,
      listed: this.listed,
    };
  }
}
