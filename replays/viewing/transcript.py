"""A record as another program's format is given it to write."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from uuid import UUID

from tablescribe.domain.kit.formats import Transcript
from tablescribe.domain.kit.lines import Line, gathered
from tablescribe.domain.record.history import History
from tablescribe.domain.record.remarks import line_of
from tablescribe.domain.table.actions import SCRIBE
from tablescribe.domain.table.facts import Scored
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.viewing.notes import seen_notes


def transcript_of(history: History, variations: Iterable[History], sight: Viewpoint) -> Transcript:
    """A record as a format's writer takes it, with these of its descendants."""
    children = defaultdict[UUID, list[History]](list)
    for one in variations:
        assert one.record.parent
        children[one.record.parent.record].append(one)
    record, captions, result = history.record, history.captions, history.record.table.result
    return Transcript(
        line=0,
        game=record.setup.game,
        lines=_lines(history, 0, children, sight),
        players={seat: captions.players.get(seat, "") for seat in record.setup.seats},
        options=record.setup.options,
        title=captions.title,
        event=captions.event,
        played=captions.played,
        winners=result.winners if result and (result.winners or result.is_draw) else None,
    )


def _lines(
    history: History, start: int, children: Mapping[UUID, Sequence[History]], sight: Viewpoint
) -> list[Line]:
    """From the frame `start`. A variation that has a record of its own is taken from there."""
    record, fill, said = history.record, history.texts.fill, defaultdict[int, list[Line]](list)
    opened = {child.record.id: child for child in children.get(record.id, ())}

    def own_lines(child: History) -> list[Line]:
        assert child.record.parent
        return _lines(child, min(child.record.parent.inherited, child.record.length), children, sight)

    for note in seen_notes(history, sight):
        said[note.entry].append(Line(0, "", note.text, note.arrows, note.highlights))
    for margin in history.margins:
        line = line_of(margin, fill)
        ids = (variation_id for variation_id, _ in margin.variations_of(record.id))
        variations = [
            own_lines(opened.pop(one)) if one in opened else lines
            for one, lines in zip(ids, line.variations, strict=True)
        ]
        said[margin.entry].append(line._replace(variations=variations))
    for child in opened.values():
        assert child.record.parent
        said[child.record.parent.entry].append(Line(0, "", variations=[own_lines(child)]))

    def with_remarks() -> Iterator[Line]:
        yield from said[0] if start == 0 else ()
        for frame, entry, _, _ in history.entries(max(start - 1, 0)):
            action, scores = history.texts.action(sight.action(entry)), defaultdict[str, float](float)
            for fact in entry.facts:
                if isinstance(fact, Scored):
                    scores[fact.seat] += fact.amount
            if frame > start:
                is_remark = action.seat == SCRIBE and action.text
                yield Line(0, "", action.text) if is_remark else Line(0, str(action), scores=scores)
            yield from said[entry.id]

    return gathered(with_remarks())
