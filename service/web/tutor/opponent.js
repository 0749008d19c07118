/** Starting a game against the machine: from a replay's position, or afresh. */

import { entryIdOf } from "../replay/timeline.js";
import { site } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { savingForm } from "../shell/forms.js";
import { icon } from "../shell/icons.js";
import { keyed } from "../shell/keyed.js";
import { holdLink } from "../shell/links.js";
import { seatName } from "../shell/seats.js";
import { inBrowser } from "../shell/storage.js";
import { button, field, openDialog, select } from "../shell/widgets.js";
import { recordTitle, titled, today } from "../shell/words.js";
import { welcome } from "../start/issued.js";

const LEVEL = "level.1";

/** The level that this browser last played against, if the game has it. */
export function usualLevel(levels) {
  return [inBrowser.get(LEVEL), "easy"].find((level) => levels.includes(level)) ?? levels[0];
}

/**
 * Opens a new record's play page for the one person in it. With several, its links are to be handed out first.
 * @param {Schema.NewRecord} created
 */
export function sitDown(created) {
  const people = created.seats.filter(({ id }) => !created.bots[id]);
  const [level] = Object.values(created.bots);
  if (level) inBrowser.set(LEVEL, level);
  if (!level || people.length > 1) return welcome(created);
  welcome(created, people.length ? "/play" : "");
  const link = created.links.find(({ role }) => role === "seat");
  if (link) holdLink(created.id, link);
}

/**
 * A what-if after a frame, in which the machine has every seat but one.
 * @param {Replay} replay
 * @param {RecordApi} api
 * @param {Frame} frame
 */
export async function playOn({ record, viewpoint }, api, frame, seat, level) {
  // The machine needs its own pieces, which a finished game can give it.
  const isOpen = record.you.viewpoints.includes("all") && (record.result || record.closed);
  const body = {
    entry: entryIdOf(frame),
    viewpoint: isOpen ? "all" : viewpoint,
    title: `${recordTitle(record).slice(0, 150)}, from step ${frame.n}`,
    bots: allBut(record, seat, level),
  };
  sitDown(await api.post("/variations", body));
}

/**
 * @param {Replay} replay
 * @param {RecordContext} context
 */
export function addOpponent(replay, { record, api }) {
  const open = () => {
    const { timeline } = replay;
    const { frame } = timeline;
    const asked = frame.table.question?.seats ?? [];
    const own = [record.you.role === "seat" && record.you.seats[0], replay.viewpoint, ...asked];
    const about = frame.table.result
      ? "The game is over at this step. Go back to an earlier one first."
      : `You play on from step ${frame.n} in a copy. The original is untouched.`;
    const onSave = ({ seat, level }) => playOn(replay, api, frame, seat, level);
    openChoices(record, record.levels, own, about, !frame.table.result && onSave);
  };
  const review = h(
    "a.button.small",
    { href: `/records/${record.id}/review` },
    icon("chart"),
    "Review the game",
  );
  replay.addPanel(
    h(
      "div.teaching-tools.row",
      { role: "group", "aria-label": "Learn from this game" },
      record.reviewable && review,
      record.seats.length > 1 &&
        record.levels.length > 0 &&
        button([icon("play"), "Play the machine from here"], open, { class: "small" }),
    ),
  );
}

/**
 * For a lesson's last page: a new game like its last chapter's, in the seat that the learner had.
 * @param {Schema.ShownLesson} lesson
 */
export async function gameAfter({ chapters }) {
  const { record, viewpoint, steps } = chapters.at(-1);
  const { games } = await site.get("/games");
  const levels = games.find(({ id }) => id === record.game)?.levels ?? [];
  const onSave = async ({ seat, level }) => {
    const { game, options, seats } = record;
    const body = { game, options, seats: seats.map(({ id }) => ({ id })), bots: allBut(record, seat, level) };
    sitDown(await keyed(() => site.post("/records", { ...body, played: today() })));
  };
  const own = [viewpoint, steps.findLast((step) => step.question)?.question.seat];
  const about = `A new game of ${record.game_title}, in which you can take moves back.`;
  const open = () => openChoices(record, levels, own, about, onSave);
  return (
    record.seats.length > 1 && levels.length > 0 && button("Play the machine", open, { class: "primary" })
  );
}

/** @param {AnyRecord} record */
function allBut({ seats }, seat, level) {
  return Object.fromEntries(seats.filter(({ id }) => id !== seat).map(({ id }) => [id, level]));
}

/** @param {Schema.Heading} record */
function openChoices(record, levels, likelySeats, about, onSave) {
  const ids = record.seats.map(({ id }) => id);
  const seats = ids.map((id) => [id, seatName(record, id)]);
  const named = levels.map((level) => [level, titled(level)]);
  const seat = likelySeats.find((one) => ids.includes(one));
  const hint = levels.length === 1 && "In this game it knows only the legal moves.";
  const fields = [
    field("You play", select(seats, seat, { name: "seat" })),
    field("The machine plays", select(named, usualLevel(levels), { name: "level" }), hint),
  ];
  openDialog(
    "Play the machine",
    h("p", about),
    onSave && savingForm({ label: "Start the game", onSave }, fields),
  );
}
