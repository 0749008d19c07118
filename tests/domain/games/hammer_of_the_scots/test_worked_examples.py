"""Fourteen examples whose results come from another implementation of the rules."""

import pytest

from tests.domain.games.hammer_of_the_scots.positions import asked, braveheart, cards, faces, given, passes

SIX = ("douglas", "macdonald", "fraser", "campbell", "graham", "lindsay")


@pytest.mark.parametrize(
    ("english", "scottish", "first"),
    [(2, 2, "england"), (2, 3, "scotland"), (3, "truce", "scotland"), ("truce", "victuals", "england")],
)
def test_initiative(english, scottish, first):
    assert given().play(cards(english, scottish)).table.awaited == (first,)


def test_border_limits():
    game = given(scottish=f"buchan {' '.join(SIX)}; strathspey grant; mar barclay keith etterick")
    game.play(cards(1, 3) + "".join(f"scotland move {block} buchan angus\n" for block in SIX))
    assert game.cited("scotland move grant strathspey buchan angus") == ["H5.4"]
    assert game.cited("scotland move keith mar angus fife") == ["H5.3"]
    game.play("scotland move barclay mar angus\nscotland move keith mar angus\ncheck moves scotland 1")
    assert game.cited("scotland move etterick mar angus") == ["H5.4"]


def test_leaving_england():
    game = given("england edward york-knights york-infantry", "galloway galloway").play(cards(2, 1))
    assert game.cited("england move edward england teviot selkirk") == ["H5.3"]
    game.play("england move edward england annan galloway\nengland move york-knights england annan galloway")
    assert not any("reserve" in block.tags for block in game.table.zones["galloway"])
    assert game.cited("england move york-infantry england dunbar") == ["H5.5"]


def test_pinning():
    english = "angus york-knights york-infantry edward; strathspey hobelars durham-knights"
    game = given(english, f"buchan {' '.join(SIX)}").play(f"""{cards(2, 1)}
        england move york-knights angus buchan
        england move york-infantry angus buchan
        england move edward angus buchan
        england move hobelars strathspey buchan
        england move durham-knights strathspey buchan
        england done""")
    ways = {line.split()[4] for line in game.legal("scotland") if " douglas " in line}
    assert ways == {"mar", "badenoch"}
    assert game.cited("scotland move douglas buchan angus") == ["H5.8"]
    assert game.play("scotland move douglas buchan mar").cited("scotland move fraser buchan mar") == ["H5.8"]


def test_a_full_battle():
    game = given("angus york-knights cumbria-infantry", "buchan buchan grant").play(f"""{cards(1, 1)}
        england move york-knights angus buchan
        england move cumbria-infantry angus buchan
        england battle buchan
        scotland fire buchan = 3 4 6
        england fire york-knights = 1 2 3
        scotland hit grant
        scotland hit grant
        check buchan york-knights:3 cumbria-infantry:3 buchan:2 grant:1
        scotland fire grant = 2
        england hit cumbria-infantry
        england fire cumbria-infantry = 1 5
        scotland fire buchan = 4
        england fire york-knights = 2 5 6
        scotland hit buchan
        check england-nobles buchan ross""")
    assert game.cited("scotland retreat grant angus") == ["H7.3"]
    game.play("""
        scotland fire grant = 3
        england fire cumbria-infantry = 3 4
        england fire york-knights = 4 4 5
        england fire buchan = 3
        scotland retreat grant mar
        check buchan york-knights:3 cumbria-infantry:2 buchan:1""")
    assert asked(game) == (("england",), "H7.6")


def test_roles_swap():
    game = given("angus durham-infantry:1; buchan durham-knights", "fife wallace").play(f"""{cards(1, 2)}
        scotland move wallace fife angus
        england move durham-knights buchan angus
        scotland battle angus
        scotland fire wallace = 1 2 3 6
        check angus wallace:4 durham-knights:3
        scotland fire wallace = 4 5 6 6
        england fire durham-knights = 1 4 5
        scotland fire wallace = 3 4 4
        england fire durham-knights = 5 6
        check angus wallace:3 durham-knights:2""")
    assert {line.split()[-1] for line in game.legal("england")} == {"buchan", "mar", "atholl"}


@pytest.mark.parametrize(
    ("loyalty", "archers_act", "left"), [(5, "", 1), (4, "england pass wales-archers", 3)]
)
def test_celts_and_schiltroms(loyalty, archers_act, left):
    game = given("angus wales-archers ulster-infantry", "fife douglas", schiltroms="yes")
    game.play(f"""{cards(1, 1)}
        england move wales-archers angus fife
        england move ulster-infantry angus fife
        england battle fife
        chance loyalty ulster-infantry 2
        chance loyalty wales-archers {loyalty}
        {archers_act}
        scotland fire douglas = 4 4 5 6""")
    assert [one.strength for one in game.table.zones["fife"] if one.face == "ulster-infantry"] == [left]


