"""How one of the referee's own lines is declared: an action that is no Meeple's."""

from typing import ClassVar, Self

from ..action import Action
from ..dice import Chance
from ..errors import MalformedError
from ..events.base import Event
from ..events.taken import ActionTaken
from ..events.verdicts import Breach
from ..notation.arguments import Arguments
from ..state import State
from .articles import conditions_of
from .ruleset import Ruleset


class Line(Action, frozen=True):
    """Reading and writing stand side by side. Its conditions are the methods marked with `rule`."""

    usage: ClassVar[str]

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        raise NotImplementedError

    def flaw(self, state: State) -> str | None:
        """Why it is malformed here, if it is."""
        return None

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        """What it does, legal or not."""
        raise NotImplementedError

    def rolled(self, state: State, chance: Chance) -> Self:
        return self

    def breaches(self, state: State) -> list[Breach]:
        if flaw := self.flaw(state):
            raise MalformedError(flaw)
        whys = ((each, each.check(self, state)) for each in conditions_of(type(self)))
        return [condition.breach(why) for condition, why in whys if why]
