/** The photographs that go with a dispute's statements. */

import { partyOf } from "../judging/parties.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { photographButton } from "./showing.js";
import { mayPhotograph, takePhotograph } from "./taking.js";

/**
 * Gives a function from a remark to its photographs as the viewpoint `as` sees them, and its author's button.
 * @param {RecordContext} context
 */
export async function evidenceFor(context, as) {
  const { record, api } = context;
  const { photographs } = await api.get("/photographs", { as });
  /** @param {Schema.SeenRemark} remark */
  return ({ version, by, private: isSecret }) => {
    const attached = photographs.filter(({ statement }) => statement === version);
    const onclick = () => takePhotograph(context, () => ({ statement: version }), { isSecret });
    const mayAdd = mayPhotograph(record) && partyOf(by) === partyOf(record.you.link);
    return [
      attached.length > 0 &&
        h(
          "div.photographs",
          attached.map((one) => photographButton(context, one, as)),
        ),
      mayAdd && h("button.quiet.small", { type: "button", onclick }, icon("camera"), "Add a photograph"),
    ];
  };
}
