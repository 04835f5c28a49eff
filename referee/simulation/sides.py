"""The rules that games are played under: one side, or two to compare."""

from collections.abc import Callable, Iterator, Sequence
from os import PathLike, fspath

from msgspec import Struct

from ...domain.errors import MalformedError
from ...domain.events.taken import ActionTaken
from ...domain.rules.clerical import Rule
from ...domain.rules.decide import decide
from ...domain.rules.enact import Enact
from ...domain.state import State
from ..plain import File

Files = File | Sequence[File]


class Side(Struct, frozen=True):
    """What is changed before the bots take over."""

    settings: dict[str, str]
    amendments: tuple[Enact, ...] = ()

    def lines(self) -> Iterator[ActionTaken]:
        yield from (ActionTaken(Rule(*setting)) for setting in self.settings.items())
        yield from map(ActionTaken, self.amendments)

    def applied(self, state: State) -> State:
        for taken in self.lines():
            state = state.after([taken, *decide(state, taken)])
        return state


def side(
    opening: State, settings: dict[str, str], files: Sequence[File], load: Callable[[str], str]
) -> Side:
    """Each amendment is checked against the rules that it will meet."""
    amendments = []
    state = Side(settings).applied(opening)
    for file in (fspath(each) for each in files):
        enact = Enact.loaded(file, load, state.rules)
        if flaw := enact.flaw(state):
            raise MalformedError(f"{file}: {flaw}")
        amendments.append(enact)
        state = Side({}, (enact,)).applied(state)
    return Side(settings, tuple(amendments))


def each(files: Files) -> list[File]:
    return [files] if isinstance(files, str | PathLike) else list(files)
