"""`tablescribe review`."""

import click

from tablescribe.domain.record.history import History
from tablescribe.domain.wording import title
from tablescribe.replays.tutoring import review as reviews
from tablescribe.service.app.access import OPERATOR
from tablescribe.service.cli.sources import history_in, names_a_file, number_option
from tablescribe.service.cli.terminal import (
    application,
    encoding_option,
    progress_bar,
    record_id,
    say,
    write_json,
)

BARS = " ▁▂▃▄▅▆▇█"
GRAPH_WIDTH = 60


@click.command()
@click.argument("source", metavar="ID_OR_FILE")
@click.option(
    "--think",
    type=click.IntRange(0, 10_000),
    metavar="MS",
    help=f"About each move that is looked at closely. 0 does no search.  [default: {reviews.THINK_MS}]",
)
@click.option("--json", "as_json", is_flag=True, help="The review as the API gives it.")
@number_option
@encoding_option
def review(source: str, think: int | None, as_json: bool, number: int | None, encoding: str) -> None:
    """Show each seat's chances through a game, its turning points, and how much was dice."""
    if names_a_file(source):
        history = history_in(source, encoding, number)
        reviews.require_evaluation(history.record)
        made = _made(history, think)
    else:
        made = _of_a_record(source, think)
    if as_json:
        write_json(made)
    else:
        _show(made)


def _of_a_record(name: str, think: int | None) -> reviews.Review:
    """The kept one, unless a time to think is given."""
    from tablescribe.service.app.reviewing import require_may_review

    with application() as app:
        history = app.store.history(record_id(app, name))
        require_may_review(app, history, OPERATOR)
        if think is not None:
            return _made(history, think)
        made = app.reviews.state_of(history.record).review or _made(history, None)
        app.reviews.keep(history.record, made)
        return made


def _made(history: History, think: int | None) -> reviews.Review:
    with progress_bar("Reviewing") as on_progress:
        return reviews.review(history, reviews.THINK_MS if think is None else think, on_progress)


def _show(made: reviews.Review) -> None:
    last = len(made.chances) - 1
    columns = [made.chances[round(last * place / (GRAPH_WIDTH - 1))].seats for place in range(GRAPH_WIDTH)]
    say(f"Chances to win, from step 0 to step {last}", bold=True)
    for seat in made.fortunes:
        say(f"{title(seat):<12}{''.join(BARS[round(one[seat] * (len(BARS) - 1))] for one in columns)}")
    say("\nTurning points", bold=True)
    for point in made.turning_points:
        played, better = point.played, point.better
        say(f"Step {point.frame}: {played.line} ({played.chance:.0%}). {played.reason}".rstrip())
        say(f"    Better: {', '.join((better.line, *better.sequel))} ({better.chance:.0%}). {better.reason}")
    if not made.turning_points:
        say("None was found.")
    say(f"\nDice {made.dice_share:.0%}, decisions {1 - made.dice_share:.0%}", bold=True)
    for seat, one in made.fortunes.items():
        say(f"{title(seat):<12}dice {one.dice:+.0%}, given away by its own moves {one.given_away:.0%}")
    say("\nThese are a modest program's estimates.")
