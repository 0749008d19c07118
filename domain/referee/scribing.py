"""The lines that every game shares and no seat speaks: check, set, gap, penalty, show, ruling and note."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from tablescribe.domain.errors import Malformed, unknown_word
from tablescribe.domain.kit.counters import Counts, Scores
from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.kit.objections import cannot_repair
from tablescribe.domain.referee import catching_up
from tablescribe.domain.referee.catching_up import POSITION, STANDING
from tablescribe.domain.referee.concluding import SETTERS, WINNER
from tablescribe.domain.table.actions import SCRIBE, SCRIBE_VERBS, UNKNOWN, Action, Objection
from tablescribe.domain.table.points import WRITTEN, Points, exact, scored
from tablescribe.domain.table.position import EVERYONE, NOBODY
from tablescribe.domain.table.results import Sides
from tablescribe.domain.wording import listed

TEXT_VERBS = ("note", "ruling")


def is_result_check(action: Action) -> bool:
    return action.verb == "check" and action.args[:1] == (WINNER,)


def carry_out(game: AnyGame, table: Draft[Any], action: Action) -> tuple[Objection, ...]:
    """Applies a scribe's line to a draft. Only a check or a standing can draw objections."""
    if action.verb not in SCRIBE_VERBS:
        raise unknown_word("verb", action.verb, SCRIBE_VERBS)
    takes_text = action.verb in TEXT_VERBS
    if action.outcome or takes_text != bool(action.text) or (takes_text and action.args):
        wanted = "its text and nothing else" if takes_text else "plain words, with no `=`"
        raise Malformed("line.shape", f"`{action.verb}` is followed by {wanted}.")
    if action.verb in ("check", "set") and not action.args:
        raise Malformed("line.shape", f"`{action.verb}` needs a counter, a zone or `winner`.")

    if action.verb == "check":
        table.disclosure = (EVERYONE, None) if is_result_check(action) else _unseen(action)
        return tuple(_failures(game, table, action.args[0], action.args[1:]))
    table.announce()
    if action.verb == "set":
        return _set(game, table, action.args[0], action.args[1:])
    if action.verb == "gap":
        catching_up.gap(game, table, action.args)
    elif action.verb == "penalty":
        _penalty(table, action.args)
    elif action.verb == "show":
        _show(game, table, action.args)
    else:
        table.tell(action.text if action.verb == "note" else f"Ruling: {action.text}")
    return ()


def _unseen(action: Action) -> tuple[tuple[str, ...], Action]:
    return NOBODY, Action(action.seat, action.verb)


def _failures(game: AnyGame, table: Draft[Any], name: str, words: Sequence[str]) -> Iterator[Objection]:
    if name == WINNER:
        written, result = (
            sorted(Sides.of(table.setup).with_partners(_seats(table, words))),
            table.state.result,
        )
        if result is None or sorted(result.winners) != written:
            actual = f"has {listed(result.winners) or 'nobody'}" if result else "says the game is not over"
            text = f"Winner: the scribe has {listed(written) or 'nobody'}, the record {actual}."
            yield Objection("check.winner", "", text, "check", public=True)
    elif (zone := game.zone(table, name)) is not None:
        yield from _zone_failures(name, [zone.spell(word) for word in words], zone.read())
    elif (values := game.counter(table, name)) is not None:
        for seat, value in _pairs(table, name, words):
            if not table.state.knows(name, seat):
                yield Objection(
                    "check.unknown", "", f"The record does not know {seat}'s {name}.", "unverified"
                )
            elif (actual_value := values[seat]) != value:
                text = f"{name} of {seat}: the scribe has {value}, the record has {actual_value}."
                yield Objection("check.counter", "", text, "check")
    else:
        raise unknown_word("counter or zone", name, [WINNER, *game.checkable(table)])


def _zone_failures(zone: str, written: Sequence[str], held: Sequence[str]) -> Iterator[Objection]:
    if sorted(written) == sorted(held):
        return
    both = f"the scribe has {' '.join(written) or 'nothing'}, the record has {' '.join(held) or 'nothing'}."
    unmatched = list((Counter(written) - Counter(held)).elements())
    left = list((Counter(held) - Counter(written)).elements())
    is_certain = True
    # The fullest descriptions choose first, so that a bare "?" never takes another word's only match.
    for word in sorted(unmatched, key=_vagueness):
        match = next((piece for piece in sorted(left, key=_vagueness) if _could_be(word, piece)), None)
        if match is not None:
            left.remove(match)
            unmatched.remove(word)
            is_certain &= _confirms(match, word)
    if left or unmatched:
        yield Objection("check.zone", "", f"{zone}: {both}", "check")
    elif not is_certain:
        yield Objection("check.unknown", "", f"{zone} cannot be confirmed: {both}", "unverified")


def _parts(word: str) -> tuple[str, str]:
    face, _, strength = word.partition(":")
    return UNKNOWN if face.endswith(UNKNOWN) else face, strength or UNKNOWN


def _vagueness(word: str) -> tuple[bool, bool]:
    face, strength = _parts(word)
    return face == UNKNOWN, strength == UNKNOWN


