/** The things on a drawn board that stand for words of the notation. */

import { zoneElement } from "./geometry.js";

/**
 * Each is `{ element, words, zone, zoneWords, isPiece, wordClass, holder, only, never }`: `zone` is the one that it is
 * or lies in. A piece is held by its owner, if that is one of the `seats` and the board does not say otherwise.
 */
export function targetsOn(svg, seats) {
  const wordsOf = (marked) => marked?.dataset.words?.split(" ") ?? [];
  return [...svg.querySelectorAll("[data-words]")].map((element) => {
    const inherited = (mark) => element.closest(`[data-${mark}]`)?.dataset[mark];
    const [zone, owner] = [
      element.dataset.in ?? inherited("zone") ?? "",
      element.dataset.piece?.split("|")[2],
    ];
    return {
      element,
      words: wordsOf(element),
      zone,
      zoneWords: wordsOf(zone === element.dataset.zone ? element : zoneElement(svg, zone)),
      isPiece: "piece" in element.dataset,
      wordClass: element.dataset.wordClass,
      holder: inherited("holder") ?? seats.find((seat) => seat === owner),
      only: inherited("only"),
      never: inherited("never"),
    };
  });
}
