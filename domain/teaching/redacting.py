"""Removing a person's name from a lesson. Only words change, so its moves play as they did."""

from collections.abc import Callable, Sequence

import msgspec
from msgspec.structs import replace

from tablescribe.domain.table.entries import Entry
from tablescribe.domain.teaching.lesson import (
    MAX_NAME_CHARACTERS,
    MAX_SUMMARY_CHARACTERS,
    MAX_TEXT_CHARACTERS,
    Drafted,
    LessonChapter,
    LessonStep,
    Rehearsal,
)


class Redaction:
    """A name may also be a word of the game, so in the `rehearsals`' lines only free text is touched."""

    def __init__(self, redact: Callable[[str], str], rehearsals: Sequence[Rehearsal]) -> None:
        entries = (entry for rehearsal in rehearsals for line in rehearsal.lines for entry in line)
        naming = [entry.action for entry in entries if redact(entry.action.text) != entry.action.text]
        self._redact, self._said = redact, {action.text for action in naming}
        self._leads = {f"{replace(action, text='')} " for action in naming}

    def draft(self, draft: Drafted) -> Drafted:
        script = replace(
            draft.script,
            title=self._prose(draft.script.title, MAX_NAME_CHARACTERS),
            summary=self._prose(draft.script.summary, MAX_SUMMARY_CHARACTERS),
            chapters=tuple(map(self._chapter, draft.script.chapters)),
        )
        return replace(draft, script=script, rehearsals=tuple(map(self._rehearsal, draft.rehearsals)))

    def _chapter(self, chapter: LessonChapter) -> LessonChapter:
        title, steps = self._prose(chapter.title, MAX_NAME_CHARACTERS), tuple(map(self._step, chapter.steps))
        return replace(chapter, title=title, game=self._notation(chapter.game), steps=steps)

    def _step(self, step: LessonStep) -> LessonStep:
        return replace(
            step,
            play=self._notation(step.play),
            text=self._prose(step.text),
            answer=self._notation(step.answer),
            also=tuple(map(self._notation, step.also)),
            hints=tuple(map(self._prose, step.hints)),
            success=self._prose(step.success),
            otherwise=self._prose(step.otherwise),
            comments={self._notation(line): self._prose(words) for line, words in step.comments.items()},
        )

    def _prose(self, text: str, most: int = MAX_TEXT_CHARACTERS) -> str:
        """What replaces a name may be longer than it."""
        return self._redact(text)[:most]

    def _notation(self, text: str) -> str:
        def without_name(line: str) -> str:
            lead = max(filter(line.startswith, self._leads), key=len, default=line)
            return lead + self._redact(line.removeprefix(lead))

        return "\n".join(map(without_name, text.split("\n")))

    def _rehearsal(self, rehearsal: Rehearsal) -> Rehearsal:
        lines = self._wherever_quoted(msgspec.to_builtins(rehearsal.lines))
        return replace(rehearsal, lines=msgspec.convert(lines, tuple[tuple[Entry, ...], ...]))

    def _wherever_quoted(self, value: object, key: str = "") -> object:
        """The rules may quote a line's free text in any fact. A single word in lower case may be an id."""
        if isinstance(value, dict):
            return {name: self._wherever_quoted(inner, name) for name, inner in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self._wherever_quoted, value))
        if isinstance(value, str) and any(said in value for said in self._said):
            may_be_id = key != "text" and value.isascii() and value.split() == [value.lower()]
            return value if may_be_id else self._redact(value)
        return value
