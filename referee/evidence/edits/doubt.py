"""When an edit that no legal play explains is still not accused."""

from collections.abc import Mapping
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from ....domain import facts
from ....domain.rules.clerical import Unidle
from ....domain.rules.verbs import Penalty
from ....domain.rules.verbs.outside import PATIENCE
from ....domain.state import State
from ....domain.transcript import writer
from ....domain.words import abridged, spoken
from ..search.edit import Edit
from ..search.goal import Goal, with_each_last
from ..search.readings import Reading


class Departure(NamedTuple):
    """The edit in which a Meeple went idle. If their row went too, their play in it is unseen."""

    meeple: str
    before: State
    goal: Goal

    def may_explain(self, page: Goal, now: State) -> bool:
        """Whether their row differs from the log only as play in that edit could have made it."""
        hidden = {
            name: value
            for name, value in page.wanted.items()
            if now.rules.fact(name).owner == self.meeple
            and name not in self.goal.wanted
            and facts.exists(self.before, name)
        }
        missed = page.misses(now, page.wanted)
        older = page.lost(now, missed, page.turns_ahead(now) or ())  # Not of this edit's making.
        if missed.isdisjoint(hidden) or not hidden.keys() >= set(older):
            return False
        goal = Goal(self.goal.wanted | hidden, self.before, frozenset([self.meeple]))
        ahead = self.goal.turns_ahead(self.before) or ()
        return any(not goal.lost(state, older, ahead) for state in with_each_last(self.before))


def doubt_of(
    edit: Edit,
    before: State,
    told: Reading,
    saved: datetime | None,
    departures: Mapping[str, Departure],
) -> str | None:
    """Why the foul that is `told` may be none. The page before was `saved` at that time."""
    returning = (line.name for line in edit.clerical if isinstance(line, Unidle))
    for left in filter(None, map(departures.get, returning)):
        if left.may_explain(edit.goal, before):
            return f"brings back {left.meeple}'s row, which play out of sight may have changed"
    rules, reaches = before.rules, edit.goal.reaches
    tracked = {rules.fact(name).kind for name in edit.goal.wanted}
    # Earlier play may have changed such a value out of sight.
    unseen = any(rules.values[kind].get is None for kind in reaches.amended - tracked)
    if rules.reads_now and edit.since:
        return "may hang on the times of its play, which the history doesn't give"
    if unseen and told.state.winners and "winners" not in tracked:
        return "comes after a win that hangs on something that the page doesn't track"
    action = next((step.taken.action for step in told.steps_of(edit.place) if step.foul), None)
    if action is not None:
        verb = rules.verbs.get(action.verb)
        changed = {reach.kind for reach in reaches.by_verb.get(action.verb) or ()}
        unseen = bool(
            changed & ({"square", "kittens"} - tracked)
            or (unseen and verb and verb.amended and not verb.repealed)
        )
    if isinstance(action, Penalty) and edit.time and saved and edit.time - saved > PATIENCE:
        return "may hold penalties that were called at times that the page doesn't show"
    return "may hang on something that the page doesn't track" if unseen else None


def nearest_play(told: Reading, place: int) -> str:
    """A sentence with the nearest legal play, and how the page differs from it."""
    steps, seen = [*told.steps_of(place)][::-1], told.seen(place)
    legal = takewhile(lambda step: not (step.foul or step.taken.action in seen), steps)
    play = [writer.text(step.taken.action) for step in legal]
    odd = [writer.text(step.taken.action) for step in steps if step.foul]
    shown = [f"{line.fact} as {spoken(line.value)}" for line in seen]
    rest = f"also needs the foul `{odd[0]}`" if odd else f"also shows {abridged(shown)}"
    if not play:
        return f"No legal play comes near it: the page {rest.removeprefix('also ')}"
    return f"The nearest legal play is `{'; '.join(play)}`, but the page {rest}"
