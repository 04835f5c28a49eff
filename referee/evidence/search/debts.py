"""The ways in which a Meeple could have taken the mandatory actions that they skipped."""

from collections.abc import Iterator
from itertools import islice

from ....domain import facts
from ....domain.action import Action
from ....domain.events.taken import ActionTaken
from ....domain.rules.decide import decide, owed
from ....domain.rules.meeple_action import MeepleAction
from ....domain.rules.ruleset import LAST_PHASE
from ....domain.state import State
from .edit import Edit
from .offers import Offers
from .readings import Reading, Step

MOST_WAYS = 8
MOST_DEBTS = 6


def ways_to_pay(
    edit: Edit, state: State, skipping: Action, changed: frozenset[str]
) -> Iterator[list[Step]]:
    """Runs of actions that leave nothing owed before `skipping`, and suit the `changed` facts."""
    phase = state.rules.verbs[skipping.verb].phase or LAST_PHASE

    def debts(reading: Reading) -> list[MeepleAction]:
        return [*owed(reading.state, reading.state.meeples[skipping.actor or ""], phase, edit.time)]

    def paid(reading: Reading, steps: list[Step]) -> Iterator[list[Step]]:
        if not (unpaid := debts(reading)):
            yield from [steps] if steps else []
            return
        for step in _payments(edit, reading, unpaid) if len(steps) < MOST_DEBTS else ():
            events = decide(reading.state, step.taken)
            after = Reading(reading.state.after(events), spent=reading.spent | _ids(step))
            touched = [name for event in events for name in event.facts()][:1]
            leads_on = {debt.verb for debt in debts(after)} - {debt.verb for debt in unpaid}
            if changed.issuperset(touched) and (leads_on or _as_shown(edit, after, touched)):
                yield from paid(after, [*steps, step])

    return islice(paid(Reading(state), []), MOST_WAYS)


def _payments(edit: Edit, reading: Reading, debts: list[MeepleAction]) -> Iterator[Step]:
    for family in Offers(edit, reading, ()).taking(debts):
        for action, roll, *_ in family.offers:
            yield Step(edit.place, ActionTaken(action, edit.time), roll, "dice" * family.guessed)


def _as_shown(edit: Edit, reading: Reading, names: list[str]) -> bool:
    return all(facts.agree(n, facts.read(reading.state, n), edit.goal.wanted[n]) for n in names)


def _ids(step: Step) -> set[str]:
    return {step.roll.id} if step.roll else set()
