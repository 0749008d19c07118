import pytest

from tablescribe.domain.errors import Malformed
from tablescribe.domain.record.history import unsaved
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.replays.audit import audit
from tablescribe.replays.notation.dates import read_date
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import read_game
from tablescribe.replays.notation.spelling import MAX_FILE_BYTES, decoded
from tablescribe.replays.notation.writer import write_record

CLEAN = """game: high-card
title: Café night
played: 2026-03-14
seat: north Ada Smith
seat: east Brian

chance deal north 9 2
chance deal east ? ?
north play 9
east play 4
north roll = 6
note A lucky roll # and a boast
check points north 2 east 0
"""


def plain(text):
    return write_record(unsaved(record_of(read_game(text))), Viewpoint(ALL))


def findings(text):
    return [(one.line, one.kind, one.text) for one in audit(lambda: read_game(text)).findings]


def test_the_plain_form_is_written_back_as_it_was():
    assert plain(CLEAN) == CLEAN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n\n"),
        ("north play 9", "NORTH\tPlay   9"),
        ("north play 9", "North: play 9"),
        ("north play 9", "north:play 9"),
        ("north play 9", "Ada Smith: play 9"),
        ("north play 9", "ada play 9  # the top card"),
        ("north play 9", "12. north play 9"),
        ("north play 9", "north\u00a0play \u201c9\u201d"),
        ("north 9 2", "north 9, 2"),
        ("north 9 2", "north = 9 2"),
        ("roll = 6", "roll=6"),
        ("points north 2", "points Ada 2,"),
        ("game: high-card", "# Our game\nGame : High Card  # the small one"),
        ("game: high-card", "game: high\u2013card"),
        ("title: Café night", "Title: \u201cCafe\u0301 night\u201d"),
        ("2026-03-14", "14/03/2026"),
        ("2026-03-14", "March 14th, 2026"),
        ("2026-03-14", "2026\u201303\u201314"),
        ("chance deal north", "Chance: deal north"),
    ],
)
def test_text_as_people_type_it_reads_like_the_plain_form(old, new):
    assert plain(CLEAN.replace(old, new)) == CLEAN


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *(("", name) for name in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")),
        *(("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
    ],
)
@pytest.mark.parametrize("last", ["", "José", "\u201cGo\u201d\n", "Ðór\u2019s €5\n", "+AGE- ~{\x1a"])
@pytest.mark.parametrize("start", [CLEAN, "game: freeform\n" + "north pass\n" * 2000], ids=["short", "long"])
def test_a_file_reads_the_same_in_any_usual_encoding(start, last, mark, encoding):
    text = f"{start}note {last}"
    assert decoded((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_the_largest_file_decides_its_encoding(encoding):
    text = "Zoë\n".rjust(MAX_FILE_BYTES - 1)
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data", [b"note \x81\x8d", "note".encode("utf-16")[:-1], b"\x89PNG\r\n\x1a\n\x00\x90"]
)
def test_bytes_in_no_usual_encoding_are_refused(data):
    with pytest.raises(Malformed, match="not text in UTF-8"):
        decoded(data)


@pytest.mark.parametrize(
    "title", ["Table #2", "Final # 1", '"Quoted"', 'He said "go" # twice', "'Tis <b>", "(Ada)", "- A"]
)
def test_any_title_survives_export(title):
    file = read_game(CLEAN)
    captions = type(file.captions)(title, players={"north": title})
    text = write_record(unsaved(record_of(file._replace(captions=captions))), Viewpoint(ALL))
    assert read_game(text).captions == captions


@pytest.mark.parametrize(
    ("text", "reason"),
    [("03/04/2026", "2026-03-04 or 2026-04-03"), ("14 March", "not a date"), ("1961-13", "not a date")],
)
def test_a_date_that_could_be_two_days_is_refused(text, reason):
    with pytest.raises(Malformed, match=reason):
        read_date(text)


@pytest.mark.parametrize(
    ("text", "kept"),
    [("1961", "1961"), ("1961-04", "1961-04"), ("April 1961", "1961-04"), ("1961.??.??", "1961")],
)
def test_a_partial_date_stays_partial(text, kept):
    writing = record_of(read_game(f"game: freeform\nplayed: {text}\nseat: a\n"))
    assert f"played: {kept}\n" in write_record(unsaved(writing), Viewpoint(ALL))


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("high-card", "hihg-card", 1, "Did you mean high-card?"),
        ("title:", "titel:", 2, "Did you mean title?"),
        ("seat: east", "seat: north", 5, "given twice"),
        ("north play 9", "nroth play 9", 9, "Did you mean north"),
        ("north play 9", "north paly 9", 9, "Did you mean play?"),
        ("north play 9", "north play 9 2", 9, "Write `SEAT play CARD`"),
        ("north play 9", "north play \x1b[31m", 9, "control character"),
        ("north play 9", "seat: south", 9, "belongs in the header"),
        ("check points", "check pionts", 13, "Did you mean points?"),
        ("north 2 east 0", "north two", 13, "a seat and a number"),
    ],
)
def test_an_unreadable_line_is_named_with_the_way_to_mend_it(old, new, line, says):
    ((number, kind, text),) = findings(CLEAN.replace(old, new))
    assert (number, kind) == (line, "unreadable")
    assert says in text


