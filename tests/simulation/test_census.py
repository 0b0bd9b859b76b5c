import itertools
from collections import Counter

import numpy as np
import pytest

from trente import HOUSES, Result, census
from trente.simulation.dealing import shoes


def untimed(result):
    return {key: value for key, value in result.to_json().items() if key != "timing"}


@pytest.mark.parametrize("house", [HOUSES["textbook"], HOUSES["italy"].but(decks=1)])
def test_every_count_is_that_of_the_object_shoes(house):
    dealt = [list(next(shoes(house, 9, number)).coups()) for number in range(70)]
    whole = [[coup for coup in shoe if coup.result is not Result.VOID] for shoe in dealt]
    coups = [coup for shoe in dealt for coup in shoe]
    found = census(70, house=house, seed=9)

    expected = Counter(c.result for c in coups) + Counter(c.colour for c in coups if c.colour)
    assert (found.counts, found.coups) == (expected, sum(map(len, whole)))
    totals = Counter((c.noir_total - 31, c.rouge_total - 31) for shoe in whole for c in shoe)
    assert found.totals.tolist() == [[totals[a, b] for b in range(10)] for a in range(10)]
    rows = ([c.result for c in shoe if c.colour] for shoe in whole)
    assert found.runs == Counter(len(list(run)) for r in rows for _, run in itertools.groupby(r))

    sizes = np.array([len(shoe) for shoe in whole])
    refaits = np.array([sum(c.result is Result.REFAIT for c in shoe) for shoe in whole])
    assert (found.shoes_by_coups, found.shoes_by_refaits) == (Counter(sizes), Counter(refaits))
    places = Counter(at for s in whole for at, c in enumerate(s) if c.result is Result.REFAIT)
    assert [row[:2] for row in found.refaits_by_position()] == [
        ((sizes > place).sum(), places[place]) for place in range(sizes.max())
    ]
    rate = refaits.sum() / sizes.sum()
    error = np.std(refaits - rate * sizes, ddof=1) / sizes.mean() / np.sqrt(70)
    assert (found.refait_rate.mean, found.refait_rate.standard_error) == pytest.approx(
        (rate, error)
    )


def test_the_end_of_a_short_shoe_selects_refaits():
    # Only rows that stop early fit in the cards that are left, and those tend to total 31.
    found = census(2_000_000, house=HOUSES["textbook"].but(decks=1, reserve=20), seed=1)
    assert found.refait_difference.mean > 5 * found.refait_difference.standard_error


def test_a_seed_gives_one_result_on_any_number_of_threads():
    one, three = (untimed(census(1_200_000, seed=4, workers=n)) for n in (1, 3))
    assert one == three
    assert one["shoes"] == 1_200_000
    assert one["counts"] != census(1_200_000, seed=5).counts


def test_a_shoe_too_short_for_its_coup_gives_no_rates():
    found = census(1, house=HOUSES["textbook"].but(reserve=304), seed=1).to_json()
    assert (found["coups"], found["counts"]["void"]) == (0, 1)
    assert found["refait_rate"]["difference"] is None
