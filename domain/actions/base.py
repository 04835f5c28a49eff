"""What every action has in common. A new action is one subclass, listed in `__init__`."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec import Struct

from ..board import IslandName, Size
from ..dice import Chance
from ..events.base import Event
from ..events.verdicts import Breach
from ..meeple import Meeple
from ..rules.reach import Reach
from ..state import HeldRoll, State

if TYPE_CHECKING:
    from ..entry import ActionTaken


class Action(
    Struct,
    frozen=True,
    gc=False,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="verb",
    tag=str.lower,
):
    """Something asked of the referee. Its class is named for its verb."""

    verb: ClassVar[str]
    reaches: ClassVar[tuple[Reach, ...]] = ()

    def __init_subclass__(cls, **options: Any) -> None:
        cls.verb = cls.__name__.lower()

    @property
    def actor(self) -> str | None:
        return None

    def deed(self) -> str:
        """What was done, as the first half of a sentence."""
        raise NotImplementedError

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        """Which of its own rules it breaks. Raises MalformedError if it makes no sense here."""
        return ()

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        """What it does, legal or not."""
        raise NotImplementedError

    @property
    def unrolled(self) -> bool:
        """It leaves a roll to the referee. Such an action can be judged, but has no effects."""
        return False

    def rolled(self, state: State, chance: Chance) -> Self:
        """The same action with its roll made, from held dice if there are any."""
        return self

    def rolls(self) -> Sequence[HeldRoll]:
        """What it rolled, in the form in which a revert holds it."""
        return ()


class MeepleAction(Action, frozen=True):
    meeple: str

    @property
    def actor(self) -> str:
        return self.meeple


class TurnAction(MeepleAction, frozen=True):
    """A row of the Turn table. `decide` judges Phase, limit and Island from what it declares."""

    phase: ClassVar[int]
    needs: ClassVar[IslandName | None] = None
    mandatory: ClassVar[bool] = False
    sets_last: ClassVar[bool] = False
    freed_by: ClassVar[tuple[str, str] | None] = None  # A setting and its value.

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        """Every instance that might be legal now. `decide` has the last word on each."""
        return [] if cls.needs and not meeple.is_on(cls.needs) else [cls(meeple.name)]

    def latitude(self, state: State) -> dict[str, object]:
        """What the player may vary in a candidate and stay legal."""
        return {}

    @classmethod
    def is_freed(cls, state: State) -> bool:
        """Whether the settings of the moment make it no Turn action."""
        return cls.freed_by is not None and cls.freed_by in state.settings.items()

    @classmethod
    def compulsory(cls, state: State) -> bool:
        """Whether a mandatory action is so under the settings of the moment."""
        return cls.mandatory

    def tokens(self) -> tuple[Size, ...]:
        """The actor's Tokens that it is applied to, which must be on the Island it needs."""
        return ()

    def use(self) -> str:
        """How the Turn's record notes it."""
        return self.verb

    def over_limit(self, state: State) -> Breach | None:
        if state.turn.used and (use := self.use()) in state.turn.used:
            return Breach("turn.once", f"this Turn has already had its '{use}'")
        return None


class TokenAction(TurnAction, frozen=True):
    token: Size

    @classmethod
    def for_each(cls, meeple: Meeple, tokens: list[Size]) -> list[Self]:
        return [cls(meeple.name, token) for token in tokens] if tokens else []

    def tokens(self) -> tuple[Size, ...]:
        return (self.token,)


def held_roll(state: State, meeple: str, purpose: str) -> tuple[int, ...] | None:
    for held in state.held:
        if (held.meeple, held.purpose) == (meeple, purpose):
            return held.numbers
    return None
