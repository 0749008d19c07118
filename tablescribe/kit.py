"""Everything that a game is written with. docs/kit.md describes it."""

from tablescribe.domain.errors import Malformed, unknown_word
from tablescribe.domain.kit.boards import BoardPart, BoardTrack, Colour, Grid, Hexes, Map
from tablescribe.domain.kit.counters import CORRECTION, Counts, ScoreTrack, Tally
from tablescribe.domain.kit.draft import Draft, per_position
from tablescribe.domain.kit.editions import bad_edition
from tablescribe.domain.kit.endings import AtAnyTime
from tablescribe.domain.kit.evaluation import Evaluation
from tablescribe.domain.kit.formats import File, Format, Play, Player, Transcript
from tablescribe.domain.kit.game import Game
from tablescribe.domain.kit.lines import MAX_NESTING, Line
from tablescribe.domain.kit.moves import Done, Form, Move
from tablescribe.domain.kit.objections import cannot_repair, openly, privately
from tablescribe.domain.kit.odds import Odds
from tablescribe.domain.kit.redealing import redeal
from tablescribe.domain.kit.sgf import SgfNode, read_sgf, sgf_game, write_sgf
from tablescribe.domain.kit.shortcuts import Shortcut
from tablescribe.domain.kit.steps import Ask, Step, Unasked
from tablescribe.domain.kit.unknowns import named, unaccounted
from tablescribe.domain.kit.values import OWNER, Kept, KeptBy, Option, Scope
from tablescribe.domain.kit.words import After, Amount, Die, Outcome, Seat, Text, Unknown, Word
from tablescribe.domain.kit.zones import Kind, Listing, Pile, Zone, ZoneBy
from tablescribe.domain.table.actions import CHANCE, OUT_OF_TURN, UNKNOWN, Action, Objection, Pick, Refused
from tablescribe.domain.table.chance import Draw
from tablescribe.domain.table.points import Points, figure
from tablescribe.domain.table.position import EVERYONE, NOBODY, Audience, Beat, Piece, Side
from tablescribe.domain.wording import counted, listed, quoted, title

__all__ = [
    "CHANCE",
    "CORRECTION",
    "EVERYONE",
    "MAX_NESTING",
    "NOBODY",
    "OUT_OF_TURN",
    "OWNER",
    "UNKNOWN",
    "Action",
    "After",
    "Amount",
    "Ask",
    "AtAnyTime",
    "Audience",
    "Beat",
    "BoardPart",
    "BoardTrack",
    "Colour",
    "Counts",
    "Die",
    "Done",
    "Draft",
    "Draw",
    "Evaluation",
    "File",
    "Form",
    "Format",
    "Game",
    "Grid",
    "Hexes",
    "Kept",
    "KeptBy",
    "Kind",
    "Line",
    "Listing",
    "Malformed",
    "Map",
    "Move",
    "Objection",
    "Odds",
    "Option",
    "Outcome",
    "Pick",
    "Piece",
    "Pile",
    "Play",
    "Player",
    "Points",
    "Refused",
    "Scope",
    "ScoreTrack",
    "Seat",
    "SgfNode",
    "Shortcut",
    "Side",
    "Step",
    "Tally",
    "Text",
    "Transcript",
    "Unasked",
    "Unknown",
    "Word",
    "Zone",
    "ZoneBy",
    "bad_edition",
    "cannot_repair",
    "counted",
    "figure",
    "listed",
    "named",
    "openly",
    "per_position",
    "privately",
    "quoted",
    "read_sgf",
    "redeal",
    "sgf_game",
    "title",
    "unaccounted",
    "unknown_word",
    "write_sgf",
]