def test_no_way_out():
    game = given("galloway york-infantry; lanark cumbria-infantry", "carrick wallace douglas; annan moray")
    first = passes("scotland", "wallace") + passes("england", "york-infantry") + passes("scotland", "douglas")
    later = passes("scotland", "wallace", "moray") + first.split("\n", 1)[1]
    game.play(f"""{cards(1, 2)}
        scotland move wallace carrick galloway
        scotland move douglas carrick galloway
        scotland move moray annan galloway
        england move cumbria-infantry lanark annan
        scotland battle galloway
        {first}{later}{later}
        scotland retreat wallace carrick
        scotland retreat douglas carrick""")
    assert faces(game, "dead") == ["moray"]


def test_herald():
    game = braveheart().play(f"""{cards(2, "herald")}
        scotland herald mentieth = 4
        scotland battle mentieth
        scotland fire mentieth = 1 3 3
        england fire northumber-infantry = 2 5 6
        check mentieth mentieth:2 northumber-infantry:3""")
    assert [line for line in game.legal("scotland") if "retreat" in line] == [
        "scotland retreat mentieth fife"
    ]
    game.play("scotland retreat mentieth fife\nengland done\ncheck nobles england 10 scotland 4")
    assert (asked(game), game.table.count("moves", "england")) == ((("england",), "H5.1"), 2)


def test_pillage_and_two_events():
    game = given("mentieth northumber-infantry:2", "fife wallace:1 barclay:1")
    game.play(f"""{cards("pillage", "victuals")}
        england pillage mentieth fife
        scotland hit wallace
        scotland hit barclay
        england loot northumber-infantry
        england loot northumber-infantry
        check mentieth northumber-infantry:4
        scotland done""")
    assert {"wallace", "barclay"} <= set(faces(game, "scotland-pool"))
    assert game.table.chapter == ("1297", "Winter")


def test_nobles_go_home():
    english = "mar buchan:1; galloway durham-knights; moray comyn"
    game = given(english, "buchan mar:2; lanark galloway:2; badenoch grant", at="winter").play("""
        england done
        england done
        check buchan buchan:1
        check mar mar:2
        check lochaber comyn:4
        check galloway galloway:2""")
    assert game.draft.nobles["england"] == ("comyn", "galloway", "ross")
    assert game.draft.nobles["scotland"] == ("argyll", "buchan", "mar")


@pytest.mark.parametrize(("place", "pooled", "then"), [("mentieth", 10, "H2.1"), ("pool", 12, "H10.5")])
def test_edward_winters(place, pooled, then):
    english = """mentieth edward:3 york-knights:2 york-infantry:2 mentieth:2; england ulster-infantry;
        lothian lancaster-archers cumbria-infantry durham-infantry westmor-infantry"""
    game = given(english, at="1298 winter").play(f"""
        england winter edward {place}
        england disband westmor-infantry
        england build york-infantry""")
    if place == "mentieth":
        assert game.cited("england build york-knights") == ["H10.4"]
    game.play("england build york-infantry\nengland build mentieth\nengland done")
    assert (len(faces(game, "england-pool")), game.table.question.rule) == (pooled, then)
    if place == "pool":
        assert game.cited("chance levy ? ? ? ? ?") == ["H10.5"]
        game.play("check mentieth york-infantry:4 mentieth:3\nchance levy ? ? ? ? ? ?")


def test_scottish_builds():
    homes = (
        "angus angus; atholl atholl; buchan buchan; galloway galloway; mar mar; moray moray; lanark steward"
    )
    game = given(scottish=f"{homes}; fife wallace:1 douglas:3", at="winter")
    game.play("scotland winter wallace selkirk\ncheck selkirk wallace:3\nscotland done")
    assert game.cited("scotland recruit lanark = french-knights") == ["H10.3"]
    assert game.play("scotland recruit lanark = keith").cited("scotland recruit lanark = grant") == ["H10.3"]
    game.play("""
        scotland build keith
        scotland recruit fife = french-knights
        scotland build french-knights
        scotland build douglas
        check lanark steward:3 keith:2
        check fife french-knights:2 douglas:4""")
    assert game.cited("scotland recruit mar = grant") == game.cited("scotland build mar") == ["H10.3"]


@pytest.mark.parametrize(
    ("wallace", "dead", "winner"), [("selkirk wallace", "", "scotland"), ("", "wallace", "england")]
)
def test_a_tie(wallace, dead, winner):
    english = "angus angus; atholl atholl; buchan buchan; dunbar dunbar; lennox lennox; mar mar"
    scottish = (
        "annan bruce; badenoch comyn; galloway galloway; mentieth mentieth; lanark steward; moray moray"
    )
    game = given(english, f"{scottish}; {wallace}", at="1305 builds", dead=dead)
    game.play("chance levy ? ? ? ? ? ? ? ?\ncheck nobles england 7 scotland 7")
    assert game.table.result.winners == (winner,)
