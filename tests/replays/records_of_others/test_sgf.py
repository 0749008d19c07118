import pytest

import tablescribe
from tablescribe import kit
from tests.operations.commands import succeed
from tests.outside import gnugo

ANNOTATED = """(;GM[1]FF[4]SZ[9]PB[Ada]PW[Bea]BR[3k]KM[6.50]RU[Japanese]DT[2020-04-10,11]RE[W+R]
XY[a\\]b]C[A club game.]
;B[cc]BL[300.5]
;W[gg]TR[cc]LB[ee:A]AR[cc:ee]TE[1]C[Then A \\\\ or not.]
(;B[gc];W[cg])
(;B[ee]C[The centre.](;W[dd])(;W[ff]SQ[aa:bb])))"""
KO = "(;SZ[5]AB[bc][cb][cd]AW[db][dd][ec][cc]RE[B+T]\n;B[dc]\n;W[cc]\n;B[aa])"


def tree(text):
    def plain(nodes):
        return [(node.properties, list(map(plain, node.variations))) for node in nodes]

    [main] = kit.read_sgf(kit.File("a.sgf", text.encode()), plain)
    for name in ("GM", "FF", "CA", "AP"):
        main[0][0].pop(name, None)
    return main


def stones(club, record):
    zones = club.get(record, f"/frames/{club.get(record)['length']}")["table"]["zones"]
    return [
        sorted(point for point in zones if zones[point][0]["owner"] == colour)
        for colour in ("black", "white")
    ]


def test_what_comes_in_goes_out(club):
    [record] = club.add("a.sgf", ANNOTATED)
    assert tree(club.export(record, "sgf")) == tree(ANNOTATED)
    said = club.get(record, "/notes")
    assert (said["notes"][1]["text"], said["notes"][1]["highlights"]) == ("Then A \\ or not.", ["c7", "e5"])
    assert [(one["clock"], one["labels"]) for one in said["glosses"]] == [("5:00", []), ("", ["!", "A: E5"])]
    assert club.get(record)["result"]["reason"] == "Black resigns, and White wins."


@pytest.mark.parametrize("size", ["7", "4"])
def test_gnugo_reads_an_exported_game_to_the_same_stones_and_we_to_the_same_result(club, size):
    text = succeed(
        club.url, "simulate", "go", "--option", f"size={size}", "--option", f"handicap={3 * (size == '7')}"
    )
    [record] = club.add("a.game", text)
    path = club.saved("a.sgf", club.export(record, "sgf"))
    assert list(
        map(sorted, gnugo([f"loadsgf {path}", "list_stones black", "list_stones white"])[1:])
    ) == stones(club, record)
    [again] = club.audit("b.sgf", path.read_text())
    assert (again["winners"], again["findings"]) == (club.get(record)["result"]["winners"], [])


def test_a_retaken_ko_is_flagged_with_its_line_and_the_written_result_stands(club):
    assert club.findings("a.sgf", KO) == [[(3, "illegal", "G4")]]
    assert club.audit("a.sgf", KO)[0]["winners"] == ["black"]


@pytest.mark.parametrize(
    ("text", "black", "white"),
    [
        ("(;SZ[9]HA[2];W[aa])", ["c3", "g7"], ["a9"]),
        ("(;SZ[9]HA[2]AB[aa][bb];W[cc])", ["a9", "b8"], ["c7"]),
        ("(;SZ[9]HA[2];B[aa];B[bb];W[cc])", ["a9", "b8"], ["c7"]),
        ("(;SZ[9]HA[2];AB[aa][bb];W[cc])", ["a9", "b8"], ["c7"]),
        ("(;SZ[3]AB[aa:ba]PL[W];W[cc];AE[aa]AW[bb];B[ac])", ["a1", "b3"], ["b2", "c1"]),
        ("(;SZ[25];B[tt];W[];B[yy])", ["u6", "z1"], []),
        ("(;SZ[3];B[aa];AW[bb]PL[B];B[cc])", ["a3", "c1"], ["b2"]),
        ("(;SZ[19];B[tt];W[aa])", [], ["a19"]),
        ("(;SZ[2:3]B[bc];W[aa])", ["b1"], ["a3"]),
        ("Sent by mail (see below):\n(;SiZe[5];Black[aa] ;White[bb])\nBye", ["a5"], ["b4"]),
        ("(;SZ[9]" + "(;B[aa](;W[bb]" + "(;C[deep]" * 3000 + ")" * 3003, ["a9"], ["b8"]),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_set_ups_sizes_and_old_spellings_read_clean_and_go_out(club, text, black, white):
    assert club.findings("a.sgf", text) == [[]]
    [record] = club.add("a.sgf", text)
    [again] = club.add("b.sgf", club.export(record, "sgf"))
    assert stones(club, record) == stones(club, again) == [black, white]


@pytest.mark.parametrize(
    ("declared", "encoding"), [("Shift_JIS", "cp932"), ("GB2312", "gbk"), ("Shift_JIS", "utf-16")]
)
def test_a_declared_charset_is_used_unless_the_file_is_unicode(club, declared, encoding):
    name = "表ソ" if "JIS" in declared else "镕基"
    [record] = club.add("a.sgf", f"(;PB[{name}]CA[{declared}]PW[Bea];B[aa])".encode(encoding))
    assert club.players(record) == {"black": name, "white": "Bea"}


def test_stones_in_marked_territory_are_dead(club):
    [record] = club.add("a.sgf", "(;SZ[3]RE[B+8.5];B[bb];W[aa];B[];W[]TB[aa][ab])")
    assert club.get(record, "/frames/6")["table"]["zones"]["a3"][0]["tags"] == ["dead"]


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ("(;GM[11];B[a1])", "not Go"),
        ("(;SZ[26])", "from 2 to 25"),
        ("(;SZ[9];B[kk])", "not on the board"),
        ("(;B[aa]", "no closing bracket"),
    ],
)
def test_one_bad_game_of_a_collection_is_named_and_the_others_come_in(club, bad, said):
    done = club.run("import", "a.sgf", f"{KO}\n{bad}\n(;GM[1]PB[Ada]PW[Bea]RE[0])")
    assert len(done.stdout.split()) == 2
    assert ":5" in done.stderr and said in done.stderr
    assert club.get(done.stdout.split()[1])["result"]["reason"] == "The game is drawn."


@pytest.mark.parametrize(
    ("awkward", "clean"),
    [
        ("(;SZ[9];PB[Ada]RE[B+R]KM[.5];B[cc])", "(;SZ[9]PB[Ada]RE[B+R]KM[0.5];B[cc])"),
        ("(;HA[2];AB[pd][dp];W[dd])", "(;HA[2]AB[pd][dp];W[dd])"),
        ("(;RU[Chinese]KM[375];B[pd])", "(;RU[Chinese]KM[7.5];B[pd])"),
    ],
)
def test_a_second_header_node_and_a_servers_komi_read_as_the_standard_has_them(club, awkward, clean):
    [one], [other] = (tablescribe.read(club.saved("a.sgf", text)) for text in (awkward, clean))
    assert one.text() == other.text()
