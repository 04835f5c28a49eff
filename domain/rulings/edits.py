"""What each kind of ruling asks of the script, or why it can't be made."""

from msgspec import Struct

from ..errors import MalformedError
from ..events.base import Event
from ..events.verdicts import (
    ActionAmended,
    ActionInserted,
    ActionRestored,
    ActionReverted,
    FoulSettled,
    FoulUpheld,
    Ruled,
    RulingOverturned,
)
from ..rules.clerical import Idle, Join, Rename, Unidle
from ..rules.ruleset import Ruleset
from ..rules.verbs import End
from .actions import AMENDABLE, Amend, Insert, Overturn, Revert, Ruling, Uphold
from .script import Cue, Script


class Edit(Struct, frozen=True):
    """`cues` gives what each action becomes, and None for one that is left out."""

    ruled: list[Event]
    cues: dict[int, Cue | None] = {}
    inserts_after: int | None = None
    overturns: int | None = None


def edit(script: Script, ruling: Ruling, rules: Ruleset) -> Edit:
    match ruling:
        case Revert():
            return _revert(script, ruling, rules)
        case Amend():
            return _amend(script, ruling)
        case Insert():
            after, number = script.only(ruling.targets[0]), len(script.entries) + 1
            return Edit([ActionInserted(after)], {number: Cue(script.late(ruling), number)}, after)
        case Overturn():
            return _overturn(script, script.only(ruling.targets[0]))
    closed = FoulUpheld if isinstance(ruling, Uphold) else FoulSettled
    status = script.standing.status
    return Edit(
        [closed(n) for n in script.numbers(ruling.targets, rules) if status.get(n) == "open"]
    )


def why_it_stays(script: Script, number: int) -> str | None:
    action = script.entries[number - 1].taken.action
    if isinstance(action, Ruling) and not isinstance(action, Overturn):
        return f"'{action.verb}' is a ruling; to undo it, write: overturn {number}"
    if isinstance(action, Join | Idle | Unidle | Rename | Overturn):
        return f"'{action.verb}' can't be undone"
    return None if script.cue(number) else "it is already reverted"


def _revert(script: Script, ruling: Revert, rules: Ruleset) -> Edit:
    targets = {n for n in script.numbers(ruling.targets, rules) if not why_it_stays(script, n)}
    for number in (script.number(r) for r in ruling.targets if isinstance(r, int | str)):
        bar, cue = why_it_stays(script, number), script.cue(number)
        if isinstance(join := script.entries[number - 1].taken.action, Join):
            bar = _in_play(script, join, number, targets) if cue else "it is already reverted"
        if bar:
            raise MalformedError(f"can't revert action {number}: {bar}")
        targets.add(number)
    return Edit([ActionReverted(n, None) for n in sorted(targets)], dict.fromkeys(targets))


def _in_play(script: Script, join: Join, joined: int, going: set[int]) -> str | None:
    for number in script.order(joined - 1):
        cue = script.cue(number)
        if cue and number not in (joined, *going) and join.name in cue.taken.action.named():
            return f"action {number} names {join.name}; to take them out of play, use idle"
    return None


def _amend(script: Script, ruling: Amend) -> Edit:
    number = script.only(ruling.targets[0])
    if bar := why_it_stays(script, number):
        raise MalformedError(f"can't amend action {number}: {bar}")
    taken = script.worded(number).taken
    old, new = taken.action, ruling.instead
    if End in (type(old), type(new)):
        raise MalformedError("amend can't replace an end or put one in; use revert or insert")
    if old.actor is None and not isinstance(old, AMENDABLE):
        raise MalformedError(f"can't amend action {number}: revert the `{old.verb}` instead")
    if None in (old.actor, new.actor) and old.verb != new.verb:
        wanted = "a Meeple's action" if old.actor else f"another `{old.verb}`"
        raise MalformedError(f"action {number} ({old.verb}) can only be amended to {wanted}")
    cue = Cue(ruling.applied(taken), len(script.entries) + 1)
    return Edit([ActionAmended(number)], {number: cue})


def _overturn(script: Script, number: int) -> Edit:
    entry, marks = script.entries[number - 1], script.standing.marks
    ruling = entry.taken.action
    if not isinstance(ruling, Ruling):
        raise MalformedError(f"action {number} ({ruling.verb}) is no ruling; to undo it, revert it")
    if isinstance(ruling, Overturn):
        raise MalformedError("an overturn can't be overturned; make the first ruling again")
    if script.standing.status.get(number) == "overturned":
        raise MalformedError(f"ruling {number} is overturned already")
    marked = [event.action for event in entry.events if isinstance(event, Ruled)]
    for action in (*marked, number):
        if marks.get(action) and (later := marks[action][-1].ruling.number) != number:
            raise MalformedError(
                f"can't overturn ruling {number}: ruling {later} has changed action {action} since"
            )
    ruled: list[Event] = [RulingOverturned(number)]
    ruled += [ActionRestored(action, script.former_status(action)) for action in marked]
    cues: dict[int, Cue | None] = {number: None} if isinstance(ruling, Insert) else {}
    if isinstance(ruling, Revert | Amend | Insert):
        cues |= {action: script.worded(action, without=number) for action in marked}
    return Edit(ruled, cues, overturns=number)
