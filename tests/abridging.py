"""A whole game as scribes who wrote less would have it: with a stretch missed, or with outcomes alone."""

from collections.abc import Iterator
from itertools import pairwise

from tablescribe.domain.record.texts import Texts
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.facts import ConflictSettled, PieceMoved, fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.replays.conformance.cases import Case
from tablescribe.replays.notation.reader import read_game, read_lines
from tablescribe.replays.notation.writer import lines_by_entry

HAMMER, LANCASTER, ORTUS = "hammer-of-the-scots", "lancaster", "ortus-regni"


class Written:
    """A real table's record. `tables[n]` is the position before `entries[n]`."""

    def __init__(self, referee: Referee, lines=()):
        self.referee, self.game = referee, referee.setup.game
        self.entries, self.tables = [], [fold(Table(), referee.opening())]
        self.write(*lines)

    @classmethod
    def of_file(cls, path):
        file = read_game(path.read_text())
        return cls(
            file.referee, [str(line.action) for line in file.lines if line.action.seat != "scribe"]
        ).ended()

    @classmethod
    def at_random(cls, case: Case, seed):
        return cls(
            case.referee("flag"), [str(entry.action) for entry, _ in play_randomly(case.referee(), seed)]
        )

    def ended(self):
        return self.write("check winner") if not self.tables[-1].result else self

    def write(self, *lines):
        for _, action in read_lines("\n".join(lines), self.referee.grammar, {}):
            for entry, table in self.referee.follow(self.tables[-1], action, self.referee.setup.seats):
                if entry.action.verb != "check":
                    self.entries.append(entry)
                    self.tables.append(table)
        return self

    def draft(self, at=-1):
        return self.referee.draft(self.tables[at])

    def lines(self, viewer=ALL, start=0, stop=None):
        return [
            line
            for some in lines_by_entry(self.entries, Viewpoint(viewer), Texts(dict))[start:stop]
            for line in some
        ]

    @property
    def faults(self):
        return [
            (str(e.action), one.text)
            for e in self.entries
            for one in e.objections
            if one.kind != "unverified"
        ]

    @property
    def winners(self):
        return self.tables[-1].result.winners


# A stretch missed


def point_at(game: Written, at):
    """The `gap` that resumes at this position, if one does."""
    table, draft = game.tables[at], game.draft(at)
    if not table.stack or table.sealed:
        return None
    step, args = table.stack[-1].step, table.stack[-1].args
    match game.game, step:
        case "hammer-of-the-scots", "cards":
            return f"{draft.year} turn {draft.turn}"
        case "hammer-of-the-scots", "deal" if args["side"] == "england":
            return f"{draft.year} deal"
        case "hammer-of-the-scots", "winter.build" if (
            args["side"] == "scotland" and not draft.points_spent_in
        ):
            return f"{draft.year} builds"
        case "lancaster", "place":
            return f"round {draft.round} placement {args['seat']}"
        case "lancaster", "vote" | "county":
            return f"round {draft.round} {draft.phase}"
        case "ortus-regni", "turn" if not args["acted"]:
            return f"round {draft.round} {args['seat']}"
    return None


def restate(record: Written, game: Written, at, seat):
    """Answers each question of the guided walk with what `seat` sees of the true position."""
    record.write(f"gap {point_at(game, at)}", "set position ?")
    rules, asked = record.referee.game, set()
    while name := next((name for name in rules.survey(record.draft()) if name not in asked), None):
        asked.add(name)
        record.write(*_as_seen(game, at, seat, name))
    for thing in ("castle", "mercenary", "tower") if game.game == ORTUS else ():
        record.write(*_as_seen(game, at, seat, f"last-{thing}"))


def _as_seen(game: Written, at, seat, name) -> Iterator[str]:
    rules, known = game.referee.game, game.referee.draft(Viewpoint(seat).known(game.tables[at]))
    if (zone := rules.zone(known, name)) is None:
        counts = rules.counter(known, name)
        seen = {one: counts[one] if Viewpoint(seat).sees(counts.seen_by(one)) else "?" for one in counts}
        living = (one for one in seen if name == "out" or one not in known.state.eliminated)
        yield f"set {name} {' '.join(f'{one} {seen[one]}' for one in living)}"
    elif name.endswith("-towers"):  # They keep the numbers by which later lines destroy them.
        towers = sorted(zone, key=lambda tower: tower.slot)
        for count, tower in enumerate(towers, 1):
            yield f"set last-tower {zone.key} {tower.slot - 1}"
            yield f"set {name} {' '.join(one.face for one in towers[:count])}"
    else:
        yield f"set {name} {' '.join(zone.read())}"


# Outcomes alone


