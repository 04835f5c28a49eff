"""Where games are played: here, in local processes, or on a Dask cluster."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager

from ..domain.errors import MalformedError, StorageError
from .match import Outcome, Plan, play_games

TURNS_A_BATCH = 2_000  # Enough to dwarf the cost of sending it, and few enough to show progress.
CONNECT_TIMEOUT = 10


def outcomes(
    plan: Plan, games: int, jobs: int, scheduler: str | None
) -> Generator[list[Outcome], None, None]:
    """Games 1 to n in order, wherever they were played. Only a few are in memory at once."""
    if jobs == 1 and scheduler is None:
        for game in range(1, games + 1):
            yield from play_games(plan, range(game, game + 1))
        return
    with _cluster(scheduler) if scheduler else _processes(jobs) as (executor, width):
        turns = len(plan.seats) * len(plan.rule_sets) * plan.rounds
        size = max(1, min(TURNS_A_BATCH // turns, games // (4 * width)))
        waiting: deque[Future[list[list[Outcome]]]] = deque()
        try:
            for first in range(1, games + 1, size):
                batch = range(first, min(first + size, games + 1))
                waiting.append(executor.submit(play_games, plan, batch))
                if len(waiting) > 4 * width:
                    yield from waiting.popleft().result()
            while waiting:
                yield from waiting.popleft().result()
        except (BrokenExecutor, CancelledError) as error:
            raise StorageError(f"a worker was lost: {error}") from None


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_ignore_ctrl_c)
    try:
        yield pool, jobs
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # Or stopping would wait for the games under way.
        raise
    finally:
        pool.shutdown()


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise MalformedError("--scheduler needs the extra: pip install '.[cluster]'") from None
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise StorageError(f"can't reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
