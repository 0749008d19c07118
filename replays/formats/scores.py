"""Scores as other programs keep them: a number, a sum such as 87+77, or words."""

import re

LONGEST_SUM = 400
_NUMBER = r"[+-]*+(?:[0-9]++(?:\.[0-9]*+)?+|\.[0-9]++)"
_SUM = re.compile(rf"{_NUMBER}(?:[-+*/]{_NUMBER})*+[-+]?")
_TERM = re.compile(rf"([*/]?)({_NUMBER})")
_SIGNS = str.maketrans({"\u2212": "-", "\u2013": "-", "\u00d7": "*", "x": "*", "\u00f7": "/", ",": "."})
_SPACED_SIGN = re.compile(r" ?([-+*/]) ?")


def score_in(text: str) -> float | None:
    """None for words, and for nothing. A comma is a decimal point."""
    if len(text) > LONGEST_SUM:
        return None
    if text.isascii() and text.isdigit():
        return int(text)
    plain = _SPACED_SIGN.sub(r"\1", " ".join(text.translate(_SIGNS).split()))
    if not _SUM.fullmatch(plain):
        return None
    terms: list[float] = []
    for operator, written in _TERM.findall(plain):
        number = float(written.lstrip("+-")) * (-1) ** written.count("-")
        if not operator:
            terms.append(number)
        elif operator == "/" and not number:
            return None
        else:
            terms[-1] *= number if operator == "*" else 1 / number
    return sum(terms)
