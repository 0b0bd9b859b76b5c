"""One coup of one session, compiled. It mirrors `systems.session`, in ticks."""

from typing import Any

import numpy as np

from trente.game.house import DEEPEST_PRISON
from trente.simulation.compiling import part
from trente.simulation.dealing import Record
from trente.simulation.terms import INSURED, MOST_TICKS, NO_LIMIT, OPEN
from trente.systems.seat import HISTORY, MEMORY, NOIR, NONE, VOID
from trente.systems.session import Ending
from trente.systems.strategy import AT_MAXIMUM

ENDINGS = tuple(Ending)
PLAYING = -1
OVERFLOW, MISTAKE = -2, -3
"""Endings that stop the whole run."""
_COUPS, _RUIN, _STOP_LOSS, _STOP_WIN, _MAXIMUM = map(
    ENDINGS.index, (Ending.COUPS, Ending.RUIN, Ending.STOP_LOSS, Ending.STOP_WIN, Ending.MAXIMUM)
)
_RESTART, _STOP = AT_MAXIMUM.index("restart"), AT_MAXIMUM.index("stop")
_DEPTHS = DEEPEST_PRISON + 1

_FIGURES = (
    *("session", "shoe", "ending", "coups", "mark", "next_mark"),
    *("cash", "imprisoned", "net", "peak", "drawdown", "staked", "series_start"),
    *("stake", "planned", "standing", "last", "before_last", "placed"),
    *("met_maximum", "bank_broken"),
)
ACCOUNT = np.dtype(
    [(name, np.int64) for name in _FIGURES]
    + [(name, np.int64, (4,)) for name in ("chances", "amounts", "premiums", "standings")]
    + [("prison", np.int64, (4, _DEPTHS))]
)
"""The true state of a session, which a system never sees. `cash` is the purse less the bankroll.

The plan's `stake` is on the chance `planned`. `placed` stakes lie on the cloth, in `chances`.
"""


@part
def start_afresh(account: Record, seat: Record) -> None:
    for place in range(MEMORY):
        seat.memory[place] = 0
    seat.fresh, account.stake, account.series_start = True, 0, account.net


@part
def _ask(system: Any, terms: Record, account: Record, seat: Record, side: int) -> int:
    """List the system's stakes, and return the largest; or -1 if it has made a mistake."""
    seat.side, seat.stake, seat.coups = side, account.stake, account.coups
    unlimited = terms.bankroll == NO_LIMIT
    seat.purse = np.inf if unlimited else (terms.bankroll + account.cash) / terms.unit
    seat.net = account.net / terms.unit
    seat.series_net = (account.net - account.series_start) / terms.unit
    for chance in range(4):
        seat.bets[chance], seat.insure[chance] = 0, False
    stake = account.stake = system(seat)
    account.series_start = account.net if seat.new_series else account.series_start
    seat.fresh = seat.won = seat.lost = seat.new_series = False
    bets = seat.bets[0] | seat.bets[1] | seat.bets[2] | seat.bets[3]
    if (stake | bets) < 0:
        return -1
    if not bets:
        account.placed = (side != NONE) & (stake > 0)
        account.chances[0], account.amounts[0] = side, _in_ticks(terms, stake)
        return int(account.amounts[0] * account.placed)
    largest = account.placed = 0
    for chance in range(4):
        amount = _in_ticks(terms, seat.bets[chance]) + _in_ticks(terms, stake) * (chance == side)
        account.chances[account.placed], account.amounts[account.placed] = chance, amount
        account.placed += amount > 0
        largest = max(largest, amount)
    return largest


@part
def _in_ticks(terms: Record, units: int) -> int:
    """A stake too large to count stays too large, for the maximum or the purse to stop."""
    return int(min(units, terms.largest_stake + 1) * terms.unit)


@part
def place_stakes(system: Any, terms: Record, account: Record, seat: Record) -> int:
    """Ask the system and place its stakes, unless the session ends here. Return the ending."""
    waiting = account.planned != NONE
    side = NONE if waiting else terms.side[account.last + 1, account.before_last + 1]
    restarts = terms.at_maximum == _RESTART
    while True:
        largest = _ask(system, terms, account, seat, side)
        if largest < 0:
            return MISTAKE
        if largest <= terms.maximum:
            break
        account.met_maximum = True
        if terms.at_maximum == _STOP:
            return _MAXIMUM
        if not restarts:
            if side != NONE:
                account.stake = min(account.stake, terms.capped_stake)
            break
        start_afresh(account, seat)
        restarts = False
    return _pay_for_stakes(terms, account, seat, side)


