"""Counts the pairs of rows that a shoe can deal. docs/mathematics.md explains the method.

Values are added from tens down to aces. A row is *open* until its total is chosen, and *fixed*
after. Its state is its size and its need: what it lacks of its total, or of 40 while it is open.
A *block* counts disjoint pairs of card sets: [first row's state, second row's state, lane].

The arithmetic is in floats: plain, or whole and modulo a small prime for exact answers.
Everything compiled is in this one file, since Numba's cache does not see other files change.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

LONGEST_ROW = 31
EVERY_TOTAL = 0b11111111110
"""Bit v allows the total 30 + v."""
LARGEST_MODULUS = 2**20
"""Under this, a sum of 32 x 32 products of residues is still exact in a float."""

# The lanes: pairs, the sum of each row's signs (black +1, red -1), and pairs with equal totals.
_PAIRS, _FIRST_SIGNS, _SECOND_SIGNS, _TIES = range(4)
_LANES = 4
# A state is one number, need * 64 + size, so that adding a card is adding a constant.
_NEED_SHIFT, _SIZE_MASK = 6, 63
_NEEDS, _SIZES = 41, LONGEST_ROW + 1


def new_workspace() -> Floats:
    """Room for three blocks, before and after. Fresh memory would double a large shoe's time."""
    most_states = sum(held // 2 + 1 for held in range(_NEEDS))  # every card so far a two
    size = 6 * most_states**2 * _LANES
    memory = np.empty(size + _LANES)
    start = -memory.ctypes.data // memory.itemsize % _LANES  # aligned for `_add_lanes`
    return memory[start : start + size].reshape(2, 3, -1)


def _compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(function, cache=True, nogil=True, error_model="numpy"))


def _inner(function: _Function) -> _Function:
    """For what only compiled code calls: no Python wrapper, so less to compile."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(_Function, numba.njit(function, **options))


@intrinsic  # type: ignore[untyped-decorator]
def _add_lanes(_: Any, into: Any, to: Any, weights: Any, block: Any, at: Any) -> Any:
    """`into[to] += weights * block[at]`, by flat pair index, as one vector operation.

    Numba would do the four lanes one by one, which takes twice as long over all.
    """
    types = (into, to, weights, block, at)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        vector = ir.VectorType(ir.DoubleType(), _LANES)

        def address(place: int) -> Any:
            block = context.make_array(types[place])(context, builder, values[place])
            return builder.gep(
                builder.bitcast(block.data, vector.as_pointer()), [values[place + 1]]
            )

        weights = ir.Constant(vector, None)
        for lane in range(_LANES):
            weight = builder.extract_value(values[2], lane)
            weights = builder.insert_element(weights, weight, ir.IntType(32)(lane))
        product = builder.fmul(weights, builder.load(address(3), align=8))
        builder.store(builder.fadd(builder.load(address(0), align=8), product), address(0), align=8)
        return context.get_dummy_value()

    return numba.void(*types), generate


class Moves(NamedTuple):
    """Each way from a state before to a state after, by their places in their lists."""

    total: int
    steps: Ints
    """[move] -> (place before, place after, cards added)"""
    states_after: int


@_inner
def _listed(needs_by_size: Ints) -> Ints:
    """The states in order, from a bit mask of needs for each size."""
    states = np.empty(_NEEDS * _SIZES, np.int64)
    longest = every = count = 0
    for size in range(_SIZES):
        every |= needs_by_size[size]
        longest = size if needs_by_size[size] else longest
    for need in range(_NEEDS):
        if every >> need & 1:
            for size in range(longest + 1):
                states[count] = need << _NEED_SHIFT | size
                count += needs_by_size[size] >> need & 1
    return states[:count]


@_inner
def _grow(needs_by_size: Ints, value: int, most: int, useful: int) -> None:
    """Allow for up to `most` more cards of a value, and keep only the `useful` needs."""
    for size in range(LONGEST_ROW, -1, -1):
        needs = 0
        for added in range(min(most, size) + 1):
            needs |= needs_by_size[size - added] >> added * value
        needs_by_size[size] = needs & useful


@_inner
def _moves(before: Ints, after: Ints, step: int, fewest: int, most: int) -> Moves:
    steps = np.empty(((most + 1) * len(after) + 1, 3), np.int64)
    count = 0
    for added in range(fewest, most + 1):
        old = new = 0
        while old < len(before) and new < len(after):  # both are in order: one sweep pairs them
            gap = before[old] + added * step - after[new]
            steps[count, 0], steps[count, 1], steps[count, 2] = old, new, added
            count += gap == 0
            old += gap <= 0
            new += gap >= 0
    return Moves(count, steps, len(after))


@_inner
def _reduce(numbers: Floats, modulus: float) -> None:
    if modulus:
        for i in range(numbers.shape[0]):
            for j in range(numbers.shape[1]):
                for k in range(numbers.shape[2]):
                    numbers[i, j, k] -= modulus * np.rint(numbers[i, j, k] / modulus)


@_inner
def _dealt(
    block: Floats, first: Moves, second: Moves, ways: Floats, modulus: float, room: Floats
) -> Floats:
    """The block once one value's cards are shared out: `ways[0, a, b]` give the rows a and b."""
    size = first.states_after * second.states_after * _LANES
    for at in range(size):
        room[at] = 0
    result = room[:size].reshape(first.states_after, second.states_after, _LANES)
    _reduce(block, modulus)
    mine, theirs, move = first.steps, second.steps, 0
    width, new_width = block.shape[1], result.shape[1]
    while move < first.total:
        added = np.uint64(mine[move, 2])  # unsigned spares Numba's test for a negative index
        # Moves that add alike have the same weights: four at once share the look-ups.
        if move + 3 < first.total and mine[move + 3, 2] == mine[move, 2]:
            a, to_a = mine[move, 0] * width, mine[move, 1] * new_width
            b, to_b = mine[move + 1, 0] * width, mine[move + 1, 1] * new_width
            c, to_c = mine[move + 2, 0] * width, mine[move + 2, 1] * new_width
            d, to_d = mine[move + 3, 0] * width, mine[move + 3, 1] * new_width
            for other in range(second.total):
                old, new = theirs[other, 0], theirs[other, 1]
                by = ways[0, added, np.uint64(theirs[other, 2])]
                _add_lanes(result, to_a + new, (by, by, by, by), block, a + old)
                _add_lanes(result, to_b + new, (by, by, by, by), block, b + old)
                _add_lanes(result, to_c + new, (by, by, by, by), block, c + old)
                _add_lanes(result, to_d + new, (by, by, by, by), block, d + old)
            move += 4
        else:
            old, new = mine[move, 0] * width, mine[move, 1] * new_width
            for other in range(second.total):
                by = ways[0, added, np.uint64(theirs[other, 2])]
                _add_lanes(
                    result, new + theirs[other, 1], (by, by, by, by), block, old + theirs[other, 0]
                )
            move += 1
    _reduce(result, modulus)
    return result


