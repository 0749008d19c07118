/** Whatever waits for this link's holder, kept in view in the dock. */

import { disputeAddress, isOpen, partyOf, sentence } from "../judging/parties.js";
import { agree, decline } from "../judging/thread.js";
import { fill, h } from "../shell/dom.js";
import { seatName } from "../shell/seats.js";
import { inBrowser } from "../shell/storage.js";
import { button } from "../shell/widgets.js";
import { listed, titled } from "../shell/words.js";
import { afterTheEnd, enterOneOf } from "./ending.js";

/**
 * @param {Dock} dock
 * @param {Replay} replay
 */
export function addAttention(dock, replay) {
  const attention = new Attention(dock);
  dock.element.prepend(attention.element);
  dock.addEventListener("asked", () => attention.afterAMove());
  dock.outbox.addEventListener("change", () => dock.element.dataset.state === "held" && attention.refresh());
  for (const kind of ["changed", "disconnected"]) replay.addEventListener(kind, () => attention.refresh());
  attention.refresh();
}

class Attention {
  element = h("div.attention", { role: "region", "aria-label": "Waiting for you", "aria-live": "polite" });
  /** @type {Schema.SeenDispute[]} */
  #disputes = null;
  #loads = 0;
  #shown = null;

  /** @param {Dock} dock */
  constructor(dock) {
    this.dock = dock;
    this.context = { record: dock.record, api: dock.api };
    this.storeKey = `noted.1.${dock.record.you.link}`;
  }

  /** A move costs no further request, unless it could lapse a consent or has ended the game. */
  afterAMove() {
    const isNewEnding = !this.dock.questions.question !== Boolean(this.context.record.result);
    return !this.#disputes || this.#disputes.some(isOpen) || isNewEnding ? this.refresh() : this.#show();
  }

