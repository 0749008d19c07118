"""Giving seats of a new record to the machine, and where its help is fair."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablescribe.domain.bots.opponent import LEVELS
from tablescribe.domain.errors import Conflict, Malformed, unknown_word
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.events import Recaptioned
from tablescribe.domain.record.tutoring import Automated, allows_hints
from tablescribe.domain.record.writing import SERVER, Writing
from tablescribe.replays.tutoring.thinking import levels_of
from tablescribe.service.storage.store import RecordStore


def automate(writing: Writing, levels: Mapping[str, str]) -> None:
    """The seats are named after the machine, so that every list and export shows it."""
    record = writing.record
    if not levels:
        return
    record.setup.require_seats(*levels)
    game = record.require_game()
    if not levels_of(game):
        raise Malformed("bot.no-turns", f"{game.title} has no turns, so the machine cannot play it.")
    for level in levels.values():
        if level not in LEVELS:
            raise unknown_word("level", level, LEVELS)
        if level not in levels_of(game):
            text = f"The machine cannot judge a position of {game.title}, so it plays it only at random."
            raise Malformed("bot.level", text)
    if (record.setup.referee, record.setup.chance) != ("enforce", "server"):
        raise Malformed(
            "bot.real-table", "The machine plays only online, with the server's dice and referee."
        )
    names = {seat: writing.text(f"{level.title()} machine") for seat, level in levels.items()}
    captions = replace(record.captions, players=record.captions.players | names, rated=False)
    writing.append(Recaptioned(SERVER, captions, record.listed))
    writing.append(Automated(SERVER, dict(levels)))


def require_no_back_door(store: RecordStore, record: Record) -> None:
    """A what-if must not give advice on a game that is being played without hints."""
    if not record.parent:
        return
    while record.parent and store.existing([record.parent.record]):
        record = store.record(record.parent.record)
    if not (record.table.result or record.closed or record.origin or allows_hints(record)):
        text = "The original game is still being played, and not all of its players have agreed to hints."
        raise Conflict("hints.off", text)
