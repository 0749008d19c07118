"""Names and free text. Events hold only salted commitments, so a text can be removed but not swapped."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Mapping
from secrets import token_bytes
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.record.captions import Captions
from tablescribe.domain.table.actions import Action
from tablescribe.domain.wording import title

REMOVED = "[removed]"
REFERENCE = re.compile(r"\{[0-9a-f]{64}\}")
_REFERENCE_OR_PLAYER = re.compile(rf"{REFERENCE.pattern}|\{{@([\w-]+)\}}")
_PILE_OF_MARKS = re.compile(r"([^\w\x00-\x7f]{64,})")


def normalized(text: str, form: Literal["NFC", "NFD", "NFKC", "NFKD"] = "NFC") -> str:
    """Unicode's normal form, but for a pile of accents that no language has: it would take quadratic time."""
    if text.isascii():
        return text
    parts = _PILE_OF_MARKS.split(text)
    parts[::2] = [unicodedata.normalize(form, part) for part in parts[::2]]
    return "".join(parts)


def unaccented(text: str) -> str:
    return "".join(letter for letter in normalized(text, "NFKD") if not unicodedata.combining(letter))


class Text(Struct, frozen=True):
    salt: bytes
    text: str

    @classmethod
    def salted(cls, text: str) -> Self:
        return cls(token_bytes(16), text)

    @property
    def reference(self) -> str:
        """What stands for the text in an event: SHA-256(salt, UTF-8 text) in hex, between braces."""
        return f"{{{hashlib.sha256(self.salt + self.text.encode()).hexdigest()}}}"


class Texts:
    """Puts a record's texts back where their references stand. They are fetched on first need."""

    def __init__(
        self, fetch: Callable[[], Mapping[str, Text]], players: Mapping[str, str] | None = None
    ) -> None:
        self._players = players or {}
        self._fetch = fetch
        self._texts: Mapping[str, Text] | None = None

    def fill(self, sentence: str, removed: str = REMOVED) -> str:
        if "{" not in sentence:
            return sentence
        if self._texts is None:
            self._texts = self._fetch()
        texts = self._texts
        if REFERENCE.fullmatch(sentence):
            return text.text if (text := texts.get(sentence)) else removed

        def words(found: re.Match[str]) -> str:
            seat = found[1]
            reference = self._players.get(seat) if seat else found[0]
            return (
                texts[reference].text
                if reference and reference in texts
                else title(seat)
                if seat
                else removed
            )

        return _REFERENCE_OR_PLAYER.sub(words, sentence)

    def action(self, action: Action) -> Action:
        return replace(action, text=self.fill(action.text)) if action.text else action

    def captions(self, stored: Captions) -> Captions:
        """A removed name reads as if it had never been given."""
        return stored.with_texts(lambda text: self.fill(text, ""))
