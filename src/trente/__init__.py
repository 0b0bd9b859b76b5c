"""Trente et quarante: the whole game and its exact odds.

The names below are the public API, described in docs/python-api.md. Anything else may change.
Nothing here loads NumPy or Numba until it is used.
"""

import importlib
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from trente.counting.endgame import Endgame, endgame
    from trente.counting.gain import Gain, counting_gain
    from trente.counting.removal import Removal, removal_effects
    from trente.counting.tags import Count, best_count, count_with
    from trente.odds.advice import Advice, advise
    from trente.odds.next_coup import Odds, coup_odds
    from trente.scorecards.audit import Audit, audit
    from trente.scorecards.card import ScoreCard
    from trente.scorecards.reading import read_score_card
    from trente.scorecards.replay import Replay, replay
    from trente.simulation.census import Census, census
    from trente.simulation.chunks import Cancelled
    from trente.simulation.compare import Comparison, compare
    from trente.simulation.estimates import Estimate
    from trente.simulation.results import Simulation
    from trente.simulation.simulate import simulate

__version__ = "0.1.0"

__all__ = [
    "HOUSES",
    "Advice",
    "Audit",
    "BadInput",
    "Bank",
    "Call",
    "Cancelled",
    "Card",
    "Census",
    "Chance",
    "Colour",
    "Comparison",
    "Composition",
    "Count",
    "Coup",
    "Endgame",
    "Estimate",
    "Fate",
    "Gain",
    "House",
    "Odds",
    "Player",
    "Prisoner",
    "Refused",
    "Removal",
    "Replay",
    "Result",
    "SavedGame",
    "ScoreCard",
    "Shoe",
    "Simulation",
    "Stake",
    "Table",
    "TrenteError",
    "advise",
    "audit",
    "best_count",
    "call_of",
    "census",
    "compare",
    "count_with",
    "counting_gain",
    "coup_odds",
    "endgame",
    "events",
    "load_game",
    "load_house",
    "money_text",
    "parse_cards",
    "read_score_card",
    "removal_effects",
    "replay",
    "resume_game",
    "save_game",
    "simulate",
]

_ON_DEMAND = {
    "counting.endgame": ("Endgame", "endgame"),
    "counting.gain": ("Gain", "counting_gain"),
    "counting.removal": ("Removal", "removal_effects"),
    "counting.tags": ("Count", "best_count", "count_with"),
    "odds.advice": ("Advice", "advise"),
    "odds.next_coup": ("Odds", "coup_odds"),
    "scorecards.audit": ("Audit", "audit"),
    "scorecards.card": ("ScoreCard",),
    "scorecards.reading": ("read_score_card",),
    "scorecards.replay": ("Replay", "replay"),
    "simulation.census": ("Census", "census"),
    "simulation.chunks": ("Cancelled",),
    "simulation.compare": ("Comparison", "compare"),
    "simulation.estimates": ("Estimate",),
    "simulation.results": ("Simulation",),
    "simulation.simulate": ("simulate",),
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _ON_DEMAND.items():
            if name in names:
                return getattr(importlib.import_module(f"trente.{module}"), name)
        raise AttributeError(f"module 'trente' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
