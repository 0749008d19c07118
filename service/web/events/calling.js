/** Calling a judge to a table, from its record or from the event's page. */

import { h } from "../shell/dom.js";
import { ask } from "../shell/forms.js";
import { field, toast } from "../shell/widgets.js";
import { counted } from "../shell/words.js";

/** @param {RecordApi} api */
export function askForJudge(api, onCalled = () => {}) {
  const note = h("input", { name: "note", maxlength: 1000, autocomplete: "off" });
  const call = async (body) => {
    const answer = await api.post("/judge-call", body);
    setTimeout(() => toast(callNews(answer)));
    onCalled();
  };
  ask(
    "Call a judge",
    "Call",
    call,
    field("What about?", note, "You may leave it empty. Only judges read it."),
  );
}

/** @param {Schema.TableCall} call */
export function callNews({ state, ahead }) {
  if (state === "taken") return "A judge is on the way.";
  return `A judge has been called.${ahead ? ` ${counted(ahead, "table is", "tables are")} ahead of yours.` : ""}`;
}