def _could_be(word: str, piece: str) -> bool:
    return all(
        UNKNOWN in pair or pair[0] == pair[1] for pair in zip(_parts(word), _parts(piece), strict=True)
    )


def _confirms(piece: str, word: str) -> bool:
    return all(said in (UNKNOWN, held) for said, held in zip(_parts(word), _parts(piece), strict=True))


def _set(game: AnyGame, table: Draft[Any], name: str, words: Sequence[str]) -> tuple[Objection, ...]:
    common = (*SETTERS, POSITION, STANDING)
    # A freeform record may well have a pile called "draw".
    if name != WINNER and (name not in common or name in game.checkable(table)):
        _correct(game, table, name, words, common)
    elif name == STANDING:
        return (catching_up.standing(game, table, dict(_pairs(table, name, words))),)
    elif name == POSITION:
        catching_up.forget(game, table, words)
    else:
        SETTERS[name](table, words)
    return ()


def _correct(
    game: AnyGame, table: Draft[Any], name: str, words: Sequence[str], others: Sequence[str]
) -> None:
    if (zone := game.zone(table, name)) is not None:
        zone.correct([zone.spell(word) for word in words])
        is_public = zone.is_open
        if not is_public and (seen := zone.seen_from_outside()) is not None:
            table.aside(Action(SCRIBE, "set", (name, *seen)))
    elif (counts := game.counter(table, name)) is not None:
        is_public = _correct_counts(table, counts, words)
    else:
        raise unknown_word("counter or zone", name, [*others, *game.checkable(table)])
    full = f"The position is corrected: {name} is now {' '.join(words) or 'empty'}."
    if is_public:
        table.tell(full)
    else:
        table.veil(NOBODY, Action(SCRIBE, "set", (name,)))
        table.confide(NOBODY, full, f"The position is corrected: {name}.")


def _correct_counts(table: Draft[Any], counts: Counts[Any], words: Sequence[str]) -> bool:
    """Gives whether everyone may see the line. If not, their exports have "?" for each secret figure."""
    name, outside = counts.name, list[str]()
    pairs = _pairs(table, name, ["0" if word == UNKNOWN else word for word in words])
    for (seat, value), word in zip(pairs, words[1::2], strict=True):
        if word == UNKNOWN:
            counts.forget(seat)
        elif isinstance(counts, Scores):
            counts.correct(seat, value)
        else:
            counts.correct(seat, _whole(name, value))
        is_secret = word != UNKNOWN and counts.seen_by(seat) != EVERYONE
        outside += seat, UNKNOWN if is_secret else word
        if is_secret:
            table.whisper(counts.seen_by(seat), Action(SCRIBE, "set", (name, seat, word)))
    if table.whispers:
        table.aside(Action(SCRIBE, "set", (name, *outside)))
    return not table.whispers


def _whole(name: str, value: Points) -> int:
    if not isinstance(value, int):
        raise Malformed("line.shape", f"{name} is counted in whole numbers.")
    return value


def _penalty(table: Draft[Any], words: Sequence[str]) -> None:
    """It moves the main track and no piece, so it works where `set` cannot."""
    if not table.setup.tracks:
        raise cannot_repair("This game keeps no score, so it has no points to take away.")
    for seat, points in _pairs(table, "penalty", words):
        table.tell(
            f"{table.who(seat)} {'is penalised' if points >= 0 else 'gets back'} {scored(abs(points))}."
        )
        change = points if Sides.of(table.setup).scoring == "low" else -points
        table.score(table.setup.tracks[0], seat, change, "penalty", "Penalty")


def _show(game: AnyGame, table: Draft[Any], words: Sequence[str]) -> None:
    """One look, which changes nothing: what was secret stays so."""
    if len(words) != 2:
        raise Malformed("line.shape", "Write `show SEAT ZONE` or `show SEAT COUNTER`.")
    (seat,), name = _seats(table, words[:1]), words[1]
    if (zone := game.zone(table, name)) is not None:
        content = listed(sorted(zone.read())) or "nothing"
    elif (values := game.counter(table, name)) is not None:
        content = listed(f"{table.who(holder)} {values[holder]}" for holder in values)
    else:
        raise unknown_word("counter or zone", name, game.checkable(table))
    shown = f"{table.who(seat)} is shown {name}"
    table.confide((seat,), f"{shown}: {content}.", f"{shown}.")


def _seats(table: Draft[Any], words: Sequence[str]) -> list[str]:
    table.setup.require_seats(*words)
    return list(dict.fromkeys(words))


def _pairs(table: Draft[Any], name: str, words: Sequence[str]) -> list[tuple[str, Points]]:
    seats, numbers = words[::2], words[1::2]
    if not words or len(words) % 2 or not all(map(WRITTEN.fullmatch, numbers)):
        raise Malformed("line.shape", f"Write a seat and a number in turn: `{name} {table.seats[0]} 3`.")
    table.setup.require_seats(*seats)
    return list(zip(seats, map(exact, numbers), strict=True))
