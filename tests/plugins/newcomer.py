"""docs/adding-a-game.md, followed word for word. `.ci/installs` runs this file, in a real install."""

import re
import subprocess
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs/adding-a-game.md"
_BLOCK = re.compile(r"(?:Put this in `(?P<path>[^`]+)`:\s+)?```\w+\n(?P<text>.*?)```", re.DOTALL)


def follow(folder, run):
    """Writes each file, and gives each command to `run`, up to the one that starts the server."""
    for block in _BLOCK.finditer(GUIDE.read_text(encoding="utf-8")):
        if block["path"]:
            (folder / block["path"]).write_text(block["text"], encoding="utf-8")
        for command in [] if block["path"] else block["text"].splitlines():
            if command != "tablescribe serve":
                run(command)


if __name__ == "__main__":
    follow(Path(), lambda command: subprocess.run(command, shell=True, check=True, stdout=subprocess.DEVNULL))
