"""The Smart Game Format, which many games share: from a file to trees of properties, and back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.formats import File
from tablescribe.domain.kit.lines import MAX_NESTING

T = TypeVar("T")

_VALUE = r"\[((?:[^\]\\]++|\\.?)*+)(\]|\Z)"
_TOKEN = re.compile(rf"[();]|([A-Za-z]++)((?:\s*+{_VALUE})*+)", re.DOTALL)
_VALUES = re.compile(_VALUE, re.DOTALL)
_OPENING = re.compile(r"\(\s*+(?=;|[A-Z]{1,2}\[)")
_ROOT = re.compile(r"\(\s*+;\s*+(?:GM|FF)\[")
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)
_CHARSET = re.compile(r"\bCA\s*\[([\w .:-]{1,30})\]")
_GAME = re.compile(r"\bGa?Me?\s*\[\s*([0-9]{1,3})\s*\]")
# Old files with no CA are mostly East Asian.
_UNDECLARED = ("gb18030", "cp932", "cp949", "big5", "euc-jp")
# Programs that declare the first of a pair write the second.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shiftjis": "cp932", "sjis": "cp932", "euckr": "cp949"}


@dataclass
class SgfNode:
    """`variations` go on from this node, in place of the rest of its own line."""

    line: int = 0
    properties: dict[str, list[str]] = field(default_factory=dict)
    variations: "list[list[SgfNode]]" = field(default_factory=list)

    def take(self, name: str) -> list[str]:
        """Removes a property, so that those left are the ones that a reader did not use."""
        return self.properties.pop(name, [])

    def take_text(self, name: str) -> str:
        return "\n".join(self.take(name)).strip()


def sgf_game(file: File) -> int | None:
    """The number by which SGF knows the file's first game, such as 1 for Go. None if it is not SGF."""
    opening = _OPENING.search(file.head)
    if not opening or not (
        file.suffix == ".sgf" or re.match(r";?\s*[A-Za-z]+\[", file.head[opening.end() :])
    ):
        return None
    return int(found[1]) if (found := _GAME.search(file.head)) else 1


def read_sgf(file: File, transcribe: Callable[[list[SgfNode]], T]) -> Iterator[T | Malformed]:
    """Transcribes the main line of each game in a collection. Whatever lies between them is passed over."""
    declared = found[1].strip() if (found := _CHARSET.search(file.head)) else ""
    declared = _SUPERSETS.get(re.sub(r"[\W_]", "", declared.lower()), declared)
    reader = _Reader(re.sub(r"\r\n?", "\n", file.text(declared, also=_UNDECLARED)))
    while opening := _OPENING.search(reader.text, reader.at):
        line = reader.line_at(opening.start())
        try:
            yield transcribe(reader.game(opening.start()))
        except Malformed as error:
            yield Malformed(error.code, error.text, error.line or line)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self._line, self._counted = 1, 0

    def game(self, start: int) -> list[SgfNode]:
        main: list[SgfNode] = []
        line, nesting, deepest = main, 0, 0
        # For each open bracket, the node that it hangs from and how deep that lies.
        forks: list[tuple[SgfNode | None, int]] = []
        closed: tuple[SgfNode | None, int] = (None, 0)
        for token in _TOKEN.finditer(self.text, start):
            self.at = token.end()
            if token[0] == "(" and forks and _ROOT.match(self.text, token.start()):
                self.at = token.start()
                break
            if token[0] == "(":
                if sibling_of := closed[0]:
                    line, nesting = [], closed[1] + 1
                    sibling_of.variations.append(line)
                    deepest = max(deepest, nesting)
                forks.append((line[-1], nesting) if line else closed)
                closed = (None, 0)
            elif token[0] == ")":
                closed = forks.pop()
                if not forks and deepest > MAX_NESTING:
                    raise Malformed(
                        "sgf.too-deep", f"Its variations are nested more than {MAX_NESTING} deep."
                    )
                if not forks:
                    return main or [SgfNode(self.line_at(start))]
            else:
                self._add(token, line)
        raise Malformed("sgf.unfinished", "This game has no closing bracket. Is it cut short?")

    def _add(self, token: re.Match[str], line: list[SgfNode]) -> None:
        if token[0] == ";" or not line:
            line.append(SgfNode(self.line_at(token.start())))
        # Old files spell names out, as in `PlayerBlack`.
        if token[2] and (name := "".join(filter(str.isupper, token[1])) or token[1].upper()):
            if not line[-1].properties or name in ("B", "W"):
                line[-1].line = self.line_at(token.start())
            values = (_ESCAPE.sub(r"\1", value) for value, _ in _VALUES.findall(token[2]))
            line[-1].properties.setdefault(name, []).extend(values)

    def line_at(self, index: int) -> int:
        self._line += self.text.count("\n", self._counted, index)
        self._counted = index
        return self._line


def write_sgf(main: Sequence[SgfNode]) -> str:
    return "".join(_written(main)) + "\n"


def _written(line: Sequence[SgfNode]) -> Iterable[str]:
    yield "("
    for node in line:
        yield ";"
        for name, values in node.properties.items():
            yield from [name] if values else []
            yield from ("[" + re.sub(r"[\]\\]", r"\\\g<0>", value) + "]" for value in values)
        yield "\n(" if node.variations else "\n"
    # Without a node of its own after the last, the line would seem to go on with a variation.
    yield ";" if line[-1].variations else ""
    for node in reversed(line):
        if node.variations:
            yield ")"
            for variation in node.variations:
                yield from _written(variation)
    yield ")"
