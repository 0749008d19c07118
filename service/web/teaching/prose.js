/** Builds the tree that the server makes of Markdown. Nothing here parses markup. */

import { h } from "../shell/dom.js";

const TAGS = "p em strong s ul ol li blockquote table thead tbody tr th td code pre br hr".split(" ");

export function prose(tree = []) {
  return tree.length ? h("div.prose", tree.map(build)) : null;
}

/** @param {string | Schema.Element} node */
function build(node) {
  if (typeof node === "string") return node;
  const { tag, href, start } = node;
  const children = node.children.map(build);
  if (tag === "heading") return h("p.prose-heading", children);
  if (tag === "a") return h("a", { href, target: "_blank", rel: "noopener noreferrer nofollow" }, children);
  return TAGS.includes(tag) ? h(tag, { start }, children) : children;
}
