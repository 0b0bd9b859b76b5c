"""Playing a numbered range of a run's sessions, compiled or interpreted, to the same rows."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from trente.game.coup import Coup
from trente.game.errors import Refused, TrenteError
from trente.game.money import Money
from trente.simulation.binding import Uncompilable, compiled, fields_used
from trente.simulation.checking import Wrapped
from trente.simulation.chunks import give_way
from trente.simulation.dealing import LANES, new_block, shoes
from trente.simulation.estimates import Integers
from trente.simulation.playing import ROOM, ROW, Rows, play_rounds
from trente.simulation.staking import ACCOUNT, ENDINGS, OVERFLOW
from trente.simulation.terms import MOST_TICKS, keep_up, marks_of, terms_of, tick_of
from trente.systems.seat import SEAT
from trente.systems.session import Seen, Session, Step
from trente.systems.strategy import Strategy

FAN_SESSIONS = 10_000
"""The first sessions of a run keep their net at every mark, for the fan chart."""
_LONGEST_REPLAY = 20_000
_loading = threading.Lock()


@dataclass(frozen=True)
class Sessions:
    """Every session that a strategy, a length and a seed give, numbered from 0."""

    strategy: Strategy
    length: int
    seed: int
    interpret: bool = False

    def prepare(self) -> None:
        """Compile the system and the kernel now, so that a mistake is found before a long run."""
        terms_of(self.strategy, self.length)
        if not self.interpret:
            self.compile_system()
            with _loading:
                play_rounds()

    def compile_system(self) -> None:
        try:
            compiled(self.strategy.system)
        except Uncompilable:
            # Python's own complaint, if it has one, is the plainer.
            self._replay(0, 200)
            raise

    def play(self, first: int, count: int) -> tuple[Rows, Integers]:
        """A row for each session, and the paths of those that the fan chart uses."""
        rows = np.zeros(count, ROW)
        followed = max(0, min(count, FAN_SESSIONS - first))
        paths = np.zeros((followed, len(marks_of(self.length))), np.int64)
        (self._interpreted if self.interpret else self._compiled)(first, rows, paths)
        return rows, paths

    def trace(self, number: int, session: Session) -> Iterator[tuple[Coup, Step]]:
        """Play one session on the cloth, with the very cards that the kernel deals it."""
        dealt: list[Coup] = []

        def coups() -> Iterator[Seen]:
            for shoe in shoes(self.strategy.house, self.seed, number):
                # Counting takes as long as playing, and no built-in plan looks at the count.
                unseen = None if self.strategy.system.is_built_in else shoe.unseen
                for coup in shoe.coups():
                    give_way()
                    dealt.append(coup)
                    yield Seen(coup.result, coup.colour, unseen)
                    if unseen is not None:
                        unseen -= unseen.of(coup.noir + coup.rouge)

        with self._naming(number):
            for step in session.play(coups(), self.length):
                yield dealt.pop(), step

    def _compiled(self, first: int, rows: Rows, paths: Integers) -> None:
        self.prepare()
        system, room = compiled(self.strategy.system), np.zeros(1, ROOM)[0]
        terms, block = (
            terms_of(self.strategy, self.length),
            new_block(self.strategy.house, self.seed),
        )
        accounts, seats = np.zeros(LANES, ACCOUNT), np.zeros(LANES, SEAT)
        room["first"] = first
        keep_up(terms, fields_used(self.strategy.system))
        while room["finished"] < len(rows):
            give_way()
            try:
                play_rounds()(system, terms, room, block, accounts, seats, rows, paths)
            except Exception as error:
                self._report(int(room["playing"]), self._raised(error))
            if room["fault"] == OVERFLOW:
                with self._naming(int(room["playing"])):
                    raise self._overflow()
            if room["fault"]:
                problem = (
                    "a stake is not a whole number of units, zero or more, or cannot be insured"
                )
                self._report(int(room["playing"]), self.strategy.system.wrong_answer(problem))

    def _raised(self, error: Exception) -> TrenteError:
        system = self.strategy.system
        if not isinstance(error, Wrapped):
            return system.mistake(error)
        path, line, why = error.args
        place = system.name if system.is_built_in else f"{path}, line {line}"
        return _Overflow(f"{place}: overflow: {why}")

    def _report(self, number: int, error: TrenteError) -> None:
        """Compiled code leaves no traceback, so find the line by playing again in Python."""
        if not isinstance(error, _Overflow):
            self._replay(number, _LONGEST_REPLAY)
        with self._naming(number):
            raise error from None

    def _replay(self, number: int, coups: int) -> None:
        for _ in zip(range(coups), self.trace(number, Session(self.strategy)), strict=False):
            pass

    def _interpreted(self, first: int, rows: Rows, paths: Integers) -> None:
        marks, tick = marks_of(self.length), tick_of(self.strategy)
        for place in range(len(rows)):
            session, nets = Session(self.strategy), [0]
            for _ in self.trace(first + place, session):
                if max(session.staked, -session.net) > MOST_TICKS * tick:
                    with self._naming(first + place):
                        raise self._overflow()
                if session.coups == marks[len(nets)]:
                    nets.append(int(session.net / tick))
            rows[place] = _row(session, tick)
            if place < len(paths):
                paths[place] = nets + [rows["net"][place]] * (len(marks) - len(nets))

    def _overflow(self) -> TrenteError:
        most = f"{MOST_TICKS * tick_of(self.strategy) // 1:,}"
        return Refused(
            f"{self.strategy.system.name}: overflow: the stakes pass {most} in all, the most that "
            "can be counted exactly; set a bankroll, or choose a house with a maximum"
        )

    @contextmanager
    def _naming(self, number: int) -> Iterator[None]:
        try:
            yield
        except TrenteError as error:
            error.args = (f"{error} (session {number + 1} of seed {self.seed})",)
            raise


class _Overflow(Refused):
    """Python's numbers would not overflow, so playing the session again would find nothing."""


def _row(session: Session, tick: Money) -> tuple[int, ...]:
    sums = (int(money / tick) for money in (session.net, session.staked, session.drawdown))
    ending = ENDINGS.index(session.ending)
    return (*sums, session.coups, ending, session.met_maximum, session.bank_broken)
