"""The compiled kernel against the object cloth and table, on the same shoes."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from trente import HOUSES, Result, Table
from trente.simulation.dealing import shoes
from trente.simulation.sessions import Sessions
from trente.simulation.terms import tick_of
from trente.systems import NONE, past_colour, past_result
from trente.systems.session import Session
from trente.systems.sides import SIDES
from trente.systems.strategy import AT_MAXIMUM, Strategy
from trente.systems.system import PLANS

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "systems").glob("*.py"))
ODD_HOUSE = HOUSES["monte-carlo-1900"].but(
    name="odd",
    decks=1,
    minimum="0.35",
    maximum="4.10",
    capital=3,
    insurance_rate="1.25%",
    minimum_premium="0.02",
    premium_on_apres="spent",
    burn=2,
    reserve=3,
)


def agree(strategy, first, count, seed=1):
    """Sessions of 100 coups keep their net after every coup. Return the rows."""
    compiled, interpreted = (
        Sessions(strategy, 100, seed, i).play(first, count) for i in (False, True)
    )
    assert compiled[1].tolist() == interpreted[1].tolist()
    assert compiled[0].tolist() == interpreted[0].tolist()
    return compiled[0]


@pytest.mark.parametrize("system", PLANS)
def test_every_plan_at_every_house_has_the_same_net_after_every_coup(system):
    varied = zip(itertools.cycle(SIDES), itertools.cycle([*AT_MAXIMUM, "cap"]), itertools.count())
    # Each plan meets every house with prison, and with half or insurance in turn.
    other = itertools.islice(itertools.cycle(["half", "insure"]), len(system), None)
    for house in [*HOUSES.values(), ODD_HOUSE]:
        for refait in ["prison", next(other)] if house.prison_depth else ["half", "insure"]:
            side, at_maximum, number = next(varied)
            unit = (
                house.maximum // 9
                if number % 2 and house.name in HOUSES and house.maximum
                else None
            )
            choices = {"on": side, "refait": refait, "at_maximum": at_maximum, "unit": unit}
            agree(Strategy.of(system, house=house, **choices), number, 1, seed=len(system))


@pytest.mark.parametrize("house", ["monte-carlo-1900", "france-2007", "italy"])
def test_the_purse_is_that_of_the_whole_table_through_deep_prisons(house):
    strategy = Strategy.of("flat", house=house, refait="prison", bankroll=5000)
    paths, unit = Sessions(strategy, 100, 2).play(0, 10_000)[1], strategy.unit
    # Only a prisoner in the second prison, or lower, leaves the net at an odd quarter of a unit.
    deep = np.flatnonzero((paths % int(unit / 2 / tick_of(strategy))).any(axis=1))
    assert len(deep) > 100
    for number in deep[:6].tolist():
        table, nets = Table(house, shoes=itertools.islice(shoes(strategy.house, 2, number), 5)), [0]
        table.seat("Ada", 5000)
        while len(nets) <= 100:
            if not table.player("Ada").prisoners:
                table.bet("Ada", "rouge", unit)
            if table.deal()[0].coup.result is not Result.VOID:
                nets.append(table.player("Ada").net)
        assert [ticks * tick_of(strategy) for ticks in paths[number].tolist()] == nets


def test_every_ending_agrees():
    limits = {"bankroll": "3.33", "stop_loss": "2.9", "stop_win": "3.01", "at_maximum": "stop"}
    rows = agree(Strategy.of("paroli", house=ODD_HOUSE, refait="insure", **limits), 0, 40)
    small = agree(Strategy.of("martingale", house=ODD_HOUSE, bankroll=5, at_maximum="stop"), 0, 20)
    assert {*rows["ending"], *small["ending"]} >= {1, 2, 3, 4}
    assert set(rows["bank_broken"]) == {False, True}


def everything(seat):
    """Stakes that hang on every field of the seat, so that any difference shows in the net."""
    seen = seat.coups + seat.stake + seat.side + seat.won + 2 * seat.lost + seat.fresh
    seen += int(seat.purse + 3 * seat.net + 5 * seat.series_net + seat.minimum + seat.maximum)
    seen += past_result(seat, 3) + past_colour(seat) + int(seat.memory[9])
    for colour in range(2):
        for value in range(11):
            seen += seat.unseen[colour, value] * (value + 3 * colour)
    seat.unseen[0, 1] = 0
    seat.notes[15] += 0.5
    seen += int(seat.notes[15])
    for chance in range(4):
        for depth in range(17):
            seen += int(seat.prisoners[chance, depth]) * (depth + chance)
    seat.memory[9], seat.new_series = seen % 100, seen % 7 == 0
    for chance in range(4):
        seat.bets[chance], seat.insure[chance] = (seen >> chance) % 4, (seen + chance) % 5 == 0
    return None if seat.side == NONE else seen % 11


@pytest.mark.parametrize("at_maximum", ["cap", "restart"])
@pytest.mark.parametrize("changes", [{}, {"prison_depth": 1, "beyond_depth": "forfeit"}])
def test_a_system_sees_the_same_seat_and_may_back_every_chance(changes, at_maximum):
    choices = {"refait": "prison", "bankroll": 500, "on": "gagnante", "at_maximum": at_maximum}
    rows = agree(Strategy.of(everything, house=ODD_HOUSE.but(**changes), **choices), 0, 4)
    assert rows["met_maximum"].all()


def insures_now_and_then(seat):
    if seat.side != NONE:
        seat.insure[seat.side] = seat.coups % 3 == 0
    return seat.coups % 14


def test_one_stake_that_the_system_insures_agrees():
    strategy = Strategy.of(insures_now_and_then, house=ODD_HOUSE, refait="prison", bankroll=30)
    assert set(agree(strategy, 0, 8)["ending"]) == {0, 1}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_agree(example):
    assert agree(Strategy.of(example, house="italy", refait="prison"), 0, 3)["staked"].all()


def test_a_session_is_the_same_whatever_is_played_beside_it():
    sessions = Sessions(Strategy.of("dalembert", stop_loss=400), 700, 1)
    together = sessions.play(0, 200)[0]
    assert [sessions.play(n, 1)[0][0] for n in range(200)] == list(together)
    longest, session = int(together["coups"].argmax()), Session(sessions.strategy)
    assert len(list(sessions.trace(longest, session))) >= session.coups == together["coups"].max()
    assert session.net == together["net"][longest] * tick_of(sessions.strategy)
