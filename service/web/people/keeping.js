/** Keeping a link in My games. A player who is not signed in becomes a member by it. */

import { newKey } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { ask } from "../shell/forms.js";
import { heldLinks } from "../shell/links.js";
import { forgetToken, isKept, isSignedIn, keptToken } from "../shell/membership.js";
import { playerName } from "../shell/seats.js";
import { inTab } from "../shell/storage.js";
import { action, field } from "../shell/widgets.js";
import { deviceLabel, nameInput } from "./parts.js";

const ABOUT =
  "You get one page with all your games, on any device, and are told when it is your turn. There is no password.";

/** @param {RecordContext} context */
export function mayKeep({ record, api }) {
  const isHeld = heldLinks(record.id).some(({ token }) => token === api.token);
  const roles = isSignedIn() && !record.event_id ? ["seat", "scribe", "judge", "owner"] : ["seat"];
  return (
    isHeld && !isKept(api.token) && !record.parent && !record.read_only && roles.includes(record.you.role)
  );
}

/** @param {RecordContext} context */
export function keepLink({ record, api }) {
  const goOn = (token) => {
    forgetToken(record.id, api.token);
    inTab.set(`link.${record.id}`, token);
  };
  return keep(api, nameInput(playerName(record, record.you.seats[0])), goOn);
}

export function keepButton(onclick) {
  return action("Keep", onclick, { class: "keep small", title: "Keep in My games" });
}

/**
 * `goOn(token)` is to forget the plain link, and take up the kept one. The page is then loaded again.
 * @param {RecordApi | EventApi} api
 * @param {HTMLInputElement} name
 */
export async function keep(api, name, goOn) {
  // The key outlasts a reload, so that a lost answer does not leave the name claimed by nobody.
  const key = inTab.get("keeping") ?? newKey();
  inTab.set("keeping", key);
  const send = async (values) => {
    const { link } = await api.post("/keep", { ...values, device: deviceLabel() }, { key });
    inTab.set("keeping", null);
    goOn(keptToken(link.id));
    inTab.set("toast", "It is kept in My games.");
    location.reload();
  };
  if (isSignedIn()) return send({});
  const elsewhere = h("p.muted.small", "A member already? ", h("a", { href: "/me" }, "Sign in"), " first.");
  const hint = "Nobody else can then play under it here.";
  ask("Keep this seat", "Keep it", send, h("p", ABOUT), field("Your name", name, hint), elsewhere);
}
