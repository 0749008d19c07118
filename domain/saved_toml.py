"""TOML as people save it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

# What editors and word processors make of plain TOML.
_AS_TYPED = str.maketrans("\u201c\u201d\u2018\u2019\u00a0\u2013\u2212\r", "\"\"'' --\n", "\ufeff\u200b")
_CODE_FENCE = re.compile(r"^```.*", re.MULTILINE)
# tomllib's time and memory grow with the square of the parts of a dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")


def read_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError` for text that is not TOML, and `RecursionError` if it is nested too deeply."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    try:
        return _read(text)
    except ValueError:
        with suppress(ValueError):
            return _read(_CODE_FENCE.sub("", text.replace("\r\n", "\n").translate(_AS_TYPED)))
        raise


def _read(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise RecursionError("a key has too many parts")
    return tomllib.loads(text)
