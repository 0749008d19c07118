/** Ending a game from the play page: resigning, a draw, and what follows the result. */

import { formDialog } from "../judging/forms.js";
import { closeRecord } from "../proof/sealing.js";
import { h } from "../shell/dom.js";
import { seatName } from "../shell/seats.js";
import { button, field, select } from "../shell/widgets.js";
import { titled } from "../shell/words.js";

const DEEDS = {
  "offer-draw": ["Offer a draw", "The offer stands until another player declines it or plays on."],
  resign: ["Resign", "This gives the game up, and counts as a loss."],
};

/**
 * `[label, act]` for each way to end the game that the link has now, with any that are the game's own.
 * @param {RecordContext} context
 * @param {Schema.Questions} questions
 * @returns {[string, Function][]}
 */
export function endingDeeds(context, { anytime = [] }) {
  const own = anytime.filter(({ verb }) => !Object.hasOwn(DEEDS, verb) && !verb.endsWith("-draw"));
  const deeds = { ...Object.fromEntries(own.map(({ verb }) => [verb, [titled(verb), ""]])), ...DEEDS };
  return Object.entries(deeds).flatMap(([verb, [label, about]]) => {
    const offers = anytime.filter((offer) => offer.verb === verb);
    return offers.length ? [[label, () => enterOneOf(context, offers, label, about)]] : [];
  });
}

/**
 * It is sent at once and never kept for later, when it might no longer be meant.
 * @param {RecordContext} context
 * @param {Schema.Offer[]} offers
 */
export function enterOneOf(context, offers, label, about) {
  const { record, api } = context;
  const named = ({ line, seat, args }) => [line, [seatName(record, seat), ...args.map(titled)].join(": ")];
  const choices = select([["", "Choose"], ...offers.map(named)], "", { name: "text", required: true });
  const who = offers.length > 1 && field(offers[0].args.length ? "Which" : "Who", choices);
  const submit = ({ text = offers[0].line }) => api.post("/entries", { text });
  return formDialog(context, `${label}?`, submit, [h("p", about), who], h("button.primary", label));
}

/**
 * What a player can do once an online game is over.
 * @param {RecordContext} context
 */
export function afterTheEnd({ record, api }) {
  const close = () => closeRecord(record, (path, body) => api.post(path, body));
  const isShown = record.you.role === "seat" && record.you.viewpoints.includes("all");
  const ways = [
    record.reviewable && h("a.button", { href: `/records/${record.id}/review` }, "Review the game"),
    isShown && h("a.button", { href: `/records/${record.id}?as=all` }, "See everything"),
    isShown && !record.closed && button("Close the record", close, { class: "primary" }),
  ].filter(Boolean);
  return ways.length > 0 && h("div.keys", ways);
}
