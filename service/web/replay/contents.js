/** A dialog for jumping to any chapter, conflict, flagged move or note. */

import { fill, h } from "../shell/dom.js";
import { openDialog } from "../shell/widgets.js";
import { conflictName } from "./conflicts.js";
import { headingsOf } from "./outline.js";
import { isFlagged, openedConflicts } from "./timeline.js";

const NOTE_LETTERS = 120;

/** @param {Timeline} timeline */
export function openContents(timeline) {
  const list = h("ol.contents.plain");
  const filter = h("input", {
    type: "search",
    "aria-label": "Filter",
    placeholder: "Filter",
    autofocus: true,
  });
  const kinds = Object.entries(destinations(timeline)).filter(([, places], index) => places.length || !index);
  const tabs = kinds.map(([name, places], index) =>
    h("button", { type: "button", onclick: () => show(index) }, name, h("span.badge", places.length)),
  );
  let chosen = 0;

  function show(index) {
    chosen = index;
    for (const tab of tabs) tab.ariaCurrent = tab === tabs[index] ? "true" : null;
    const places = matching(kinds[index][1], filter.value);
    const here = places.findLast(({ n }) => n <= timeline.at);
    fill(list, places.length ? places.map((place) => row(place, place === here)) : h("li.muted", "Nothing."));
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  }

  function row({ title, detail = "", depth = 0, n }, isHere) {
    const onclick = () => {
      dialog.close();
      timeline.seek(n);
    };
    const attributes = {
      type: "button",
      onclick,
      "aria-current": isHere ? "step" : null,
      "data-depth": depth,
    };
    return h(
      "li",
      h(
        "button.quiet",
        attributes,
        h("div", title, detail && h("div.muted.small", detail)),
        h("span.muted.small", n),
      ),
    );
  }

  filter.addEventListener("input", () => show(chosen));
  filter.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  });
  const dialog = openDialog("Jump to", h("div.stack", h("div.tabs", tabs), filter, list));
  show(0);
}

/** A chapter is found by its whole path, such as "1299 battle", and then shown with it. */
function matching(places, text) {
  const words = text.toLowerCase().match(/\S+/g);
  if (!words) return places;
  const spelled = places.map(({ n, title, path }) => ({ n, title: path?.join(" › ") ?? title }));
  return spelled.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
}

/** @param {Timeline} timeline */
function destinations({ frames: all, first, last }) {
  const frames = all.slice(first, last + 1);
  /** @param {Frame} frame */
  const byLine = ({ n, entry, note }) => ({
    n,
    title: note?.slice(0, NOTE_LETTERS) ?? (entry.text || entry.line),
  });
  const conflicts = frames.flatMap((frame) => {
    const opened = openedConflicts(frame, all[frame.n - 1]);
    const names = [...new Set(opened.map(conflictName))].join(", ");
    const title = [frame.table.chapter[0], opened.length > 1 ? `${names} (${opened.length} at once)` : names];
    return opened.length
      ? { n: frame.n, title: title.filter(Boolean).join(" · "), detail: aboutOf(opened[0]) }
      : [];
  });
  return {
    Chapters: headingsOf(frames),
    Conflicts: conflicts,
    Flagged: frames.filter(isFlagged).map((frame) => byLine({ ...frame, note: undefined })),
    Notes: frames.filter(({ entry, note }) => note || ["note", "ruling"].includes(entry?.verb)).map(byLine),
  };
}

/**
 * How it began, which tells it from others of its name.
 * @param {Schema.SeenConflict} conflict
 */
function aboutOf({ beats }) {
  return beats[0]?.dice.length ? "" : beats[0]?.text;
}
