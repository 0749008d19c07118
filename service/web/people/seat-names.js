/** In the form that starts a game: members' names to choose from, and who will be invited. */

import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { adminKey } from "../shell/links.js";
import { isSignedIn } from "../shell/membership.js";
import { listed } from "../shell/words.js";
import { whoAmI } from "./signing-in.js";

const spelling = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");

/** @param {HTMLFormElement} form */
export async function suggestMembers(form) {
  if (!isSignedIn() && !adminKey()) return;
  const [own, members] = await Promise.all([whoAmI(), site.get("/people").catch(() => null)]);
  const names = members?.people.map(({ name }) => name) ?? [];
  const inputs = () => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=player]")]);
  const note = h("p.notice", { role: "status", hidden: true });
  const update = () => {
    for (const input of inputs()) input.setAttribute("list", "members");
    const typed = inputs().map(({ value }) => spelling(value));
    const invited = names.filter((name) => name !== own?.name && typed.includes(spelling(name)));
    fill(note, `${listed(invited)} will find it in My games, with no link.`).hidden = !invited.length;
  };
  const options = names.map((value) => h("option", { value }));
  form.lastElementChild.before(h("datalist", { id: "members" }, options), note);
  for (const kind of ["input", "focusin"]) form.addEventListener(kind, update);
  const asked = new URLSearchParams(location.search);
  for (const [index, name] of [own?.name, asked.get("with")].entries()) inputs()[index].value ||= name ?? "";
  const online = /** @type {HTMLInputElement} */ (form.querySelector("[name=way][value=online]"));
  if (asked.get("way") === "online") online.checked = true;
  update();
}
