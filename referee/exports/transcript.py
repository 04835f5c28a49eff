"""Transcripts: of a whole game, or just enough to set up one position."""

from collections.abc import Iterable, Iterator

from ...domain import facts
from ...domain.action import Action
from ...domain.entry import Entry
from ...domain.events.taken import ActionTaken
from ...domain.notation import writer
from ...domain.rules.clerical import Idle, Join, Rule, Set
from ...domain.rules.decide import effects
from ...domain.rules.enact import Enact
from ...domain.rules.rounds import Round
from ...domain.state import State


def transcript(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.number > 1 and isinstance(entry.taken.action, Round):
            yield "\n"
        yield writer.transcribed(entry.taken) + "\n"


def position(state: State) -> Iterator[str]:
    yield f"# The facts after action {state.action}. A Turn under way starts again from Phase 1.\n"
    yield from (writer.transcribed(ActionTaken(action)) + "\n" for action in set_up(state))


def set_up(state: State) -> Iterator[Action]:
    """The fewest actions that give a new game these facts."""
    fresh = State()
    for enactment in state.rules.enactments:
        yield (enact := Enact(enactment.name, enactment.text))
        fresh = fresh.after(effects(fresh, ActionTaken(enact)))
    for meeple in state.meeples.values():
        fresh.seat(meeple.name, meeple.dice)
        yield Join(meeple.name, meeple.dice)
    for name, _, value in facts.differences(fresh, state):
        fact = state.rules.fact(name)
        if fact.kind == "rule":
            yield Rule(fact.owner, str(value))
        else:
            yield Idle(fact.owner) if fact.kind == "idle" else Set(name, value)