def test_every_unreadable_line_is_reported_at_once():
    assert [line for line, *_ in findings(CLEAN.replace(" play ", " paly "))] == [9, 10]


def test_a_failed_check_gives_both_values_and_the_audit_goes_on():
    text = CLEAN.replace("north 2 east", "north 1 east") + "check north-hand 3\ncheck east-hand 5\n"
    assert findings(text) == [
        (13, "check", "points of north: the scribe has 1, the record has 2."),
        (14, "check", "north-hand: the scribe has 3, the record has 2."),
        (15, "unverified", "east-hand cannot be confirmed: the scribe has 5, the record has ?."),
    ]


def test_an_unknown_card_cannot_turn_out_to_be_one_that_is_elsewhere():
    assert [(line, kind) for line, kind, _ in findings(CLEAN.replace("east play 4", "east play 2"))] == [
        (10, "illegal")
    ]


def test_check_winner_first_declines_what_is_still_open():
    report = audit(lambda: read_game(CLEAN + "north play 2\neast play 5\ncheck winner north"))
    assert (report.findings, report.winners, report.entries) == ([], ("north",), 10)


def test_a_changed_edition_travels_in_the_exported_header():
    header = "game: high-card\nseat: north\nseat: east\n"
    file = read_game(f"{header}edition: ours.toml", {"ours.toml": "[deck]\nhand = 3"}.get)
    text = write_record(unsaved(record_of(file)), Viewpoint(ALL))
    assert text == f"{header}edition: deck.hand = 3\n"
    assert read_game(text).referee.box.deck.hand == 3


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("deck.hand = 9", "`deck.hand`: Expected `int` <= 3"),
        ('deck.hand = "two"', "`deck.hand`: Expected `int`, got `str`"),
        ("deck.hnad = 2", "Did you mean deck.hand"),
        ("deck.hand = ", "not valid TOML"),
    ],
)
def test_a_bad_edition_is_refused_with_the_key_and_the_reason(line, says):
    ((number, _, text),) = findings(f"game: high-card\nseat: north\nseat: east\nedition: {line}")
    assert number == 4
    assert says in text


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Malformed, match="at most 4,000,000 bytes"):
        decoded(bytes(MAX_FILE_BYTES + 1))


HAMMER = "game: hammer-of-the-scots\nseat: england\nseat: scotland\n"
LANCASTER = "game: lancaster\nseat: red\nseat: blue\n"
ORTUS = "game: ortus-regni\nseat: red\nseat: blue\n"


