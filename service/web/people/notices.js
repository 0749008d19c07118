/** On every page of a member's: a count of what waits for them, and a word as each thing arrives. */

import { me } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { keepOpen } from "../shell/following.js";
import { keptToken, noteSignedOut } from "../shell/membership.js";
import { inTab } from "../shell/storage.js";
import { iconButton } from "../shell/widgets.js";

const HIDDEN_POLL_MILLISECONDS = 20_000;
const SHOWN_MILLISECONDS = 12_000;

/** @param {{ page: string, link: string }} place */
export function addressOf({ page, link }) {
  return link ? `${page}#token=${encodeURIComponent(keptToken(link))}` : page;
}

/**
 * Sends the window a `waiting` event with each new list. A browser allows a site only six connections over
 * plain HTTP, so a tab that is out of sight gives its stream up, and asks now and then.
 */
export function followNotices() {
  const tell = ({ waiting }) => {
    showCount(waiting.length);
    announce(waiting);
    dispatchEvent(new CustomEvent("waiting", { detail: waiting }));
  };
  const ask = async () => {
    try {
      tell(await me.get("/waiting"));
    } catch (error) {
      if (error.status === 401) return signedOut();
    }
    return true;
  };
  const listeners = { waiting: ({ data }) => tell(JSON.parse(data)), "signed-out": signedOut };
  keepOpen(() => me.stream("/stream", {}), listeners, ask);
  setInterval(() => document.hidden && ask(), HIDDEN_POLL_MILLISECONDS);
}

function signedOut() {
  noteSignedOut();
  location.reload();
}

function showCount(count) {
  const tab = document.querySelector('.site-head nav a[href="/me"]');
  tab.querySelector(".count")?.remove();
  if (count) tab.append(h("span.badge.count", count, h("span.visually-hidden", " waiting")));
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}

/**
 * It lies over the header, so nothing moves under a finger. My games and a record's own pages say it already.
 * @param {Schema.Notice[]} waiting
 */
function announce(waiting) {
  const known = inTab.get("announced") ?? [];
  inTab.set(
    "announced",
    waiting.map(({ id }) => id),
  );
  const shown = document.querySelector(".arrival");
  if (!waiting.some(({ id }) => id === shown?.getAttribute("data-notice"))) shown?.remove();
  const isElsewhere = ({ of, page }) =>
    !["/me", page].includes(location.pathname) && !location.pathname.startsWith(`/records/${of}`);
  const notice = waiting.find((one) => !known.includes(one.id) && isElsewhere(one));
  if (!notice) return;
  const words = h("a", { href: addressOf(notice) }, h("strong", `${notice.heading}: `), notice.about);
  const close = iconButton("close", "Dismiss", () => bar.remove());
  const bar = h("div.arrival", { role: "status", "data-notice": notice.id }, words, close);
  shown?.remove();
  document.querySelector("body > header").append(bar);
  setTimeout(() => bar.remove(), SHOWN_MILLISECONDS);
}
