/** Forms that send what they hold to the server. */

import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";
import { button, openDialog, problemNotice } from "./widgets.js";

/** A form that calls `onSave(values)`, and stays open with the reason if the server refuses. */
export function savingForm({ label = "Save", onSave, onCancel = null }, ...fields) {
  const problem = h("div");
  const save = h("button.primary", label);
  const onsubmit = async (event) => {
    event.preventDefault();
    save.disabled = true;
    try {
      await onSave(Object.fromEntries(new FormData(event.target)));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(problem, problemNotice(error)).scrollIntoView({ block: "center" });
    } finally {
      save.disabled = false;
    }
  };
  const buttons = h("div.form-buttons.row", save, onCancel && button("Cancel", onCancel));
  return h("form.saving-form.stack", { onsubmit }, fields, problem, buttons);
}

/** A dialog with a form, which stays open with the reason if the server refuses. */
export function ask(title, label, onSave, ...fields) {
  const save = async (values) => {
    await onSave(values);
    dialog.close();
  };
  const dialog = openDialog(
    title,
    savingForm({ label, onSave: save, onCancel: () => dialog.close() }, fields),
  );
  return dialog;
}

export function checkbox(name, label, checked, onchange = null) {
  return h("label.check", h("input", { type: "checkbox", name, checked, onchange }), label);
}
