"""The Royal Hand's history: who held it, what it beat, and the rolls that built it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ..domain.action import Cause
from ..domain.entry import Entry
from ..domain.events.meeple import HandCorrected, HandDrawn, HandReset, MeepleRenamed
from ..domain.events.table import RoyalHandChanged, RoyalHandClaimed
from ..domain.hands import rank
from ..domain.notation import writer
from ..domain.notation.names import name_now
from ..domain.state import State
from .audit import RulingNote
from .projection import Note, Past, Projection
from .rulings import Late, Rulings, ruling_notes


class Addition(Struct, frozen=True):
    """Numbers that came into a Hand: rolled if the cause is `play`, else put there."""

    action: int
    numbers: tuple[int, ...]
    cause: Cause


class Holding(Struct, frozen=True):
    """`meeple` is set only by a real claim, never by a correction or a ruling.

    It is their name of today. `won`: it `beat` the Hand before, by a legal claim, and didn't just
    replace it. `rolled`: it was claimed, and each of its numbers came from the dice.
    """

    action: int
    round: int
    meeple: str | None
    hand: tuple[int, ...]
    rank: int | None
    name: str
    sum: int
    beat: tuple[int, ...]
    rolls: list[Addition]
    cause: Cause
    foul: bool
    text: str
    ruling: RulingNote | None = None
    late: Late | None = None
    won: bool = False
    rolled: bool = False
    beat_rank: str = ""  # In words.


class RoyalHandHistory(Struct, frozen=True):
    history: list[Holding]


class Hands(Struct):
    """How each Meeple's Hand was built, and the Royal Hand that the next one would beat."""

    built: dict[str, list[Addition]] = {}
    royal: tuple[int, ...] = ()


class RoyalHandProjection(Projection[Hands, RoyalHandHistory]):
    name = "boardgamia.royal-hand"
    version = 3

    def __init__(self, after: int = 0) -> None:
        self._after = after

    def start(self) -> Hands:
        return Hands()

    def step(self, memo: Hands, entry: Entry, state: State) -> Iterator[Note]:
        yield from ruling_notes(entry)
        built, number, cause = memo.built, entry.number, entry.taken.cause
        for event in entry.events:
            if isinstance(event, HandDrawn):
                built.setdefault(event.meeple, []).append(Addition(number, event.hand[-2:], cause))
            elif isinstance(event, HandCorrected):
                built[event.meeple] = [Addition(number, event.hand, cause)] if event.hand else []
            elif isinstance(event, HandReset):
                built[event.meeple] = []
            elif isinstance(event, MeepleRenamed):
                built[event.to] = built.pop(event.meeple, [])
                yield "renamings", (number, event.meeple, event.to)
            elif isinstance(event, RoyalHandChanged):
                meeple = event.meeple if isinstance(event, RoyalHandClaimed) else None
                reading = state.settings["other-number"]
                ranked = rank(event.hand, reading)
                rolls = built.get(meeple or "", [])
                held = Holding(
                    action=number,
                    round=state.round,
                    meeple=meeple,
                    hand=event.hand,
                    rank=ranked.rank,
                    name=ranked.name,
                    sum=ranked.sum,
                    beat=memo.royal,
                    rolls=rolls,
                    cause=cause,
                    foul=bool(entry.foul),
                    text=writer.text(entry.taken.action),
                    won=bool(meeple) and not entry.foul,
                    rolled=bool(meeple) and all(roll.cause == "play" for roll in rolls),
                    beat_rank=str(rank(memo.royal, reading)),
                )
                memo.royal = event.hand
                yield "royal-hand", held

    def result(self, memo: Hands, past: Past) -> RoyalHandHistory:
        rulings, history = Rulings(past), past.notes("royal-hand", Holding, self._after)
        renamings = list(past.notes("renamings", tuple[int, str, str]))
        return RoyalHandHistory(
            [
                replace(
                    held,
                    meeple=held.meeple and name_now(held.meeple, held.action, renamings),
                    ruling=rulings.on(held.action),
                    late=rulings.late.get(held.action),
                )
                for held in history
            ]
        )
