import chess
import pytest

from tablescribe import Malformed
from tablescribe.domain.referee.plugins import game_named
from tablescribe.replays.conformance.cases import cases_of
from tablescribe.testing import AtTable

SHUFFLE = "Nf3 Nf6 Ng1 Ng8"


def game(moves="", **options):
    return AtTable("chess", **options).play(moves)


@pytest.mark.parametrize(
    "line",
    ["white Nf3", "white move Nf3", "White: Ng1-f3", "g1f3", "1. Nf3!?", "1.♘f3", "nf3", "Nf3  # a comment"],
)
def test_a_move_is_typed_as_people_write_it_and_stored_in_standard_form(line):
    assert str(game(line).entries[-1].action) == "white move Nf3"


def test_case_and_marks_survive_the_reader():
    table = game("bxc3", fen="k7/8/8/8/8/2n5/1P1B4/K7 w - - 0 1")
    assert table.draft.faces("c3") == ["pawn"]
    table = game("white e8=Q#", fen="k7/4P3/1K6/8/8/8/8/8 w - - 0 1")
    assert (table.story(), table.table.result.winners) == (
        ["1. e8=Q#", "White wins by checkmate."],
        ("white",),
    )


def test_a_stray_word_among_moves_is_named():
    with pytest.raises(Malformed, match="'Nf9' is not a move"):
        game("1. e4 e5 2. Nf9")


@pytest.mark.parametrize(
    ("before", "move", "rule", "said", "square", "man"),
    [
        ("e4 e5 Nf3 Nc6 Bb5 d6 d4", "Nxd4", "C3.9", "the knight on c6 is pinned", "d4", "knight"),
        ("", "Ng1-g3", "C3.1", "The knight on g1 cannot move to g3", "g3", "knight"),
        ("e4 e5 Nf3 Nf6 Be2 Be7 Kf1 Kf8 Ke1 Ke8", "0-0", "C3.8", "has moved", "f1", "rook"),
        ("e4", "--", "C1.2", "Black may not pass", "e4", "pawn"),
    ],
)
def test_an_illegal_move_is_flagged_and_carried_out(before, move, rule, said, square, man):
    table = game(before)
    [mover] = table.table.awaited
    [objection] = table.flag(move)
    assert (objection.rule, table.draft.faces(square)) == (rule, [man])
    assert said in objection.text
    assert table.table.awaited != (mover,)


@pytest.mark.parametrize(
    ("move", "said"), [("Nd2", "Say which"), ("Qe2", "cannot take"), ("Nhg5", "no knight")]
)
def test_a_move_that_names_no_one_man_or_no_free_square_is_refused(move, said):
    [objection] = game("d4 d5 Nf3 Nf6").objections(move)
    assert objection.impossible and said in objection.text


def test_a_claim_of_repetition_gives_the_positions():
    table = game(f"{SHUFFLE} {SHUFFLE}\nwhite claim")
    assert table.table.result.is_draw
    assert table.table.result.reason.endswith(
        "w KQkq - stood at the start, after 2... Ng8 and after 4... Ng8."
    )


def test_a_claim_may_name_the_move_that_brings_it_about():
    table = game(f"{SHUFFLE} Nf3 Nf6 Ng1")
    assert [line for line in table.legal("black") if "claim" in line] == ["black claim Ng8"]
    assert table.play("black claim Ng8").table.result.is_draw


def test_a_wrong_claim_is_flagged_with_the_evidence_and_its_move_stands():
    table = game(SHUFFLE)
    [objection] = table.flag("white claim Nf3")
    assert objection.rule == "C9.5" and "2 times: after 1. Nf3 and after 3. Nf3" in objection.text
    assert table.table.awaited == ("black",)


def test_a_position_with_other_castling_rights_is_not_a_repetition():
    table = game("Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Rg1 Rg8 Rh1 Rh8")
    assert table.cited("white claim") == ["C9.5"]


@pytest.mark.parametrize(("clock", "cited"), [(99, ["C9.5"]), (100, [])])
def test_a_claim_of_fifty_moves_is_counted(clock, cited):
    assert game(fen=f"k7/8/8/8/8/8/8/K6R w - - {clock} 80").cited("white claim") == cited


def test_stalemate_draws():
    assert game("Qb6", fen="k7/8/8/1Q6/8/8/8/K7 w - - 0 1").table.result.is_draw


def test_a_real_table_may_play_past_a_draw_that_needs_no_claim():
    table = game(" ".join([SHUFFLE] * 4))
    assert table.legal("chance") == ["chance drawn"]
    table.play("white e4")
    assert [(one.kind, one.rule) for one in table.entries[-2].objections] == [("unverified", "C9.6")]


@pytest.mark.parametrize("case", list(cases_of(game_named("chess"))), ids=str)
def test_the_stored_position_is_python_chesss_after_every_move(case):
    referee, options = case.referee(), dict(case.options)
    board = chess.Board(options.get("fen", chess.STARTING_FEN), chess960=bool(options))
    for entry, table in case.played:
        for san in entry.action.args:
            board.push_san(san)
        assert referee.draft(table).board.fen() == board.fen()


def test_castling_in_chess960_may_swap_the_king_and_the_rook():
    table = game("O-O", variant="chess960", fen="k7/8/8/8/8/8/8/5KR1 w G - 0 1")
    assert (table.draft.faces("f1"), table.draft.faces("g1")) == (["rook"], ["king"])
