"""Real plugins on a real path, with the metadata that an installer writes."""

import shutil
import sys
from contextlib import contextmanager
from importlib import invalidate_caches
from pathlib import Path

from tablescribe.domain.referee import plugins
from tablescribe.replays.formats import registry

SEATS = [{"id": "white", "player": "Ada"}, {"id": "black", "player": "Bea"}]


def install_roam(site, entry_point="roam = roam:GAME", distribution="roam_game"):
    """Puts Roam in a folder that can go on the path, and gives that folder."""
    shutil.copytree(Path(__file__).with_name("roam"), site / "roam", ignore=shutil.ignore_patterns("*.pyc"))
    return declare(site, entry_point, distribution)


def declare(site, entry_point, distribution, group=plugins.GROUP):
    info = site / f"{distribution}-2.5.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {distribution.replace('_', '-')}\nVersion: 2.5\n")
    (info / "entry_points.txt").write_text(f"[{group}]\n{entry_point}\n")
    return site


@contextmanager
def on_the_path(site):
    """Within it, this process is as one that started with the folder's plugins installed."""
    sys.path.insert(0, str(site))
    _forget_plugins()
    try:
        yield
    finally:
        sys.path.remove(str(site))
        _forget_plugins()


def _forget_plugins():
    invalidate_caches()
    for cached in (
        plugins._claims,
        plugins._loaded,
        plugins.plugin_of,
        registry._installed,
        registry._loaded,
    ):
        cached.cache_clear()
    for name in [name for name in sys.modules if name.partition(".")[0] == "roam"]:
        del sys.modules[name]
