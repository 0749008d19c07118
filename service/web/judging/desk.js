/** The panels of the judge's desk, each from the answer of the desk route. */

import { BoardView } from "../replay/board-view.js";
import { whole } from "../replay/timeline.js";
import { objectionNotice, ruleSummary, verdictBadge } from "../replay/verdicts.js";
import { site } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { seatBadge, seatName, shortName } from "../shell/seats.js";
import { select, table } from "../shell/widgets.js";
import { counted, listed, recordTitle } from "../shell/words.js";
import { entryLine, learntText, seatsText } from "./changes.js";
import { codeList } from "./forms.js";
import { historyList } from "./history.js";
import { disputeAddress, sentence } from "./parties.js";

const NEAREST = 8;

export function card(title, ...content) {
  return h("section.card", { "aria-label": title }, h("h2", title), content);
}

/** @param {Schema.Desk} desk */
export function verdictCard({ dispute, rules, rules_version: version, edition, instead }) {
  const { verdict, objections = [] } = dispute.entry;
  const uncited = Object.keys(rules).filter((id) => !objections.some(({ rule }) => rule === id));
  const changed = Object.entries(edition).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const rest = instead.slice(NEAREST);
  return card(
    "The referee’s verdict",
    h(
      "p.row",
      verdictBadge(verdict),
      h(
        "span.muted.small",
        `Rules version ${version}, ${changed.length ? "with these values:" : "standard edition"}`,
      ),
      codeList(changed),
    ),
    objections.map((objection) => objectionNotice(rules, objection)),
    uncited.map((id) => ruleSummary(rules, id)),
    instead.length > 0 && [
      h("h3", verdict === "illegal" ? "Legal instead" : "Legal then"),
      codeList(instead.slice(0, NEAREST)),
      rest.length > 0 && h("details", h("summary.small", `${rest.length} more`), codeList(rest)),
    ],
  );
}

/**
 * `element` has the boards before and after. The first can be seen as any seat saw it.
 * @param {Schema.Desk} desk
 */
export function boardsCard(record, board, desk) {
  const [before, after] = ["before", "after"].map(
    (when) => new BoardView(record, board, `Board ${when} the entry`),
  );
  const start = whole(desk.before);
  const showAs = (seat) => {
    const known = desk.knew.find((one) => one.seat === seat);
    // The entry before this one is not in question, so its moves are not marked.
    before.show({ ...(known ? whole(known.frame) : start), moves: [] }, seat);
  };
  const choices = [
    ["all", "With every secret"],
    ...desk.knew.map(({ seat }) => [seat, `As ${seatName(record, seat)} saw it`]),
  ];
  const chooser = select(choices, "all", {
    "aria-label": "Whose view",
    onchange: ({ target }) => showAs(target.value),
  });
  showAs("all");
  after.show(whole(desk.after, start), "all", { before: start });
  const figure = (title, view, control) =>
    h("div", h("div.row.spread.board-title", h("h2", title), control), view.element);
  const element = h(
    "section.card.columns",
    { "aria-label": "The board" },
    figure("Before", before, chooser),
    figure("After", after),
  );
  const reset = () => {
    chooser.value = "all";
    showAs("all");
  };
  return { element, views: { Before: before, After: after }, reset };
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.Desk} desk
 */
export function knowledgeCard(record, { knew }) {
  const seats = knew.map(({ seat, secrets }) =>
    h(
      "div",
      h("dt", seatBadge(record, seat)),
      secrets.length ? secrets.map((secret) => h("dd", secret)) : h("dd.muted", "Only what was public."),
    ),
  );
  return card("What each seat knew then", h("dl.knowledge", seats));
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.Desk} desk
 */
export function sinceCard(record, { since, entries_since: count }) {
  const rows = since.map(({ entry, story, seen_by: seenBy, learnt }) => [
    [entryLine(entry), entry.verb !== "ruling" && h("p.muted.small", story.join(" "))],
    [seatsText(record, seenBy), learnt.map((one) => h("p.learnt.small", learntText(record, one)))],
  ]);
  const rolls = since.slice(1).filter(({ entry }) => entry.outcome.length).length;
  const cut = count >= since.length ? ` Only the first ${since.length} are listed.` : "";
  return card(
    "Play since",
    h("p.muted", `${counted(count, "later entry", "later entries")}, ${rolls} with a roll or draw.${cut}`),
    h("div.since", table("Play from the entry on", ["Entry", "Seen in full by"], rows)),
  );
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.Desk} desk
 */
export function provenanceCard(record, { provenance }) {
  return card("Who entered it, and when", historyList(record, provenance));
}

/**
 * Rulings on the same rule in other records of the game, among those that this browser may find.
 * @param {Schema.RecordDetail} record
 * @param {Schema.SeenDispute} dispute
 */
export async function precedentsElsewhere(record, { rule }) {
  if (!rule) return [];
  const { disputes, records } = await site.get("/disputes", { rule, game: record.game, limit: 20 });
  const titleOf = (id) => recordTitle(records.find((listing) => listing.id === id));
  return disputes
    .filter((found) => found.record !== record.id && found.ruling)
    .map(({ record: id, n, ruling, reason }) => ({
      id,
      dispute: n,
      title: titleOf(id),
      orders: [ruling],
      reason,
    }));
}

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.Desk} desk
 */
export function precedentsCard(record, { dispute, precedents, offences }, elsewhere) {
  const item = (ruling) =>
    h(
      "li",
      h(
        "a",
        { href: disputeAddress(ruling.id ? ruling : record, ruling.dispute) },
        ruling.title ?? `Dispute ${ruling.dispute}`,
      ),
      `: ${sentence(listed(ruling.orders))} `,
      h("span.muted", ruling.reason),
    );
  const part = (title, rulings) => [
    h("h3", title),
    rulings.length ? h("ul.plain", rulings.map(item)) : h("p.muted", "None."),
  ];
  return card(
    "Earlier rulings",
    dispute.rule
      ? [
          part(`On ${dispute.rule} in this game`, precedents),
          part(`On ${dispute.rule} in other games`, elsewhere),
        ]
      : h("p.muted", "No rule is cited yet."),
    part(`On ${shortName(record, dispute.entry.seat)}’s entries`, offences),
  );
}
