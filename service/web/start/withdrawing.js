/** Taking a record that was entered by mistake out of the lists and statistics, and putting it back. */

import { h } from "../shell/dom.js";
import { confirmed } from "../shell/widgets.js";

const ABOUT =
  "It leaves every list and statistic. Nothing is erased: its links still open it, and it can be restored.";

/**
 * `api` is the owner's.
 * @param {Schema.RecordDetail} record
 * @param {RecordApi} api
 */
export function withdrawal({ withdrawn }, api) {
  const onclick = async () => {
    if (!withdrawn && !(await confirmed("Withdraw this record?", ABOUT, "Withdraw it"))) return;
    await api.post(withdrawn ? "/restore" : "/withdraw");
    location.reload();
  };
  return h(
    "p.row.withdrawal",
    h("span.muted", withdrawn ? "This record is in no list or statistic." : "Entered by mistake?"),
    h("button", { type: "button", onclick }, withdrawn ? "Restore it" : "Withdraw the record"),
  );
}
