/** Where a one-time link leads. A mail scanner may load it and run this, so only the button uses the link. */

import { deviceLabel } from "../people/parts.js";
import { waysIn, whoAmI } from "../people/signing-in.js";
import { Api, newKey } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { savingForm } from "../shell/forms.js";
import { forgetMember } from "../shell/membership.js";
import { page } from "../shell/page.js";
import { inTab } from "../shell/storage.js";
import { problemNotice } from "../shell/widgets.js";

page("Sign in", async (main, given) => {
  // With its key, a lost answer can be asked for again.
  if (given && given !== inTab.get("joining")?.token) inTab.set("joining", { token: given, key: newKey() });
  const { token, key } = inTab.get("joining") ?? {};
  const before = await whoAmI();
  if (!token) return location.replace("/me");
  // A mail app's own browser must be able to hand the whole link on.
  history.replaceState(null, "", `#token=${token}`);
  const api = new Api("", token);
  main.classList.add("personal", "stack");
  try {
    const { person, way } = await api.call("GET", "/sign-in", { key });
    if (before?.id === person.id) {
      const about = "To use this link, open it on the other device.";
      return fill(main, h("h1", `You are signed in as ${person.name}`), h("p", about), toMyGames());
    }
    const onSave = async () => {
      await api.post("/sign-in", { device: deviceLabel() }, { key });
      inTab.set("joining", null);
      forgetMember();
      location.replace(way === "mail" ? "/me/settings" : "/me");
    };
    fill(
      main,
      h("h1", `${way === "invitation" ? "Welcome" : "Welcome back"}, ${person.name}`),
      h("p", "This link signs one browser in, so open it in the one that you play in. There is no password."),
      before && h("p.notice.warn", `${before.name} is signed in here now, and will be signed out.`),
      savingForm({ label: `Sign in as ${person.name}`, onSave }),
    );
  } catch (error) {
    if (error.status !== 401) throw error;
    // People come back by the link that first let them in.
    if (before && error.code === "pass.used") return location.replace("/me");
    fill(main, h("h1", "Sign in"), problemNotice(error), before ? toMyGames() : waysIn());
  }
});

function toMyGames() {
  return h("div.row", h("a.button.primary", { href: "/me" }, "My games"));
}
