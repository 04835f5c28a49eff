"""What every action has in common. It is plain data: the rules say what it does."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import astuple

from .dice import HeldRoll

Cause = Literal["play", "set", "seen", "ruling"]
RESERVED_UP_TO = 2
"""The last format whose words are reserved. A later word gives way to a game's own of that name."""


class Name(str):
    """A Meeple's name among an action's words, which may need quotes."""

    __slots__ = ()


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
    cause: ClassVar[Cause] = "play"
    deed_is_guessed: ClassVar[bool] = False  # `deed` makes up a past tense from the verb.
    format: ClassVar[int]  # The stored format that brought it. It has no default.

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "verb" not in vars(cls):
            cls.verb = cls.__name__.lower()

    @property
    def actor(self) -> str | None:
        return None

    def deed(self) -> str:
        """What was done, as the first half of a sentence."""
        raise NotImplementedError

    def words(self) -> Sequence[object]:
        """What a line has after the verb."""
        raise NotImplementedError

    def given(self) -> tuple[object, ...]:
        """Its actor and the values of its arguments, in order."""
        return astuple(self)

    def named(self) -> set[str]:
        """Every Meeple whom it names."""
        pieces = (p for word in self.words() for p in (word if type(word) is tuple else (word,)))
        return {
            str(name) for name in (*pieces, Name(self.actor or "")) if name and type(name) is Name
        }

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The same action with other names for those Meeples, if a ruling can hold it."""
        return self

    @property
    def unrolled(self) -> bool:
        """It leaves a roll to the referee. Such an action can be judged, but has no effects."""
        return False

    def rolls(self) -> Sequence[HeldRoll]:
        """What it rolled, in the form in which a ruling holds it."""
        return ()
