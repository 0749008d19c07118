"""One board of each kind, with the faces that each seat starts with."""

from tablescribe.kit import BoardTrack, Grid, Hexes, Map

MARKUP = "<img src=x onerror=alert(1)>"
CHESSMEN = dict(zip(["king", "queen", "rook", "bishop", "knight", "pawn"], "♚♛♜♝♞♟", strict=True))
BACK_RANK = ["rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook"]
TOWNS = {"harbour": (0, 2), "mill": (2, 0), "north-ford": (4, 1), "abbey": (2, 3), "quarry": (6, 3)}
ROADS = [("harbour", "mill"), ("mill", "north-ford"), ("harbour", "abbey"), ("abbey", "quarry")]


def rows(files, ranks):
    return [[f"{file}{rank}" for file in files] for rank in range(ranks, 0, -1)]


def points(first, bar, last):
    return [*(f"p{n}" for n in first), bar, *(f"p{n}" for n in last)]


STARS = {f"{file}{rank}": "●" for file in "dkq" for rank in (4, 10, 16)}
POINTS = [points(range(13, 19), "bar-1", range(19, 25)), points(range(12, 6, -1), "bar-2", range(6, 0, -1))]
BOARDS = {
    "chequered": Grid(rows("abcdefgh", 8), "chequered", symbols=CHESSMEN),
    "lines": Grid(rows("abcdefghjklmnopqrst", 19), "lines", labels=STARS),
    "points": Grid(POINTS, "points", labels={f"p{n}": str(n) for n in range(1, 25)}),
    "squares": Grid([["attic", "", "tower"], ["hall", "constructor", "cellar"]], labels={"hall": MARKUP}),
    "hexes": Hexes(
        [["", "a1", "a2", "a3"], ["b1", "b2", "b3", "b4"], ["", "c1", "c2", "c3"]],
        colours={"b2": "green", "b3": "blue"},
    ),
    "track": BoardTrack([f"s{n}" for n in range(1, 23)], labels={"s22": "Goal"}, colours={"s22": "yellow"}),
    "loop": BoardTrack([f"s{n}" for n in range(1, 21)], loop=True),
    "map": Map(TOWNS, ROADS, colours={"harbour": "blue"}),
}
HEAPS = {
    "chequered": [[face] for face in BACK_RANK + ["pawn"] * 8],
    "lines": [["piece"]] * 25,
    "points": [["piece"] * 2, ["piece"] * 7, ["piece"] * 5],
}
USUAL_HEAPS = [["piece", "piece", "scout"]]


def spaces(part):
    if isinstance(part, Grid | Hexes):
        return [name for row in part.rows for name in row if name]
    return list(part.places if isinstance(part, Map) else part.zones)
