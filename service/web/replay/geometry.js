/** Where things are on a drawn board, in the board's own coordinates. */

export function zoneElement(svg, name) {
  return svg.querySelector(`[data-zone="${CSS.escape(name)}"]`);
}

export function outlineOf(element) {
  return element.querySelector(":scope > [data-outline]") ?? element;
}

/** The matrix from an element's coordinates to the board's. */
export function toBoard(svg, element) {
  return DOMMatrix.fromMatrix(svg.getScreenCTM().inverse().multiply(element.getScreenCTM()));
}

export function centreOf(svg, element) {
  const { x, y, width, height } = element.getBBox();
  return toBoard(svg, element).transformPoint({ x: x + width / 2, y: y + height / 2 });
}

/** The point where arrows meet a zone, or null if the board does not draw it. */
export function anchorOf(svg, name) {
  const zone = zoneElement(svg, name);
  if (!zone) return null;
  if (!zone.dataset.anchor) return centreOf(svg, outlineOf(zone));
  const [x, y] = zone.dataset.anchor.split(" ").map(Number);
  return toBoard(svg, zone).transformPoint({ x, y });
}
