"""Markdown as a tree of a few harmless elements, which a page builds without parsing any markup."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

MAX_DEPTH = 12
MAX_CELLS = 2_000
"""A table's short rows are filled out, so a few characters could make a great many cells."""
_SAFE_LINKS = ("https://", "http://", "mailto:")
_TAGS = {
    "p",
    "em",
    "strong",
    "s",
    "ul",
    "ol",
    "li",
    "blockquote",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
}
_parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_without_tables = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")


class Element(Struct, omit_defaults=True):
    """`tag` is an HTML element's name, or "heading". A string among the `children` is plain text."""

    tag: str
    children: "list[Element | str]"
    href: str = ""
    start: int = 1


Prose = list[Element | str]


@lru_cache(256)
def prose(markdown: str) -> Prose:
    """Raw HTML stays text, an image is its description, and a link that is not to the web is its words."""
    tree: Prose = []
    open_elements = [tree]
    lines = markdown.splitlines() or [""]
    cells = len(lines) * max(line.count("|") for line in lines)
    for block in (_parser if cells <= MAX_CELLS else _without_tables).parse(markdown):
        for token in (block.children or ()) if block.type == "inline" else (block,):
            siblings = open_elements[-1]
            if token.nesting < 0:
                open_elements.pop()
            elif token.nesting == 0:
                siblings.append(_leaf(token))
            elif len(open_elements) <= MAX_DEPTH and (element := _opened(token)):
                siblings.append(element)
                open_elements.append(element.children)
            else:
                open_elements.append(siblings)
    return tree


def _opened(token: Token) -> Element | None:
    if token.type == "heading_open":
        return Element("heading", [])
    if token.tag == "a":
        href = str(token.attrs["href"])
        return Element("a", [], href) if href.lower().startswith(_SAFE_LINKS) else None
    is_shown = token.tag in _TAGS and not token.hidden
    return Element(token.tag, [], start=int(token.attrs.get("start", 1))) if is_shown else None


def _leaf(token: Token) -> Element | str:
    match token.type:
        case "code_inline":
            return Element("code", [token.content])
        case "fence" | "code_block":
            return Element("pre", [token.content])
        case "hardbreak" | "hr":
            return Element(token.tag, [])
        case "softbreak":
            return " "
    return token.content
