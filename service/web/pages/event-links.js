import { eventPage } from "../events/context.js";
import { termsFields, termsFrom } from "../events/form.js";
import { fill, h } from "../shell/dom.js";
import { ask } from "../shell/forms.js";
import { row, rows } from "../shell/lists.js";
import { action, button, confirmed } from "../shell/widgets.js";
import { drawnCode, showCode } from "../start/qr-code.js";

const HOLDERS = [
  ["spectator", "The projector", "For the hall’s screen, and for anyone who may watch."],
  ["judge", "A judge", "The queue, rulings, results and the clock."],
  ["organiser", "An organiser", "Everything, on another device."],
];

eventPage("Links", (context) => {
  const issue = async (holder, revoke = false) =>
    (await context.api.post("/links", { holder, revoke })).links;
  const item = ([holder, title, about]) => {
    const showLink = async (revoke) => showCode((await issue(holder, revoke))[0], title, about);
    const replace = async () => {
      if (await confirmed(`${title}: stop the old links?`, "Whoever has one needs the new one.", "Stop them"))
        await showLink(true);
    };
    return row(
      title,
      about,
      action("Show", () => showLink(false), { "aria-label": `Show: ${title}` }),
      holder !== "organiser" &&
        action("Replace", replace, { class: "quiet", "aria-label": `Replace: ${title}` }),
    );
  };
  const slips = h("div.slips");
  const printSlips = async () => {
    if (slips.children.length !== context.event.entrants.length)
      fill(
        slips,
        (await issue("players")).map((link) => slip(link, context.event.name)),
      );
    print();
  };
  const save = (values) => context.write("PATCH", "", termsFrom(values));
  return [
    h(
      "div.stack.no-print",
      h("h2", "Links"),
      rows(HOLDERS.map(item)),
      h(
        "p.muted",
        "A player’s slip leads to their table in every round. For one player’s link, see Players.",
      ),
      h(
        "div.row",
        action("Print the players’ slips", printSlips, { class: "primary" }),
        button("Settings…", () => ask("Settings", "Save", save, termsFields(context.event))),
      ),
    ),
    slips,
  ];
});

/** @param {Schema.EventLink} link */
function slip({ holder, entrant, rows, token }, event) {
  const advice = token
    ? "Scan it for your table. Keep it to yourself."
    : "Scan it on a phone where you are signed in.";
  return h(
    "div.slip",
    drawnCode(rows, `${holder}’s link`),
    h("strong", `${entrant}. ${holder}`),
    h("span.small", `${event}. ${advice}`),
  );
}
