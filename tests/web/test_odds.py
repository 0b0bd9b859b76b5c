from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from tests.web.helpers import APRES, NOIR_WINS, REFAIT, ROUGE_WINS, refusal
from trente import Table
from trente.web.ledger import thinned

# Few enough different orders to play every one: seven tens, and two aces.
TENS_AND_ACES = "KS KS KS KS KH KH KH AS AS"


def test_a_fresh_shoe_has_the_published_odds(api):
    odds = api.post("/odds", house="textbook")
    assert odds["cards"] == 312
    assert odds["ev"]["rouge"] == pytest.approx(-0.010946, abs=1e-6)  # Ethier, chapter 20
    assert odds["remaining"]["red"] == [12] * 9 + [48]
    assert odds["advice"]["best"] == ["rouge", "noir", "couleur", "inverse"]


def test_the_tracker_and_the_table_agree_on_the_same_cards(api):
    table = api.act(api.open(house="france-2007"), "deal")
    seen = " ".join(card["card"] for row in ("noir", "rouge") for card in table["last_coup"][row])
    tracked = api.post("/odds", house="france-2007", seen=seen, stake="50")
    assert tracked["cards"] == 312 - len(seen.split())
    del tracked["counts"], tracked["remaining"]
    assert api.get(f"/tables/{table['id']}/odds", stake="50") == tracked


def test_the_counts_add_up_the_tags_of_the_cards_seen(api):
    for count in api.post("/odds", seen="12xAr 12x2r 28x10b")["counts"]:
        running = 12 * count["red"][0] + 12 * count["red"][1] + 28 * count["black"][9]
        assert count["running_count"] == running != 0
        assert count["true_count"] == pytest.approx(running / 5)


def test_the_figures_that_the_lesson_quotes_are_true(api):
    outcomes = api.post("/odds")["outcomes"]
    assert round(1 / outcomes["refait"]) == 46
    assert round(1 / (outcomes["apres"] + outcomes["refait"])) == 9


def test_advice_on_insurance_minds_the_minimum_premium(api):
    table = api.open()
    advice = [api.get(f"/tables/{table['id']}/odds", stake=s)["advice"] for s in (20, 1000)]
    assert [(one["insure"], one["premium"]) for one in advice] == [(False, "5"), (True, "10")]


def test_a_shoe_seen_to_its_last_card_is_void(api):
    seen = [f"12x{rank}{colour}" for rank in "A23456789" for colour in "rb"] + ["48x10r 48x10b"]
    for house in ("textbook", "france-2007"):
        odds = api.post("/odds", seen=" ".join(seen), house=house)
        assert (odds["cards"], odds["outcomes"]["void"]) == (0, 1)


def test_more_cards_than_the_shoe_holds_are_refused(api):
    response = api.client.post("/api/v1/odds", json={"seen": "13xAr"})
    assert "too many of red A" in refusal(response, 422, "bad_input")


def test_the_ledger_expects_the_mean_over_every_order_of_the_unseen_cards(api):
    def net_after(cards):
        table = Table(cards=f"{REFAIT} {cards}")
        table.seat("Ann")
        table.bet("Ann", "couleur", 80)
        table.deal()
        table.bet("Ann", "inverse", 30, insured=True)
        table.bet("Ann", "noir", 20)
        table.deal()
        return table.player("Ann").net

    orders = set(permutations(TENS_AND_ACES.split()))
    nets = Counter(net_after(" ".join(order)) for order in orders)
    mean = Fraction(sum(net * times for net, times in nets.items()), len(orders))

    table = api.act(api.open(REFAIT, TENS_AND_ACES), "bet", chance="couleur", amount=80)
    table = api.act(api.act(table, "deal"), "bet", chance="inverse", amount=30, insured=True)
    table = api.act(api.act(table, "bet", chance="noir", amount=20), "deal")
    history = api.get(f"/tables/{table['id']}/ledger")["players"][0]
    assert history["net"] == ["0", "-40", str(net_after(TENS_AND_ACES))]
    assert history["expected"][2] - history["expected"][1] == pytest.approx(float(mean + 40))


def test_a_latecomer_has_a_flat_ledger_until_they_sit(api):
    table = api.act(api.open(ROUGE_WINS, NOIR_WINS, APRES), "deal")
    table = api.act(table, "seat", player="Bob")
    table = api.act(api.act(table, "bet", player="Bob", chance="noir", amount=20), "deal")
    ledger = api.get(f"/tables/{table['id']}/ledger")
    assert ledger["coups"] == [0, 1, 2]
    assert [history["net"] for history in ledger["players"]] == [["0"] * 3, ["0", "0", "20"]]


def test_a_long_ledger_is_thinned_and_keeps_its_ends():
    points = thinned(100_001)
    assert (points[0], points[-1]) == (0, 100_001)
    assert 390 < len(points) <= 401
