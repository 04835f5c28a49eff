"""`round`: the line that begins a round."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from ..action import Name
from ..dice import Chance, HeldRoll
from ..errors import MalformedError
from ..events.base import Event
from ..events.meeple import SprintChanged
from ..events.table import DiceRolled, RoundChanged
from ..events.taken import ActionTaken
from ..meeple import FULL_SPRINT
from ..notation.arguments import Arguments, distinct
from ..state import State
from ..words import listed
from .articles import ROUNDS, Why, rule
from .lines import Line
from .reach import Reach, to
from .ruleset import Ruleset
from .verbs.common import begin_turn

ORDER_DIE = 1000
ROUND_REACHES = (Reach("round"), Reach("order"), Reach("sprint", step=to(FULL_SPRINT)))


class Round(Line, frozen=True):
    """`numbers` are the Meeples' rolls for their places; without them the order is as listed."""

    meeples: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()

    usage = "round MEEPLE MEEPLE ..., or round MEEPLE=ROLL MEEPLE=ROLL ..."
    format = 1

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        if words.at_number() and words.peek().isdigit() and not words.roster.find(words.peek()):
            raise MalformedError("`round` lists Meeples; if this is a heading, put # before it")
        meeples, numbers = [], []
        while words:
            meeples.append(words.meeple())
            if words.keyword("="):
                numbers.append(words.number("a roll for the order", 1, ORDER_DIE))
        if numbers and len(numbers) != len(meeples):
            raise MalformedError("give every Meeple's roll for the order, or nobody's")
        return cls(distinct(meeples), tuple(numbers))

    def words(self) -> Sequence[object]:
        return [(Name(name), f"={n}") for name, n in self.pairs()] or [*map(Name, self.meeples)]

    def renamed(self, names: Mapping[str, str]) -> Self:
        return type(self)(tuple(names.get(name, name) for name in self.meeples), self.numbers)

    def deed(self) -> str:
        return "A round began" + (f" with {listed(self.meeples)}" if self.meeples else "")

    def flaw(self, state: State) -> str | None:
        empty = self.unrolled and not state.active()
        return "a round needs a Meeple who has joined and is not idle" if empty else None

    @rule("round.early", "A round begins only when the turn order is empty.", ROUNDS)
    def is_due(self, state: State) -> Why:
        return f"the turn order still holds {listed(state.order)}" if state.order else None

    @rule("round.roster", "A round lists every Meeple who isn't idle, and no other.", ROUNDS)
    def lists_everyone(self, state: State) -> Why:
        active = [name for name, meeple in state.meeples.items() if not meeple.idle]
        if self.unrolled or set(active) == set(self.meeples):
            return None
        faults = [f"{name} is missing" for name in active if name not in self.meeples]
        return listed(faults + [f"{name} is idle" for name in self.meeples if name not in active])

    @rule("round.tie", "No two rolls for the turn order may tie.", ROUNDS)
    def has_no_tie(self, state: State) -> Why:
        if len(set(self.numbers)) == len(self.numbers):
            return None
        return listed(f"{name} rolled {n}" for name, n in self.pairs() if self.numbers.count(n) > 1)

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        names = self.meeples
        if self.numbers:
            names = tuple(sorted(names, key=dict(self.pairs()).__getitem__))
        events: list[Event] = [DiceRolled(name, (n,), taken.source) for name, n in self.pairs()]
        events.append(RoundChanged(state.round + 1))
        order = []
        for name in names:
            if not (meeple := state.meeples[name]).idle:
                order.append(name)
                if meeple.sprint != FULL_SPRINT:
                    events.append(SprintChanged(name, FULL_SPRINT))
        return events + begin_turn(tuple(order), taken.time)

    def pairs(self) -> Iterable[tuple[str, int]]:
        return zip(self.meeples, self.numbers, strict=False)

    @property
    def unrolled(self) -> bool:
        return not self.meeples

    def rolled(self, state: State, chance: Chance) -> Self:
        names = tuple(meeple.name for meeple in state.active())
        numbers = {name: held[0] for name in names if (held := state.held_roll(name, self.verb))}
        for name in names:
            while name not in numbers:  # A tie is rolled again.
                if (number := chance(ORDER_DIE) + 1) not in numbers.values():
                    numbers[name] = number
        return type(self)(names, tuple(numbers[name] for name in names))

    def rolls(self) -> Sequence[HeldRoll]:
        return [HeldRoll(name, self.verb, (number,)) for name, number in self.pairs()]
