"""Checks of a game's rules. Each raises `Failed`, and its name is what it says."""

from collections import Counter
from itertools import islice
from random import Random

import msgspec
from msgspec.structs import replace

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit import editions
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.referee.random_play import play_randomly, redealt
from tablescribe.domain.table.actions import CHANCE, SCRIBE, Action, Refused
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import ConflictOpened, ConflictSettled, CounterSet, fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.domain.wording import listed
from tablescribe.replays.conformance.cases import LONGEST_GAME, Case, Failed, require
from tablescribe.replays.notation.reader import LineReader


def every_printed_value_is_marked_sourced_or_default(game: AnyGame) -> None:
    for key, _ in editions.flattened(game.edition):
        is_marked = any(key == mark or key.startswith(f"{mark}.") for mark in game.edition_marks)
        require(is_marked, f"In edition.toml, end the line of `{key}` with `# sourced` or `# default`.")


def every_move_has_a_summary_and_cites_a_rule(game: AnyGame) -> None:
    for verb in game.verbs:
        require(verb.summary, f"The move `{verb.name}` needs a docstring.")
        require(verb.rule in game.rules, f"`{verb.name}` cites {verb.rule!r}, which rules.toml lacks.")


def the_game_ends_with_a_result(case: Case) -> None:
    last = case.tables[-1]
    text = f"It is not over after {LONGEST_GAME:,} entries. Call `table.finish`, or weight the moves."
    require(last.result and not last.question and not last.stack, text)
    strangers = set(last.result.winners if last.result else ()) - set(case.referee().setup.seats)
    require(not strangers, f"It is won by {listed(sorted(strangers))}, which is no seat.")


def every_listed_move_is_accepted(case: Case) -> None:
    referee, random = case.referee(), Random(1)
    for table in case.sampled(60):
        answers = [answer for seat in table.awaited for answer in referee.legal(table, seat)]
        require(answers, f"Nothing is legal at the step {table.stack[-1].step!r}.")
        actions = [answer for answer in answers if isinstance(answer, Action)]
        for action in random.sample(actions, min(len(actions), 8)):
            dice, by_chance = Dice(b"seed"), table.awaited == (CHANCE,)
            entry, _ = (
                next(referee.roll_on(table, dice)) if by_chance else referee.decide(table, action, dice)
            )
            require(not entry.objections, f"`{action}` is listed as legal, but draws {entry.objections}.")


def a_move_from_elsewhere_in_the_game_is_refused_or_carried_out(case: Case) -> None:
    """Online and at a real table alike. Judging it changes no position."""
    actions, random = [decided.entry.action for decided in case.played], Random(2)
    for referee in (case.referee("enforce"), case.referee("flag")):
        for table in case.sampled(120):
            before = msgspec.json.encode(table)
            alike = [action for action in actions if table.question and action.verb in table.question.verbs]
            for action in [random.choice(actions), *random.sample(alike, min(len(alike), 5))]:
                action = replace(
                    action, seat=CHANCE if action.seat == CHANCE else random.choice(table.awaited)
                )
                try:
                    entry, after = referee.decide(table, action)
                except Malformed:
                    continue
                except Refused as refusal:
                    objections = refusal.objections
                else:
                    objections = entry.objections
                    require(
                        fold(table, entry.facts) == after, f"`{action}` changes the table without a fact."
                    )
                for one in objections:
                    text = f"The objection {one.code} cites {one.rule!r}, which rules.toml lacks."
                    require(not one.rule or one.rule in case.game.rules, text)
                    text = f"The objection {one.code} rests on a default value, so it cannot be impossible."
                    require(not (one.impossible and one.key and one.default), text)
            require(msgspec.json.encode(table) == before, "Judging a move changed the position before it.")


def pieces_are_conserved(case: Case) -> None:
    unlimited = case.game.unlimited_kinds

    def census(table: Table) -> Counter[str]:
        kinds = (piece.kind for zone in table.zones.values() for piece in zone)
        return Counter(kind for kind in kinds if kind not in unlimited and "*" not in unlimited)

    expected = census(case.tables[0])
    for entry, table in case.played:
        if (found := census(table)) != expected:
            kinds = listed(map(repr, (found - expected) + (expected - found)))
            text = f"`{entry.action}` changes how many pieces of the kind {kinds} there are. "
            raise Failed(f"{text}Move them from a zone, or name the kind in the game's `unlimited_kinds`.")


def stored_facts_fold_to_the_live_position(case: Case) -> None:
    table = case.tables[0]
    for entry, live in case.played:
        table = fold(table, msgspec.json.decode(msgspec.json.encode(entry), type=Entry).facts)
        require(table == live, f"`{entry.action}` leaves a value or a step's field that storage would alter.")
    require(msgspec.json.decode(msgspec.json.encode(table), type=Table) == table, "Storage alters the end.")


def the_written_lines_give_the_same_game(case: Case) -> None:
    referee = case.referee()
    reader = LineReader(referee.grammar, {})
    for before, (entry, after) in zip(case.tables, case.played, strict=False):
        _, table = referee.decide(before, reader.action(str(entry.action)))
        require(table == after, f"`{entry.action}` has another effect when it is read back. Do rules roll?")


def tracks_change_only_by_scoring_and_conflicts_are_settled(case: Case) -> None:
    referee = case.referee()
    facts = [*referee.opening(), *(fact for entry, _ in case.played for fact in entry.facts)]
    for fact in facts:
        if isinstance(fact, CounterSet):
            require(fact.name not in referee.setup.tracks, f"The track {fact.name} is set, and not scored.")
    kinds = Counter(map(type, facts))
    require(kinds[ConflictOpened] == kinds[ConflictSettled], "A conflict is opened and never settled.")


def a_scribe_can_check_whatever_is_on_the_table(case: Case) -> None:
    referee, game = case.referee("flag"), case.game
    for table in case.sampled(3):
        draft = referee.draft(table)
        for name in dict.fromkeys(game.checkable(draft)):
            if (zone := game.zone(draft, name)) is not None:
                words = zone.read()
            elif (counts := game.counter(draft, name)) is not None:
                words = [word for seat in counts for word in (seat, str(counts[seat]))]
            else:
                raise Failed(f"{name} is checkable, but it is neither a zone nor a counter.")
            check = Action(SCRIBE, "check", (name, *words))
            failures = [one for one in referee.decide(table, check).entry.objections if one.kind == "check"]
            require(not failures, f"`{check}` fails where it was read.")


def a_redealt_position_looks_the_same_and_plays_on(case: Case) -> None:
    referee, random = case.referee(), Random(3)
    for table in case.sampled(8):
        seat = random.choice(referee.setup.seats)
        guess, sight = redealt(referee, table, seat, random), Viewpoint(seat)
        require(sight.table(guess) == sight.table(table), f"Re-dealing changes what {seat} can see.")
        list(islice(play_randomly(referee, 1, guess), 20))


OF_THE_GAME = (every_printed_value_is_marked_sourced_or_default, every_move_has_a_summary_and_cites_a_rule)
OF_EACH_CASE = (
    the_game_ends_with_a_result,
    every_listed_move_is_accepted,
    a_move_from_elsewhere_in_the_game_is_refused_or_carried_out,
    pieces_are_conserved,
    stored_facts_fold_to_the_live_position,
    the_written_lines_give_the_same_game,
    tracks_change_only_by_scoring_and_conflicts_are_settled,
    a_scribe_can_check_whatever_is_on_the_table,
    a_redealt_position_looks_the_same_and_plays_on,
)
