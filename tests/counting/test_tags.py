import itertools

import numpy as np
import pytest

from trente import BadInput, Composition, best_count, count_with, coup_odds, removal_effects

COPIES = np.array([12] * 9 + [48])


def effects_for(purpose):
    """Red then black, each repeated for its copies in the shoe."""
    removal = removal_effects()
    if purpose == "colour":
        by = {c: np.subtract(removal.uninsured["couleur"][c], removal.uninsured["inverse"][c])
              for c in ("red", "black")}  # fmt: skip
    else:
        by = {colour: -np.array(row) for colour, row in removal.insurance.items()}
    return by["red"], by["black"]


def correlation(red, black, purpose):
    every_card = [np.repeat(np.concatenate(pair), np.tile(COPIES, 2))
                  for pair in ((red, black), effects_for(purpose))]  # fmt: skip
    return np.corrcoef(*every_card)[0, 1]


@pytest.mark.parametrize("purpose", ["colour", "insurance"])
def test_the_level_one_count_is_the_best_of_all_3_to_the_10(purpose):
    tags = np.array(list(itertools.product((-1, 0, 1), repeat=10)))
    tags = tags[tags.any(axis=1) & ((tags @ COPIES == 0) | (purpose == "colour"))]
    fits = tags @ (COPIES * effects_for(purpose)[1]) / np.sqrt(tags**2 @ COPIES)
    assert best_count(level=1, purpose=purpose).black == tuple(tags[fits.argmax()])


@pytest.mark.parametrize("purpose", ["colour", "insurance"])
def test_counts_are_balanced_and_a_higher_level_never_fits_worse(purpose):
    counts = [best_count(level=level, purpose=purpose) for level in (1, 2, 3, 4)]
    for level, count in enumerate(counts, 1):
        assert COPIES @ count.red + COPIES @ count.black == 0
        assert max(map(abs, count.red + count.black)) <= level
    fits = [count.correlations[purpose] for count in counts]
    assert fits == sorted(fits)
    assert fits[-1] == pytest.approx(correlation(counts[-1].red, counts[-1].black, purpose))


def test_a_users_tags_are_correlated_and_counted():
    hi_lo = count_with("-1 1 1 1 1 1 0 0 0 -1")
    assert hi_lo.correlations == {
        "colour": 0,
        "insurance": pytest.approx(correlation(hi_lo.red, hi_lo.black, "insurance")),
    }
    seen = Composition.parse("12x2r 12x3r 12x7b 12x8b 4x10b")
    assert (hi_lo.running_count(seen), hi_lo.true_count(seen)) == (20, 4)


def test_an_index_is_where_the_least_squares_line_crosses_zero():
    count, removal = best_count(level=2), removal_effects()
    weights, tags = np.tile(COPIES, 2), np.array(count.red + count.black)
    effects = np.concatenate([removal.insured["couleur"][c] for c in ("red", "black")])
    # One card seen is a true count of tag * 52 / 311.
    slope = np.polyfit(tags * 52 / 311, effects, 1, w=np.sqrt(weights))[0]
    index = next(index for index in count.indices if index.decision == "couleur insured")
    assert index.true_count == pytest.approx(-coup_odds().ev_insured["couleur"] / slope)


@pytest.mark.parametrize(
    ("tags", "cause"),
    [("1 2 3", "not 3"), ("1 " * 10, "all the same"), ("nan" + " 1" * 9, "must be a number")],
)
def test_bad_tags_are_refused(tags, cause):
    with pytest.raises(BadInput, match=cause):
        count_with(tags)


def test_a_count_blind_to_colour_never_calls_for_a_bet():
    # With colours alike, couleur's ev is rouge's, which is never positive.
    *bets, insurance = best_count(purpose="insurance").indices
    assert [(index.true_count, index.reachable) for index in bets] == [(None, False)] * 4
    assert insurance.reachable
