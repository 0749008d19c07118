import { eventForm } from "../events/form.js";
import { heldEvents, welcomeEvent } from "../events/opening.js";
import { roundTitle, summary } from "../events/words.js";
import { site } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { keyed } from "../shell/keyed.js";
import { row, rows, section } from "../shell/lists.js";
import { page } from "../shell/page.js";
import { action, button } from "../shell/widgets.js";

page("Events", async (main) => {
  const { events, held } = await site.get("/events", { limit: 200 });
  const known = new Map([...held.map(({ event }) => event), ...events].map((one) => [one.id, one]));
  const own = new Set([...Object.keys(heldEvents()), ...held.map(({ event }) => event.id)]);
  const item = (id) => {
    const event = known.get(id);
    const about = event && [summary(event), event.round && roundTitle(event.round, event.rounds)];
    const link = h("a", { href: `/events/${id}` }, (event ?? heldEvents()[id]).name);
    return row(link, about?.filter(Boolean).join(" · "));
  };
  const list = (title, ids) => ids.length > 0 && section(title, rows(ids.map(item)));
  const chooser = h("input", { type: "file", hidden: true, onchange: () => importFile(chooser) });
  main.classList.add("event", "stack");
  main.append(
    ...[
      h("h1", "Events"),
      h(
        "div.row",
        action("New event", eventForm, { class: "primary" }),
        button("Import a TRF file", () => chooser.click()),
        chooser,
      ),
      list("Yours", [...own]),
      list(
        own.size ? "Others" : "Listed",
        [...known.keys()].filter((id) => !own.has(id)),
      ),
      !own.size && !known.size && h("p.empty", "No tournament or league yet."),
    ].filter(Boolean),
  );
});

async function importFile(chooser) {
  const [file, body] = [chooser.files[0], new FormData()];
  if (!file) return;
  body.set("file", file);
  chooser.value = "";
  welcomeEvent(await keyed(() => site.post("/events/trf", body)), file.name);
}
