/** Writing a note on a replay. It is a panel and not a dialog, since marks are drawn by tapping the board. */

import { entryIdOf } from "../replay/timeline.js";
import { fill, h } from "../shell/dom.js";
import { savingForm } from "../shell/forms.js";
import { confirmed, field, select, toast } from "../shell/widgets.js";
import { textArea, Unsaved, viewpointChoices } from "./forms.js";
import { MarkPad } from "./marks.js";

export class NoteEditor {
  element = h("section.card", { "aria-label": "Write a note", hidden: true, style: { flex: "none" } });
  #pad = null;
  #unsaved = null;

  /**
   * @param {Replay} replay
   * @param {RecordApi} api
   */
  constructor(replay, api, notes) {
    this.replay = replay;
    this.api = api;
    this.notes = notes;
    this.name = `note.${replay.record.id}.${replay.record.you.link}`;
  }

  /**
   * For a new note, given none. Words that are not saved yet come first, wherever they were begun.
   * @param {Schema.SeenNote} note
   */
  open(note = null) {
    const { record, viewpoint, timeline, autoplay } = this.replay;
    const left = Unsaved.left(this.name);
    autoplay.stop();
    if (left) {
      timeline.seek(timeline.frameOf(left.entry) ?? timeline.at);
      toast("This note is not saved yet.");
      return this.#unsaved ? this.element.querySelector("textarea").focus() : this.#write(left, true);
    }
    if (!note) timeline.seek(timeline.lastShown.n);
    const readers = record.closed && viewpoint === "all" ? "public" : viewpoint;
    this.#write(note ?? { entry: entryIdOf(timeline.frame), viewpoint: readers });
  }

  /** @param {Schema.SeenNote} note */
  async remove(note) {
    if (!(await confirmed("Remove this note?", "It leaves the replay, and stays in the archive.", "Remove")))
      return;
    await this.api.call("DELETE", `/notes/${note.id}`);
    await this.notes.reload();
  }

  /** @param {Partial<Schema.SeenNote>} note */
  #write(note, isUnsaved = false) {
    const { record, viewpoint, timeline, boardView } = this.replay;
    const { id, entry } = note;
    this.#close();
    this.notes.hide(note);
    const pad = new MarkPad(boardView, note);
    const wording = () => ({ ...Object.fromEntries(new FormData(form)), ...pad.marks });
    const onSave = async () => {
      if (id) await this.api.call("PUT", `/notes/${id}`, { body: wording() });
      else await this.api.post("/notes", { ...wording(), entry });
      await this.notes.reload();
      this.#close();
    };
    const onCancel = async () => (await this.#unsaved.mayGo()) && this.#close();
    const readers = viewpointChoices(record, [...new Set(["public", viewpoint, note.viewpoint])]).map(
      ([name, label]) => [
        name,
        { public: "Everyone", all: "Only those who see everything" }[name] ??
          `Only those who see as ${label}`,
      ],
    );
    const text = textArea("text", note.text);
    const form = savingForm(
      { onSave, onCancel },
      field(`Note on step ${timeline.at}`, text, "Markdown: **bold**, *italic*, lists and links."),
      pad.element,
      field("Who reads it", select(readers, note.viewpoint, { name: "viewpoint" })),
    );
    const read = () => ({ id, entry, ...wording() });
    this.#pad = pad;
    this.#unsaved = new Unsaved(this.name, form, read, isUnsaved ? null : read());
    fill(this.element, form).hidden = false;
    text.focus();
    this.element.scrollIntoView({ block: "nearest" });
  }

  #close() {
    if (!this.#pad) return;
    this.#pad.close();
    this.#unsaved.forget();
    [this.#pad, this.#unsaved] = [null, null];
    this.notes.hide();
    fill(this.element).hidden = true;
  }
}
