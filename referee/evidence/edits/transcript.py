"""A reading's steps as a game with numbered actions, which a ruling needs."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from ....domain.events.taken import ActionTaken
from ....domain.rules.clerical import Rename
from ....domain.rules.verbs import Colour
from ....domain.rulings.actions import Insert, Uphold
from ....domain.rulings.editions import LATEST
from ....domain.rulings.history import History
from ....domain.state import State
from ..dice.rolls import Roll
from ..search.readings import Reading, Step, Trail
from .rows import renamed_fact


class OpenFoul(NamedTuple):
    """`place` is its revision's, and `facts` are those that it changed, by today's names."""

    action: int
    place: int
    facts: frozenset[str]
    rules: frozenset[str]


class Transcript:
    """One reading at a time, decided action by action. `steps[n - 1]` is action n.

    Readings share all but their last few steps, so going on to the next costs only those.
    """

    def __init__(self) -> None:
        self.history = History()
        self.steps: list[Step] = []
        self._trails: list[Trail] = []  # For each step.
        self._lengths: dict[int, int] = {}  # Of `steps` after each of those, by its identity.

    def of(self, reading: Reading) -> "Transcript":
        """Make this the transcript of that reading."""
        trail, new = reading.trail, []
        while trail and id(trail) not in self._lengths:
            new.append(trail)
            trail = trail.before
        if (shared := self._lengths.get(id(trail), 0)) < len(self.steps):
            for dropped in self._trails[shared:]:
                self._lengths.pop(id(dropped), None)
            del self._trails[shared:], self.steps[shared:]
            self.history = History(self.history.entries[:shared])
        for trail in reversed(new):
            self._add(trail, trail.step)
            if trail.step.excused:
                upheld = ActionTaken(Uphold((len(self.steps),)), trail.step.taken.time)
                self._add(trail, Step(trail.step.revision, upheld, excuses=True))
        return self

    def _add(self, trail: Trail, step: Step) -> None:
        taken = step.taken
        if step.actors and isinstance(taken.action, Colour):
            taken = replace(taken, time=None)  # Whose day it uses is decided at the end.
        self.history.add(self.history.decide(taken))
        self.steps.append(step)
        self._trails.append(trail)
        self._lengths[id(trail)] = len(self.steps)

    def ruled(self, reading: Reading, step: Step) -> Reading:
        """The reading after a ruling. Raises MalformedError if that can't be made."""
        history = self.of(reading).history
        state = history.state.copy()
        state.advance(history.decide(step.taken, LATEST))
        return replace(reading, state=state, trail=Trail(step, reading.trail))

    def rolls_in_use(self) -> dict[str, Roll]:
        """The rolls of the actions that stand, by id."""
        status = self.history.standing.status
        return {
            step.roll.id: step.roll
            for number, step in enumerate(self.steps, 1)
            if step.roll and status.get(number) not in ("reverted", "overturned")
        }

    def actions_of(self, place: int) -> list[int]:
        return [number for number, step in enumerate(self.steps, 1) if step.revision == place]

    def open_fouls(self, since: int = 0) -> list[OpenFoul]:
        """Those of the revisions from that place on."""
        fouls = []
        for number, status in self.history.standing.status.items():
            entry, place = self.history.entries[number - 1], self.steps[number - 1].revision
            if status == "open" and entry.foul and place is not None and place >= since:
                names = self.renamed_since(number)
                changed = frozenset(
                    renamed_fact(name, names) for event in entry.events for name in event.facts()
                )
                fouls.append(OpenFoul(number, place, changed, frozenset(entry.foul.rules)))
        return fouls

    def renamed_since(self, action: int) -> dict[str, str]:
        """Today's name for each name that has been given up since that action."""
        names: dict[str, str] = {}
        for step in reversed(self.steps[action:]):
            if isinstance(rename := step.taken.action, Rename):
                names[rename.old] = names.pop(rename.new, rename.new)
        return names

    def state_before(self, action: int) -> State:
        """The state before that action, with its Meeples under today's names."""
        state = History(self.history.entries[: action - 1]).state
        for entry in self.history.entries[action:]:
            if isinstance(rename := entry.taken.action, Rename) and rename.old in state.meeples:
                state = state.after(entry.events)
        return state


def attributed(
    steps: Sequence[Step], reverted: Collection[int], loose: Collection[int]
) -> list[Step]:
    """The steps with their colours shared out. `loose` are the revisions that span Turns.

    A colour that is left over stays a foul only if no other account of the day could spare it.
    Otherwise it loses its time, since it may have been anyone's.
    """
    result = list(steps)
    days: defaultdict[date, dict[int, Sequence[str]]] = defaultdict(dict)
    for place, step in enumerate(steps):
        action, time = step.taken.action, step.taken.time
        if isinstance(action, Insert) and isinstance(after := action.targets[0], int):
            action, time = action.line, action.time or steps[after - 1].taken.time
        if isinstance(action, Colour) and time:
            days[time.date()][place] = (action.meeple, *step.actors)
    for colours in days.values():
        day = dict(sorted(colours.items(), key=lambda item: bool(steps[item[0]].actors)))
        given = _matched(day)
        at_best = {
            place: names
            for place, names in day.items()
            if place + 1 not in reverted and not (names[1:] and steps[place].revision in loose)
        }
        spared = len(_matched(at_best)) == len(at_best)
        for place in (place for place in day if steps[place].actors):
            taken = steps[place].taken
            if place in given:
                taken = replace(taken, action=replace(taken.action, meeple=given[place]))
            elif spared:
                taken = replace(taken, time=None)
            result[place] = replace(steps[place], taken=taken)
    return result


def _matched(choices: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """As many as can be, each with a Meeple of its own. Earlier ones change only if they must."""
    holders: dict[str, int] = {}

    def seat(place: int, tried: set[str]) -> bool:
        for name in sorted(choices[place], key=holders.__contains__):
            if name not in tried:
                tried.add(name)
                if name not in holders or seat(holders[name], tried):
                    holders[name] = place
                    return True
        return False

    for place in choices:
        seat(place, set())
    return {place: name for name, place in holders.items()}
