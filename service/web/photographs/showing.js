/** A record's photographs on a page. */

import { byline, partyOf } from "../judging/parties.js";
import { h } from "../shell/dom.js";
import { confirmed, openDialog } from "../shell/widgets.js";
import { titled } from "../shell/words.js";

/** Each picture is fetched once, with the link in a header and not in its address. */
const addresses = new Map();

export function audienceOf(viewpoint) {
  if (viewpoint === "public") return "Everyone";
  return viewpoint === "all"
    ? "Only the scribe and a judge"
    : `Only ${titled(viewpoint)}, the scribe and a judge`;
}

/**
 * A button that shows a photograph, and opens it larger. `as` is the viewpoint that it was listed for.
 * @param {RecordContext} context
 * @param {Schema.SeenPhotograph} photograph
 */
export function photographButton(context, photograph, as) {
  const onclick = () => open(context, photograph, as);
  return h("button.photograph-button", { type: "button", onclick }, picture(context, photograph, as));
}

/** @param {Schema.SeenPhotograph} photograph */
export function captionOf({ frame, dispute }) {
  if (dispute) return `Photograph in dispute ${dispute}`;
  if (frame === null) return "Photograph of an entry that was struck";
  return frame ? `The table at step ${frame}` : "The table at the start";
}

/**
 * @param {RecordContext} context
 * @param {Schema.SeenPhotograph} photograph
 */
function picture({ api }, photograph, as) {
  const { id } = photograph;
  const image = h("img.photograph", { alt: captionOf(photograph) });
  if (!addresses.has(id)) {
    const response = api.send("GET", `/photographs/${id}`, { query: { as } });
    addresses.set(id, response.then((one) => one.blob()).then(URL.createObjectURL));
  }
  addresses.get(id).then(
    (address) => image.setAttribute("src", address),
    () => addresses.delete(id),
  );
  return image;
}

/**
 * @param {RecordContext} context
 * @param {Schema.SeenPhotograph} photograph
 */
function open(context, photograph, as) {
  const { record, api } = context;
  const remove = async () => {
    const text = "It is erased from this server for good. The record still shows that there was one.";
    if (!(await confirmed("Remove this photograph?", text, "Remove"))) return;
    await api.call("DELETE", `/photographs/${photograph.id}`);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  };
  const mayRemove = record.you.role === "owner" || partyOf(photograph.by) === partyOf(record.you.link);
  const about = h(
    "div.row.spread",
    byline(record, photograph),
    !record.closed && h("span.badge", audienceOf(photograph.viewpoint)),
    mayRemove && h("button.quiet.danger", { type: "button", onclick: remove }, "Remove"),
  );
  openDialog(captionOf(photograph), picture(context, photograph, as), about).classList.add("is-wide");
}
