/** What the pages about people share. */

import { h } from "../shell/dom.js";
import { ask, checkbox } from "../shell/forms.js";
import { moment } from "../shell/words.js";
import { showCode } from "../start/qr-code.js";

const DEAF_MILLISECONDS = 800;
/** Earlier ones first, since Android says that it is Linux, and every browser that it is Safari. */
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  Windows: "Windows",
  Mac: "Mac",
  "": "Linux",
};
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", FxiOS: "Firefox", Chrome: "Chrome", CriOS: "Chrome" };

/** "Firefox on Android". */
export function deviceLabel() {
  const named = (names) => Object.entries(names).find(([word]) => navigator.userAgent.includes(word))?.[1];
  return `${named(BROWSERS) ?? "Safari"} on ${named(SYSTEMS)}`;
}

export function nameInput(value = "") {
  return h("input", { name: "name", value, required: true, maxlength: 60, autocomplete: "off" });
}

export function addressInput(value = "") {
  return h("input", { name: "address", type: "email", value, required: true, autocomplete: "email" });
}

/** @param {Schema.SignInLink} link */
export function showSignInLink(link, title) {
  const about = `It signs one device in as ${link.person.name}, until ${moment(link.expires)}. Let nobody else see it.`;
  return showCode(link, title, about);
}

/** Asks before a removal, and calls `remove(query)`. `erasing` says where the name would be erased from. */
export function askToRemove({ title, label, about, erasing, erase = true }, remove) {
  const onSave = (values) => remove({ keep_name: !values.erase });
  const choice = checkbox("erase", `Also erase the name from ${erasing}`, erase);
  const dialog = ask(title, label, onSave, h("p", `${about} This cannot be undone.`), choice);
  // It may open under the finger, and the second half of a double tap must not answer it.
  const confirm = Object.assign(dialog.querySelector("form .primary"), {
    className: "danger",
    disabled: true,
  });
  setTimeout(() => confirm.removeAttribute("disabled"), DEAF_MILLISECONDS);
}
