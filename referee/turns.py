"""Where a Meeple's Turn lies in the log, whatever they have been called."""

from collections.abc import Iterable

from ..domain.entry import Entry
from ..domain.errors import MalformedError
from ..domain.events.meeple import MeepleJoined, MeepleRenamed
from ..domain.notation.names import Roster
from ..domain.state import State, replay


def turn_of(entries: Iterable[Entry], round: int, name: str) -> range:
    """The actions taken during that Turn, up to the one that ended it, or so far.

    The name is one of today, or failing that, one that was in use in that round.
    """
    seats: dict[str, int] = {}  # By name. A seat is the number of the action that joined.
    then: dict[str, int] = {}
    turns: dict[int, range] = {}
    playing, state = None, State()
    for entry, _ in replay(entries, state):
        for event in entry.events:
            if type(event) is MeepleJoined:
                seats.setdefault(event.meeple, entry.number)
            elif type(event) is MeepleRenamed:
                seats[event.to] = seats.pop(event.meeple)
        if playing is not None and state.round <= round:
            turns[playing] = range(turns[playing].start, entry.number + 1)
        playing = None
        if state.round < round:
            turns.clear()  # A ruling may have undone the round.
        elif state.round == round:
            then |= seats
            if state.current is not None:
                playing = seats[state.current]
                start = turns[playing].start if playing in turns else entry.number + 1
                turns[playing] = range(start, entry.number + 1)
    known = then | seats
    name = Roster(known).name(name)
    if known[name] not in turns or (state.round == round and name in state.order[1:]):
        raise MalformedError(f"{name} has had no Turn in round {round}")
    return turns[known[name]]
