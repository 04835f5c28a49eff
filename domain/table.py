"""A game as it lies on the table: its aggregates, and what belongs to none of them."""

from collections.abc import Container, Iterable, Mapping
from copy import copy
from datetime import datetime
from typing import Any, Protocol, Self

from msgspec import Struct, field
from msgspec.structs import replace

from .board import ISLAND_OF, ISLANDS, Colour, IslandName, Size
from .dice import Chance, HeldRoll, Roll, possible_rolls, roll
from .entry import Entry
from .events import table as events
from .events.base import Event, Value
from .events.meeple import MeepleJoined, MeepleLeft, MeepleRenamed
from .events.table import TurnAdvanced
from .events.taken import ActionTaken
from .island import Island
from .meeple import Meeple
from .settings import DICE_SETTING


class Rules(Protocol):
    """What a verb may ask of the rules. They hold the verbs, so verbs can't know more of them."""

    @property
    def settings(self) -> Mapping[str, str]: ...

    def worthy(self, state: "Table", meeple: Meeple, island: IslandName) -> bool: ...

    def after(self, event: Event) -> "Rules": ...


class Turn(Struct):
    """The record of the Turn under way."""

    phase: int = 1
    used: tuple[str, ...] = ()
    last: Size | None = None
    began: datetime | None = None


