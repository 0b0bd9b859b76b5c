"""What a system sees, and where it answers.

A system is a function of a seat, called before every coup. Compiled, the seat is a record of
`SEAT`; interpreted, it is a `Seat` with the same fields. It holds only copies of the accounts,
so nothing that a system does to it can make money.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from trente.game.house import DEEPEST_PRISON

# NONE is not -1, which as an index would quietly mean INVERSE.
ROUGE, NOIR, COULEUR, INVERSE, APRES, REFAIT, VOID, NONE = range(8)
RED, BLACK = range(2)

MEMORY = 512
NOTES = 16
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
        ("notes", np.float64, (NOTES,)),
        ("memory", np.int64, (MEMORY,)),
    ],
    align=True,
)
FIELDS = SEAT.names or ()
NOT_WHOLE = "seat.memory holds only whole numbers: keep a fraction in seat.notes"


def cannot_set(name: str) -> str | None:
    """Why a system may not assign to this field, which would otherwise be ignored in silence."""
    if name == "new_series":
        return None
    if name not in FIELDS:
        return f"a seat has no field {name!r}: keep your own figures in seat.memory"
    if name in ("bets", "insure", "memory", "notes"):
        return f"seat.{name} cannot be replaced: set its items, as in seat.{name}[0] = 1"
    return f"seat.{name} is only for reading: return the stake, or set seat.bets[CHANCE]"


class _Memory(np.ndarray[Any, Any]):
    def __setitem__(self, place: Any, value: Any) -> None:
        if isinstance(value, float) and not value.is_integer():
            raise ValueError(NOT_WHOLE)
        super().__setitem__(place, value)


class CardsUnknown(Exception):
    """A system asked for the unseen cards, where only results were kept."""


class Seat:
    """One player's view of the table. Money is in units; docs/systems.md lists the fields."""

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
    notes: NDArray[np.float64]
    memory: NDArray[np.int64]

    def __init__(self, record: np.void | None = None) -> None:
        """A blank seat, or the copy of a compiled one. The dealer writes through `vars`."""
        for name in FIELDS:
            value = np.zeros((), SEAT[name]) if record is None else np.array(record[name])
            vars(self)[name] = value if value.ndim else value.item()
        vars(self)["memory"] = self.memory.view(_Memory)

    def __setattr__(self, name: str, value: object) -> None:
        if reason := cannot_set(name):
            raise AttributeError(reason)
        vars(self)[name] = value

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
