"""The next coup's chances from a finite shoe, in floats or as fractions, by one kernel."""

import math
import threading
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np

from trente.game.cards import MOST_DECKS
from trente.game.composition import Composition
from trente.odds.kernel import (
    EVERY_TOTAL,
    LARGEST_MODULUS,
    LONGEST_ROW,
    Floats,
    Ints,
    count_rows,
    new_workspace,
)

LONGEST_COUP = 2 * LONGEST_ROW
_MOST_OF_A_VALUE = 16 * MOST_DECKS


class _Thread(threading.local):
    def __init__(self) -> None:
        self.workspace = new_workspace()


_THREAD = _Thread()


def float_chances(
    counts: Ints, signs: Floats, cards: int, dealable: int, totals: int = EVERY_TOTAL
) -> tuple[float, float, float, float]:
    """What `count_rows` returns. The counting analysis calls this millions of times."""
    binomials, factorials = _tables(0)
    sequences = _sequences(cards, _longest(dealable))
    return count_rows(
        counts, signs, totals, binomials, factorials, sequences, 0.0, _THREAD.workspace
    )


def chances(
    shoe: Composition, dealable: int, exact: bool, totals: int = EVERY_TOTAL
) -> Sequence[float] | Sequence[Fraction]:
    counts = [black + red for black, red in zip(shoe.black, shoe.red, strict=True)]
    excess = [black - red for black, red in zip(shoe.black, shoe.red, strict=True)]
    if exact:
        return _exact_chances(counts, excess, _longest(dealable), totals)
    signs = [lead / (count or 1) for lead, count in zip(excess, counts, strict=True)]
    return float_chances(np.array(counts), np.array(signs), sum(counts), dealable, totals)


def _exact_chances(
    counts: list[int], excess: list[int], longest: int, totals: int
) -> list[Fraction]:
    """Count favourable orders of the first `longest` cards modulo primes, and join the residues."""
    cards = sum(counts)
    orders = math.perm(cards, longest)
    endings = [math.perm(cards - used, longest - used) for used in range(longest + 1)]
    endings += [0] * (LONGEST_COUP - longest)
    found, product = [0, 0, 0, 0], 1
    for prime in _primes():
        signs = [e * pow(n or 1, -1, prime) % prime for e, n in zip(excess, counts, strict=True)]
        residues = count_rows(
            np.array(counts),
            np.array(signs, float),
            totals,
            *_tables(prime),
            np.array([ending % prime for ending in endings], float),
            float(prime),
            _THREAD.workspace,
        )
        step = pow(product, -1, prime)
        found = [
            known + product * ((int(residue) - known) * step % prime)
            for known, residue in zip(found, residues, strict=True)
        ]
        product *= prime
        if product > 2 * orders:  # twice, since the colour's lead can be negative
            break
    return [Fraction(n if n <= orders else n - product, orders) for n in found]


def _longest(dealable: int) -> int:
    return max(0, min(dealable, LONGEST_COUP))


def _primes() -> Iterator[int]:
    for number in range(LARGEST_MODULUS - 1, 2, -2):
        if all(number % factor for factor in range(3, math.isqrt(number) + 1, 2)):
            yield number


@cache
def _tables(modulus: int) -> tuple[Floats, Floats]:
    """Binomials and factorials, as residues unless the modulus is 0."""
    binomials = np.zeros((_MOST_OF_A_VALUE + 1, LONGEST_ROW + 1))
    binomials[:, 0] = 1
    for n in range(1, len(binomials)):
        row = binomials[n - 1, 1:] + binomials[n - 1, :-1]
        binomials[n, 1:] = row % modulus if modulus else row
    factorials = [math.factorial(n) for n in range(LONGEST_ROW)]
    return binomials, np.array([f % modulus if modulus else f for f in factorials], float)


@lru_cache(maxsize=2048)
def _sequences(cards: int, longest: int) -> Floats:
    chance = [1 / math.perm(cards, used) for used in range(longest + 1)]
    return np.array(chance + [0.0] * (LONGEST_COUP - longest))
