import { site } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { savingForm } from "../shell/forms.js";
import { icon } from "../shell/icons.js";
import { page } from "../shell/page.js";
import { button, field, openDialog } from "../shell/widgets.js";
import { counted, listed } from "../shell/words.js";
import { textOf } from "../start/files.js";
import { textInput } from "../teaching/forms.js";
import { placeIn } from "../teaching/progress.js";
import { createLesson, heldLessons, holdLesson, refusalOf } from "../teaching/shelf.js";

page("Lessons", async (main) => {
  const { lessons } = await site.get("/lessons");
  const held = heldLessons();
  const others = Object.entries(held).filter(([id]) => !lessons.some((lesson) => lesson.id === id));
  const refusals = await Promise.all(others.map(([id, { edit, learn }]) => refusalOf(id, edit ?? learn)));
  const unlisted = others.flatMap(([id, { title = "Untitled" }], index) => {
    if (refusals[index] === 404) holdLesson(id, null);
    return [401, 404].includes(refusals[index]) ? [] : { id, title };
  });
  const cards = [...lessons, ...unlisted].map((lesson) => card(lesson, held[lesson.id]));
  main.append(
    h(
      "div.stack",
      h("div.row.spread", h("h1", "Lessons"), button([icon("plus"), "New lesson"], openNewLesson)),
      h("p.muted", "Learn a game by playing it: you make the moves, and the referee tells you why."),
      cards.length
        ? h("ul.grid.plain", cards)
        : h("p.empty", "No lessons yet. Start one here, or from any replay."),
    ),
  );
});

/** @param {Partial<Schema.LessonCard>} card */
function card({ id, title, summary, games = [], chapters, questions, listed: isListed }, held) {
  const place = placeIn(id);
  const size =
    chapters !== undefined && `${counted(chapters, "chapter")} · ${counted(questions, "question")}`;
  const verb = place === "end" ? "Look again" : place ? "Continue" : "Start";
  return h(
    "li.card.stack",
    h("div", h("p.eyebrow", listed(games) || "Your lesson"), h("h2", { style: { margin: 0 } }, title)),
    h("p", { style: { flex: 1 } }, summary),
    h(
      "div.row",
      h("a.button.primary", { href: `/lessons/${id}`, "aria-label": `${verb}: ${title}` }, verb),
      held?.edit && h("a.button", { href: `/lessons/${id}/edit`, "aria-label": `Edit: ${title}` }, "Edit"),
      h("span.muted.small", size),
      place === "end" && h("span.badge.good", icon("check"), "Done"),
      !isListed && h("span.badge", "By link"),
    ),
  );
}

function openNewLesson() {
  const onSave = async ({ title, file }) => {
    const id = await createLesson(
      file.size ? { text: await textOf(file) } : { script: { title: title || "Untitled" } },
    );
    location.assign(`/lessons/${id}/edit`);
  };
  const file = h("input", { type: "file", name: "file", accept: ".toml" });
  openDialog(
    "New lesson",
    savingForm(
      { label: "Create", onSave },
      field("Title", textInput("title")),
      field("Or import a lesson file", file),
    ),
  );
}
