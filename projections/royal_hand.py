"""The Royal Hand's history: who held it, what it beat, and the rolls that built it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ..domain.entry import Cause, Entry, replay
from ..domain.events.meeple import HandCorrected, HandDrawn, HandReset
from ..domain.events.table import RoyalHandClaimed, RoyalHandCorrected
from ..domain.hands import rank
from ..domain.notation import writer
from ..domain.rulings.standing import Standing
from .audit import RulingNote, ruling_on


class Addition(Struct, frozen=True):
    """Numbers that came into a Hand: rolled if the cause is `play`, else put there."""

    action: int
    numbers: tuple[int, ...]
    cause: Cause


class Reign(Struct, frozen=True):
    """`meeple` is set only by a real claim, never by a correction or a ruling."""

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


class RoyalHandHistory(Struct, frozen=True):
    history: list[Reign]


def royal_hand(entries: Iterable[Entry]) -> RoyalHandHistory:
    standing = Standing()
    built: dict[str, list[Addition]] = {}
    reigns: list[Reign] = []
    for entry, state in replay(entries):
        standing.note(entry)
        number, cause = entry.number, entry.taken.cause
        for event in entry.events:
            if isinstance(event, HandDrawn):
                built.setdefault(event.meeple, []).append(Addition(number, event.hand[-2:], cause))
            elif isinstance(event, HandCorrected):
                built[event.meeple] = [Addition(number, event.hand, cause)] if event.hand else []
            elif isinstance(event, HandReset):
                built[event.meeple] = []
            elif isinstance(event, RoyalHandCorrected):
                meeple = event.meeple if isinstance(event, RoyalHandClaimed) else None
                ranked = rank(event.hand, state.settings["other-number"])
                reign = Reign(
                    action=number,
                    round=state.round,
                    meeple=meeple,
                    hand=event.hand,
                    rank=ranked.rank,
                    name=ranked.name,
                    sum=ranked.sum,
                    beat=reigns[-1].hand if reigns else (),
                    rolls=list(built.get(meeple or "", ())),
                    cause=cause,
                    foul=bool(entry.foul),
                    text=writer.text(entry.taken.action),
                )
                reigns.append(reign)
    return RoyalHandHistory([replace(r, ruling=ruling_on(r.action, standing)) for r in reigns])
