"""TOML as people save it."""

import re
import tomllib
from typing import Any

# What editors and word processors make of plain TOML.
_AS_TYPED = str.maketrans("\u201c\u201d\u2018\u2019\u00a0\u2013\u2212", "\"\"'' --", "\ufeff\u200b")
_LINE_END = re.compile(r"\r\n?")
_CODE_FENCE = re.compile(r"^```.*", re.MULTILINE)
_PIECE = re.compile(
    r"""
    (?P<string>
        "{3} (?: [^"\\] | \\[\0-~] | "(?!"") )*+ "{3,5}  |  " (?: [^"\\\n] | \\[ -~] )*+ "
      | '{3} (?: [^'] | '(?!'') )*+ '{3,5}               |  ' [^'\n]*+ '
    ) (?= [ \t]*+ (?: [\n,.=\]}\#] | \Z ) )
    | [\#`] [^\n]*                  # a comment or a fence
    | [^"'\#`\x80-\U0010ffff]+      # plain text between strings
    | .+                            # once something is spoilt, so may all the rest be
    """,
    re.VERBOSE | re.DOTALL,
)
# tomllib's time and memory grow with the square of the parts of a dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")


def read_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError` for text that is not TOML, and `RecursionError` if it is nested too deeply."""
    lines = _LINE_END.sub("\n", text.lstrip("\ufeff").rstrip("\x1a"))
    plain = _PIECE.sub(_as_typed, lines)
    if _DEEP_KEY.search(plain):
        raise RecursionError("a key has too many parts")
    return tomllib.loads(plain)


def _as_typed(piece: re.Match[str]) -> str:
    """A sound string is the writer's own text, curly quotes and all."""
    return piece["string"] or _CODE_FENCE.sub("", piece[0].translate(_AS_TYPED))
