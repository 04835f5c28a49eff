"""What a ruling would do, and the same as sentences for a Call for Judgment."""

from msgspec import Struct

from ..domain import facts
from ..domain.events.base import Value
from ..domain.events.verdicts import Ruled
from ..domain.notation import writer
from ..domain.rules.tracked import Fact
from ..domain.rulings.actions import Ruling
from ..domain.rulings.fallout import Mask
from ..domain.rulings.history import History
from ..domain.state import State
from ..domain.words import listed, spoken
from ..projections.changes import Change, diff


class Reason(Struct, frozen=True):
    action: int
    text: str
    reason: str


class Impact(Struct, frozen=True):
    """`targets` are the actions named; `falls` the later ones that would go with them."""

    ruling: str
    targets: list[int]
    falls: list[int]
    owed: list[int]
    reasons: list[Reason]  # For each of `falls` and `owed`.
    changes: list[Change]
    masks: list[Mask]
    draft: list[str]
    cured: list[int]  # Open fouls that would break no rule.
    action: int = 0  # The game's last action, at which `changes` are measured.


def impact(history: History, ruling: Ruling) -> Impact:
    fallout = history.fallout(ruling)
    changes = diff(fallout.first, fallout.second).changes
    reasons = sorted((fallout.falls | fallout.owed).items())
    draft = [
        _sentence(fallout.second.rules.fact(change.fact), change.to)
        for change in changes
        if facts.exists(fallout.second, change.fact)
    ]
    draft += [
        f"{name} is considered never to have joined."
        for name in fallout.first.meeples
        if name not in fallout.second.meeples
    ]
    joiners = (name for name in fallout.second.meeples if name not in fallout.first.meeples)
    draft[:0] = [f"{name} is considered to have joined." for name in joiners]
    draft += [
        f"Repeal the amendment {e.name}."
        for e in fallout.first.rules.enactments
        if e not in fallout.second.rules.enactments
    ]
    return Impact(
        ruling=writer.text(ruling),
        targets=[e.action for e in fallout.edit.ruled if isinstance(e, Ruled)],
        falls=list(fallout.falls),
        owed=list(fallout.owed),
        reasons=[Reason(n, writer.text(history.action(n)), why) for n, why in reasons],
        changes=changes,
        masks=fallout.masks,
        draft=draft + _resumption(fallout.first, fallout.second),
        cured=fallout.cured,
        action=history.state.action,
    )


def _resumption(before: State, after: State) -> list[str]:
    turn = after.turn
    if after.current is None or (before.current, before.turn) == (after.current, turn):
        return []
    taken = f"having taken {listed(turn.used)}" if turn.used else "with no action yet taken"
    return [f"{after.current}'s Turn resumes in Phase {turn.phase}, {taken}."]


def _sentence(fact: Fact, value: Value) -> str:
    if fact.kind == "claimed":
        return (
            f"{fact.owner} is considered {'' if value else 'never '}to have claimed the Royal Hand."
        )
    return f"Set {fact.subject()} to {'nobody' if value is None else spoken(value)}."
