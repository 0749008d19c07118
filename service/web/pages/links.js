import { Api, openRecord } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { keepOpen } from "../shell/following.js";
import { icon } from "../shell/icons.js";
import { ownerToken } from "../shell/links.js";
import { recordPage } from "../shell/page.js";
import { playerName, seatBadge } from "../shell/seats.js";
import { button, confirmed, toast } from "../shell/widgets.js";
import { counted, titled } from "../shell/words.js";
import { delayForm } from "../start/delaying.js";
import { isAnothers, issuedLinks, issueLink, playWith, takenHere } from "../start/issued.js";
import { showQrCode } from "../start/qr-code.js";
import { withdrawal } from "../start/withdrawing.js";

const ROLES = {
  scribe: "Enters every seat’s moves and sees everything.",
  judge: "Rules on disputes. A look at secrets is recorded.",
  spectator: "Watches live, and sees only what is public.",
  owner: "Issues and revokes links, and may do all that the others may. Keep it to yourself.",
};
const SEAT = "Enters this seat’s moves, and sees only its secrets.";

const HANDING_OVER =
  "Whoever opens it takes the seat over. The device that has it now is shut out, and is told so.";

recordPage("Links", render, openAsOwner);

/** The owner may be playing by another link in this tab, and goes on with that one afterwards. */
async function openAsOwner(id, token) {
  const opened = await openRecord(id, token);
  const isOwner = opened.record.you.role === "owner";
  return {
    ...opened,
    owner: isOwner ? opened.api : new Api(`/records/${id}`, ownerToken(id) ?? opened.api.token),
  };
}

/**
 * @param {HTMLElement} main
 * @param {RecordContext & { owner?: RecordApi }} context
 */
async function render(main, { record, owner }) {
  const holder = (role, seat = "") => ({ role, seat, name: titled(seat || role) });
  const seats = record.seats.filter(({ id }) => !record.bots[id]).map(({ id }) => holder("seat", id));
  const [scribe, ...others] = Object.keys(ROLES).map((role) => holder(role));
  const holders = record.chance === "table" ? [scribe, ...seats, ...others] : [...seats, scribe, ...others];
  const list = h("ul.grid.plain");
  const refresh = async () => {
    const [{ links, claimed, held }, { taken }] = await Promise.all([owner.get("/links"), owner.get()]);
    record.taken = taken;
    const context = { record, owner, refresh, claimed, held };
    fill(
      list,
      holders.map((one) => holderCard(context, one, links)),
    );
  };
  await refresh();
  const about = "Whoever has a link has its powers. Let each person scan their own.";
  fill(
    main,
    h("h2", "Hand out the links"),
    h("p.muted", about),
    list,
    delayForm(record, owner),
    withdrawal(record, owner),
  );
  if (record.chance === "server" && !record.closed) {
    const open = () => owner.stream("/stream", { as: "public", since: record.version });
    keepOpen(open, { changed: ({ data }) => JSON.parse(data).kind === "seat-taken" && refresh() });
  }
}

/** @param {Schema.Link[]} links */
function holderCard(context, holder, links) {
  const { record, owner, refresh, claimed } = context;
  const { role, seat, name } = holder;
  const live = links.filter((link) => link.role === role && (link.seat ?? "") === seat);
  const mine = issuedLinks(record.id).findLast((link) => live.some(({ id }) => id === link.id));
  const issue = async () => {
    const link = await issueLink(record.id, owner, role, seat);
    await refresh();
    return link;
  };
  const show = ({ token }) => showQrCode(new Api(`/records/${record.id}`, token), `${name}’s link`);
  const share = async () => show(mine ?? (await issue()));
  const play = async () => playWith(record.id, takenHere(record, seat) ?? mine ?? (await issue()));
  const handOver = async () =>
    (await confirmed("Give the seat a new link?", HANDING_OVER, "Make a new link")) && show(await issue());
  const isTaken = record.taken.includes(seat);
  if (claimed.includes(seat)) return membersCard(context, seat, play, live);
  const leads = role === "scribe" && record.chance === "table";
  return h(
    "li.card.holder",
    { "data-holder": seat || role },
    h("h3", seat ? seatBadge(record, seat) : name, isTaken && [" ", h("span.badge.good", "Taken")]),
    h("p.muted.small", ROLES[role] ?? SEAT),
    h(
      "div.keys",
      isTaken ? button("New link, for a lost phone", handOver) : button([icon("qr"), "Share"], share),
      ["scribe", "seat"].includes(role) &&
        !isAnothers(record, seat) &&
        !record.closed &&
        !record.read_only &&
        button(seat ? "Play here" : "Record here", play, { class: leads ? "primary" : null }),
    ),
    validLinks(
      context,
      live,
      button("Issue another", async () => show(await issue()), { class: "quiet" }),
    ),
  );
}

/** A seat that bears a member's name. Its links go to them alone. */
function membersCard({ record, owner, refresh, held }, seat, play, live) {
  const name = playerName(record, seat);
  const isHeld = held.includes(seat);
  const send = async () => {
    await owner.post("/links", { holder: seat });
    toast(`It is in ${name}’s My games.`);
    await refresh();
  };
  return h(
    "li.card.holder",
    { "data-holder": seat },
    h("h3", seatBadge(record, seat), " ", h("span.badge.good", "Member")),
    h("p.muted.small", `${name} ${isHeld ? "plays it from My games" : "is a member"}, and needs no link.`),
    !isHeld && h("div.keys", button(`Give it to ${name}`, send)),
    h(
      "div.keys",
      takenHere(record, seat) && !record.closed && button("Play here", play, { class: "primary" }),
    ),
    validLinks({ owner, refresh }, live),
  );
}

/** @param {Schema.Link[]} live */
function validLinks(context, live, more = null) {
  return h(
    "details.small",
    h("summary", live.length ? counted(live.length, "valid link") : "No valid link"),
    live.map((link) => h("div.row.spread", h("code", link.id), revokeButton(context, link, live))),
    more,
  );
}

/**
 * @param {{ owner: RecordApi, refresh: Function }} context
 * @param {Schema.Link} link
 */
function revokeButton({ owner, refresh }, link, live) {
  if (link.role === "owner" && live.length === 1) return h("span.muted", "The last owner’s link stays.");
  const revoke = async () => {
    if (!(await confirmed("Revoke this link?", "It stops working at once, for whoever has it.", "Revoke")))
      return;
    await owner.call("DELETE", `/links/${encodeURIComponent(link.id)}`);
    await refresh();
  };
  return button("Revoke", revoke, { class: "quiet danger", "aria-label": `Revoke ${link.id}` });
}
