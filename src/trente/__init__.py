"""Trente et quarante: the whole game and its exact odds.

The names below are the public API, described in docs/python-api.md. Anything else may change.
Nothing here loads NumPy or Numba until it is used.
"""

from trente.game.calls import Call, call_of
from trente.game.cards import Card, Colour, parse_cards
from trente.game.composition import Composition
from trente.game.coup import Chance, Coup, Result
from trente.game.errors import BadInput, Refused, TrenteError
from trente.game.house import House
from trente.game.houses import HOUSES, load_house
from trente.game.money import money_text
from trente.game.settlement import Fate
from trente.game.shoe import Shoe
from trente.table import events
from trente.table.accounts import Bank, Player, Prisoner, Stake
from trente.table.saved_game import SavedGame, load_game, resume_game, save_game
from trente.table.table import Table

__version__ = "0.1.0"

__all__ = [
    "HOUSES",
    "BadInput",
    "Bank",
    "Call",
    "Card",
    "Chance",
    "Colour",
    "Composition",
    "Coup",
    "Fate",
    "House",
    "Player",
    "Prisoner",
    "Refused",
    "Result",
    "SavedGame",
    "Shoe",
    "Stake",
    "Table",
    "TrenteError",
    "call_of",
    "events",
    "load_game",
    "load_house",
    "money_text",
    "parse_cards",
    "resume_game",
    "save_game",
]


_ON_DEMAND = {
    "coup_odds": "odds.next_coup",
    "Odds": "odds.next_coup",
    "advise": "odds.advice",
    "census": "simulation.census",
    "simulate": "simulation.simulate",
    "compare": "simulation.compare",
    "read_score_card": "scorecards.reading",
    "audit": "scorecards.audit",
    "replay": "scorecards.replay",
}


def __getattr__(name: str) -> object:
    import importlib

    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'trente' has no attribute {name!r}")
    return getattr(importlib.import_module(f"trente.{_ON_DEMAND[name]}"), name)
