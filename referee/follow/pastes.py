"""The Dice Roller's log, put together from pastes that each show only part of it."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from ...domain.words import dated
from ..evidence.dice.check import RollProblem
from ..evidence.dice.log import in_order, rolls_of
from ..evidence.dice.rolls import Roll
from ..evidence.reconstruction import Reconstruction
from ..evidence.roll_problems import LOG_LASTS


class Paste(Struct, frozen=True):
    """A file of rolls as it was given."""

    origin: str
    text: str


class RollLog:
    """`rolls` is None with no paste. `pastes` leaves out any that the latest holds whole.

    `played` are times in the game, which settle whether dates are day first.
    """

    def __init__(
        self, pastes: Sequence[Paste], played: Sequence[datetime], warn: Callable[[str], None]
    ) -> None:
        read = {paste: rolls_of(paste.text, paste.origin, warn, played) for paste in pastes}
        latest = set(read[pastes[-1]]) if pastes else set()
        self.pastes = [p for p in read if p != pastes[-1] and not latest.issuperset(read[p])]
        self.pastes += pastes[-1:]
        by_id: dict[str, Roll] = {}
        for paste in self.pastes:
            for roll in read[paste]:
                if by_id.setdefault(roll.id, roll) != roll:
                    warn(
                        f"{paste.origin} has roll #{roll.id} otherwise than before, and is believed"
                    )
                    by_id[roll.id] = roll
        parts = sorted(filter(None, map(read.get, self.pastes)), key=lambda rolls: rolls[0].time)
        ids = dict.fromkeys(roll.id for roll in chain(*parts))
        self.rolls = in_order(map(by_id.__getitem__, ids)) if pastes else None
        self._gaps = list(_gaps(parts))
        for gap in self._gaps:
            warn(f"{_worded(gap)}, so some may be missing; give that part with --rolls")

    def with_gaps_told(self, result: Reconstruction) -> Reconstruction:
        """The same result, in which a missing roll that may lie between two pastes says so."""
        times = {edit.revision: edit.time for edit in result.revisions}

        def told(problem: RollProblem) -> RollProblem:
            time = times.get(problem.revision or 0) if problem.problem == "missing" else None
            for start, end in self._gaps:
                if time and start < time <= end + LOG_LASTS:
                    said = f"{problem.message} But {_worded((start, end))}, and it may be there."
                    return replace(problem, message=said)
            return problem

        return replace(result, rolls=list(map(told, result.rolls)))


def _gaps(parts: Sequence[Sequence[Roll]]) -> Iterator[tuple[datetime, datetime]]:
    last: Roll | None = None
    for rolls in parts:
        if last and rolls[0].time > last.time:
            id = last.part_of or last.id
            if not (id.isdecimal() and rolls[0].id == str(int(id) + 1)):
                yield last.time, rolls[0].time
        last = rolls[-1] if not last or rolls[-1].time >= last.time else last


def _worded(gap: tuple[datetime, datetime]) -> str:
    start, end = map(dated, gap)
    return f"the pastes of rolls don't overlap between {start} and {end}"
