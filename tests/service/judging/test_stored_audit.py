import json

import pytest
from click.testing import CliRunner

from tablescribe.domain.table.actions import Objection
from tablescribe.service.cli import main
from tablescribe.service.scaffold import high_card
from tests.callers import ok, problem
from tests.judged import FIRST_TRICK, TOO_WEAK_TO_EXPEL, at_the_table, dispute, lancaster, points, rule

ROLLED_A_FIVE = f"{FIRST_TRICK}north roll = 5"


def change_the_rules(monkeypatch):
    """A 5 now scores the bonus too, and nobody may lead a 9."""
    was = high_card.Play.objections

    def objections(self, table):
        yield from was(self, table)
        if self.card == "9":
            yield Objection("play.nine", "C2", "Nobody may play the 9.")

    def resolve(self, table):
        table.score("points", self.seat, int(self.die >= 5), "bonus", "Rolled high")

    monkeypatch.setattr(high_card.Play, "objections", objections)
    monkeypatch.setattr(high_card.Roll, "resolve", resolve)
    monkeypatch.setattr(high_card.Rules, "rules_version", 2)


def test_after_a_rule_changes_the_replay_is_the_same_the_audit_reports_it_and_the_game_goes_on(
    api, monkeypatch
):
    record = at_the_table(api, ROLLED_A_FIVE)
    replay = record.get("/frames", "scribe")
    assert record.get("/audit", "scribe")["differences"] == []
    change_the_rules(monkeypatch)
    audit = record.get("/audit", "scribe")
    assert (audit["stored_rules"], audit["rules"]) == ([1], 2)
    nine, five = audit["differences"]
    assert (nine["kind"], nine["entry"]["verdict"], nine["verdict"]) == ("verdict", "legal", "illegal")
    assert (five["entry"]["line"], five["effects"]) == (
        "north roll = 5",
        ["points of north: 2, where the record has 1."],
    )
    assert record.get("/frames", "scribe") == replay
    record.enter("north play 1\neast play 6\neast roll = 5")
    assert (points(record), record.get()["result"]["winners"]) == ({"north": 1, "east": 2}, ["east"])


def test_a_record_that_todays_rules_reject_can_still_be_read_exported_judged_and_closed(api, monkeypatch):
    record = at_the_table(api, FIRST_TRICK)
    replay, text = record.get("/frames", "scribe"), record.export()
    monkeypatch.setattr(high_card.GAME, "steps", {"deal": high_card.Dealing})
    assert (record.get("/frames", "scribe"), record.export()) == (replay, text)
    assert {one["kind"] for one in record.get("/audit", "scribe")["differences"]} == {"refused"}
    path = dispute(record, 3)
    assert record.get(f"{path}/desk", "judge")["instead"] == []
    rule(record, path, {"kind": "award", "winners": ["east"]})
    record.post("/close", "owner")
    assert (record.get()["result"]["winners"], record.get()["closed"]) == (["east"], True)


def test_an_audit_under_another_edition_lists_what_would_differ(api):
    record = at_the_table(api, ROLLED_A_FIVE)
    audit = ok(record.post("/audit", "scribe", edition="[deck]\nranks = 10\nhand = 1"))
    assert audit["edition"] == {"deck.ranks": 10, "deck.hand": 1}
    assert [one["kind"] for one in audit["differences"]][:2] == ["set-up", "refused"]
    assert problem(record.post("/audit", "scribe", edition="[deck]\nranks = 1")) == (400, "edition.invalid")


def test_an_entry_that_was_always_illegal_is_listed_but_is_no_difference(api):
    audit = lancaster(api, TOO_WEAK_TO_EXPEL).get("/audit", "judge")
    assert ([entry["line"] for entry in audit["flagged"]], audit["differences"]) == ([TOO_WEAK_TO_EXPEL], [])


@pytest.fixture
def command(database_url):
    return lambda *words: CliRunner().invoke(main, words, env={"TABLESCRIBE_DATABASE_URL": database_url})


def test_the_command_audits_a_stored_record_and_changes_nothing(api, command, monkeypatch, tmp_path):
    record = at_the_table(api, ROLLED_A_FIVE)
    version, clean = record.version, command("audit", record.id)
    assert (clean.exit_code, clean.output) == (0, f"{record.id}: 5 entries, no differences\n")
    (edition := tmp_path / "box.toml").write_text("[deck]\nranks = 10")
    other = command("audit", record.id, "--edition", str(edition), "--json")
    assert (other.exit_code, json.loads(other.output)["differences"][0]["kind"]) == (1, "set-up")
    change_the_rules(monkeypatch)
    changed = command("audit", record.id)
    assert "entry 3: `north play 9` was legal, now illegal\n    [C2] Nobody may play the 9." in changed.output
    assert (changed.exit_code, record.version) == (1, version)
