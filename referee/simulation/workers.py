"""Where games are played: here, in local processes, or on a Dask cluster."""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from typing import NamedTuple

from ...domain.errors import StorageError
from ..extras import importing
from .match import Outcome, Plan, play_games

TURNS_A_BATCH = 2_000  # Enough to dwarf the cost of sending it, and few enough to show progress.
CONNECT_TIMEOUT = 10
WORKER_TIMEOUT = 15  # Seconds for which a cluster may have no worker.

Batch = Future[list[list[Outcome]]]


class Workers(NamedTuple):
    """A pool of workers. `width` is how many play at once, and `result` waits for a batch."""

    executor: Executor
    width: int
    result: Callable[[Batch], list[list[Outcome]]]


def outcomes(
    plan: Plan, games: int, jobs: int, scheduler: str | None
) -> Generator[list[Outcome], None, None]:
    """Games 1 to n in order, wherever they were played. Only a few are in memory at once."""
    if jobs == 1 and scheduler is None:
        for game in range(1, games + 1):
            yield from play_games(plan, range(game, game + 1))
        return
    with _cluster(scheduler) if scheduler else _processes(jobs) as (executor, width, result):
        turns = len(plan.bots) * len(plan.sides) * plan.rounds
        size = max(1, min(TURNS_A_BATCH // turns, games // (4 * width)))
        waiting: deque[Batch] = deque()
        try:
            for first in range(1, games + 1, size):
                batch = range(first, min(first + size, games + 1))
                waiting.append(executor.submit(play_games, plan, batch))
                if len(waiting) > 4 * width:
                    yield from result(waiting.popleft())
            while waiting:
                yield from result(waiting.popleft())
        except (BrokenExecutor, CancelledError) as error:
            raise StorageError(f"a worker was lost: {error}") from None


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    others = set(multiprocessing.active_children())
    # Any other way runs the caller's script again in each worker. Only Linux forks safely.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(jobs, context, initializer=_ignore_ctrl_c)
    try:
        yield Workers(pool, jobs, Future.result)
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # Or stopping would wait for the games under way.
        raise
    finally:
        pool.shutdown()


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    with importing("cluster", "--scheduler"):
        from distributed import Client, KilledWorker
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise StorageError(f"can't reach a Dask scheduler at {address}: {error}") from None

    def result(batch: Batch) -> list[list[Outcome]]:
        # Asked only once work is waiting, since some clusters start no worker until then.
        while not wait([batch], timeout=1).done:
            try:
                client.wait_for_workers(1, timeout=WORKER_TIMEOUT)
            except TimeoutError:
                raise StorageError(
                    f"the Dask cluster at {address} has had no worker for {WORKER_TIMEOUT} "
                    f"seconds; start one with `dask worker {address}`"
                ) from None
        return batch.result()

    with client:
        width = max(1, sum(client.nthreads().values()))
        try:
            yield Workers(client.get_executor(pure=False), width, result)
        except KilledWorker as error:
            raise StorageError(
                f"each worker that tried these games died, the last at {error.last_worker.address}."
                " Its log has the cause, such as too little memory or a bot that crashes."
            ) from None
