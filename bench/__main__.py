"""`python -m bench [ROW...]` prints a Markdown table, and exits with 1 if a target does not hold."""

import sys
from collections.abc import Callable, Iterator

import click

from bench import (
    commands,
    events,
    halls,
    heavy,
    imports,
    lengths,
    notices,
    pgn,
    postgres,
    projections,
    records,
    refereeing,
    tables,
    tutor,
)
from bench.figures import HEADING, Figure, Size

ROWS: dict[str, Callable[[Size], Iterator[Figure]]] = {
    "moves": tables.moves,
    "hall": halls.watched,
    "open": halls.open_tables,
    "heavy": heavy.beside_a_table,
    "seek": records.seek,
    "length": records.length,
    "growth": lengths.growing,
    "load": records.load,
    "audit": refereeing.auditing,
    "playouts": refereeing.playouts,
    "pgn": pgn.auditing,
    "scaling": commands.scaling,
    "storage": records.storage,
    "memory": tables.memory,
    "lists": projections.lists,
    "imports": imports.history,
    "tutor": tutor.tutor,
    "notices": notices.following,
    "event": events.pairing,
    "postgres": postgres.postgres,
}


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
def main(rows: tuple[str, ...]) -> None:
    """Measure these rows, or all of them."""
    click.echo(HEADING)
    held = True
    for row in rows or ROWS:
        for figure in ROWS[row](Size()):
            click.echo(figure)
            held &= figure.held
    sys.exit(not held)


if __name__ == "__main__":
    main()
