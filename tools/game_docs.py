"""Fills the tables of verbs and rules in docs/games/ from the games: `python -m tools.game_docs`."""

import re
from collections.abc import Iterable
from pathlib import Path

from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.referee.plugins import all_games

PAGES = Path(__file__).parent.parent / "docs" / "games"
_BASIS = {"sourced": "sourced", "mixed": "partly ours", "default": "ours"}


def filled(page: str, game: AnyGame) -> str:
    verbs = (
        (
            " or ".join(
                f"`{' '.join(['chance' if verb.chance else 'SEAT', verb.name, *usage.split()])}`"
                for usage in verb.usage.split(" / ")
            ),
            verb.summary,
            verb.rule,
        )
        for verb in game.verbs
    )
    rules = ((name, _BASIS[rule.basis], rule.text) for name, rule in game.rules.items())
    page = _between(page, "verbs", _table(("Line", "Meaning", "Rule"), verbs))
    return _between(page, "rules", _table(("Rule", "Basis", "In brief"), rules))


def _table(heading: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [heading, ("---",) * len(heading), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _between(page: str, name: str, text: str) -> str:
    marks = re.compile(f"(<!-- {name} -->).*(<!-- /{name} -->)", re.DOTALL)
    return marks.sub(lambda found: f"{found[1]}\n{text}\n{found[2]}", page)


if __name__ == "__main__":
    for one in all_games().values():
        if (path := PAGES / f"{one.id}.md").exists():
            path.write_text(filled(path.read_text(encoding="utf-8"), one), encoding="utf-8")
