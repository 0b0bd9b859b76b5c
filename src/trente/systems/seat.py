"""What a system sees, and where it answers.

A system is a function of a seat, called before every coup. Compiled, the seat is a record of
`SEAT`; interpreted, it is a `Seat` with the same fields. It holds only copies of the accounts,
so nothing that a system writes in it can make money.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from trente.game.house import DEEPEST_PRISON

# NONE is not -1, which as an index would quietly mean INVERSE.
ROUGE, NOIR, COULEUR, INVERSE, APRES, REFAIT, VOID, NONE = range(8)
RED, BLACK = range(2)

MEMORY = 512
HISTORY = 256

SEAT = np.dtype(
    [
        ("fresh", np.bool_),
        ("won", np.bool_),
        ("lost", np.bool_),
        ("new_series", np.bool_),
        ("insure", np.uint8, (4,)),
        ("stake", np.int64),
        ("side", np.int64),
        ("coups", np.int64),
        ("purse", np.float64),
        ("net", np.float64),
        ("series_net", np.float64),
        ("minimum", np.float64),
        ("maximum", np.float64),
        # An array of integers would drop a fraction of a unit in silence.
        ("bets", np.float64, (4,)),
        ("unseen", np.int64, (2, 11)),
        ("results", np.int8, (HISTORY,)),
        ("colours", np.int8, (HISTORY,)),
        ("prisoners", np.float64, (4, DEEPEST_PRISON + 1)),
        ("memory", np.int64, (MEMORY,)),
    ],
    align=True,
)


class CardsUnknown(Exception):
    """A system asked for the unseen cards, where only results were kept."""


class Seat:
    """One player's view of the table. Money is in units; docs/systems.md lists the fields."""

    __slots__ = SEAT.names or ()

    fresh: bool
    won: bool
    lost: bool
    new_series: bool
    insure: NDArray[np.uint8]
    stake: int
    side: int
    coups: int
    purse: float
    net: float
    series_net: float
    minimum: float
    maximum: float
    bets: NDArray[np.float64]
    unseen: NDArray[np.int64]
    results: NDArray[np.int8]
    colours: NDArray[np.int8]
    prisoners: NDArray[np.float64]
    memory: NDArray[np.int64]

    def __init__(self) -> None:
        for name in self.__slots__:
            blank = np.zeros((), SEAT[name])
            setattr(self, name, blank if blank.ndim else blank.item())

    def __getattr__(self, name: str) -> Any:
        if name == "unseen":
            raise CardsUnknown("it counts the unseen cards, but these coups come without cards")
        raise AttributeError(f"a seat has no field {name!r}")


def past_result(seat: Seat, back: int = 1) -> int:
    """ROUGE, NOIR, APRES or REFAIT, `back` coups ago; NONE before the session began."""
    if not 1 <= back <= HISTORY:
        raise IndexError("a seat remembers from 1 to 256 coups back")
    return int(seat.results[(seat.coups - back) % HISTORY]) if back <= seat.coups else NONE


def past_colour(seat: Seat, back: int = 1) -> int:
    """COULEUR or INVERSE, `back` coups ago; NONE for a tie, or before the session began."""
    if past_result(seat, back) == NONE:
        return NONE
    return int(seat.colours[(seat.coups - back) % HISTORY])
