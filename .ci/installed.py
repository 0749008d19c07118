"""What `installs` asks of a wheel, and of an installed Tablescribe."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

FOLDERS = ("tablescribe", "domain", "projections", "replays", "service")
STARTUP_SECONDS = 120

fetch = build_opener(ProxyHandler({})).open


def wheel(path, project):
    """It holds every tracked file of the package, beneath one name, and nothing else."""
    listing = subprocess.check_output(["git", "-C", project, "ls-files", *FOLDERS], text=True)
    tracked = {f"tablescribe/{name.removeprefix('tablescribe/')}" for name in listing.splitlines()}
    held = {name for name in ZipFile(path).namelist() if ".dist-info/" not in name}
    assert held == tracked, f"missing: {sorted(tracked - held)}; stray: {sorted(held - tracked)}"
    assert "tablescribe/py.typed" in held


def demo():
    """With `-m`, the working folder comes first on the path."""
    command = [sys.executable, "-u", "-m", "tablescribe", "demo", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = _site_of(server)
            records = json.load(fetch(f"{site}/api/v1/records"))["records"]
            games = {game["id"] for game in json.load(fetch(f"{site}/api/v1/games"))["games"]}
            assert games and {record["game"] for record in records} == games, "the demo shows every game"
            page = fetch(f"{site}/records/{records[0]['id']}").read().decode()
            script = re.search(r'<script[^>]* src="([^"]+)"', page)[1]
            assert b"import " in fetch(site + script).read(), "the pages are installed"
        finally:
            server.terminate()


def types(mypy, path):
    """A plugin passes mypy against the installed kit, but not with a value or an argument misspelt."""
    source = Path(path).read_text(encoding="utf-8")
    slips = {"table.square[self.square]": "table.sqaure[self.square]", "{move.square}": "{move.sqaure}"}
    for right, wrong in slips.items():
        source = source.replace(right, wrong)
    Path("misspelt.py").write_text(source, encoding="utf-8")
    command = [mypy, "--strict", "--python-executable", sys.executable, path, "misspelt.py"]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    errors = [line for line in said.splitlines() if ": error: " in line]
    assert len(errors) == len(slips) and all("sqaure" in error for error in errors), said


def _site_of(server):
    site = next((found[0] for line in server.stdout if (found := re.search(r"http://[^/\s]+", line))), None)
    deadline = time.monotonic() + STARTUP_SECONDS
    while site and time.monotonic() < deadline:
        try:
            fetch(f"{site}/healthz")
            return site
        except OSError:
            time.sleep(0.2)
    raise SystemExit("The demo did not start.")


if __name__ == "__main__":
    {"wheel": wheel, "demo": demo, "types": types}[sys.argv[1]](*sys.argv[2:])