def by_outcomes(game: Written) -> list[str]:
    """Its lines, with those of each conflict given as its outcome wherever one line can say it."""
    shorten = {HAMMER: _battle, LANCASTER: _vote, ORTUS: _fight}[game.game]
    lines, at = [], 0
    while at < len(game.entries):
        entry = game.entries[at]
        some, at = shorten(game, at) or ([] if entry.implied else [str(entry.action)], at + 1)
        lines += some
    return lines


def _until_settled(game: Written, at, key):
    """The conflict's last fact, and the entry after the one that holds it."""
    return next(
        (fact, stop + 1)
        for stop in range(at, len(game.entries))
        for fact in game.entries[stop].facts
        if isinstance(fact, ConflictSettled) and fact.key == key
    )


def _vote(game: Written, at):
    if game.entries[at].action.verb == "vote":
        settled, stop = _until_settled(game, at, "vote")
        return [f"chance vote {settled.outcome}"], stop
    return None


def _battle(game: Written, at):
    action = game.entries[at].action
    if action.verb == "hit" and game.draft(at).locate(action.args[0])[1].strength == 1:
        return [f"{action}:1"], at + 1  # Under Pillage: the record has lost the strength.
    if action.verb != "battle":
        return None
    (area,), (settled, stop) = action.args, _until_settled(game, at, "battle")
    (winner,), gone = settled.winners, [e.action for e in game.entries[at:stop] if e.action.verb == "retreat"]
    own = [block.face for block in game.draft(at).blocks(area, winner)]
    stayed = {block.face for block in game.draft(stop).blocks(area, winner)}
    stayed |= {one.args[0] for one in gone if one.seat == winner}
    left = [face for face in own if face in stayed] or sorted(stayed)
    lines = [" ".join((winner, "win", area, *(left if left != own else ())))]
    lines += (str(one) for one in gone if one.seat != winner)
    lines += (
        f"{winner} regroup {' '.join(one.args)}"
        for one in gone
        if one.seat == winner and settled.outcome != "king-killed"
    )
    return lines, stop


def _fight(game: Written, at):
    action = game.entries[at].action
    if (action.seat, action.verb) == ("chance", "joust"):
        settled, stop = _until_settled(game, at, "joust")
        added = [str(entry.action) for entry in game.entries[at:stop] if entry.action.verb == "add"]
        return ([f"{settled.winners[0]} win", *added], stop) if settled.winners else None
    if action.verb not in ("raid", "siege", "attack"):
        return None
    settled, stop = _until_settled(game, at, "battle")
    entries = game.entries[at:stop]
    facts = [fact for entry in entries for fact in entry.facts]
    if any("captive" in getattr(getattr(fact, "becomes", None), "tags", ()) for fact in facts):
        return None  # A Lord is held for ransom, which takes the full record.
    defender, target = action.args[:2]
    lines = [f"{action.seat} fight {defender} {target} {settled.outcome.replace('razed', 'captured')}"]
    draft, moved = game.draft(at), [fact for fact in facts if isinstance(fact, PieceMoved)]
    fell = [one for one in moved if one.target.endswith(("-discards", "-out"))]
    for seat, side in ((action.seat, "attacking"), (defender, "defending")):
        if lost := [
            _force(draft, seat, one)
            for one in fell
            if side in one.piece.tags or one.source == f"{seat}-field"
        ]:
            lines.append(f"{seat} lose {' '.join(lost)}")
    if settled.outcome == "raided":
        razed = [
            one.piece for one in fell if one.piece.face in ("land", "market-town", "church", "cathedral")
        ]
        lines.append(
            f"{action.seat} destroy {' '.join(f'{one.owner}-{one.face}' for one in razed)}".replace(
                f" {defender}-", " "
            )
        )
    elif settled.outcome == "towers-destroyed":
        lines += (str(entry.action) for entry in entries if entry.action.verb == "destroy")
    return lines, stop


def _force(draft, seat, move: PieceMoved):
    if move.source in ("horde", f"{seat}-pool", f"{seat}-field"):
        return move.piece.face
    place = move.source.removeprefix(f"{seat}-")
    return place if move.piece.face == "mercenary" else f"{place}:{move.piece.face}"


def by_standings(game: Written) -> list[str]:
    """One line for each round or year."""
    track, seats = game.referee.setup.tracks[0], game.referee.setup.seats
    is_round = {"Setup", "Set-up", "Final scoring"}.isdisjoint
    ends = [
        after
        for before, after in pairwise(game.tables)
        if before.chapter[:1] != after.chapter[:1] and is_round((*before.chapter[:1], *after.chapter[:1]))
    ]
    return [
        f"set standing {' '.join(f'{seat} {table.count(track, seat)}' for seat in seats)}"
        for table in (*ends, game.tables[-1])
    ]
