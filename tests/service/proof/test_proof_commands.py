import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablescribe.service.cli import main
from tablescribe.service.storage.database import Statement
from tests.archives import closed_game


@pytest.fixture
def run(tmp_path, database_url, monkeypatch, sound_archive):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(sound_archive, encoding="utf-8")
    Path("tampered.json").write_text(sound_archive.replace("is dealt", "steals", 1), encoding="utf-8")
    runner = CliRunner(env={"TABLESCRIBE_DATABASE_URL": database_url})
    return lambda *arguments: runner.invoke(main, arguments, catch_exceptions=False)


def test_verify_needs_no_database(run):
    result = run("verify", "game.json")
    assert (result.exit_code, "6 server draws came from the seed" in result.stdout) == (0, True)
    assert not list(Path().glob("*.sqlite3"))


def test_verify_exits_with_1_and_names_the_entry(run):
    result = run("verify", "tampered.json")
    assert (result.exit_code, result.stdout) == (
        1,
        "tampered.json: NOT verified. Entry 1 (event 4) was changed.\n",
    )
    report = run("verify", "--json", "absent.json")
    assert (report.exit_code, json.loads(report.stdout)["fault"]["kind"]) == (1, "unreadable")


def test_import_and_export_give_back_the_same_bytes(run, sound_archive):
    result = run("import", "tampered.json", "game.json", "game.json")
    first, second = result.stdout.split()
    assert (result.exit_code, first) == (2, second)
    assert "tampered.json: not imported: The archive fails verification. Entry 1" in result.stderr
    assert run("export", first, "--format", "archive").stdout == sound_archive
    assert run("verify", first).exit_code == 0


def test_keys_and_receipts_are_given_as_text_or_as_files(run, api):
    record = api.high_card()
    Path("receipts.jsonl").write_text(
        "\r\n".join(map(json.dumps, [record.created, record.enter("note Hi.")])), "utf-16"
    )
    Path("server.key").write_text(run("key").stdout)
    receipt = run("close", record.id).stdout.strip()
    result = run(
        "verify", record.id, "--key", "server.key", "--receipt", "receipts.jsonl", "--receipt", receipt
    )
    assert (result.exit_code, "3 receipts matched" in result.stdout) == (0, True)
    assert run("verify", record.id, "--key", "ab" * 32).exit_code == 1
    assert run("verify", record.id, "--receipt", f"2:{'ab' * 32}").exit_code == 1
    assert "from another record" in run("verify", "game.json", "--receipt", "receipts.jsonl").stdout
    assert "is not a receipt" in run("verify", record.id, "--receipt", "recipts.jsonl").stderr


def test_verify_notices_an_edit_to_the_database(run, api, app):
    record = closed_game(api)
    app.database.execute(
        Statement("UPDATE tablescribe_texts SET text = 'Eve deals.' WHERE text = 'Ada deals.'")
    )
    assert "Entry 3 (event 6) cites a name or text that was changed" in run("verify", record.id).stdout
    app.database.execute(Statement("DELETE FROM tablescribe_events WHERE originator_version = 5"))
    assert "Entry 2 (event 5) was dropped" in run("verify", record.id).stdout


def test_the_operator_can_reopen_and_remove_a_name(run, api):
    record = closed_game(api)
    assert run("reopen", record.id).exit_code == run("remove-name", record.id, "zoë").exit_code == 0
    assert run("remove-name", record.id, "north").exit_code == 0
    assert (record.get()["closed"], [seat["player"] for seat in record.get()["seats"]]) == (False, ["", ""])
