import { askToRemove, nameInput, showSignInLink } from "../people/parts.js";
import { whoAmI } from "../people/signing-in.js";
import { site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { ask, checkbox, savingForm } from "../shell/forms.js";
import { keyed } from "../shell/keyed.js";
import { row, rows, section } from "../shell/lists.js";
import { page } from "../shell/page.js";
import { button, field, openDialog, toast } from "../shell/widgets.js";
import { counted } from "../shell/words.js";

page("Members", async (main) => {
  const own = await whoAmI();
  const list = h("div");
  const refresh = async () => {
    const { people } = await keyed(() => site.get("/people"));
    const items = people.map((person) => memberRow(person, own, refresh));
    fill(list, items.length > 0 && section(counted(items.length, "member"), rows(items)));
  };
  await refresh();

  const name = nameInput();
  const invite = async (body) => {
    const link = await site.post("/people", body);
    name.value = "";
    showSignInLink(link, `${link.person.name}’s invitation`).addEventListener("close", refresh);
  };
  const hint = "You get a code to scan, or a link to send. The name is theirs from then on.";
  const form = savingForm({ label: "Invite", onSave: invite }, field("Invite someone, by name", name, hint));
  main.classList.add("personal", "stack");
  fill(main, h("h1", "Members"), h("div.card", form), list);
});

/**
 * @param {Schema.Member} person
 * @param {Schema.Me} own
 */
function memberRow(person, own, refresh) {
  const { id, name, devices, has_mail } = person;
  const href = `/new?${new URLSearchParams({ way: "online", with: name })}`;
  const play = own && own.id !== id && h("a.button", { href, "aria-label": `Play ${name}` }, "Play");
  if (devices === undefined) return row(name, null, play);
  const detail = (devices ? counted(devices, "device") : "Not signed in") + (has_mail ? ", and mail" : "");
  const manage = button("Manage", () => openDeeds(person, refresh), { "aria-label": `Manage ${name}` });
  return row(name, detail, play, manage);
}

/** @param {Schema.Member} person */
function openDeeds({ id, name, devices }, refresh) {
  const recover = async ({ lost }) => {
    const link = await site.post(`/people/${id}/sign-in-links`, { sign_out: Boolean(lost) });
    showSignInLink(link, `${name}’s sign-in link`).addEventListener("close", refresh);
  };
  const rename = (body) => site.call("PATCH", `/people/${id}`, { body }).then(refresh);
  const remove = async (query) => {
    const { records } = await site.call("DELETE", `/people/${id}`, { query });
    await refresh();
    setTimeout(toast, 0, `Removed. The name was erased from ${counted(records, "record")}.`);
  };
  const lost = devices > 0 && checkbox("lost", "A device is lost: sign all of theirs out", false);
  const about = `${name}’s name, address and devices are deleted. Every record stays whole.`;
  const erasing = "every record and event with a player of that name, imported ones too";
  const deeds = {
    "New sign-in link": () =>
      ask("New sign-in link", "Make the link", recover, h("p", `Whoever opens it is ${name} here.`), lost),
    Rename: () => ask("Rename", "Save", rename, field("Name", nameInput(name))),
    Remove: () =>
      askToRemove({ title: `Remove ${name}?`, label: "Remove", about, erasing, erase: devices > 0 }, remove),
  };
  const keys = Object.entries(deeds).map(([label, deed]) =>
    button(label, () => {
      dialog.close();
      deed();
    }),
  );
  const dialog = openDialog(name, h("div.stack", keys));
}
