"""A whole game at one moment: the table, and the rules that are in force there."""

from collections.abc import Iterable, Iterator

from msgspec import field

from .entry import Entry
from .events.base import Event
from .events.meeple import MeepleJoined
from .rules.ruleset import Ruleset
from .table import Table


class State(Table):
    """Only events change a State."""

    rules: Ruleset = field(default_factory=Ruleset)

    def facts_of(self, event: Event) -> tuple[str, ...]:
        """The names of the facts that an event, just applied, has assigned."""
        if type(event) is MeepleJoined:
            return tuple(f"{event.meeple}.{part}" for part in self.rules.of_a_meeple)
        return event.facts()


def replay(entries: Iterable[Entry], state: State | None = None) -> Iterator[tuple[Entry, State]]:
    """Each entry with the state just after it. It is one State, changed in place."""
    state = state or State()
    for entry in entries:
        state.advance(entry)
        yield entry, state
