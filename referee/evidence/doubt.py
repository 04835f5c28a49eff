"""When an edit that no legal play explains is still not accused."""

from datetime import datetime

from ...domain.rules.verbs import Penalty
from ...domain.rules.verbs.outside import PATIENCE
from ...domain.state import State
from .offers import Edit
from .readings import Reading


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