  async refresh() {
    const { record, api } = this.context;
    const load = ++this.#loads;
    this.#show();
    try {
      const fresh = await api.get();
      if (fresh.you.seating?.hold === "taken") return location.reload();
      const { disputes } = await api.get("/disputes", { as: "public" });
      if (load !== this.#loads) return;
      Object.assign(record, fresh);
      this.dock.dispatchEvent(new Event("record"));
      this.#disputes = disputes;
    } catch (error) {
      // A link that no longer works gets the page that says so, and no buttons.
      if (error.status === 401) return location.reload();
      // The dock says so if there is no signal, and asks again when there is.
      if (error.status === undefined) throw error;
    }
    this.#show();
  }

  #show() {
    const notices = [
      ...(this.#disputes ?? []).map((dispute) => this.#ofDispute(dispute)),
      this.#ofDraw(),
      this.#ofLooks(),
      afterTheEnd(this.context),
    ].filter(Boolean);
    // Drawing it again would take a button from under the finger.
    const shown = JSON.stringify([notices.map(({ outerHTML }) => outerHTML), this.#disputes]);
    if (shown !== this.#shown) fill(this.element, notices);
    this.#shown = shown;
  }

  #names(seats) {
    return listed(seats.map((seat) => seatName(this.context.record, seat)));
  }

  /** News that stays until it is acknowledged. A higher `version` is news again. */
  #news(topic, version, text, ...actions) {
    const noted = inBrowser.get(this.storeKey) ?? {};
    const note = () => {
      inBrowser.set(this.storeKey, { ...inBrowser.get(this.storeKey), [topic]: version });
      this.#show();
    };
    return version > (noted[topic] ?? 0) && notice(text, ...actions, button("OK", note));
  }

  /** @param {Schema.SeenDispute} dispute */
  #ofDispute(dispute) {
    const { record } = this.context;
    const { id, proposal, remarks, rulings, take_back: isRequest } = dispute;
    const mine = (seats) => seats.filter((seat) => record.you.seats.includes(seat));
    const who = ({ seat, by }) => (seat ? this.#names([seat]) : `The ${partyOf(by)}`);
    const open = h("a.button", { href: disputeAddress(record, id) }, "Open");
    const [claim, last, ruling] = [remarks[0], remarks.at(-1), rulings.at(-1)];
    const latest = Math.max(last.version, ruling?.version ?? 0);
    const asked = isRequest
      ? `${who(claim)} asks to take back “${dispute.entry.line}”.`
      : `${who(claim)} disputes “${dispute.entry.line}”.`;
    if (proposal && mine(proposal.awaited).length) {
      const lapsed = mine(proposal.lapsed).length > 0;
      const terms = isRequest ? asked : `Proposed in dispute ${id}: ${listed(proposal.orders)}.`;
      const answer = (label, act, kind) => button(label, () => act(this.context, dispute), { class: kind });
      return notice(
        lapsed ? `${terms} Play has moved on since you agreed, so your agreement has lapsed.` : terms,
        answer(lapsed ? "Agree again" : "Agree", agree, "primary"),
        answer("Decline", decline),
        open,
      );
    }
    if (proposal) return notice(`${asked} Waiting for ${this.#names(proposal.awaited)}.`, open);
    if (isOpen(dispute)) {
      const since = { appeal: " The ruling is appealed.", decline: ` ${who(last)} declined the proposal.` };
      return notice(asked + (since[last.kind] ?? ""), open);
    }
    if (ruling?.version === latest) {
      const text = `${ruling.agreed ? "Agreed" : `Ruling in dispute ${id}`}: ${listed(ruling.orders)}.`;
      return ruling.in_force && ruling.by !== record.you.link && this.#news(id, latest, text, open);
    }
    const isRefused =
      dispute.status === "declined" && mine([claim.seat]).length && last.by !== record.you.link;
    return isRefused && this.#news(id, latest, `${who(last)} declined your take-back. ${last.text}`);
  }

  #ofDraw() {
    const offers = (verb) => (this.dock.questions.anytime ?? []).filter((offer) => offer.verb === verb);
    const [accepting, declining] = [offers("accept-draw"), offers("decline-draw")];
    const answer = (label, choices, about, kind = null) =>
      button(label, () => enterOneOf(this.context, choices, label, about), { class: kind });
    if (!declining.length) return null;
    if (!accepting.length)
      return notice(
        "You are for a draw. It waits for the others.",
        answer("Withdraw", declining, "Play goes on."),
      );
    const refusing = declining.filter(({ seat }) => accepting.some((offer) => offer.seat === seat));
    return notice(
      "A draw is offered. Playing on declines it.",
      answer("Accept the draw", accepting, "The game ends when every player has accepted.", "primary"),
      answer("Decline the draw", refusing, "Play goes on."),
    );
  }

  #ofLooks() {
    const { record, api } = this.context;
    const { seating, seats } = record.you;
    if (!seating) return null;
    const parties = [...new Set(seating.looks.map(({ by }) => partyOf(by)))];
    const lookers = parties.map((party) =>
      party === seats[0]
        ? "another link to your seat"
        : record.seats.some(({ id }) => id === party)
          ? titled(party)
          : `the ${party}`,
    );
    const text = [
      seating.used_before && "Your seat’s link had been used before you took the seat.",
      lookers.length > 0 && sentence(`your secrets have been seen by ${listed(lookers)}`),
    ];
    const shutOut = async ({ target }) => {
      await api.call("DELETE", "/seat/other-links");
      target.replaceWith("The other links are stopped.");
    };
    const isShared = seating.used_before || parties.includes(seats[0]);
    // The sum grows with every look, whoever takes it.
    const version = seating.looks.reduce((sum, look) => sum + look.version, Number(seating.used_before));
    return this.#news(
      "looks",
      version,
      text.filter(Boolean).join(" "),
      isShared && button("Stop other links", shutOut),
    );
  }
}

function notice(text, ...actions) {
  return h("div.notice.warn", h("p", text), h("div.keys", actions));
}
