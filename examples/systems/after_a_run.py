"""Wait for one row to win several times running, then back the other with a martingale.

trente simulate examples/systems/after_a_run.py --house monte-carlo-1900 --set run=4
"""

from trente.systems import NOIR, ROUGE, past_result


def system(seat, run=3):
    """Bet against a run of `run` or more, doubling while it goes on."""
    row = past_result(seat)
    length = run_of(seat, row) if row in (ROUGE, NOIR) else 0
    if length >= run:
        seat.bets[NOIR if row == ROUGE else ROUGE] = 2 ** (length - run)


def run_of(seat, row):
    length = 1
    while past_result(seat, length + 1) == row:
        length += 1
    return length
