/** Small parts that many pages share. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_MILLISECONDS = 5000;

export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** A button that is deaf until its work is done, so that a double tap does it once. */
export function action(label, work, attributes = {}) {
  const once = async () => {
    element.disabled = true;
    await work().finally(() => element.removeAttribute("disabled"));
  };
  const element = button(label, once, attributes);
  return element;
}

export function iconButton(name, label, onclick) {
  return h(
    "button.icon-button.quiet",
    { type: "button", "aria-label": label, title: label, onclick },
    icon(name),
  );
}

/** A form control under its label. */
export function field(label, control, hint) {
  return h("label.field", h("span", label), control, hint ? h("span.muted.small", hint) : null);
}

/** `choices` are `[value, label]` pairs. */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, options);
}

/** A table that scrolls sideways if it must. `rows` are arrays of cells. */
export function table(label, headings, rows) {
  const head = h(
    "tr",
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      cells.map((cell) => h("td", cell)),
    ),
  );
  return scrolling(label, h("table", h("thead", head), h("tbody", body)));
}

/** Holds what may be wider than the screen. */
export function scrolling(label, content, attributes = {}) {
  return h("div.scrolls", { role: "group", "aria-label": label, tabindex: 0, ...attributes }, content);
}

/** Opens a modal dialog, which removes itself once closed. */
export function openDialog(title, ...content) {
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h(
      "div.dialog-head.row.spread",
      h("h2", title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Resolves to whether the reader chose `action`. */
export function confirmed(title, text, action) {
  const buttons = [h("button", "Cancel"), h("button.primary", { value: "yes" }, action)];
  const dialog = openDialog(title, h("p", text), h("form.dialog-actions.row", { method: "dialog" }, buttons));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/** Says something briefly, without taking the focus. */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = h("div.toast", { role: "alert" }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  setTimeout(() => element.remove(), TOAST_MILLISECONDS);
}

/** An error from the API, to show beside whatever caused it. */
export function problemNotice(error) {
  return h("p.notice.bad", { role: "alert" }, error.message);
}

/** Text with a button that copies it. The clipboard API is missing on plain HTTP, so this does without. */
export function copyable(label, text) {
  const input = h("input", {
    value: text,
    readonly: true,
    "aria-label": label,
    style: { flex: 1, width: 0 },
  });
  const copy = () => {
    input.select();
    toast(document.execCommand("copy") ? "Copied." : "Selected: now copy it.");
  };
  return h("div.row", input, button("Copy", copy));
}

/** A caption over text to copy. */
export function copyField(label, text, hint = null) {
  return h("div.field", h("span", label), copyable(label, text), hint && h("span.muted.small", hint));
}

export function downloadRow(label, about, onclick) {
  return h("div.download", button([icon("download"), label], onclick), h("span.muted.small", about));
}