@_inner
def _add_signs(block: Floats, first: Ints, second: Ints, sign: float) -> None:
    """Credit every card of each row with `sign`."""
    if sign:
        for i in range(len(first)):
            size = float(first[i] & _SIZE_MASK)
            for j in range(len(second)):
                signed = sign * block[i, j, _PAIRS]
                block[i, j, _FIRST_SIGNS] += signed * size
                block[i, j, _SECOND_SIGNS] += signed * (second[j] & _SIZE_MASK)


@_inner
def _fix(
    both_open: Floats, one_fixed: Floats, both_fixed: Floats, fixing: Moves, fixed: Ints
) -> None:
    """Give rows this value's total. The row fixed first has the higher total, and loses.

    Any card that a row holds so far can end it; any but its first, when that one's sign counts.
    """
    steps, opens = fixing.steps, one_fixed.shape[1]
    for move in range(fixing.total):
        old, new = steps[move, 0], steps[move, 1]
        size = float(fixed[new] & _SIZE_MASK)
        for i in range(len(fixed)):
            weights = (size, size, size - 1, 0.0)
            _add_lanes(both_fixed, i * len(fixed) + new, weights, one_fixed, i * opens + old)
    for move in range(fixing.total):
        old, new = steps[move, 0], steps[move, 1]
        size = float(fixed[new] & _SIZE_MASK)
        for j in range(opens):
            weights = (size, size - 1, size, 0.0)
            _add_lanes(one_fixed, new * opens + j, weights, both_open, old * opens + j)
        for other in range(fixing.total):
            enders = size * (fixed[steps[other, 1]] & _SIZE_MASK)
            both_fixed[new, steps[other, 1], _TIES] += (
                enders * both_open[old, steps[other, 0], _PAIRS]
            )


@_inner
def _times(a: float, b: float, modulus: float) -> float:
    return a % modulus * b if modulus else a * b


