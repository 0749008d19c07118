import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from tablescribe.domain.saved_toml import read_toml

OPEN, CLOSE, APOSTROPHE, DASH = "\u201c\u201d\u2019\u2013"
PROSE = f"{OPEN}Hold{CLOSE} {DASH} it{APOSTROPHE}s #1"
SOUND = f"# Ada's {OPEN}box\ntitle = \"{PROSE}\"\ntext = '''\n{PROSE}\n```\n'''\n"
AWKWARD = st.text(f"\"'\\#`\n a\u00a0\u200b{OPEN}{CLOSE}{APOSTROPHE}{DASH}")


@given(st.dictionaries(AWKWARD, AWKWARD | st.lists(AWKWARD)), st.booleans())
def test_sound_toml_is_read_as_it_is_written(values, multiline):
    assert read_toml(tomli_w.dumps(values, multiline_strings=multiline)) == values


@pytest.mark.parametrize(
    "text",
    [
        SOUND,
        SOUND.replace("\n", "\r\n"),
        SOUND.replace("\n", "\r"),
        f"\ufeff{SOUND}\x1a",
        f"```toml\n{SOUND}```",
    ],
    ids=["plain", "crlf", "cr", "marked", "fenced"],
)
def test_a_strings_own_curly_quotes_outlast_any_way_of_saving(text):
    assert read_toml(text) == {"title": PROSE, "text": f"{PROSE}\n```\n"}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        (f"{OPEN}north{DASH}ford #1{CLOSE}", "north-ford #1"),
        (f'["red{CLOSE}, "blue{CLOSE}]', ["red", "blue"]),
        (f'{OPEN}{CLOSE}{CLOSE}\nTwo\nlines"""', "Two\nlines"),
        (f'"say \\{OPEN}go\\{CLOSE}"', 'say "go"'),
        ("\u2018red\u2019", "red"),
        ("\u00a0\u22123\u200b", -3),
    ],
)
def test_what_a_word_processor_spoilt_is_read_as_it_was_typed(typed, value):
    assert read_toml(f"key = {typed}\n") == {"key": value}


def test_an_error_names_the_line_that_is_wrong_and_not_one_that_is_only_curly():
    with pytest.raises(ValueError, match="line 3"):
        read_toml(f"```\r\na = {OPEN}red{CLOSE}\r\nb = \r\n```")


@pytest.mark.parametrize("part", ["a", '"a"', f"{OPEN}a{CLOSE}"])
def test_a_key_of_too_many_parts_is_refused_however_it_is_quoted(part):
    with pytest.raises(RecursionError):
        read_toml(".".join([part] * 30) + " = 1")
