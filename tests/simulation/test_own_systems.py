import textwrap
from pathlib import Path

import pytest

from trente import TrenteError, compare, simulate
from trente.simulation import run

COUNTER = Path(__file__).parents[2] / "examples" / "systems" / "count_for_insurance.py"


@pytest.fixture
def own(tmp_path):
    def write(body, before=""):
        path = tmp_path / "own.py"
        path.write_text(f"def system(seat):\n{textwrap.indent(body, '    ')}\n{before}")
        return path

    return write


def nets(system, **options):
    return simulate(system, sessions=200, seed=1, rows=True, **options).rows["net"].tolist()


def test_a_copy_of_a_plan_plays_like_it_and_an_edit_is_seen(own):
    copy = "if seat.fresh or seat.won: return 1\nreturn seat.stake * (2 if seat.lost else 1)"
    assert nets(own(copy)) == nets("martingale")
    assert nets(own("return 1.0")) == nets("flat")


def test_a_system_may_sit_out(own):
    found = simulate(own("pass"), sessions=10, bankroll=5)
    assert (found.net.highest, found.take, found.coups) == (0, None, 1000)


def test_a_seed_repeats_a_system_that_tosses_coins(own, monkeypatch):
    monkeypatch.setattr(run, "_CHUNK_SESSIONS", 20)
    system = own("return random.randint(0, 1) + np.random.randint(2)", "import random, numpy as np")
    assert nets(system, workers=1) == nets(system, workers=3)
    first_stakes = simulate(system, coups=1, sessions=400, seed=1, rows=True).rows["staked"]
    assert len({tuple(chunk) for chunk in first_stakes.reshape(20, 20)}) == 20


def test_a_helper_that_the_user_compiled_is_checked_like_the_rest(own):
    helper = "import numba\n@numba.njit\ndef red(seat): return seat.unseen[0, 10 + seat.coups]"
    system = own("return red(seat)", helper)
    for interpret in (False, True):
        assert simulate(system, coups=1, sessions=5, interpret=interpret).staked.mean == 48
    with pytest.raises(TrenteError, match="line 5: IndexError"):
        simulate(system, coups=2, sessions=5)


def test_counting_for_insurance_loses_less_than_always_insuring():
    found = compare([("flat", {"refait": "insure"}), COUNTER], sessions=20_000, seed=1)
    (gain,) = found.differences.values()
    assert gain.interval[0] > 0
    assert found.simulations[COUNTER.name].net.interval[1] < 0


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("x = 1\nreturn stake", "line 3: NameError"),
        ("x = 1\nreturn seat.shoe", "line 3: AttributeError: a seat has no field 'shoe'"),
        ("x = 1\nreturn seat.memory[seat.coups * 100]", "line 3: IndexError"),
        ("x = 1\nreturn 1 // (5 - seat.coups) + 1", "line 3: ZeroDivisionError"),
        ("if seat.coups == 500:\n    return seat.shoe\nreturn 1", "line 3: a seat has no field"),
        ("x = 1\nreturn int(open(__file__).closed)", "line 3: Numba cannot compile.*open"),
        (
            "if seat.coups < 9:\n    return 3 - seat.coups\nreturn 1",
            "line 3: a stake must be a whole number.*-1",
        ),
        ("return 0.5", "line 2: a stake must be a whole number.*0.5"),
        ("x = 1\nseat.bets[1] = 1.5", "line 3: a stake must be a whole number.*1.5"),
        ("if seat.coups == 500:\n    return stake\nreturn 1", "line 3: NameError"),
        ("x = 1\nreturn 3**seat.coups % 2", "line 3: overflow"),
        ("x = 1\nreturn (1 << seat.coups) % 2", "line 3: overflow"),
        ("x = 1\nreturn (seat.coups * 2**60) % 2", "line 3: overflow"),
        ("x = 1\nreturn max(1, int(seat.purse))", "line 3: .*infinity"),
        ("x = 1\nreturn seat.purse // 10", "line 3: .*unless a bankroll is set"),
        ("x = 1\nreturn '1'", "line 3: .*not the str '1'"),
        ("global x\nx = 1", "line 3: .*a global cannot change"),
        ("if seat.coups == 5000:\n    return seat.memory[5000]", "line 3: IndexError"),
        ("if seat.coups > 5000 and seat.lost:\n    return -1\nreturn 1", "line 3: a stake must"),
    ],
)
def test_a_mistake_is_reported_with_its_line(own, body, words):
    with pytest.raises(TrenteError, match=rf"own\.py, {words}") as caught:
        simulate(own(body), sessions=10, coups=6000, seed=1)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("interpret", [False, True])
@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("seat.purse = 1e9", "seat.purse is only for reading"),
        ("seat.insure = True", "seat.insure cannot be replaced"),
        ("seat.count = 1", "no field 'count'"),
        ("seat.memory[0] = seat.coups / 2", "keep a fraction in seat.notes"),
    ],
)
def test_what_the_seat_would_ignore_is_reported(own, statement, words, interpret):
    with pytest.raises(TrenteError, match=rf"own\.py, line 2: .*{words}"):
        simulate(own(statement), sessions=1, interpret=interpret)


def test_any_python_runs_interpreted(own):
    system = own("return int(repr({'a': 1})[-2])")
    assert (
        simulate(system, sessions=2, seed=1, interpret=True).net
        == simulate("flat", sessions=2, seed=1).net
    )


def test_a_martingale_that_never_goes_back_overflows_unless_it_is_capped(own):
    system = own("return 2 * seat.stake + seat.fresh")
    with pytest.raises(TrenteError, match="overflow"):
        simulate(system, sessions=10)
    assert simulate(system, sessions=10, house="italy").met_maximum == 1


def test_a_full_line_is_reported_from_compiled_code(own):
    plan = "from trente.systems.plans import _from_line"
    with pytest.raises(TrenteError, match="line is full"):
        simulate(own("return _from_line(seat, (1,), False, True) * 0", plan), coups=600)
