"""Anyone can compute a digest, so a sealed log from outside may still be nonsense."""

from collections.abc import Iterable

from ..domain import facts, settings
from ..domain.actions import Amend
from ..domain.entry import Entry
from ..domain.errors import DamagedError, MalformedError
from ..domain.events.table import RuleAmended
from ..domain.events.verdicts import Ruled
from ..domain.state import State
from ..notation import writer
from ..notation.reader import Reader


def check_sense(entries: Iterable[Entry]) -> None:
    """Raise DamagedError unless every action could have been typed, and every event applied."""
    state, event, amended = State(), 1, ""
    reader = Reader((), lambda _: amended)
    for entry in entries:
        try:
            action = entry.taken.action
            amended = action.instead.meeple if isinstance(action, Amend) else ""
            again = reader.read(writer.line(entry.taken))
            if again is None or again.action != action or action.unrolled:
                raise MalformedError("no line of a transcript says that")
            entry.apply(state)
            _check_events(entry, state)
        except (MalformedError, LookupError, ValueError, TypeError, AssertionError) as error:
            cause = f"action {entry.number} makes no sense in this game ({error})"
            raise DamagedError(event, cause) from None
        event += 1 + len(entry.events)


def _check_events(entry: Entry, state: State) -> None:
    for event in entry.events:
        for name in event.facts():
            facts.read(state, name)
        if isinstance(event, RuleAmended):
            settings.canonical(event.setting, event.value)
        elif isinstance(event, Ruled) and not 0 < event.action < entry.number:
            raise MalformedError(f"there is no earlier action {event.action}")
    royals = (island.royal for island in state.islands.values() if island.royal is not None)
    if strangers := {*state.order, *royals}.difference(state.meeples):
        raise MalformedError(f"{min(strangers)} never joined")
