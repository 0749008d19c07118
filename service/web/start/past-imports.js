/** The files that were imported, each of which can be withdrawn whole. */

import { ApiError, site } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { keyed } from "../shell/keyed.js";
import { confirmed, problemNotice } from "../shell/widgets.js";
import { counted, moment } from "../shell/words.js";

const STATES = { partial: "still running, or cut short", withdrawn: "withdrawn" };

/** It asks the server only when it is opened, since that may need the admin key. */
export function pastImports() {
  const list = h("div.stack");
  const load = async () => {
    try {
      const { imports } = await keyed(() => site.get("/imports"));
      fill(list, imports.length ? imports.map((one) => row(one, load)) : h("p.muted", "None yet."));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(list, problemNotice(error));
    }
  };
  const ontoggle = ({ target }) => target.open && load();
  return h("details.card.file-report", { ontoggle }, h("summary", "Earlier imports"), list);
}

/** @param {Schema.Import} batch */
function row(batch, onWithdrawn) {
  const details = [moment(batch.started), counted(batch.added, "record"), STATES[batch.state]];
  return h(
    "div.row.spread",
    h("div", h("strong", batch.file), h("div.muted.small", details.filter(Boolean).join(" · "))),
    batch.state !== "withdrawn" && withdrawButton(batch, onWithdrawn),
  );
}

export function withdrawButton({ id, file, added }, onWithdrawn) {
  const onclick = async () => {
    const text = `The ${counted(added, "record")} from ${file} will leave every list and statistic. You can import the file again.`;
    button.disabled = true;
    try {
      if (!(await confirmed("Withdraw this import?", text, "Withdraw"))) return;
      await keyed(() => site.post(`/imports/${id}/withdraw`));
      onWithdrawn();
    } finally {
      button.disabled = false;
    }
  };
  const button = h("button", { type: "button", onclick }, "Withdraw the import");
  return button;
}
