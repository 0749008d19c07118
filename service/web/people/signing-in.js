/** Who is signed in, and the ways in for someone who is not. */

import { me, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { savingForm } from "../shell/forms.js";
import { row, rows, section } from "../shell/lists.js";
import { isSignedIn, noteSignedOut } from "../shell/membership.js";
import { field } from "../shell/widgets.js";
import { addressInput } from "./parts.js";

const SENT = "If that is a member’s address, a sign-in link is on its way. Open it on this device.";

/** Null if nobody is. */
export async function whoAmI() {
  try {
    return isSignedIn() ? await me.get() : null;
  } catch (error) {
    if (error.status !== 401) throw error;
    noteSignedOut();
    return null;
  }
}

export function waysIn() {
  const byMail = h("div.card");
  const onSave = async ({ address }) => {
    await site.post("/recoveries", { address });
    fill(byMail, h("p.notice.good", { role: "status" }, SENT));
  };
  const address = field("By mail", addressInput(), "If you have confirmed an address under Settings.");
  return [
    section(
      "New here",
      rows([
        row("Keep a seat", "Open your link to any game, and choose Keep."),
        row("Be invited", "Any member can invite you."),
      ]),
    ),
    section(
      "Already a member",
      rows([
        row("From a device that is signed in", "Choose My games, Settings, Add a device, and scan its code."),
        row("From the organiser", "Ask for a new sign-in link."),
      ]),
      fill(byMail, savingForm({ label: "Mail me a link", onSave }, address)),
    ),
  ];
}
