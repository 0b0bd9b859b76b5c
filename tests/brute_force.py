"""The tests' oracle: deal a small shoe card by card, in fractions. It shares no code with trente.

A card is (value, "r" or "b").
"""

import functools
from collections import Counter
from fractions import Fraction

CHANCES = ("rouge", "noir", "couleur", "inverse")


def written(cards):
    return " ".join(f"{'A' if value == 1 else value}{colour}" for value, colour in cards)


def endings(cards, undealt=0):
    """The chance of each (Noir's total, Rouge's total, first colour); None is a void coup."""
    found = Counter()
    tables = {(tuple(sorted(cards)), 0, 0, None): Fraction(1)}
    while tables:
        after = Counter()
        for (left, noir, rouge, first), chance in tables.items():
            if rouge > 30:
                found[noir, rouge, first] += chance
            elif len(left) <= undealt:
                found[None] += chance
            else:
                for (value, colour), copies in Counter(left).items():
                    at = left.index((value, colour))
                    rows = (noir + value, rouge) if noir < 31 else (noir, rouge + value)
                    table = left[:at] + left[at + 1 :], *rows, first or colour
                    after[table] += chance * Fraction(copies, len(left))
        tables = after
    return found


def result(ending):
    if ending is None:
        return "void"
    noir, rouge, _ = ending
    if noir == rouge:
        return "refait" if noir == 31 else "apres"
    return "noir" if noir < rouge else "rouge"


def profit(ending, chance, insured):
    """On one unit, with a premium of 1% that an après returns."""
    winner, premium = result(ending), Fraction(insured, 100)
    if winner in ("void", "apres"):
        return 0
    if winner == "refait":
        return -premium if insured else Fraction(-1, 2)
    colour = "couleur" if (winner == "rouge") == (ending[2] == "r") else "inverse"
    return (1 if chance in (winner, colour) else -1) - premium


def moments(found, insured, power=1):
    return {
        chance: sum(p * profit(ending, chance, insured) ** power for ending, p in found.items())
        for chance in CHANCES
    }


@functools.cache
def best_ev(cards, undealt=0):
    found = endings(cards, undealt)
    return max(ev for insured in (False, True) for ev in moments(found, insured).values())