@part
def _pay_for_stakes(terms: Record, account: Record, seat: Record, side: int) -> int:
    staked = premiums = 0
    for place in range(account.placed):
        chance = account.chances[place]
        amount, premium, standing = min(account.amounts[place], terms.maximum), 0, OPEN
        if terms.insures or seat.insure[chance]:
            if amount < terms.insurable_from:
                return MISTAKE
            premium = max(amount // terms.rate_of * terms.rate, terms.minimum_premium)
            standing = INSURED
        account.amounts[place], account.premiums[place] = amount, premium
        account.standings[place] = standing
        staked, premiums = staked + amount, premiums + premium
        if chance == side and account.stake:
            account.planned, account.standing = side, standing
    if terms.bankroll != NO_LIMIT and staked + premiums > terms.bankroll + account.cash:
        return _RUIN
    account.staked += staked
    account.cash -= staked + premiums
    return OVERFLOW if max(account.staked, -account.cash) > MOST_TICKS else PLAYING


@part
def settle_coup(terms: Record, account: Record, seat: Record, code: int) -> int:
    """Settle every stake and prisoner, and return the session's ending."""
    had_prisoners = account.imprisoned
    if had_prisoners:
        _settle_prisoners(terms, account, code)
    for place in range(account.placed):
        chance, standing = account.chances[place], account.standings[place]
        outcome = terms.outcome[code, chance]
        _pay(terms, account, chance, account.amounts[place], standing, outcome)
        account.cash += account.premiums[place] * terms.refund[standing, outcome]
    account.net = account.cash
    if had_prisoners | account.imprisoned:
        _show_prisoners(terms, account, seat)
    if account.planned != NONE:
        _tell_plan(terms, account, seat, terms.outcome[code, account.planned])
    _note(terms, account, seat, code)
    if account.net <= -terms.stop_loss:
        return _STOP_LOSS
    if account.net >= terms.stop_win:
        return _STOP_WIN
    return _COUPS if account.coups == terms.length else PLAYING


@part
def _pay(
    terms: Record, account: Record, chance: int, stake: int, standing: int, outcome: int
) -> None:
    account.cash += (stake >> 1) * terms.halves_paid[standing, outcome]
    depth = terms.depth[standing, outcome]
    if depth:
        account.prison[chance, depth] += stake
        account.imprisoned += stake


@part
def _settle_prisoners(terms: Record, account: Record, code: int) -> None:
    account.imprisoned = 0
    for chance in range(4):
        # A prisoner moves one level at most, so none is met twice if we empty one level ahead.
        stake, account.prison[chance, 1] = account.prison[chance, 1], 0
        for depth in range(1, terms.deepest + 1):
            deeper = 0
            if depth < terms.deepest:
                deeper, account.prison[chance, depth + 1] = account.prison[chance, depth + 1], 0
            _pay(terms, account, chance, stake, INSURED + depth, terms.outcome[code, chance])
            stake = deeper


@part
def _show_prisoners(terms: Record, account: Record, seat: Record) -> None:
    for chance in range(4):
        for depth in range(1, terms.deepest + 1):
            account.net += account.prison[chance, depth] >> depth
            seat.prisoners[chance, depth] = account.prison[chance, depth] / terms.unit


@part
def _tell_plan(terms: Record, account: Record, seat: Record, outcome: int) -> None:
    standing = account.standing
    seat.won, seat.lost = terms.won[standing, outcome], terms.lost[standing, outcome]
    account.standing = INSURED + terms.depth[standing, outcome]
    if not terms.depth[standing, outcome]:
        account.planned = NONE


@part
def _note(terms: Record, account: Record, seat: Record, code: int) -> None:
    account.peak = max(account.peak, account.net)
    account.drawdown = max(account.drawdown, account.peak - account.net)
    # A prisoner has left the purse, but is not yet the bank's.
    account.bank_broken |= account.cash + account.imprisoned >= terms.capital
    result = terms.result[code]
    tied = result > NOIR
    account.before_last = account.before_last if tied else account.last
    account.last = account.last if tied else result
    if result != VOID:
        seat.results[account.coups % HISTORY] = result
        seat.colours[account.coups % HISTORY] = terms.colour[code]
        account.coups += 1
