"""Every format but `.game` is found through the entry point group `tablescribe.formats`.

One that cannot be loaded stops nothing else.
"""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from tablescribe.domain.kit.formats import File, Format
from tablescribe.domain.wording import quoted
from tablescribe.replays.formats.notation import NOTATION

GROUP = "tablescribe.formats"


def all_formats() -> dict[str, Format]:
    """Those that work, by id."""
    return {form.id: form for form in (*map(_loaded, _installed()), NOTATION) if isinstance(form, Format)}


def writers_of(game: str) -> dict[str, Format]:
    return {form.id: form for form in all_formats().values() if form.writes == game}


def format_faults() -> list[str]:
    """A sentence for each installed format that cannot be used."""
    return [fault for fault in map(_loaded, _installed()) if isinstance(fault, str)]


def format_of(file: File) -> Format | None:
    """The format that recognises the file. Its suffix only decides which are asked first."""
    named = [_loaded(point) for point in _installed() if f".{point.name}" == file.suffix]
    for form in (NOTATION, *named):
        if isinstance(form, Format) and file.suffix in form.suffixes and form.recognises(file):
            return form  # With no other plugin loaded.
    likeliest_first = sorted(all_formats().values(), key=lambda form: file.suffix not in form.suffixes)
    return next((form for form in likeliest_first if form.recognises(file)), None)


def format_meant(file: File) -> Format:
    """For a file that no format recognises: the one that can best say what is wrong with it."""
    by_suffix = (form for form in all_formats().values() if file.suffix in form.suffixes)
    return NOTATION if file.suffix in NOTATION.suffixes else next(by_suffix, NOTATION)


@cache
def _installed() -> list[EntryPoint]:
    return sorted(entry_points(group=GROUP), key=lambda point: point.name)


@cache
def _loaded(point: EntryPoint) -> Format | str:
    """The format, or the sentence that says what is wrong with it."""
    try:
        form = point.load()
        if not (isinstance(form, Format) and form.id == point.name and form.title and form.suffixes):
            raise TypeError(f"{point.value} is not a tablescribe.kit.Format with that id")
        return form
    except (Exception, SystemExit) as error:
        return f"The format {quoted(point.name)} cannot be used: {type(error).__name__}: {error}."
