/** Keeps a second tap, or one aimed at the question before, from answering the next. */

import { h } from "../shell/dom.js";

/** Longer than the gap in a double tap, and shorter than it takes to read a question. */
const MILLISECONDS = 450;
/** @type {WeakMap<Element, Animation>} */
const rests = new WeakMap();

/**
 * Covers the spot that was just tapped, whatever comes to lie there.
 * @param {MouseEvent} tap
 */
export function shield({ clientX, clientY, detail }) {
  if (!detail) return;
  const place = { left: `${clientX}px`, top: `${clientY}px` };
  // With no listener of its own, a phone would bend the tap to the nearest button.
  const cover = h("div.tap-shield", { style: place, onclick: () => {} });
  document.body.append(cover);
  cover.animate({ opacity: [0.2, 0] }, MILLISECONDS).onfinish = () => cover.remove();
}

/** Makes whole elements deaf to taps for a moment. */
export function rest(...elements) {
  for (const element of elements) {
    rests.get(element)?.cancel();
    element.classList.add("is-resting");
    const pause = element.animate(null, MILLISECONDS);
    pause.onfinish = () => element.classList.remove("is-resting");
    rests.set(element, pause);
  }
}
