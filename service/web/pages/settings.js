import { addressInput, askToRemove, nameInput, showSignInLink } from "../people/parts.js";
import { whoAmI } from "../people/signing-in.js";
import { me } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { ask, checkbox, savingForm } from "../shell/forms.js";
import { row, rows, section } from "../shell/lists.js";
import { forgetMember } from "../shell/membership.js";
import { page } from "../shell/page.js";
import { action, button, confirmed, field } from "../shell/widgets.js";
import { day, moment } from "../shell/words.js";

const WAYS = {
  seat: "by keeping a seat",
  invitation: "by invitation",
  device: "from another device",
  mail: "by mail",
  organiser: "by the organiser",
};
const LEAVING = "Your name, address and devices are deleted. Your games stay whole for the others.";

page("Settings", async (main) => {
  const person = await whoAmI();
  if (!person) return location.replace("/me");
  main.classList.add("personal", "stack");
  /** @param {Schema.Me} person */
  const show = (person) => {
    const leave = () =>
      askToRemove(
        { title: "Leave for good?", label: "Leave", about: LEAVING, erasing: "your games" },
        (query) => goOut("", query),
      );
    fill(
      main,
      h("h1", "Settings"),
      section("Name", rows([row(person.name, "Nobody else can play under it.", renaming(person, show))])),
      devices(person, show),
      section("Mail", person.server_mails || person.mail ? mail(person, show) : noMail()),
      section(
        "Leaving",
        rows([row("Stop being a member", LEAVING, button("Leave…", leave, { class: "danger" }))]),
      ),
    );
  };
  show(person);
});

async function goOut(path, query = {}) {
  await me.call("DELETE", path, { query });
  forgetMember();
  location.assign("/me");
}

/** @param {Schema.Me} person */
function renaming(person, show) {
  const rename = async (body) => show(await me.call("PATCH", "", { body }));
  const hint = "Your earlier games keep the old one.";
  return button("Change", () =>
    ask("Your name", "Save", rename, field("Name", nameInput(person.name), hint)),
  );
}

/** @param {Schema.Me} person */
function devices(person, show) {
  const refresh = async () => show(await me.get());
  const add = async () =>
    showSignInLink(await me.post("/sign-in-links"), "Add a device").addEventListener("close", refresh);
  const isOnlyWayIn = person.devices.length === 1 && !person.mail;
  /** @param {Schema.Device} device */
  const deviceRow = ({ id, label, way, added, seen, is_this }) => {
    const name = label || "A program";
    const signOut = async () => {
      const about = isOnlyWayIn
        ? "It is your only device. To get back in, you will have to ask the organiser."
        : `${name} can then open none of your games.`;
      if (!(await confirmed("Sign it out?", about, "Sign out"))) return;
      if (is_this) return goOut(`/devices/${id}`);
      await me.call("DELETE", `/devices/${id}`);
      await refresh();
    };
    const detail = `Added ${moment(added)}, ${WAYS[way]}.${is_this ? "" : ` Last seen ${day(seen)}.`}`;
    const heading = [name, is_this && [" ", h("span.badge.good", "This device")]];
    return row(heading, detail, action("Sign out", signOut));
  };
  const adding = action("Add a device", add, { class: "primary" });
  return section("Devices", rows(person.devices.map(deviceRow)), h("div.row", adding));
}

function noMail() {
  return h("p.card.muted", "This server sends no mail. If you lose your devices, ask the organiser.");
}

/** @param {Schema.Me} person */
function mail({ mail, new_mail, wants_mail }, show) {
  const give = async (body) => show(await me.call("PUT", "/mail", { body }));
  const forget = async () => show(await me.call("DELETE", "/mail"));
  if (new_mail) {
    const confirm = async (body) => show(await me.post("/mail/code", body));
    const code = h("input", { name: "code", required: true, autocomplete: "one-time-code" });
    const again = () => ask("Send a new code", "Send", give, field("Address", addressInput(new_mail)));
    const form = savingForm(
      { label: "Confirm", onSave: confirm },
      field(`The code sent to ${new_mail}`, code),
    );
    return h(
      "div.card.stack",
      form,
      h("div.row", button("It has not come…", again), action("Remove", forget)),
    );
  }
  if (!mail) {
    const hint = "It lets you back in if you lose your devices. Nobody else sees it.";
    return h(
      "div.card",
      savingForm({ label: "Send a code", onSave: give }, field("Address", addressInput(), hint)),
    );
  }
  const choose = async ({ target }) => {
    const wanted = target.checked;
    await me.call("PATCH", "", { body: { wants_mail: wanted } }).catch((error) => {
      target.checked = !wanted;
      throw error;
    });
  };
  const change = () => ask("A new address", "Send a code", give, field("Address", addressInput()));
  const label = "Mail me what waits for me. A quick game sends nothing.";
  return rows([
    row(mail, null, button("Change", change), action("Remove", forget)),
    h("li", checkbox("wants_mail", label, wants_mail, choose)),
  ]);
}
