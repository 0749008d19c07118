# mypy: ignore-errors
"""Run by release 0.1.0 in its own tree, so every import here is of that release. Each gives a rate."""

import sys
from ast import literal_eval


def moves(tables, moves):
    from bench.figures import Size, scratch_app
    from bench.tables import play

    with scratch_app() as app:
        return play(app, Size(tables=tables, moves=moves)).pace.rate


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*map(literal_eval, sys.argv[2:])))
