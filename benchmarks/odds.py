"""The exact odds and the counting analysis against their targets: python benchmarks/odds.py"""

import sys

from baseline import TRENTE, best_seconds, coups_per_second, process, report

from trente import Composition, Shoe, coup_odds

SMALL_SHOES = 500


def in_coups(seconds: float) -> float:
    """The coups that the baseline deals in that time, measured now."""
    return seconds * coups_per_second()


def one_shoe() -> None:
    fresh = best_seconds(lambda: coup_odds().ev, repeats=500)  # outlasts a busy spell
    report("A fresh shoe, in baseline coups", in_coups(fresh), at_most=100_000)
    shuffles = (Shoe.shuffled(seed=1, number=n + 1).order for n in range(SMALL_SHOES))
    shoes = [Composition.of(filter(None, order[:20])) for order in shuffles]
    small = best_seconds(lambda: [coup_odds(shoe).ev for shoe in shoes]) / SMALL_SHOES
    report("A random 20-card shoe, in baseline coups", in_coups(small), at_most=5_000)
    exact = best_seconds(lambda: coup_odds(exact=True).ev)
    report("A fresh shoe in fractions, in baseline coups", in_coups(exact), at_most=50_000_000)


def whole_process() -> None:
    runs = [
        (process(*TRENTE, "odds"), process(sys.executable, "-c", "import numba")) for _ in range(10)
    ]
    odds, numba = (min(run.seconds for run in side) for side in zip(*runs, strict=True))
    report("trente odds, in imports of Numba", odds / numba, at_most=3)
    report("trente odds, in MB", runs[-1][0].megabytes, at_most=500)
    report("trente odds --exact, in MB", process(*TRENTE, "odds", "--exact").megabytes, at_most=500)


def counting() -> None:
    gain = [*TRENTE, "count", "gain", "--seed", "1", "--workers", "2", "--json", "--shoes"]
    process(*gain, "1")
    millions = in_coups(process(*gain, "20000").seconds) / 1e6
    report("count gain, 20,000 shoes, in millions of baseline coups", millions, at_most=2_000)


if __name__ == "__main__":
    report("The baseline, in coups a second", coups_per_second())
    one_shoe()
    whole_process()
    counting()
