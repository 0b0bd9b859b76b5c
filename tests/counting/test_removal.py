from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trente import Composition, House, coup_odds, removal_effects

COPIES = [12] * 9 + [48]
COUNTS = st.tuples(*[st.integers(0, 3)] * 9, st.integers(1, 8))


def every_bet(removal):
    return [*removal.uninsured.values(), *removal.insured.values(), removal.insurance]


def test_the_effects_sum_to_zero_over_the_312_cards():
    for effects in every_bet(removal_effects()):
        terms = [n * x for row in effects.values() for n, x in zip(COPIES, row, strict=True)]
        assert sum(terms) == pytest.approx(0, abs=1e-12)
        assert max(map(abs, terms)) > 1e-6  # and not because all are zero


def test_as_fractions_they_sum_to_exactly_zero_and_exchanging_colours_exchanges_the_bets():
    removal = removal_effects(House(decks=1), exact=True)
    for effects in every_bet(removal):
        total = sum(n * x for row in effects.values() for n, x in zip(COPIES, row, strict=True))
        assert (total, type(total)) == (0, Fraction)
    assert removal.uninsured["couleur"]["red"] == removal.uninsured["inverse"]["black"]
    assert removal.uninsured["couleur"]["red"] != removal.uninsured["couleur"]["black"]


def test_an_effect_is_the_plain_change_in_the_ev():
    full, less = coup_odds(), coup_odds(seen="7H")
    removal = removal_effects()
    assert removal.insured["couleur"]["red"][6] == (
        less.ev_insured["couleur"] - full.ev_insured["couleur"]
    )
    # Insuring saves half a stake on a refait, for 1% on every coup but an après.
    change = {result: less.outcomes[result] - full.outcomes[result] for result in full.outcomes}
    worth = change["refait"] / 2 + change["apres"] / 100
    assert removal.insurance["black"][6] == pytest.approx(worth, abs=1e-14)


@given(COUNTS, COUNTS, st.integers(0, 6))
@settings(max_examples=60)
def test_rouge_never_has_a_positive_ev(red, black, reserve):
    odds = coup_odds(Composition(red, black), house=House(reserve=reserve))
    assert max(odds.ev["rouge"], odds.ev_insured["rouge"]) <= 1e-12
