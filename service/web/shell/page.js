/** What surrounds every page: the site's header, a record's title and tabs, and the error page. */

import { waitingNotice } from "../outbox/notice.js";
import { keepButton, keepLink, mayKeep } from "../people/keeping.js";
import { followNotices } from "../people/notices.js";
import { ApiError, openRecord } from "./api.js";
import { fill, h } from "./dom.js";
import { adminKey, heldLinks, holdLink, reloadOnNewSecret, takeSecretsFromAddress } from "./links.js";
import { isSignedIn } from "./membership.js";
import { RECORD_TABS, SITE_PAGES } from "./navigation.js";
import { inTab } from "./storage.js";
import { themeToggle } from "./theme.js";
import { select, toast } from "./widgets.js";
import { behind, day, recordTitle, titled } from "./words.js";

const ERROR_HEADINGS = {
  0: "No connection",
  401: "This needs a link",
  403: "Not with this link",
  404: "Nothing here",
};

/** With `?embed`, a page is shown in another site's frame and leaves out our own headers. */
export const isEmbedded = new URLSearchParams(location.search).has("embed");

/**
 * Builds a page. `render(main, token)` fills it, `h1` included; `token` is the address's, if it had one.
 * An ApiError that `render` throws becomes the error page, and one that nobody catches later, a toast.
 */
export async function page(title, render) {
  const token = takeSecretsFromAddress();
  reloadOnNewSecret();
  addEventListener("unhandledrejection", toastApiError);
  document.title = `${title} · Tablescribe`;
  const main = h("main", { id: "main", "aria-busy": true });
  fill(document.body, !isEmbedded && h("header", siteHead(), sectionHead()), main);
  try {
    await render(main, token);
  } catch (error) {
    showError(main, error);
    if (!(error instanceof ApiError)) throw error;
  } finally {
    if (!isEmbedded) main.before(waitingNotice());
    if (!isEmbedded && isSignedIn()) followNotices();
    // What the page before had to say.
    if (inTab.get("toast")) toast(inTab.get("toast"));
    inTab.set("toast", null);
    main.removeAttribute("aria-busy");
  }
}

/**
 * A page below /records/ID, whose `h1` is the record's title. It calls `render(main, { record, api })`.
 * @param {(main: HTMLElement, context: RecordContext) => unknown} render
 */
export function recordPage(title, render, open = openRecord) {
  return page(title, async (main, token) => {
    const opened = await open(location.pathname.split("/")[2].toLowerCase(), token);
    const { record, api } = opened;
    document.title = `${recordTitle(record)} · ${title} · Tablescribe`;
    document.querySelector("body > header")?.append(recordHead(record, api));
    showOpenDisputes(record.open_disputes);
    await render(main, opened);
  });
}

/** Says so beside a record's title, where a phone shows it without scrolling. */
export function showOpenDisputes(count) {
  const badge = document.querySelector(".open-disputes");
  if (badge) Object.assign(badge, { hidden: !count, textContent: `${count} to settle` });
}

function siteHead() {
  const logo = h("img", { src: "/static/icon.svg", alt: "", width: 26, height: 26 });
  return h(
    "div.site-head",
    h("a.skip-link", { href: "#main" }, "Skip to the content"),
    h("a.brand", { href: "/", "aria-label": "Tablescribe" }, logo, h("span", "Tablescribe")),
    tabs("Site", SITE_PAGES),
    themeToggle(),
  );
}

function sectionHead() {
  const section = SITE_PAGES.find((tab) => tab.parts && isHere(tab));
  return section && h("div.record-head", tabs(section.label, section.parts));
}

/** @param {Schema.RecordDetail} record */
function recordHead(record, api) {
  const details = [
    record.title && record.game_title,
    !record.event_id && record.event,
    record.played && day(record.played),
    record.location,
    record.source && `from ${record.source}`,
    Object.keys(record.bots ?? {}).length > 0 && "machine-played",
    !record.rated && "not rated",
    record.delay && !record.result && !record.closed && `spectators are ${behind(record.delay)}`,
  ];
  const pages = RECORD_TABS.filter((tab) => tab.shown?.(record) ?? true);
  return h(
    "div.record-head",
    h(
      "div.record-title.row",
      h("h1", recordTitle(record)),
      record.event_id && h("a", { href: `/events/${record.event_id}` }, record.event || "The event"),
      h("span.muted.small", details.filter(Boolean).join(" · ")),
      h("a.badge.warn.open-disputes", { href: `/records/${record.id}/disputes`, hidden: true }),
      record.withdrawn && h("span.badge.warn", "Withdrawn"),
      linkChooser(record, api),
      mayKeep({ record, api }) && keepButton(() => keepLink({ record, api })),
    ),
    tabs("Record", pages, `/records/${record.id}`),
  );
}

export function tabs(label, pages, base = "") {
  const links = pages.map((tab) =>
    h("a", { href: base + tab.path, "aria-current": isHere(tab, base) ? "page" : null }, tab.label),
  );
  const nav = h("nav.tabs", { "aria-label": label }, links);
  requestAnimationFrame(() => centreCurrent(nav));
  return nav;
}

/** @param {import("./navigation.js").Tab} tab */
function isHere({ path, parts }, base = "") {
  if (parts) return parts.some((part) => isHere(part, base));
  return location.pathname === base + path || (path && location.pathname.startsWith(`${base}${path}/`));
}

/** On a phone the tabs scroll sideways. */
function centreCurrent(nav) {
  const current = nav.querySelector("[aria-current]")?.getBoundingClientRect();
  if (current) nav.scrollLeft += current.x + current.width / 2 - innerWidth / 2;
}

/**
 * Says which link this tab uses, and offers the others that the browser holds.
 * @param {Schema.RecordDetail} record
 * @param {RecordApi} api
 */
function linkChooser(record, api) {
  const links = [...heldLinks(record.id), ...(adminKey() ? [{ token: adminKey(), role: "admin" }] : [])];
  const names = links.map((link) => `${titled(link.seat || link.role)}’s link`);
  if (links.length < 2) return heldLinks(record.id).length ? h("span.badge", names[0]) : null;
  const onchange = ({ target }) => {
    holdLink(record.id, links[target.selectedIndex]);
    location.assign(location.pathname);
  };
  const chosen = links.findIndex((link) => link.token === api.token);
  return select([...names.entries()], chosen, { class: "small", "aria-label": "Link in use", onchange });
}

function showError(main, error) {
  const heading = ERROR_HEADINGS[error.status] ?? "Something went wrong";
  const retry = h("button", { type: "button", onclick: () => location.reload() }, "Try again");
  const signIn =
    error.status === 401 && !isSignedIn() && !isEmbedded && h("a.button", { href: "/me" }, "Sign in");
  const ways = h(
    "div.row",
    h("a.button.primary", { href: "/", target: "_top" }, "All records"),
    signIn,
    retry,
  );
  const level = document.querySelector("body > header h1") ? "h2" : "h1";
  document.title = `${heading} · Tablescribe`;
  fill(main, h("div.error-page", h(level, heading), h("p.muted", { role: "alert" }, error.message), ways));
}

function toastApiError(event) {
  if (!(event.reason instanceof ApiError)) return;
  event.preventDefault();
  toast(event.reason.message);
}
