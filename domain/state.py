"""A whole game at one moment: the table, and the rules that are in force there."""

from collections.abc import Iterable, Iterator

from msgspec import field

from .entry import Entry
from .events.base import Event
from .events.meeple import MeepleJoined, MeepleLeft, MeepleRenamed
from .events.table import AmendmentEnacted
from .rules.amendments.victory import WINNERS
from .rules.ruleset import Ruleset
from .table import Table


class State(Table):
    """Only events change a State."""

    rules: Ruleset = field(default_factory=Ruleset)

    @property
    def winners(self) -> tuple[str, ...]:
        """Who has won, in joining order. Nobody can until an amendment gives a `victory`."""
        winners: tuple[str, ...] = WINNERS.read(self) if self.rules.victory else ()
        return winners

    def facts_about(self, meeple: str) -> tuple[str, ...]:
        return tuple(f"{meeple}.{part}" for part in self.rules.of_a_meeple)

    def facts_of(self, event: Event) -> tuple[str, ...]:
        """The names of the facts that an event, just applied, has assigned."""
        if type(event) is MeepleJoined or type(event) is MeepleLeft:
            return self.facts_about(event.meeple)
        if type(event) is MeepleRenamed:
            crowns = (f"royal.{island}" for island in self.crowns(event.to))
            return (*self.facts_about(event.meeple), *self.facts_about(event.to), "order", *crowns)
        if type(event) is AmendmentEnacted:  # Any new value has its start.
            new = {name for name, value in self.rules.values.items() if value.get is None}
            of_game = (name for name, fact in self.rules.of_the_game.items() if fact.kind in new)
            parts = [part for part, fact in self.rules.of_a_meeple.items() if fact.kind in new]
            return (*of_game, *(f"{name}.{part}" for name in self.meeples for part in parts))
        return event.facts()


def replay(entries: Iterable[Entry], state: State | None = None) -> Iterator[tuple[Entry, State]]:
    """Each entry with the state just after it. It is one State, changed in place."""
    state = state or State()
    for entry in entries:
        state.advance(entry)
        yield entry, state
