"""The manual tells the truth about today's product."""

import re
from pathlib import Path

import pytest

from tablescribe import kit, testing
from tablescribe.domain.referee.plugins import all_games
from tablescribe.replays.audit import audit
from tablescribe.replays.notation.reader import read_game
from tablescribe.service.cli import main
from tools import game_docs

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SHIPPED_GAMES = [game for game in all_games().values() if game.id != "high-card"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.mark.parametrize("game", SHIPPED_GAMES, ids=lambda game: game.id)
def test_a_games_page_has_its_verbs_and_rules_as_the_code_has_them(game):
    page = (game_docs.PAGES / f"{game.id}.md").read_text(encoding="utf-8")
    assert all(f"| {rule} |" in page for rule in game.rules)
    assert game_docs.filled(page, game) == page, "run python -m tools.game_docs"


@each_page
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https?:|#|\")([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@each_page
def test_every_link_to_a_section_finds_its_heading(page):
    def sections(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8").lower(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(to, name) for to, name in links if name not in sections(page.parent / (to or page.name))] == []


@each_page
def test_every_example_game_audits_clean(page):
    for text in re.findall(r"```\w*\n(game: .*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        assert audit(lambda text=text: read_game(text)).exit_code == 0, text


@pytest.mark.parametrize("module", [kit, testing], ids=lambda module: module.__name__)
def test_every_public_name_for_writing_a_game_is_documented(module):
    code = " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs/kit.md").read_text(encoding="utf-8")))
    assert set(module.__all__) - set(re.findall(r"\w+", code)) == set()


def test_the_architecture_names_every_package():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    layers = [ROOT / name for name in ("domain", "replays", "projections", "service")]
    packages = [one.parent for layer in layers for one in layer.rglob("__init__.py")]
    named = (one for one in packages if not {"games", "migrations"} & {*one.relative_to(ROOT).parent.parts})
    assert [one.name for one in named if f"`{one.name}/`" not in page] == []


COMMANDS = main.commands | {
    f"{group} {name}": command
    for group, commands in main.commands.items()
    for name, command in getattr(commands, "commands", {}).items()
}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert re.search(rf"^\| `{name.replace(' ', ' [^|]*')}[ `]", page, re.MULTILINE)
    flags = [flag for one in COMMANDS[name].params for flag in one.opts if flag.startswith("--")]
    assert [flag for flag in flags if flag not in page] == []