@_inner
def _chance(
    block: Floats, lane: int, rows: Ints, factorials: Floats, sequences: Floats, modulus: float
) -> float:
    """Weigh finished pairs by the orders of their other cards, and by one sequence's chance."""
    total = 0.0
    for i in range(len(rows)):
        for j in range(len(rows)):
            first, second = rows[i], rows[j]  # with no need left, a state is its size
            term = _times(
                block[i, j, lane], factorials[first - 1 - (lane == _FIRST_SIGNS)], modulus
            )
            term = _times(term, factorials[second - 1 - (lane == _SECOND_SIGNS)], modulus)
            total += _times(term, sequences[first + second], modulus)
    return total


@_compiled
def count_rows(
    counts: Ints,
    signs: Floats,
    totals: int,
    binomials: Floats,
    factorials: Floats,
    sequences: Floats,
    modulus: float,
    workspace: Floats,
) -> tuple[float, float, float, float]:
    """The chances of a Rouge win, an après and a refait, and couleur's chance less inverse's.

    `counts` and `signs` are each value's cards and their mean sign. `totals` limits the totals
    counted. `sequences[m]` is the chance of any one sequence of m cards, or 0 if it is void.
    """
    sums = np.zeros(11, np.int64)  # bit n of item v: the values under v can make n
    sums[1] = 1
    for value in range(1, 10):
        for added in range(min(counts[value - 1], 40 // value) + 1):
            sums[value + 1] |= (sums[value] << added * value) & (2**_NEEDS - 1)

    open_needs, fixed_needs = np.zeros(_SIZES, np.int64), np.zeros(_SIZES, np.int64)
    open_needs[0] = 1 << 40
    open_, fixed = _listed(open_needs), _listed(fixed_needs)
    both_open = np.zeros((1, 1, _LANES))
    one_fixed, both_fixed = np.zeros((0, 1, _LANES)), np.zeros((0, 0, _LANES))
    both_open[0, 0, _PAIRS] = 1
    # Typed, or Numba would compile a function afresh for each literal passed to it.
    zero, one, ties = numba.int64(0), numba.int64(1), numba.int64(_TIES)
    apres = 0.0
    for value in range(10, 0, -1):
        cards, sign, allowed = counts[value - 1], signs[value - 1], totals >> value & 1
        most = min(cards, 40 // value, LONGEST_ROW)
        ways = np.zeros((1, most + 1, most + 1))
        for a in range(most + 1):
            for b in range(most + 1):
                ways[0, a, b] = binomials[cards, a] * binomials[cards - a, b]
        _reduce(ways, modulus)

        useful = 0
        for lower in range(1, value + 1):
            useful |= (totals >> lower & 1) * (sums[value] << 10 - lower)
        _grow(open_needs, value, most, useful)
        _grow(fixed_needs, value, most, sums[value])
        for size in range(1, _SIZES):
            fixed_needs[size] |= allowed * ((open_needs[size] >> 10 - value) & sums[value])
        next_open, next_fixed = _listed(open_needs), _listed(fixed_needs)
        one_card = 1 - (value << _NEED_SHIFT)
        open_moves = _moves(open_, next_open, one_card, zero, most)
        fixed_moves = _moves(fixed, next_fixed, one_card, zero, most)

        # Debiting every card before, and crediting every card after, credits just this value's.
        _add_signs(both_open, open_, open_, -sign)
        _add_signs(one_fixed, fixed, open_, -sign)
        _add_signs(both_fixed, fixed, fixed, -sign)
        open_, fixed, rooms = next_open, next_fixed, workspace[value % 2]
        both_open = _dealt(both_open, open_moves, open_moves, ways, modulus, rooms[0])
        one_fixed = _dealt(one_fixed, fixed_moves, open_moves, ways, modulus, rooms[1])
        both_fixed = _dealt(both_fixed, fixed_moves, fixed_moves, ways, modulus, rooms[2])
        _add_signs(both_open, open_, open_, sign)
        _add_signs(one_fixed, fixed, open_, sign)
        _add_signs(both_fixed, fixed, fixed, sign)

        if value == 1:  # the ties so far are those above 31
            apres = _chance(both_fixed, ties, fixed, factorials, sequences, modulus)
        if allowed:
            fixing = _moves(open_, fixed, (value - 10) << _NEED_SHIFT, one, one)
            _fix(both_open, one_fixed, both_fixed, fixing, fixed)

    found = np.empty(_LANES)
    for lane in range(_LANES):
        found[lane] = _chance(both_fixed, lane, fixed, factorials, sequences, modulus)
    return found[_PAIRS], apres, found[_TIES] - apres, found[_SECOND_SIGNS] - found[_FIRST_SIGNS]
