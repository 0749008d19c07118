/** Taking a photograph, and saying who may see it. */

import { partyOf } from "../judging/parties.js";
import { PhotographOutbox } from "../outbox/photographs.js";
import { holderOf } from "../outbox/queue.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { inBrowser } from "../shell/storage.js";
import { field, openDialog, select, toast } from "../shell/widgets.js";
import { audienceOf } from "./showing.js";

/** As large as the server keeps, so that no more is sent over a weak signal. */
const LONGEST_SIDE = 1600;
const QUALITY = 0.9;

/** @param {Schema.RecordDetail} record */
export function mayPhotograph(record) {
  return record.you.role !== "spectator" && !record.parent;
}

/**
 * Opens the camera or the device's pictures. `subject()` gives `{ entry }`, `{ statement }` or `{ after }`.
 * @param {RecordContext} context
 */
export function takePhotograph(context, subject, { isSecret = false } = {}) {
  choosePicture((jpeg) => {
    const { fields, attach } = review(context, jpeg, isSecret);
    const attributes = { method: "dialog", onsubmit: () => attach(subject) };
    openDialog("Add a photograph", h("form.stack", attributes, fields, h("button.primary", "Attach")));
  });
}

/**
 * For a form that posts a claim or statement: its `element`, and `attachTo(answer)` for once that is stored.
 * @param {RecordContext} context
 */
export function photographField(context) {
  const element = h("div.stack");
  let chosen = null;
  const show = (jpeg) => {
    chosen = jpeg && review(context, jpeg, true);
    const button = (onclick, ...label) => h("button.quiet.small", { type: "button", onclick }, label);
    fill(
      element,
      chosen
        ? [chosen.fields, button(() => show(null), "Leave the photograph out")]
        : button(() => choosePicture(show), icon("camera"), "Add a photograph"),
    );
  };
  if (mayPhotograph(context.record)) show(null);
  /** @param {Schema.Heard} answer */
  const attachTo = async (answer) => {
    const own = answer.dispute.remarks.findLast(({ by }) => partyOf(by) === partyOf(context.record.you.link));
    await chosen?.attach(() => ({ statement: own.version }));
    return answer;
  };
  return { element, attachTo };
}

function choosePicture(onChosen) {
  const onchange = async () => {
    const jpeg = await shrunk(input.files[0]).catch(() => null);
    if (jpeg) onChosen(jpeg);
    else toast("That is not a picture that this browser can read. Try a JPEG or a PNG.");
  };
  // Safari forgets an input that is not on the page while the camera is open.
  const input = h("input.camera", { type: "file", accept: "image/*", hidden: true, onchange });
  document.querySelector("input.camera")?.remove();
  document.body.append(input);
  input.click();
}

/**
 * The `fields` that show a picture and ask who may see it, and `attach(subject)`, which queues it.
 * @param {RecordContext} context
 */
function review({ record, api }, jpeg, isSecret) {
  const { role, seats } = record.you;
  const remembered = `audience.1.${record.id}.${holderOf(record)}`;
  const narrowest = role === "seat" ? seats[0] : "all";
  const viewpoints =
    role === "seat" ? ["public", narrowest] : ["public", ...record.seats.map(({ id }) => id), "all"];
  const audience = select(
    viewpoints.map((name) => [name, audienceOf(name)]),
    (!isSecret && inBrowser.get(remembered)) || narrowest,
  );
  const attach = async (subject) => {
    inBrowser.set(remembered, audience.value);
    const outbox = PhotographOutbox.of(record.id, holderOf(record), api);
    await outbox.add(jpeg, audience.value, subject).catch(() => toast("This device has no room to keep it."));
  };
  const src = URL.createObjectURL(jpeg);
  const onload = () => URL.revokeObjectURL(src);
  const fields = [
    h("img.photograph.is-preview", { src, onload, alt: "The photograph to attach" }),
    field(
      "Who may see it",
      audience,
      "Look for hands and hidden pieces. Closing the record shows it to all.",
    ),
  ];
  return { fields, attach };
}

/** @returns {Promise<Blob>} */
async function shrunk(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = h("canvas", { width, height });
  const pen = canvas.getContext("2d");
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" }).fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}
