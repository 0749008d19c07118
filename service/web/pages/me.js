import { addressOf } from "../people/notices.js";
import { onThisDevice } from "../people/on-this-device.js";
import { waysIn, whoAmI } from "../people/signing-in.js";
import { me, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { adminKey } from "../shell/links.js";
import { row, rows, section } from "../shell/lists.js";
import { page } from "../shell/page.js";
import { playerName, seatBadge, seatName, winnersText } from "../shell/seats.js";
import { action, confirmed, table } from "../shell/widgets.js";
import { listed, moment, recordTitle, titled } from "../shell/words.js";
import { placeIn } from "../teaching/progress.js";

const PAGE = 30;
const ANSWERS = {
  call: "Open",
  pairing: "Sit down",
  result: "Open",
  invitation: "Join",
  move: "Play",
  declined: "Links",
  dispute: "Open",
  "sign-off": "Review",
};
const DECLINING = "Your name is taken off the record, and its owner can give the seat to someone else.";
const link = (href, label, kind = "") => h(`a.button${kind}`, { href }, label);

page("My games", async (main) => {
  const person = await whoAmI();
  main.classList.add("personal", "stack");
  if (!person) {
    const about = "All your games on one page, and a word when it is your turn. There is no password.";
    const head = h("div.row.spread", h("h1", "My games"), adminKey() && link("/people", "Members"));
    return fill(main, head, h("p.muted", about), await onThisDevice(), waysIn());
  }
  const lists = new Lists(person.name);
  await lists.load();
  const elsewhere = await onThisDevice(lists.lessons);
  addEventListener("waiting", () => lists.load().catch(() => null));
  const ways = [link("/new?way=online", "Start a game", ".primary"), link("/people", "Members")];
  const head = h("div", h("p.eyebrow", person.name), h("h1", "My games"));
  fill(main, head, h("div.row", ways, link("/me/settings", "Settings")), lists.element, elsewhere);
});

class Lists {
  element = h("div.stack");
  /** @type {Schema.MyLesson[]} */
  lessons = [];
  #pages = 1;
  #loads = 0;
  #shown = null;

  constructor(name) {
    this.profile = site.get(`/players/${encodeURIComponent(name)}`, { limit: 1 }).catch(() => null);
  }

  async load() {
    const load = ++this.#loads;
    const asked = Array.from({ length: this.#pages }, (_, n) =>
      me.get("/games", { start: n * PAGE, limit: PAGE }),
    );
    const [pages, profile] = await Promise.all([Promise.all(asked), this.profile]);
    // Drawing it again would take a button from under the finger.
    if (load !== this.#loads || JSON.stringify(pages) === this.#shown) return;
    this.#shown = JSON.stringify(pages);
    const [{ waiting, events, lessons, figures }] = pages;
    this.lessons = lessons;
    const games = pages.flatMap((one) => one.games);
    const isOver = ({ result, closed }) => Boolean(result || closed);
    const shelf = (title, some) =>
      some.length > 0 && section(title, rows(some.map((one) => this.#game(one))));
    const more = async () => {
      this.#pages += 1;
      await this.load();
    };
    const notices = waiting.map((one) => this.#notice(one));
    fill(
      this.element,
      section(
        "Waiting for you",
        notices.length ? rows(notices) : h("p.card.muted", "Nothing waits for you."),
      ),
      shelf(
        "In play",
        games.filter((one) => !isOver(one)),
      ),
      shelf("Finished", games.filter(isOver)),
      pages.at(-1).next !== null && action("Show more", more),
      events.length > 0 && section("Events", rows(events.map(eventRow))),
      lessons.length > 0 && section("Lessons", rows(lessons.map(lessonRow))),
      (figures.length > 0 || profile) && figuresSection(figures, profile),
    );
  }

  /** @param {Schema.Notice} notice */
  #notice(notice) {
    const { kind, heading, about, of } = notice;
    return row(
      heading,
      about,
      ["bye", "declined"].includes(kind) && action("OK", () => me.post(`/games/${of}/accept`)),
      kind === "invitation" && this.#declining(of, "Decline"),
      ANSWERS[kind] && link(addressOf(notice), ANSWERS[kind], ".primary"),
    );
  }

  /** @param {Schema.MyGame} game */
  #game(game) {
    const [held] = game.links;
    const isPlaying = !game.result && !game.closed && ["seat", "scribe"].includes(held.role);
    const href = addressOf({ page: `/records/${game.id}${isPlaying ? "/play" : ""}`, link: held.id });
    const seats = game.seats.map(({ id }) => seatBadge(game, id, playerName(game, id) || titled(id)));
    const details = [
      standing(game),
      !held.seat && `you are its ${held.role}`,
      game.event,
      moment(game.updated),
    ];
    const detail = [h("span.row", seats), details.filter(Boolean).join(" · ")];
    return row(
      h("a", { href }, recordTitle(game)),
      detail,
      game.invited && this.#declining(game.id, "Not me"),
    );
  }

  #declining(id, label) {
    const decline = async () => {
      if (!(await confirmed("Give up this seat?", DECLINING, "Give it up"))) return;
      await me.post(`/games/${id}/decline`);
      await this.load();
    };
    return action(label, decline, { class: "quiet" });
  }
}

/** @param {Schema.MyGame} game */
function standing(game) {
  if (game.result) return winnersText(game, game.result);
  if (game.closed) return "Closed unfinished";
  if (game.links.some(({ seat }) => game.to_move.includes(seat))) return "Your turn";
  return game.to_move.length
    ? `Waiting for ${listed(game.to_move.map((id) => seatName(game, id)))}`
    : "In play";
}

/** @param {Schema.MyEvent} event */
function eventRow({ id, name, round, links: [held] }) {
  const role = held.role === "owner" ? "organiser" : held.role;
  const details = [round > 0 && `Round ${round}`, `You are ${held.seat ? "entered" : `its ${role}`}`];
  const href = addressOf({ page: `/events/${id}`, link: held.id });
  return row(h("a", { href }, name), details.filter(Boolean).join(" · "));
}

/** @param {Schema.MyLesson} lesson */
function lessonRow({ id, title, is_author }) {
  const place = placeIn(id);
  const progress = place === "end" ? "Done" : place && "Begun on this device";
  const edit = is_author && link(`/lessons/${id}/edit`, "Edit");
  return row(h("a", { href: `/lessons/${id}` }, title), progress, edit);
}

/** @param {Schema.Figures[]} figures */
function figuresSection(figures, profile) {
  const cells = figures.map(({ game_title, won, drawn, lost }) => [game_title, won, drawn, lost]);
  return section(
    "Figures",
    cells.length > 0 && h("div.card", table("Your results", ["Game", "Won", "Drawn", "Lost"], cells)),
    profile && h("p", h("a", { href: `/players/${profile.id}` }, "Your ratings, and head to head")),
  );
}
