import json
import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests import brute_force
from trente import BadInput, Composition, House, coup_odds
from trente.odds.card_by_card import results_by_dealing

REFERENCE = json.loads((Path(__file__).parents[1] / "fixtures" / "reference.json").read_text())
GROUPS = ("outcomes", "ev", "ev_insured")

CARDS = st.tuples(st.sampled_from([*range(1, 11), 7, 8, 9, 10, 10, 10]), st.sampled_from("rb"))
SMALL_SHOES = st.lists(CARDS, min_size=9, max_size=11)
ANY_COUNTS = st.tuples(*[st.integers(0, 24)] * 9, st.integers(1, 96))


def assert_close(floats, fractions):
    for group in GROUPS:
        exact = {name: float(value) for name, value in getattr(fractions, group).items()}
        assert getattr(floats, group) == pytest.approx(exact, abs=1e-12)


@pytest.mark.parametrize("case", REFERENCE["cases"], ids=lambda case: case["remaining"][:24])
def test_the_reference_cases_are_matched_as_fractions(case):
    exact = coup_odds(case["remaining"], house=case["house"], exact=True)
    assert {group: exact.to_json()[group] for group in GROUPS} == {g: case[g] for g in GROUPS}
    assert_close(coup_odds(case["remaining"], house=case["house"]), exact)


@given(SMALL_SHOES, st.sampled_from([0, 0, 0, 1, 2]))
@settings(max_examples=30)
@example([(10, "r")] * 7, 0)
@example([(1, "r")] * 22 + [(1, "b")] * 12 + [(10, "b")] * 3, 0)
@example([(1, "b")] * 24 + [(2, "r")] * 24, 3)
def test_small_shoes_match_brute_force_as_fractions(cards, undealt):
    house = House(decks=12, burn=undealt // 2, reserve=undealt - undealt // 2)
    odds = coup_odds(brute_force.written(cards), house=house, exact=True)
    found = brute_force.endings(cards, undealt)
    results, totals = Counter(), Counter()
    for ending, chance in found.items():
        results[brute_force.result(ending)] += chance
        totals[ending and ending[:2]] += chance
    assert Counter(odds.outcomes) == results
    assert odds.totals == tuple(tuple(totals[a, b] for b in range(31, 41)) for a in range(31, 41))
    for insured, evs, variances in (
        (False, odds.ev, odds.variance),
        (True, odds.ev_insured, odds.variance_insured),
    ):
        assert evs == brute_force.moments(found, insured)
        squares = brute_force.moments(found, insured, power=2)
        assert variances == {chance: squares[chance] - ev**2 for chance, ev in evs.items()}
    assert_close(coup_odds(brute_force.written(cards), house=house), odds)


@given(ANY_COUNTS, ANY_COUNTS)
@settings(max_examples=8)
@example((24,) * 9 + (96,), (24,) * 9 + (96,))
@example((24,) * 9 + (96,), (0,) * 9 + (1,))
def test_floats_are_good_to_1e_12_up_to_twelve_packs(red, black):
    shoe = Composition(red, black)
    assert_close(coup_odds(shoe, decks=12), coup_odds(shoe, decks=12, exact=True))


def test_an_infinite_shoe_has_independent_rows():
    ways = [Fraction(1)]  # the chance of passing through each total
    share = {value: Fraction(4 if value == 10 else 1, 13) for value in range(1, 11)}
    for total in range(1, 41):
        ways.append(sum(p * ways[total - v] for v, p in share.items() if 0 <= total - v <= 30))
    odds = coup_odds(decks=math.inf, exact=True)
    assert odds.totals == tuple(tuple(a * b for b in ways[31:]) for a in ways[31:])
    assert (odds.cards, odds.ev["couleur"]) == (None, -(ways[31] ** 2) / 2)
    assert_close(coup_odds(decks=math.inf, seen="AS AS"), odds)


def test_the_edge_with_and_without_ties():
    cards = [(10, "r")] * 6 + [(1, "b"), (1, "b"), (9, "b"), (9, "r"), (3, "r")]
    chance = Counter()
    for ending, p in brute_force.endings(cards).items():
        chance[brute_force.result(ending)] += p
    won_or_lost, refait = chance["rouge"] + chance["noir"], chance["refait"]
    premiums = (won_or_lost + refait) / 100
    odds = coup_odds(brute_force.written(cards), exact=True)
    assert min(refait, chance["apres"]) > 0
    assert (odds.edge(), odds.edge(ties=False)) == (refait / 2, refait / 2 / (won_or_lost + refait))
    assert odds.edge(insured=True, ties=False) == premiums / won_or_lost
    assert coup_odds("8x10b").edge(ties=False) is None


def test_a_premium_spent_on_an_apres_is_in_the_insured_ev():
    odds = coup_odds(house=House(premium_on_apres="spent", insurance_rate="2%"), exact=True)
    assert set(odds.ev_insured.values()) == {Fraction(-2, 100)}


def test_seen_cards_are_taken_from_the_full_shoe():
    left = "2xAr 2x2r 2x3r 2x4r 2x5r 2x6r 2x7r 2x8r 2x9r 7x10r Ab"
    seen = "KH AS 2x2b 2x3b 2x4b 2x5b 2x6b 2x7b 2x8b 2x9b 8x10b"
    assert coup_odds(seen=seen, decks=1) == coup_odds(left, decks=1)


def test_threads_do_not_share_a_workspace():
    def refait(decks):
        return coup_odds(decks=decks).outcomes["refait"]

    packs = [1, 6, 2, 12] * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(refait, packs)) == list(map(refait, packs))


def test_the_claims_own_dealer_agrees_with_brute_force():
    values = [10, 10, 10, 10, 9, 9, 6, 3, 2, 1]
    results = Counter()
    for ending, chance in brute_force.endings([(value, "r") for value in values]).items():
        results[brute_force.result(ending)] += chance
    assert Counter(results_by_dealing(values)) == results


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"decks": 500}, "from 1 to 12"),
        ({"decks": 1.5}, "whole number"),
        ({"remaining": "AS", "seen": "KS"}, "not both"),
        ({"remaining": "AS", "decks": math.inf}, "infinite shoe"),
        ({"remaining": ""}, "no cards"),
        ({"remaining": Composition.full(7)}, "too many"),
    ],
)
def test_impossible_shoes_are_refused(keywords, cause):
    with pytest.raises(BadInput, match=cause):
        coup_odds(**keywords)
