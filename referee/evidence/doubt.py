"""When an edit that no legal play explains is still not accused."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from ...domain import facts
from ...domain.board import SIZES
from ...domain.rules.verbs import Penalty
from ...domain.rules.verbs.outside import PATIENCE
from ...domain.state import State
from .goal import Goal
from .offers import Edit
from .readings import Reading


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


def with_each_last(state: State) -> Iterator[State]:
    """The page never shows which Token moved last."""
    for token in SIZES:
        supposed = state.after(())
        supposed.turn.last = token
        yield supposed


def rests_on_a_guess(
    edit: Edit, before: State, reading: Reading | None, saved: datetime | None
) -> bool:
    """Whether its foul hangs on what the page doesn't track, or on when it was last `saved`.

    `reading` gives the page with one foul. It is None if no reading does.
    """
    rules, reaches = before.rules, edit.goal.reaches
    tracked = {rules.fact(name).kind for name in edit.goal.wanted}
    # Earlier play may have changed such a value out of sight.
    unseen = any(rules.values[kind].get is None for kind in reaches.amended - tracked)
    steps = reading.steps_of(edit.place) if reading else ()
    action = next((step.taken.action for step in steps if step.foul), None)
    if action is None:
        return unseen and reading is None
    verb = rules.verbs.get(action.verb)
    changed = {reach.kind for reach in reaches.by_verb.get(action.verb) or ()}
    long_gap = edit.time and saved and edit.time - saved > PATIENCE
    return bool(
        changed & ({"square", "kittens"} - tracked)
        or (unseen and verb and verb.amended and not verb.repealed)
        or (isinstance(action, Penalty) and long_gap)
    )
