"""Release 0.1.0, installed from its commit, to be measured in the same run as today's code."""

import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from shutil import unpack_archive

from bench.figures import require

COMMIT = "407df99"
ROOT = Path(__file__).parent.parent
HOME = ROOT / "build" / "0.1.0"
PROBES = Path(__file__).parent / "baseline_probes.py"


@cache
def program(name: str) -> Path:
    """One of its environment's programs. It is installed the first time, and kept."""
    if not (HOME / "installed").exists():
        HOME.mkdir(parents=True, exist_ok=True)
        subprocess.run(["git", "-C", ROOT, "archive", "--output", HOME / "source.zip", COMMIT], check=True)
        unpack_archive(HOME / "source.zip", HOME / "source")
        subprocess.run([sys.executable, "-m", "venv", HOME / "venv"], check=True)
        install = ["-m", "pip", "install", "--quiet", f"{HOME / 'source'}[postgres]", "httpx"]
        subprocess.run([HOME / "venv/bin/python", *install], check=True)
        (HOME / "installed").touch()
    return HOME / "venv/bin" / name


def probe(name: str, *arguments: object) -> Callable[[], float]:
    """A function of `baseline_probes.py`, which each call runs in a new process of 0.1.0."""

    def rate() -> float:
        python = str(program("python"))
        command = [python, "-c", PROBES.read_text(encoding="utf-8"), name, *map(repr, arguments)]
        done = subprocess.run(command, cwd=HOME / "source", capture_output=True, text=True)
        require(not done.returncode, f"0.1.0 failed: {done.stderr[-500:]}")
        return float(done.stdout)

    return rate
