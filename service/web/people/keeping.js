/** Keeping a link in My games. A player who is not signed in becomes a member by it. */

import { newKey } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { heldLinks } from "../shell/links.js";
import { forgetToken, isKept, isSignedIn, keptToken } from "../shell/membership.js";
import { playerName } from "../shell/seats.js";
import { inTab } from "../shell/storage.js";
import { field } from "../shell/widgets.js";
import { ask, deviceLabel, nameInput } from "./parts.js";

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

/**
 * The page is then loaded again, and goes on by the kept link.
 * @param {RecordContext} context
 */
export async function keepLink({ record, api }) {
  // The key outlasts a reload, so that a lost answer does not leave the name claimed by nobody.
  const key = inTab.get("keeping") ?? newKey();
  inTab.set("keeping", key);
  const keep = async ({ name = "" }) => {
    const { link } = await api.post("/keep", { name, device: deviceLabel() }, { key });
    inTab.set("keeping", null);
    forgetToken(record.id, api.token);
    inTab.set(`link.${record.id}`, keptToken(link.id));
    inTab.set("toast", "It is kept in My games.");
    location.reload();
  };
  if (isSignedIn()) return keep({});
  const name = nameInput(playerName(record, record.you.seats[0]));
  const elsewhere = h("p.muted.small", "A member already? ", h("a", { href: "/me" }, "Sign in"), " first.");
  const hint = "Nobody else can then play under it here.";
  ask("Keep this seat", "Keep it", keep, h("p", ABOUT), field("Your name", name, hint), elsewhere);
}
