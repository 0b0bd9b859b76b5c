"""A small shoe dealt in every order. Slow, but it assumes nothing, not even the rows' symmetry."""

from collections import Counter, defaultdict
from fractions import Fraction

from trente.game.coup import TRENTE_ET_UN, Result, result_of


def results_by_dealing(values: list[int]) -> dict[Result, Fraction]:
    """The chance of each result from cards of these values."""
    results: dict[Result, Fraction] = dict.fromkeys(Result, Fraction())
    tables = {(tuple(sorted(values)), 0, 0): Fraction(1)}
    while tables:
        after: dict[tuple[tuple[int, ...], int, int], Fraction] = defaultdict(Fraction)
        for (left, noir, rouge), chance in tables.items():
            if rouge >= TRENTE_ET_UN or not left:
                results[result_of(noir, rouge)] += chance
                continue
            for value, copies in Counter(left).items():
                at = left.index(value)
                rows = (noir + value, rouge) if noir < TRENTE_ET_UN else (noir, rouge + value)
                after[left[:at] + left[at + 1 :], *rows] += chance * Fraction(copies, len(left))
        tables = after
    return results