@pytest.mark.parametrize(
    ("header", "typed", "meant"),
    [
        (HAMMER, "England: move York Knights England -> Dunbar.", "england move york-knights england dunbar"),
        (HAMMER, "england sea move fife French Knights", "england sea-move fife french-knights"),
        (HAMMER, "check fife: York Knights: 3, wallace :4", "check fife york-knights:3 wallace:4"),
        (LANCASTER, "red county york 2+1", "red county c 2 +1"),
        (LANCASTER, "red county york 2 + 1", "red county c 2 +1"),
        (LANCASTER, "red ally conflict upper left 2", "red ally conflict upper-left 2"),
        (LANCASTER, "red favour gold and squire", "red favour gold-and-squire"),
        (ORTUS, "chance deal blue land market town", "chance deal blue land market-town"),
        (ORTUS, "blue deck castle: 4, market town: 2", "blue deck castle:4 market-town:2"),
    ],
)
def test_names_and_punctuation_are_read_as_people_write_them(header, typed, meant):
    assert str(read_game(header + typed).lines[0].action) == meant


@pytest.mark.parametrize("typed", ["- Ada Smith", "\u2013 Ada Smith", "(Ada Smith)"])
def test_a_name_set_off_from_its_seat_is_just_the_name(typed):
    assert plain(CLEAN.replace("Ada Smith", typed)) == CLEAN


def test_an_option_may_have_its_article():
    assert read_game(f"{HAMMER}scenario: The Bruce").referee.setup.options["scenario"] == "bruce"


@pytest.mark.parametrize(
    "toml",
    [
        '[counties.a]\rname = "Kent"\r',
        "[counties.a]\r\nname\u00a0= \u201cKent\u201d\r\n",
        '```toml\n[counties.a]\nname = "kent"\n```\n',
    ],
)
def test_an_edition_reads_as_a_word_processor_or_a_chat_leaves_it(toml):
    file = read_game(f"{LANCASTER}edition: ours.toml", lambda _: toml)
    assert file.referee.setup.edition["counties"]["a"]["name"] == "kent"


@pytest.mark.parametrize(
    ("header", "line", "says"),
    [
        (ORTUS, 'monastery.shown_to = "all"', '\'all\' is not a choice here. Use "actor" or "everyone".'),
        (ORTUS, 'fief_falls.battle = ["king"]', 'Use "champion", "monk", "prince" or "vassal".'),
        (HAMMER, 'blocks.wallace.side = "france"', 'Use "either", "england" or "scotland".'),
        (HAMMER, "scenarios.campaign.year = 1297", 'Use "braveheart" or "bruce".'),
        (LANCASTER, 'laws.most-gold.counts = "gold"', '"most-gold", "most-squires"'),
    ],
)
def test_an_edition_value_that_is_not_a_choice_is_told_the_choices(header, line, says):
    ((_, _, text),) = findings(f"{header}edition: {line}")
    assert says in text


@pytest.mark.parametrize(
    ("game", "line", "advice"),
    [
        ("ortus-regni", "blue deck castel:4", "Unknown word 'castel:4'. Did you mean castle:4"),
        ("ortus-regni", "blue land palce = knight", "Unknown word 'palce'. Did you mean palace?"),
        (
            "ortus-regni",
            "blue field palace:prnce",
            "Unknown word 'palace:prnce'. Did you mean palace:prince?",
        ),
        ("ortus-regni", "blue siege red palace with zzz", "Unknown word 'zzz'. The form is"),
        ("ortus-regni", "blue garrison palace monk", "'monk' cannot stand here. Use ?, infantry or knight."),
        ("lancaster", "blue county a 5", "'5' cannot stand here. Use 1, 2, 3 or 4."),
        ("lancaster", "blue ally conty a 1", "Unknown verb 'ally conty'. Did you mean ally county"),
    ],
)
def test_a_word_that_does_not_fit_gets_the_nearest_that_would_fit_its_place(game, line, advice):
    ((number, kind, text),) = findings(f"game: {game}\nseat: blue\nseat: red\n{line}")
    assert (number, kind, text[: len(advice)]) == (4, "unreadable", advice)


def test_a_seats_export_keeps_the_size_of_a_hidden_pile_that_was_set():
    text = """game: ortus-regni
        seat: blue
        seat: red
        gap round 2 blue
        set blue-hand castle land
        blue castle"""
    export = write_record(unsaved(record_of(read_game(text))), Viewpoint("red"))
    assert "\nset blue-hand ? ?\n" in export
    assert findings(f"{export}check hand blue 1") == []
