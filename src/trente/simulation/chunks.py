"""Running numbered chunks of work on threads or a cluster, and taking their results in order.

A chunk depends only on its number, so who runs it, and when, cannot change the result.
"""

import os
import queue
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from typing import Any, Protocol, TypedDict, TypeVar

from trente.game.errors import TrenteError, whole_number
from trente.game.shuffle import checked_seed

T = TypeVar("T")
Progress = Callable[[int, int], object]
"""Told the chunks done and the chunks in all."""

MOST_WORKERS = 1024
GLANCE = 0.05
"""Seconds between looks at the cancel flag."""

abandoned: ContextVar[Callable[[], bool]] = ContextVar("abandoned", default=lambda: False)
"""Whoever runs a chunk sets this: it says whether anyone still waits for the result."""


class Cancelled(TrenteError):
    """A run was stopped before any of it was finished."""


class Running(TypedDict, total=False):
    """The keywords of `run_chunks`, for the functions that pass them on."""

    workers: int | None
    scheduler: str | None
    progress: Progress | None
    cancel: threading.Event | None


class Pool(Protocol):
    """Something that runs chunks."""

    def room(self) -> int:
        """How many chunks to have in hand at once."""

    def submit(self, number: int) -> Any:
        """Start a chunk, and return its future."""

    def result(self, future: Any) -> Any:
        """A chunk's result, or TimeoutError after a `GLANCE`."""


def run_chunks(
    work: Callable[[int], T],
    count: int,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    cancel: threading.Event | None = None,
) -> Iterator[T]:
    """Yield `work(0)` to `work(count - 1)`, in order. For a cluster, `work` must pickle.

    Once `cancel` is set this yields fewer, or raises `Cancelled` if it has yielded none.
    """
    with _pool(work, min(checked_workers(workers), count), scheduler) as pool:
        pending: deque[Any] = deque()
        done = 0
        while done < count and not (cancel and cancel.is_set()):
            while len(pending) < min(pool.room(), count - done):
                pending.append(pool.submit(done + len(pending)))
            try:
                result = pool.result(pending[0])
            except TimeoutError:
                continue
            pending.popleft()
            done += 1
            if progress:
                progress(done, count)
            yield result
    if count and not done:
        raise Cancelled("stopped before any of the run was finished")


def give_way() -> None:
    """A long chunk calls this now and then, so that it ends once nobody waits for it."""
    if abandoned.get()():
        raise Cancelled


def checked_workers(workers: int | None) -> int:
    """The number of threads: by default, one for each core that this process may use."""
    if workers is not None:
        return whole_number(workers, "the number of workers", 1, MOST_WORKERS)
    cores = getattr(os, "sched_getaffinity", None)
    return len(cores(0)) if cores else os.cpu_count() or 1


def chosen_seed(seed: int | None) -> int:
    """The seed given, or a new one that a JSON reader's floating point can hold."""
    given = checked_seed(seed)
    return secrets.randbits(48) if given is None else given


def _pool(
    work: Callable[[int], Any], workers: int, scheduler: str | None
) -> AbstractContextManager[Pool]:
    if scheduler is None:
        return _threads(work, workers)
    from trente.simulation.cluster import cluster

    return cluster(work, scheduler, GLANCE)


class _Threads:
    """Daemon threads, unlike an executor's: a user's endless loop must not outlive Ctrl-C."""

    def __init__(self, work: Callable[[int], Any], workers: int) -> None:
        self._work = work
        self._jobs: queue.SimpleQueue[tuple[int, Future[Any]] | None] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._threads = [threading.Thread(target=self._serve, daemon=True) for _ in range(workers)]
        for thread in self._threads:
            thread.start()

    def room(self) -> int:
        return 3 * len(self._threads)

    def submit(self, number: int) -> Future[Any]:
        future: Future[Any] = Future()
        self._jobs.put((number, future))
        return future

    def result(self, future: Future[Any]) -> Any:
        return future.result(GLANCE)

    def close(self) -> None:
        self._closed.set()
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            with suppress(RuntimeError):
                thread.join(10 * GLANCE / len(self._threads))

    def _serve(self) -> None:
        abandoned.set(self._closed.is_set)
        while (job := self._jobs.get()) and not self._closed.is_set():
            number, future = job
            try:
                future.set_result(self._work(number))
            except BaseException as error:
                future.set_exception(error)


@contextmanager
def _threads(work: Callable[[int], Any], workers: int) -> Iterator[Pool]:
    pool = _Threads(work, workers)
    try:
        yield pool
    finally:
        pool.close()
