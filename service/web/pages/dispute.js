import { entryLine } from "../judging/changes.js";
import {
  boardsCard,
  card,
  knowledgeCard,
  precedentsCard,
  precedentsElsewhere,
  provenanceCard,
  sinceCard,
  verdictCard,
} from "../judging/desk.js";
import { isWatchedLook } from "../judging/forms.js";
import { isOpen, may, statusBadge } from "../judging/parties.js";
import { remedyForm } from "../judging/remedies.js";
import { saveReport } from "../judging/report.js";
import { threadView } from "../judging/thread.js";
import { evidenceFor } from "../photographs/in-dispute.js";
import { loadBoard } from "../replay/boards.js";
import { objectionNotice } from "../replay/verdicts.js";
import { fill, h } from "../shell/dom.js";
import { onRecordChange } from "../shell/following.js";
import { icon } from "../shell/icons.js";
import { recordPage, showOpenDisputes } from "../shell/page.js";

recordPage("Dispute", async (main, context) => {
  const page = new DisputePage(
    context,
    location.pathname.split("/")[4],
    await loadBoard(context.record.game),
  );
  await page.refresh();
  main.append(page.element);
  onRecordChange(context, () => page.refresh());
});

/** The thread and the desk follow the record live. The form is left alone until the dispute's status changes. */
class DisputePage {
  #head = h("div.dispute-head");
  #thread = h("div.stack");
  #aside = h("div.stack");
  #evidence = h("div.stack");
  #form = h("div", { id: "settle" });
  #boards = null;
  #builtFor = null;
  #position = null;
  #queue = Promise.resolve();

  /** @param {RecordContext} context */
  constructor(context, id, board) {
    this.context = context;
    this.id = id;
    this.board = board;
    this.isDeskOpen = context.record.you.viewpoint === "all";
    const top = h("div.columns", card("Claim and statements", this.#thread), this.#aside);
    this.element = h("div.stack.dispute", this.#head, top, this.#evidence, this.#form);
  }

  /** One at a time, so that a slow answer never replaces a newer one. */
  refresh() {
    const next = this.#queue.then(() => this.#load());
    this.#queue = next.catch(() => null);
    return next;
  }

  async #load() {
    const { record, api } = this.context;
    Object.assign(record, await api.get());
    showOpenDisputes(record.open_disputes);
    this.isDeskOpen &&= record.you.viewpoints.includes("all");
    const as = this.isDeskOpen ? "all" : null;
    const dispute = await api.get(`/disputes/${this.id}`, { as });
    const evidence = await evidenceFor(this.context, as);
    fill(this.#head, this.#heading(dispute));
    fill(
      this.#thread,
      threadView(this.context, dispute, () => this.refresh(), evidence),
    );
    const state = [dispute.status, dispute.rulings.length, this.isDeskOpen].join();
    const position = JSON.stringify([record.length, record.result]);
    if (state === this.#builtFor && position === this.#position) return;
    const desk = this.isDeskOpen ? await api.get(`/disputes/${this.id}/desk`) : null;
    this.#showEvidence(dispute, desk, desk && (await precedentsElsewhere(record, dispute)));
    this.#position = position;
    if (state === this.#builtFor) return;
    this.#builtFor = state;
    fill(this.#form, isOpen(dispute) && this.#settling(dispute, desk));
  }

  /** @param {Schema.SeenDispute} dispute */
  #heading(dispute) {
    const { record } = this.context;
    const { entry, story, struck } = dispute;
    const replay = `/records/${record.id}?${struck ? "history" : `entry=${entry.id}`}`;
    return [
      h(
        "div.row.spread",
        h(
          "div.row",
          h("h2", `${dispute.take_back ? "Take-back" : "Dispute"} ${dispute.id}`),
          statusBadge(dispute),
        ),
        h(
          "div.row",
          h("a.button", { href: replay }, "See it in the replay"),
          this.#reportButtons(dispute),
          this.isDeskOpen &&
            isOpen(dispute) &&
            may(record, "rule") &&
            h("a.button.primary", { href: "#settle" }, "Go to the ruling"),
        ),
      ),
      h(
        "p.row.disputed",
        entryLine(entry, struck ? "del" : "span"),
        struck && h("span.badge.warn", "Struck"),
      ),
      h("p.muted", story.join(" ")),
    ];
  }

  /** The one to hand out is the public one, even after closing. */
  #reportButtons({ id }) {
    const { api } = this.context;
    const button = (label, onclick) => h("button", { type: "button", onclick }, icon("download"), label);
    const saveWithBoards = () => {
      this.#boards.reset();
      return saveReport(api, id, "all", this.#boards.views);
    };
    return [
      button("Public report", () => saveReport(api, id, "public")),
      this.isDeskOpen && button("Report with secrets", saveWithBoards),
    ];
  }

  #showEvidence(dispute, desk, elsewhere) {
    const { record } = this.context;
    this.#boards = desk && boardsCard(record, this.board, desk);
    fill(this.#aside, desk ? verdictCard(desk) : this.#withoutDesk(dispute));
    fill(
      this.#evidence,
      desk && [
        this.#boards.element,
        h(
          "div.columns",
          h("div.stack", knowledgeCard(record, desk), provenanceCard(record, desk)),
          h("div.stack", sinceCard(record, desk), precedentsCard(record, desk, elsewhere)),
        ),
      ],
    );
  }

  /** @param {Schema.SeenDispute} dispute */
  #withoutDesk({ entry }) {
    const open = () => {
      this.isDeskOpen = true;
      return this.refresh();
    };
    return [
      entry.objections &&
        card(
          "The referee’s verdict",
          entry.objections.map((one) => objectionNotice({}, one)),
        ),
      isWatchedLook(this.context.record) &&
        card(
          "The judge’s desk",
          h(
            "p",
            "It shows every seat’s secrets. The game is still open, so the record will show that you looked.",
          ),
          h("button.primary", { type: "button", onclick: open }, icon("eye"), "Open the desk"),
        ),
    ];
  }

  #settling(dispute, desk) {
    const { record } = this.context;
    const isRuling = may(record, "rule");
    const isJudged = dispute.rulings.some(({ agreed, state }) => !agreed && state !== "superseded");
    if (isRuling ? !desk : !may(record, "play") || isJudged) return null;
    const onSettled = async () => {
      await this.refresh();
      scrollTo({ top: 0 });
    };
    const form = remedyForm(this.context, dispute, { desk, board: desk && this.board, isRuling, onSettled });
    if (isRuling) return card("Ruling", form);
    return card(
      "Settle it among the players",
      h("p.muted", "A proposal takes effect once every seat agrees."),
      form,
    );
  }
}
