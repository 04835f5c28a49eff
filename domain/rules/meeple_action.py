"""How a Meeple's verb is declared: one subclass of `MeepleAction`, in `verbs/`."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Literal, Self, get_type_hints

from msgspec.structs import replace

from ..action import Action
from ..board import IslandName, Size
from ..dice import Chance, HeldRoll
from ..events.base import Event
from ..events.taken import ActionTaken
from ..meeple import Meeple
from ..table import Table
from .articles import Why
from .parameters import Parameter, Token
from .reach import Reach

Limit = Literal["turn", "token", "day", "week", "none"]


class MeepleAction(Action, frozen=True):
    """Its fields are its arguments, each annotated with a `Parameter`; a roll is named `dice`.

    Its conditions are the methods marked with `rule`. All else is derived from this.
    """

    meeple: str

    phase: ClassVar[int | None] = None  # None is outside the Turn.
    needs: ClassVar[IslandName | None] = None
    limit: ClassVar[Limit] = "turn"
    mandatory: ClassVar[bool] = False
    moves: ClassVar[str | None] = None  # The argument that becomes Last.
    reads_last: ClassVar[bool] = False
    written: ClassVar[tuple[str, ...]] = ()  # The arguments' order in a line, if not as declared.
    reaches: ClassVar[tuple[Reach, ...] | None] = None  # None may change anything.

    @property
    def actor(self) -> str:
        return self.meeple

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        """What it does, legal or not."""
        raise NotImplementedError

    def deed(self) -> str:
        return " ".join([f"{self.meeple} used {self.verb}", *map(str, self.words())])

    # What only some verbs need.

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self] | None:
        """For speed, fewer candidates than every choice of arguments. No legal one may be lost."""
        return None

    @classmethod
    def phase_under(cls, settings: Mapping[str, str]) -> int | None:
        return cls.phase

    @classmethod
    def is_compulsory(cls, state: Table) -> bool:
        """Whether a mandatory action is so at this moment."""
        return True

    def flaw(self) -> str | None:
        """Why it is malformed, if it is."""
        return None

    def over_limit(self, state: Table, me: Meeple) -> Why:
        if state.turn.used and (use := self.use()) in state.turn.used:
            return f"this Turn has already had its '{use}'"
        return None

    # What follows from the declaration.

    def parameters(self) -> Mapping[str, Parameter]:
        return parameters_of(type(self))

    def having(self, **arguments: Any) -> Self:
        return replace(self, **arguments)

    def renamed(self, names: Mapping[str, str]) -> Self:
        parameters = self.parameters().items()
        given = {key: kind.renamed(getattr(self, key), names) for key, kind in parameters}
        return self.having(meeple=names.get(self.meeple, self.meeple), **given)

    def use(self) -> str:
        """Its entry in the Turn's record, such as `move big`, which also labels a held roll."""
        return f"{self.verb} {self.token}" if self.limit == "token" else self.verb  # type: ignore[attr-defined]

    def rolled_for(self) -> str:
        """What an action that rolls has in common with its retake."""
        return self.use()

    def own_token(self) -> Size | None:
        """The first of the actor's Tokens among its arguments."""
        own = (n for n, kind in self.parameters().items() if isinstance(kind, Token) and kind.own)
        return next((getattr(self, name) for name in own), None)

    def words(self) -> Sequence[object]:
        parameters = self.parameters().items()
        return [word for name, kind in parameters for word in kind.write(getattr(self, name))]

    @property
    def unrolled(self) -> bool:
        return getattr(self, "dice", ()) is None

    def rolled(self, state: Table, chance: Chance) -> Self:
        """The same action with its roll made, from held dice if there are any."""
        if getattr(self, "dice", ()) is not None:
            return self
        return replace(self, dice=state.roll(self.meeple, self.use(), chance))

    def rolls(self) -> Sequence[HeldRoll]:
        dice = getattr(self, "dice", None)
        return [HeldRoll(self.meeple, self.use(), dice)] if dice else ()


class Format1Action(MeepleAction, frozen=True):
    """A verb that the first stored format has."""

    format = 1


@cache
def parameters_of(kind: type[MeepleAction]) -> dict[str, Parameter]:
    """In the order in which they are written."""
    hints = get_type_hints(kind, include_extras=True)
    return {
        name: hints[name].__metadata__[-1] for name in kind.written or kind.__struct_fields__[1:]
    }