class Table(Struct):
    """A game's state. Applying an event only assigns, so a stored game always folds the same."""

    rules: Rules
    action: int = 0
    time: datetime | None = None  # Of the latest action that gave one.
    now: datetime | None = None  # The greatest that any line has given, whatever became of it.
    round: int = 0
    order: tuple[str, ...] = ()
    turn: Turn = field(default_factory=Turn)
    royal_hand: tuple[int, ...] = ()
    last_penalty: datetime | None = None
    held: tuple[HeldRoll, ...] = ()
    values: dict[str, Value] = {}  # Any others of the game's that have been assigned.
    meeples: dict[str, Meeple] = field(default_factory=dict)
    islands: dict[IslandName, Island] = field(
        default_factory=lambda: {name: Island(name) for name in ISLANDS}
    )

    @property
    def settings(self) -> Mapping[str, str]:
        return self.rules.settings

    @property
    def current(self) -> str | None:
        return self.order[0] if self.order else None

    @property
    def all_crowned(self) -> bool:
        """Every Major Island has a Royal, which began the real game's endgame."""
        return None not in [island.royal for island in self.islands.values()]

    def colour(self, position: int) -> Colour | None:
        """None on Spirit Island."""
        if not position:
            return None
        return self.islands[ISLAND_OF[position]].colours.get(position, "white")

    def tokens_over(self, meeple: Meeple, colours: Container[Colour | None]) -> list[Size]:
        """The Meeple's Tokens that stand on one of those colours, white not among them."""
        tokens = []
        for token, at in meeple.positions.items():
            if at and self.islands[ISLAND_OF[at]].colours.get(at) in colours:
                tokens.append(token)
        return tokens

    def active(self) -> list[Meeple]:
        return [meeple for meeple in self.meeples.values() if not meeple.idle]

    def occupied(self) -> set[int]:
        """The Positions that hold a Token. Those of idle Meeples are in nobody's way."""
        occupied: set[int] = set()
        for meeple in self.meeples.values():
            if not meeple.idle:
                occupied.update(meeple.positions.values())
        return occupied

    def holds_a_token(self, position: int) -> bool:
        return any(position in m.positions.values() and not m.idle for m in self.meeples.values())

    def crowns(self, meeple: str) -> list[IslandName]:
        return [name for name, island in self.islands.items() if island.royal == meeple]

    def last(self, meeple: str) -> Size | None:
        """Only the Current Meeple has a Last."""
        return self.turn.last if self.order and self.order[0] == meeple else None

    def dice(self, meeple: Meeple) -> str:
        return self.rules.settings[DICE_SETTING[meeple.dice]]

    def held_roll(self, meeple: str, purpose: str) -> tuple[int, ...] | None:
        held = self.earliest_held(meeple, purpose)
        return held.numbers if held else None

    def earliest_held(self, meeple: str, purpose: str) -> HeldRoll | None:
        """The earliest roll that is held for this, in this round."""
        mine = (
            held
            for held in self.held
            if (held.meeple, held.purpose) == (meeple, purpose) and held.round in (None, self.round)
        )
        return min(mine, key=lambda held: held.action or 0, default=None)

    def roll(self, meeple: str, purpose: str, chance: Chance) -> Roll:
        faces = self.dice(self.meeples[meeple])
        held = self.held and self.held_roll(meeple, purpose)
        # Held dice lapse if the Meeple's dice have changed since and can no longer show them.
        if held and held in possible_rolls(faces):
            return held[0], held[1]
        return roll(faces, chance)

    def copy(self) -> Self:
        twin = copy(self)
        twin.turn, twin.values = copy(self.turn), self.values.copy()
        twin.meeples = {name: meeple.copy() for name, meeple in self.meeples.items()}
        twin.islands = {name: island.copy() for name, island in self.islands.items()}
        return twin

    def after(self, happened: Iterable[Any]) -> Self:
        """The state after these events, sharing with this one all that they leave alone."""
        new = replace(self)  # A copy, and quicker than `copy`.
        new.turn, new.meeples, new.values = replace(self.turn), {**self.meeples}, {**self.values}
        for event in happened:
            if event.of == "meeple":
                new.meeples[event.meeple] = new.meeples[event.meeple].copy()
            elif event.of == "island":
                new.islands = {**new.islands, event.island: new.islands[event.island].copy()}
            new.apply(event)
        return new

    def at(self, time: datetime | None) -> Self:
        """The state as a line with that time finds it. It shares all else with this one."""
        return replace(self, now=time) if time and not (self.now and self.now >= time) else self

    def advance(self, entry: Entry) -> None:
        apply = self.apply
        apply(entry.taken)
        for event in entry.events:
            apply(event)

    def apply(self, event: Any) -> None:
        # Not `match`, which is slow to say no, and this is the hottest path of all.
        kind = type(event)
        if kind is ActionTaken:
            self.action += 1
            if time := event.time:
                self.time, self.now = time, self.now if self.now and self.now > time else time
        elif kind is TurnAdvanced:
            turn = self.turn
            turn.phase, turn.last = event.phase, event.last
            turn.used += (event.used,)
        elif (of := kind.of) == "meeple":
            self.meeples[event.meeple].apply(event)
        elif of == "witness":
            return
        elif kind is events.OrderChanged:
            self.order = event.order
        elif kind is events.TurnBegan:
            self.turn = Turn(began=event.time)
        elif of == "island":
            self.islands[event.island].apply(event)
        else:
            self._apply_rarer(event)

    def _apply_rarer(self, event: Event) -> None:
        match event:
            case events.RoundChanged():
                self.round = event.round
            case MeepleJoined() | MeepleLeft():
                self.meeples = Meeple.roster_after(self.meeples, event)
            case MeepleRenamed():
                self.meeples = Meeple.roster_after(self.meeples, event)
                self.islands = {name: i.renamed(event) for name, i in self.islands.items()}
                self.order = tuple(map(event.new_name, self.order))
                self.held = tuple(replace(h, meeple=event.new_name(h.meeple)) for h in self.held)
            case events.RoyalHandChanged():
                self.royal_hand = event.hand
            case events.GameValueChanged(value=None):
                self.values.pop(event.name, None)
            case events.GameValueChanged():
                self.values[event.name] = event.value
            case events.TurnRestored():
                self.turn = Turn(event.phase, event.used, event.last, event.began)
            case events.PenaltyClockSet():
                self.last_penalty = event.time
            case events.RollHeld():
                self.held += (event.roll,)
            case events.RollReleased():
                index = self.held.index(event.roll)
                self.held = self.held[:index] + self.held[index + 1 :]
            case events.RuleAmended() | events.AmendmentEnacted() | events.AmendmentWithdrawn():
                self.rules = self.rules.after(event)
            case _:
                raise TypeError(f"no way to apply {event.topic}")
