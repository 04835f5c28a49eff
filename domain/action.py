"""What every action has in common. It is plain data: the rules say what it does."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from msgspec import Struct

from .dice import HeldRoll

Cause = Literal["play", "set", "seen", "ruling"]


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
    format: ClassVar[int] = 1  # The oldest stored format that holds it.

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

    def named(self) -> set[str]:
        """Every Meeple whom it names."""
        pieces = (p for word in self.words() for p in (word if type(word) is tuple else (word,)))
        return {
            str(name) for name in (*pieces, Name(self.actor or "")) if name and type(name) is Name
        }

    @property
    def unrolled(self) -> bool:
        """It leaves a roll to the referee. Such an action can be judged, but has no effects."""
        return False

    def rolls(self) -> Sequence[HeldRoll]:
        """What it rolled, in the form in which a ruling holds it."""
        return ()
