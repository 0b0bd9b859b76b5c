import hashlib
import random
import struct
from collections import Counter

import pytest
from scipy.stats import chisquare

from trente import BadInput, Shoe
from trente.game.shuffle import Shuffler


def by_the_recipe(seed, number):
    """docs/mathematics.md, followed afresh."""
    stream = hashlib.shake_256(f"trente {seed} {number} 0".encode()).digest(2048)
    draws = iter(struct.unpack(">1024H", stream))
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    cards = [rank + suit for suit in "SHDC" for rank in ranks] * 6
    for size in range(312, 1, -1):
        other = next(draw for draw in draws if draw < 65536 // size * size) % size
        cards[size - 1], cards[other] = cards[other], cards[size - 1]
    return " ".join(cards)


@pytest.mark.parametrize(("seed", "number"), [(0, 1), (1, 1), (1, 2), (2**64 - 1, 1000)])
def test_a_seeded_shuffle_follows_the_published_recipe(seed, number):
    assert Shoe.shuffled("textbook", seed, number).order_text == by_the_recipe(seed, number)


def test_an_unseeded_shuffle_comes_from_the_operating_system(monkeypatch):
    assert Shoe.shuffled().order != Shoe.shuffled().order
    monkeypatch.setattr("os.urandom", lambda size: random.Random(1).randbytes(size))
    assert Shoe.shuffled().order == Shoe.shuffled().order


def test_every_order_is_equally_likely():
    orders = Counter(Shuffler(seed).shuffled("abcd") for seed in range(12_000))
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.001


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, True, "x"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(BadInput, match="the seed must be a whole number"):
        Shoe.shuffled(seed=seed)


def test_the_seal_is_the_hash_of_salt_and_order():
    shoe = Shoe.arranged("AS 10h")
    assert shoe.seal == hashlib.sha256(f"{shoe.salt}:AS 10H".encode()).hexdigest()
    assert shoe.seal != Shoe.arranged("AS 10h").seal
