/** A server that is open to a network lets only members and the holder of its admin key create records. */

import { h } from "./dom.js";
import { holdAdminKey } from "./links.js";
import { isSignedIn } from "./membership.js";
import { field, openDialog } from "./widgets.js";

const HINT = "It was printed when the server started, or set in TABLESCRIBE_ADMIN_KEY.";

/**
 * Makes a request, asking for the key for as long as the server wants one.
 * @template Outcome
 * @param {() => Promise<Outcome>} request
 * @returns {Promise<Outcome>}
 */
export async function keyed(request, hasTried = false) {
  try {
    return await request();
  } catch (error) {
    const typed = error.code === "key.needed" && (await askForKey(hasTried));
    if (!typed) throw error;
    holdAdminKey(typed);
    return keyed(request, true);
  }
}

function askForKey(hasTried) {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const dialog = openDialog(
    "This server needs its key",
    h(
      "form.stack",
      { method: "dialog" },
      hasTried && h("p.notice.bad", { role: "alert" }, "That is not the key."),
      field("Admin key", input, HINT),
      h("button.primary", { value: "given" }, "Go on"),
      !isSignedIn() && h("p.muted.small", "A member needs no key: ", h("a", { href: "/me" }, "sign in"), "."),
    ),
  );
  input.focus();
  // The whole address that the server printed will do too.
  const typed = () => dialog.returnValue && input.value.trim().split("#key=").at(-1);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(typed())));
}
