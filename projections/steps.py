"""Each action as the values that it changed, for a page to assign forwards and backwards."""

from collections.abc import Iterator

from msgspec import Struct

from ..domain import facts
from ..domain.entry import Entry
from ..domain.events.base import Value
from ..domain.hands import rank
from ..domain.notation import writer
from ..domain.state import State
from .changes import assigned


class Step(Struct, frozen=True, array_like=True):
    """`changes` alternates a fact's place in `Timeline.facts` and its new value."""

    text: str
    changes: list[Value]


class Ledger(Struct):
    """`values` is in the order of `Timeline.facts`, and `places` gives each fact's place there."""

    values: list[Value]
    places: dict[str, int]

    @classmethod
    def opening(cls) -> "Ledger":
        state = State()
        values = facts.every_fact(state) | dict(_derived(state))
        return cls(list(values.values()), {fact: place for place, fact in enumerate(values)})

    def step(self, entry: Entry, state: State) -> Step:
        changes: list[Value] = []
        for fact, value in (*assigned(entry, state).items(), *_derived(state)):
            place = self.places.setdefault(fact, len(self.values))
            if place == len(self.values):
                self.values.append(value)
            elif self.values[place] == value:
                continue
            self.values[place] = value
            changes += (place, value)
        return Step(writer.line(entry.taken), changes)


def _derived(state: State) -> Iterator[tuple[str, Value]]:
    reading = state.settings["other-number"]
    yield "phase", state.turn.phase
    yield "endgame", state.all_crowned
    yield "royal-rank", str(rank(state.royal_hand, reading))
    for meeple in state.meeples.values():
        yield f"{meeple.name}.rank", str(rank(meeple.hand, reading))
