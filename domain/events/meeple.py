"""The events of the Meeple aggregate."""

from datetime import date

from ..board import Count, Position, Size
from ..dice import DiceType
from ..hands import Hand
from .base import Event, NewerEvent, Value


class MeepleJoined(Event, frozen=True, tag="meeple.joined.v1"):
    meeple: str
    dice: DiceType


class MeepleEvent(Event, frozen=True):
    meeple: str

    of = "meeple"


class TokenMoved(MeepleEvent, frozen=True, tag="token.moved.v1"):
    token: Size
    origin: Position
    to: Position

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.{self.token}.position",)


class SprintChanged(MeepleEvent, frozen=True, tag="sprint.changed.v1"):
    sprint: Count

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.sprint",)


class KittensChanged(MeepleEvent, frozen=True):
    token: Size
    holds: Count

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.{self.token}.kittens",)


class KittensCorrected(KittensChanged, frozen=True, tag="kittens.corrected.v1"):
    pass


class KittenAdopted(KittensChanged, frozen=True, tag="kitten.adopted.v1"):
    pass


class KittenSpent(KittensChanged, frozen=True, tag="kitten.spent.v1"):
    pass


class KittensTransferred(MeepleEvent, frozen=True, tag="kittens.transferred.v1"):
    count: Count
    giver: Size
    giver_holds: Count
    receiver: Size
    receiver_holds: Count

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.{self.giver}.kittens", f"{self.meeple}.{self.receiver}.kittens")


class HandChanged(MeepleEvent, frozen=True):
    hand: Hand

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.hand",)


class HandCorrected(HandChanged, frozen=True, tag="hand.corrected.v1"):
    pass


class HandDrawn(HandChanged, frozen=True, tag="hand.drawn.v1"):
    pass


class HandReset(MeepleEvent, frozen=True, tag="hand.reset.v1"):
    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.hand",)


class WorthinessChanged(MeepleEvent, frozen=True, tag="worthiness.changed.v1"):
    """Whether they have ever claimed the Royal Hand."""

    claimed: bool

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.claimed",)


class DiceTypeChanged(MeepleEvent, frozen=True, tag="dice-type.changed.v1"):
    dice: DiceType

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.dice",)


class IdlenessChanged(MeepleEvent, frozen=True, tag="idleness.changed.v1"):
    idle: bool

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.idle",)


class ColourDayUsed(MeepleEvent, frozen=True, tag="colour-day.used.v1"):
    day: date


class ColourDayFreed(MeepleEvent, frozen=True, tag="colour-day.freed.v1"):
    day: date


class VerbDayChanged(MeepleEvent, frozen=True):
    """A day on which they used a verb that has a daily or weekly limit."""

    verb: str
    day: date

    @property
    def format(self) -> int:
        return 3


class VerbDayUsed(VerbDayChanged, frozen=True, tag="verb-day.used.v1"):
    pass


class VerbDayFreed(VerbDayChanged, frozen=True, tag="verb-day.freed.v1"):
    pass


class MeepleValueChanged(MeepleEvent, NewerEvent, frozen=True, tag="meeple-value.changed.v1"):
    """Any other value of theirs or of a Token's, named as `energy` or `small.land`.

    None means that it is no longer tracked.
    """

    name: str
    value: Value

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.{self.name}",)


class MeepleRenamed(NewerEvent, frozen=True, tag="meeple.renamed.v1"):
    """Their place in the order, their crowns and their held rolls go with the name."""

    meeple: str
    to: str

    def new_name(self, name: str) -> str:
        """What whoever had that name is called afterwards."""
        return self.to if name == self.meeple else name


class MeepleLeft(NewerEvent, frozen=True, tag="meeple.left.v1"):
    """A ruling undid their joining."""

    meeple: str
