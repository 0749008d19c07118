import { markGap, takeBack } from "../judging/actions.js";
import { entryLine } from "../judging/changes.js";
import {
  disputeAddress,
  isOpen,
  may,
  partyBadge,
  partyOf,
  sentence,
  statusBadge,
} from "../judging/parties.js";
import { fill, h } from "../shell/dom.js";
import { onRecordChange } from "../shell/following.js";
import { recordPage, showOpenDisputes } from "../shell/page.js";
import { toast } from "../shell/widgets.js";
import { listed } from "../shell/words.js";

recordPage("Disputes", async (main, context) => {
  const { record, api } = context;
  const list = h("div");
  const refresh = async () => {
    const { disputes } = await api.get("/disputes");
    showOpenDisputes(disputes.filter(isOpen).length);
    const cards = disputes.map((dispute) => disputeCard(record, dispute)).reverse();
    const how = may(record, "speak")
      ? " To raise one, choose the entry in the replay and press Dispute."
      : "";
    fill(list, cards.length ? h("ul.plain.grid", cards) : h("p.empty", `Nothing has been disputed.${how}`));
  };
  await refresh();
  main.append(h("div.stack", h("div.row.spread", h("h2.page-title", "Disputes"), tools(context)), list));
  onRecordChange(context, refresh);
});

/** @param {RecordContext} context */
function tools(context) {
  const { record } = context;
  const button = (label, onclick) => !record.closed && h("button", { type: "button", onclick }, label);
  const gap = async () => (await markGap(context)) && toast("The gap is recorded.");
  return h(
    "div.row",
    may(record, "play") && button("Take back a move", () => takeBack(context)),
    may(record, "correct") && button("Mark a gap", gap),
    h("a.button", { href: `/records/${record.id}?history` }, "Full history"),
    record.you.viewpoints.includes("all") && h("a.button", { href: `/records/${record.id}/audit` }, "Audit"),
  );
}

/** @param {Schema.SeenDispute} dispute */
function disputeCard(record, dispute) {
  const [claim, ruling] = [dispute.remarks[0], dispute.rulings.at(-1)];
  const name = `${dispute.take_back ? "Take-back" : "Dispute"} ${dispute.id}`;
  return h(
    "li.card.stack.dispute-card",
    h(
      "div.row.spread",
      h("h3", h("a", { href: disputeAddress(record, dispute.id) }, name)),
      h("div.row", dispute.rule && h("span.badge", dispute.rule), statusBadge(dispute)),
    ),
    entryLine(dispute.entry, dispute.struck ? "del" : "span"),
    h("p", h("strong", partyBadge(record, claim.seat || partyOf(claim.by))), claim.text && `: ${claim.text}`),
    ruling &&
      h(
        "p.notice",
        { class: ruling.in_force ? "good" : null },
        sentence(listed(ruling.orders)),
        !ruling.in_force && " This was reversed.",
      ),
  );
}
