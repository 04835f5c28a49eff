"""The Meeple aggregate: one player's Tokens, Sprint and Hand."""

from collections.abc import Iterable
from datetime import date
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from .board import SIZES, SQUARES, IslandName, Position, Size
from .dice import DiceType
from .errors import NotFoundError
from .events import meeple as events
from .events.base import Event, Value, only_events

FULL_SPRINT = 6


class Meeple(Struct):
    """One player. Format 1 left these starting values implicit, so they never change."""

    name: str
    dice: DiceType = "blue-white"
    sprint: int = FULL_SPRINT
    hand: tuple[int, ...] = ()
    claimed: bool = False
    idle: bool = False
    positions: dict[Size, Position] = field(default_factory=lambda: dict.fromkeys(SIZES, 1))
    kittens: dict[Size, int] = field(default_factory=lambda: dict.fromkeys(SIZES, 0))
    coloured_on: set[date] = field(default_factory=set)
    values: dict[str, Value] = {}  # Any others that have been assigned, as `small.land`.
    verb_days: frozenset[tuple[str, date]] = frozenset()  # Uses of daily and weekly verbs.

    @classmethod
    def replay(cls, name: str, stream: Iterable[Event]) -> Self:
        """Rebuild this Meeple alone from a game's events, by the name that they have at the end."""
        meeples: dict[str, Self] = {}
        for event in only_events(stream):
            if isinstance(event, events.MeepleEvent) and event.meeple in meeples:
                meeples[event.meeple].apply(event)
            else:
                meeples = cls.roster_after(meeples, event)
        if name not in meeples:
            raise NotFoundError(f"no Meeple named {name} has joined")
        return meeples[name]

    @classmethod
    def roster_after(cls, meeples: dict[str, Self], event: Event) -> dict[str, Self]:
        """The Meeples by name, after one joins, leaves or is renamed."""
        match event:
            case events.MeepleJoined():
                return meeples | {event.meeple: cls(event.meeple, event.dice)}
            case events.MeepleLeft():
                return {name: meeple for name, meeple in meeples.items() if name != event.meeple}
            case events.MeepleRenamed():
                renamed = (replace(m, name=event.new_name(m.name)) for m in meeples.values())
                return {meeple.name: meeple for meeple in renamed}
        return meeples

    def apply(self, event: events.MeepleEvent) -> None:
        match event:  # The commonest first.
            case events.TokenMoved():
                self.positions[event.token] = event.to
            case events.SprintChanged():
                self.sprint = event.sprint
            case events.ColourDayUsed():
                self.coloured_on.add(event.day)
            case events.KittensChanged():
                self.kittens[event.token] = event.holds
            case events.HandChanged():
                self.hand = event.hand
            case events.HandReset():
                self.hand = ()
            case events.MeepleValueChanged(value=None):
                self.values.pop(event.name, None)
            case events.MeepleValueChanged():
                self.values[event.name] = event.value
            case events.KittensTransferred():
                self.kittens[event.giver] = event.giver_holds
                self.kittens[event.receiver] = event.receiver_holds
            case events.WorthinessChanged():
                self.claimed = event.claimed
            case events.DiceTypeChanged():
                self.dice = event.dice
            case events.IdlenessChanged():
                self.idle = event.idle
            case events.ColourDayFreed():
                self.coloured_on.discard(event.day)
            case events.VerbDayUsed():
                self.verb_days |= {(event.verb, event.day)}
            case events.VerbDayFreed():
                self.verb_days -= {(event.verb, event.day)}
            case _:
                raise TypeError(f"{event.topic} is no event of a Meeple's")

    def copy(self) -> Self:
        twin = replace(self)
        twin.positions, twin.kittens = self.positions.copy(), self.kittens.copy()
        twin.coloured_on, twin.values = self.coloured_on.copy(), self.values.copy()
        return twin

    def tokens_at(self, position: int) -> list[Size]:
        if position not in self.positions.values():
            return []
        return [token for token, at in self.positions.items() if at == position]

    def is_on(self, island: IslandName) -> bool:
        return not SQUARES[island].isdisjoint(self.positions.values())

    def tokens_on(self, island: IslandName) -> list[Size]:
        return [token for token, at in self.positions.items() if at in SQUARES[island]]
