"""The one law of settlement.

The table calls `settle`. The prison analysis and the compiled simulator tabulate it over
`standings`, so that neither knows anything about prisons.
"""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from trente.game.coup import Outcome
from trente.game.house import House

_NOTHING, _HALF, _WHOLE, _DOUBLE = Fraction(0), Fraction(1, 2), Fraction(1), Fraction(2)


class Standing(NamedTuple):
    """Where a stake stands before a coup. Depth 0 is the open cloth; prisoners are uninsured."""

    depth: int = 0
    insured: bool = False


class Fate(StrEnum):
    WON = "won"
    LOST = "lost"
    RETURNED = "returned"
    COVERED = "covered"
    HALVED = "halved"
    IMPRISONED = "imprisoned"
    STAYED = "stayed"
    SUNK = "sunk"
    RAISED = "raised"
    RELEASED = "released"
    FORFEITED = "forfeited"


class Settlement(NamedTuple):
    fate: Fate
    share: Fraction = _NOTHING
    """What goes to the purse, as a share of the stake: 2 for a win."""
    depth: int = 0
    """The prison that now holds the stake, or 0 if it has left the cloth."""
    premium_returned: bool = False


def settle(standing: Standing, outcome: Outcome, house: House) -> Settlement:
    if standing.depth:
        return _settle_prisoner(standing.depth, outcome, house)
    match outcome:
        case Outcome.WIN:
            return Settlement(Fate.WON, _DOUBLE)
        case Outcome.LOSS:
            return Settlement(Fate.LOST)
        case Outcome.APRES | Outcome.VOID:
            refund = outcome is Outcome.VOID or house.premium_on_apres == "returned"
            return Settlement(Fate.RETURNED, _WHOLE, premium_returned=standing.insured and refund)
        case Outcome.REFAIT:
            if standing.insured:
                return Settlement(Fate.COVERED, _WHOLE)
            if house.prison_depth:
                return Settlement(Fate.IMPRISONED, depth=1)
            return Settlement(Fate.HALVED, _HALF)


def _settle_prisoner(depth: int, outcome: Outcome, house: House) -> Settlement:
    if outcome is Outcome.WIN:
        if depth == 1:
            return Settlement(Fate.RELEASED, _WHOLE)
        return Settlement(Fate.RAISED, depth=depth - 1)
    if outcome is Outcome.LOSS:
        return Settlement(Fate.LOST)
    if outcome is Outcome.REFAIT:
        if depth < house.prison_depth:
            return Settlement(Fate.SUNK, depth=depth + 1)
        if house.beyond_depth == "forfeit":
            return Settlement(Fate.FORFEITED)
    return Settlement(Fate.STAYED, depth=depth)


def worth(depth: int) -> Fraction:
    """The share of a prisoner that its owner may take."""
    return Fraction(1, 1 << depth)


def standings(house: House) -> list[Standing]:
    """Every standing that a stake can have at this house."""
    prisons = [Standing(depth) for depth in range(1, house.prison_depth + 1)]
    return [Standing(), Standing(insured=True), *prisons]
