"""The site's files, which its pages and the offline files both draw on."""

from pathlib import Path

WEB = Path(__file__).with_name("web")
STYLESHEETS = (
    "tokens",
    "base",
    "components",
    "site",
    "board",
    "panels",
    "story",
    "controls",
    "replay",
    "composer",
    "statistics",
    "judging",
    "teaching",
    "photographs",
    "events",
    "people",
    "tutor",
)
"""Those in web/styles, in the order of the cascade."""


def drawn_boards() -> list[str]:
    return sorted(path.stem for path in WEB.glob("boards/*.css"))
