"""A simulation from start to report."""

import pickle
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from itertools import cycle
from pathlib import Path

from ...domain import settings
from ...domain.errors import MalformedError
from ...domain.limits import MAX_LIST, MAX_MEEPLES
from ..game import Game, read_transcript
from ..load.text_files import File, loader
from ..query.points import Point
from ..writing import refuse_database, write_file
from .bots import BOTS, Bot, bot_named
from .match import Files, Outcome, Plan, as_list, optional_new_verbs, side
from .report import Report
from .results import Origin
from .tally import Tally

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
MAX_ROUNDS = 100_000
MAX_JOBS = 256


def simulate(
    games: int = 100,
    *,
    meeples: int | None = None,
    rounds: int = 100,
    seed: int = 0,
    bots: Sequence[str | type[Bot]] = ("greedy",),
    rules: Mapping[str, str] | None = None,
    compare: Mapping[str, str] | None = None,
    enact: Files = (),
    propose: Files = (),
    solo: bool = False,
    encoding: str | None = None,
    start: Game | None = None,
    at: Point = None,
    jobs: int = 1,
    scheduler: str | None = None,
    out: File | None = None,
    progress: Callable[[int], None] | None = None,
) -> Report:
    """Play games for so many rounds, or until won; with no `victory`, until all four crowns.

    `bots`, names or classes, go to the Meeples in turn. The same arguments give the same games,
    whatever `jobs` and `scheduler`. On Ctrl-C it returns those finished so far, as `interrupted`.

    `enact` and `propose` take `.toml` files or the names of our amendments. Each game is played
    under the first, and again under both. With `solo`, only one seat may choose the proposal's new
    verbs, a different one each game.
    """
    _check_range("games", games, None)
    _check_range("rounds", rounds, MAX_ROUNDS)
    _check_range("jobs", jobs, MAX_JOBS)
    if solo and not propose:
        raise MalformedError("--solo needs --propose, the amendment whose verbs one seat gets")
    bots = [bots] if isinstance(bots, str | type) else bots
    names, classes = _named(bots)
    if jobs > 1 and scheduler is None:
        _check_picklable(classes)
    past = _opening_transcript(start, at, meeples)
    opening = read_transcript(past).state()
    bot_of = dict(zip((meeple.name for meeple in opening.active()), cycle(names), strict=False))
    if not opening.active():
        raise MalformedError("that game has no active Meeple for a bot to play")
    if opening.winners:
        raise MalformedError("that game is already won; give an earlier point with --at")
    if not 0 < len(bots) <= len(bot_of):
        raise MalformedError(f"name 1-{len(opening.active())} bots, not {len(bots)}")
    warnings: list[str] = []
    load = cache(loader(Path(), warnings.append, encoding))  # A file is read once for both sides.
    sides = [side(opening, settings.checked(rules or {}), as_list(enact), load, warnings)]
    if compare or propose:
        changed = sides[0].settings | settings.checked(compare or {})
        sides.append(side(opening, changed, as_list(enact) + as_list(propose), load, warnings))
    alone = optional_new_verbs(*(each.applied(opening).rules for each in sides)) if solo else None
    if alone == []:
        warnings.append("the proposal has no new verb to choose, so --solo changes no game")
    plan = Plan(opening, bot_of, sides, rounds, seed, out is not None, classes, alone)
    folder = None if out is None else _prepared(Path(out))

    from .workers import outcomes  # Multiprocessing is slow to import, and few callers need it.

    tally = Tally(plan, warnings, None if start is None else _origin(start, at))
    try:
        with closing(outcomes(plan, games, jobs, scheduler)) as played:
            for game in played:
                with _uninterrupted():
                    tally.add(game)
                    if folder:
                        _write(folder, tally.games, seed, past, game)
                if progress:
                    progress(tally.games)
    except KeyboardInterrupt:
        return tally.report(interrupted=True)
    return tally.report(interrupted=False)


def _check_range(name: str, value: int, most: int | None) -> None:
    if value < 1 or (most and value > most):
        raise MalformedError(
            f"{name} must be {f'1-{most:,}' if most else '1 or more'}, not {value}"
        )


def _named(bots: Sequence[str | type[Bot]]) -> tuple[list[str], dict[str, type[Bot]]]:
    """What the report calls each bot, and the classes among them by those names."""
    names: list[str] = []
    classes: dict[str, type[Bot]] = {}
    for bot in bots:
        if isinstance(bot, str):
            bot_named(bot)
            names.append(bot)
            continue
        if not (isinstance(bot, type) and hasattr(bot, "act")):
            raise MalformedError(f"a bot is a name, or a class with an `act` method; not {bot!r}")
        name = bot.__name__
        while name in BOTS or classes.setdefault(name, bot) is not bot:
            name += "'"  # Two bots of one name are still counted apart.
        names.append(name)
    return names, classes


def _check_picklable(classes: dict[str, type[Bot]]) -> None:
    for name, bot in classes.items():
        try:
            pickle.dumps(bot)
        except (pickle.PicklingError, AttributeError):
            raise MalformedError(
                f"other processes can't find the bot {name}; "
                "define its class at the top of a module, or use jobs=1"
            ) from None


def _opening_transcript(start: Game | None, at: Point, meeples: int | None) -> str:
    """The transcript that every game begins with."""
    if start is None:
        if at is not None:
            raise MalformedError("--at needs --from, the game that the point is in")
        count = 4 if meeples is None else meeples
        _check_range("meeples", count, MAX_MEEPLES)
        names = (NAMES[n] if n < len(NAMES) else f"Meeple{n + 1}" for n in range(count))
        return "".join(f"join {name}\n" for name in names)
    past = "".join(start.export("transcript", at))
    retold = read_transcript(past)
    if retold.show().facts != start.show(at).facts:
        raise MalformedError("today's rules don't replay that game to its state; see `verify`")
    if meeples not in (None, active := len(retold.state().active())):
        raise MalformedError(f"that game has {active} active Meeples, not {meeples}")
    fouls = [str(finding.action) for finding in retold.audit().findings if finding.status == "open"]
    for first in range(0, len(fouls), MAX_LIST):
        past += f"uphold {' '.join(fouls[first : first + MAX_LIST])} -- taken as it stood\n"
    return past


def _origin(start: Game, at: Point) -> Origin:
    state = start.state(at)
    crowned = [name for name, island in state.islands.items() if island.royal]
    return Origin(start.name, state.action, state.round, bool(state.order), crowned)


def _prepared(folder: Path) -> Path:
    refuse_database(folder)
    if folder.exists() and not folder.is_dir():
        raise MalformedError(f"{folder} is not a folder")
    if next(folder.glob("game-*.txt"), None):
        raise MalformedError(f"{folder} already holds simulated games; name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _write(folder: Path, game: int, seed: int, past: str, sides: list[Outcome]) -> None:
    heading = f"# Simulated game {game} of seed {seed}: the bots' play is invented.\n"
    for suffix, outcome in zip(("", "-compared"), sides, strict=False):
        write_file(folder / f"game-{game:06}{suffix}.txt", (heading, past, outcome.transcript))


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C, so that a game is counted and written entirely or not at all."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt
