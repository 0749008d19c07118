"""Writes a new plugin: High Card under another name, with all that it needs to be installed and tested."""

import re
from pathlib import Path

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.referee.plugins import plugin_of
from tablescribe.domain.wording import quoted, title

FOLDER = Path(__file__).parent
_ID = re.compile("[a-z][a-z0-9]*(-[a-z0-9]+)*")
MAX_ID_CHARACTERS = 40


def write_plugin(name: str, parent: Path) -> Path:
    """Makes the folder `name`, whose game has that id."""
    if not _ID.fullmatch(name) or len(name) > MAX_ID_CHARACTERS:
        text = (
            f"{quoted(name)} cannot be a game's id. Use up to {MAX_ID_CHARACTERS} lower-case letters, digits"
        )
        raise Malformed(
            "game.id", f"{text} and hyphens, starting with a letter, as in `noughts-and-crosses`."
        )
    if plugin := plugin_of(name):
        raise Conflict("game.taken", f"{plugin} already has a game called {name}. Choose another name.")
    folder, package = parent / name, f"tablescribe_{name.replace('-', '_')}"
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise Conflict("folder.taken", f"{folder} is already there. Choose another name, or move it away.")

    words = {"high-card": name, "high_card": package, "High Card": title(name)}
    sources = {path: Path("src", package, path.name) for path in FOLDER.glob("high_card/*.*")}
    sources |= {path: Path(path.stem) for path in FOLDER.glob("*.in")}
    try:
        for source, target in sources.items():
            text = re.sub("|".join(words), lambda found: words[found[0]], source.read_text(encoding="utf-8"))
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            (folder / target).write_text(text, encoding="utf-8")
    except OSError as error:
        raise Conflict("folder.unwritable", f"Cannot write {folder}: {error.strerror}.") from None
    return folder
