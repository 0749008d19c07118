"""What the shipped lessons promise a newcomer, and the figures that their words quote."""

from functools import cache

import pytest

from tablescribe.replays.lessons.source import read_lesson
from tablescribe.replays.lessons.staging import Staged
from tests.lessons import SHIPPED

GAMES = {"hammer-of-the-scots": "hammer-of-the-scots", "lancaster": "lancaster", "winchester": "ortus-regni"}
each_lesson = pytest.mark.parametrize("name", GAMES)


@cache
def staged(name):
    path = SHIPPED[GAMES[name]]
    return Staged(read_lesson(path.read_text(encoding="utf-8")))


def story(name):
    frames = (frame for chapter in staged(name).chapters for frame in chapter.frames)
    return " ".join(line.text for frame in frames for line in frame.story)


@each_lesson
def test_each_refereed_game_has_a_lesson_of_at_least_five_questions(name):
    assert list(staged(name).rules) == [GAMES[name]]
    assert len(staged(name).examiners) >= 5


@each_lesson
def test_every_legal_but_weaker_move_gets_a_comment(name):
    for place, examiner in staged(name).examiners.items():
        weaker = {line: one for line, one in examiner.likely_verdicts().items() if one.kind == "weaker"}
        assert weaker, place
        assert [line for line, verdict in weaker.items() if not verdict.comment] == []


@pytest.mark.parametrize(
    ("name", "line", "rule"),
    [
        ("lancaster", "red county c 1 +1", "L3.4"),
        ("lancaster", "red county c 2 +1", "L3.6"),
        ("winchester", "blue banquet winchester", "W10"),
        ("winchester", "blue treachery red hand", "W8"),
        ("hammer-of-the-scots", "scotland move fraser moray badenoch buchan", "H5.3"),
        ("hammer-of-the-scots", "scotland fire douglas", "H6.4"),
    ],
)
def test_a_common_mistake_can_be_tried_and_is_refused_with_its_rule(name, line, rule):
    examiners = staged(name).examiners.values()
    verdicts = [one.judge(line) for one in examiners if line in (offer.line for offer in one.offers())]
    assert rule in {objection.rule for one in verdicts if one.comment for objection in one.objections}


@pytest.mark.parametrize(
    ("name", "events"),
    [
        (
            "lancaster",
            [
                "expelled, 4 to 3",
                "with 1 for and 4 against",
                "passed, with 2 for and 2 against",
                "Red takes rank 1 with strength 1, and scores 4 points",
                "Blue takes rank 1 with strength 2, and scores 4 points",
            ],
        ),
        (
            "winchester",
            [
                "Blue loses control of Winchester",
                "Red's Treachery is foiled",
                "Red takes control of Winchester from Blue, with 4 influence",
                "Blue takes control of Winchester from Red, with 3 influence",
            ],
        ),
        (
            "hammer-of-the-scots",
            [
                "Angus fires at B3",
                "Angus is captured",
                "Comyn goes over to Scotland",
                "Buchan goes over to Scotland",
            ],
        ),
    ],
)
def test_play_goes_as_the_lesson_tells_it(name, events):
    assert [event for event in events if event not in story(name)] == []
