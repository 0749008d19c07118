/** Element builders. A string child is always text, so nothing that a user wrote can become markup. */

/** One of these would turn the words that follow it round, and those may be somebody else's. */
const OVERRIDES = /[\u202d\u202e]/g;
const SVG = "http://www.w3.org/2000/svg";

/**
 * An HTML element: `h("a.button.primary", { href, onclick }, "Open")`. The attributes may be left out.
 * `on…` adds a listener and `style` takes an object. `null`, `undefined` and `false` are skipped, here
 * and among the children, which may be nested arrays.
 */
export function h(tag, ...rest) {
  return build((name) => document.createElement(name), tag, rest);
}

/** An SVG element, built like `h`. */
export function s(tag, ...rest) {
  return build((name) => document.createElementNS(SVG, name), tag, rest);
}

/** Replaces an element's children, taking them as `h` does. */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/** Hands the browser a file to save. */
export function saveFile(name, blob) {
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function build(create, tag, rest) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) setAttribute(element, key, value);
  if (classes.length) element.classList.add(...classes);
  element.append(...nodes(rest));
  return element;
}

function setAttribute(element, key, value) {
  if (value === null || value === undefined) return;
  if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
  else if (key === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
  else if (typeof value === "boolean" && !key.startsWith("aria-")) element.toggleAttribute(key, value);
  else element.setAttribute(key, value);
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (typeof child === "string" ? child.replace(OVERRIDES, "\ufffd") : child));
}
