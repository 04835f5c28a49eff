"""The Royal Hand's history: who held it, what it beat, and the rolls that built it."""

from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from ..domain.action import Cause
from ..domain.entry import Entry
from ..domain.events.meeple import HandCorrected, HandDrawn, HandReset
from ..domain.events.table import RoyalHandChanged, RoyalHandClaimed
from ..domain.hands import rank
from ..domain.identity import NameHistory
from ..domain.rules.verbs import Claim
from ..domain.rulings.actions import Amend, Insert
from ..domain.state import State
from ..domain.transcript import writer
from .audit import RulingNote
from .projection import Note, Past, Projection
from .rulings import Late, Rulings, ruling_notes


class Addition(Struct, frozen=True):
    """Numbers that came into a Hand: rolled if the cause is `play`, else put there."""

    action: int
    numbers: tuple[int, ...]
    cause: Cause


class Holding(Struct, frozen=True):
    """`meeple` is set only by a claim, which `insert` or `amend` may have entered.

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


RuledClaims = Callable[[set[int]], Mapping[int, Holding]]
"""Tells the claims that a ruling had a part in. That runs the rules, so the referee supplies it."""


def as_recorded(claims: set[int]) -> Mapping[int, Holding]:
    """The `RuledClaims` that tells nothing beyond the events."""
    return {}


class RoyalHandMemo(Struct):
    """How each Meeple's Hand was built, and the Royal Hand that the next one would beat."""

    built: dict[str, list[Addition]] = {}
    royal: tuple[int, ...] = ()
    names: NameHistory = field(default_factory=NameHistory)


class RoyalHandProjection(Projection[RoyalHandMemo, RoyalHandHistory]):
    name = "boardgamia.royal-hand"
    version = 5

    def __init__(self, after: int = 0, ruled_claims: RuledClaims = as_recorded) -> None:
        self._after, self._ruled_claims = after, ruled_claims

    def start(self) -> RoyalHandMemo:
        return RoyalHandMemo()

    def step(self, memo: RoyalHandMemo, entry: Entry, state: State) -> Iterator[Note]:
        yield from ruling_notes(entry)
        built, number, cause = memo.built, entry.number, entry.taken.cause
        key = memo.names.key
        memo.names.follow(entry)
        if _enters_a_claim(entry):
            yield "ruled-claims", number
        for event in entry.events:
            if isinstance(event, HandDrawn):
                built.setdefault(key(event.meeple), []).append(
                    Addition(number, event.hand[-2:], cause)
                )
            elif isinstance(event, HandCorrected):
                built[key(event.meeple)] = (
                    [Addition(number, event.hand, cause)] if event.hand else []
                )
            elif isinstance(event, HandReset):
                built[key(event.meeple)] = []
            elif isinstance(event, RoyalHandChanged):
                meeple = event.meeple if isinstance(event, RoyalHandClaimed) else None
                reading = state.settings["other-number"]
                ranked = rank(event.hand, reading)
                rolls = built.get(key(meeple or ""), [])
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

    def result(self, memo: RoyalHandMemo, past: Past) -> RoyalHandHistory:
        rulings = Rulings(past)
        held_at = {held.action: held for held in past.notes("royal-hand", Holding, self._after)}
        ruled = {n for n, held in held_at.items() if any(r.cause == "ruling" for r in held.rolls)}
        ruled.update(past.notes("ruled-claims", int, self._after))
        held_at.update(self._ruled_claims(ruled))
        return RoyalHandHistory(
            [
                replace(
                    held,
                    meeple=held.meeple and memo.names.now(held.meeple, held.action),
                    ruling=rulings.on(held.action),
                    late=rulings.late.get(held.action),
                )
                for _, held in sorted(held_at.items())
            ]
        )


def _enters_a_claim(entry: Entry) -> bool:
    match entry.taken.action:
        case Insert(line=Claim()) | Amend(instead=Claim()):
            return True
    return False
