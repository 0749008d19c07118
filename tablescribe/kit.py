"""Everything that a game is written with."""

from tablescribe.domain.errors import Malformed, unknown_word
from tablescribe.domain.kit import editions
from tablescribe.domain.kit.boards import BoardPart, Colour, Grid, Hexes, Map, Pile, Track
from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.editions import bad_edition
from tablescribe.domain.kit.game import Game, Option, cannot_repair
from tablescribe.domain.kit.grammar import Verb, Words
from tablescribe.domain.kit.steps import Step, Unasked
from tablescribe.domain.kit.unknowns import named, unaccounted
from tablescribe.domain.table.actions import (
    CHANCE,
    DONE,
    OUT_OF_TURN,
    UNKNOWN,
    Action,
    Form,
    Objection,
    Pick,
    Question,
)
from tablescribe.domain.table.chance import Draw
from tablescribe.domain.table.position import EVERYONE, NOBODY, Audience, Beat, Piece, Side, Value
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.wording import listed, quoted, title

__all__ = [
    "CHANCE",
    "DONE",
    "EVERYONE",
    "NOBODY",
    "OUT_OF_TURN",
    "UNKNOWN",
    "Action",
    "Audience",
    "Beat",
    "BoardPart",
    "Colour",
    "Draft",
    "Draw",
    "Form",
    "Game",
    "Grid",
    "Hexes",
    "Malformed",
    "Map",
    "Objection",
    "Option",
    "Pick",
    "Piece",
    "Pile",
    "Question",
    "Setup",
    "Side",
    "Step",
    "Track",
    "Unasked",
    "Value",
    "Verb",
    "Words",
    "bad_edition",
    "cannot_repair",
    "editions",
    "listed",
    "named",
    "quoted",
    "title",
    "unaccounted",
    "unknown_word",
]
