"""Positions to test on."""

from tablescribe.domain.games.hammer_of_the_scots import GAME
from tablescribe.testing import AtTable

LEVY = "chance levy edward york-knights hobelars wales-archers\n"


def braveheart(edition=None, **options):
    """The printed set-up, at the first choice of cards, with hands that the scribe cannot see."""
    return AtTable(GAME, edition=edition, **options).play(f"{LEVY}gap turn 1")


def given(english="", scottish="", at="turn 1", dead="", edition=None, **options):
    """Only these blocks, as "AREA BLOCK...; AREA BLOCK...", and Ross and Argyll to keep play going."""
    game = braveheart(edition, **options).play(f"gap {at}")
    placed, nobles = {area: [] for area in game.draft.box.areas}, {}
    for side, groups, anchor in (("england", english, "ross"), ("scotland", scottish, "argyll")):
        groups = [group.split() for group in groups.split(";") if group.strip()]
        faces = [word.partition(":")[0] for _, *words in groups for word in words]
        if anchor not in faces and [anchor] not in groups:
            groups, faces = [*groups, [anchor, anchor]], [*faces, anchor]
        for area, *words in groups:
            placed[area] += words
        nobles[side] = [face for face in faces if face in game.draft.box.turncoats]
    lines = [f"set {area}" for area in placed] + ["set waiting king french-knights moray"]
    lines += [f"set {side}-nobles {' '.join(faces)}" for side, faces in nobles.items()]
    lines += [f"set {area} {' '.join(words)}" for area, words in placed.items() if words]
    return game.play("\n".join([*lines, f"set dead {dead}"]))


def cards(english, scottish):
    return f"england play {english}\nscotland play {scottish}\n"


def passes(side, *blocks):
    return "".join(f"{side} pass {block}\n" for block in blocks)


def faces(game, zone):
    return sorted(piece.face for piece in game.table.zones.get(zone, ()))


def asked(game):
    return game.table.awaited, game.table.question.rule


def winners(game):
    return game.table.result and game.table.result.winners
