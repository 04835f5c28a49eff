"""What a ruling would change, and which rulings an action can take."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec import Struct

from ...domain.entry import Entry
from ...domain.errors import MalformedError
from ...domain.events.verdicts import Ruled
from ...domain.rules.findings import fall_text
from ...domain.rulings.actions import RULINGS, Ruling
from ...domain.rulings.fallout import Mask
from ...domain.rulings.history import History
from ...domain.transcript import writer
from ...domain.transcript.reader import Reader
from ...projections.board import hidden
from ...projections.changes import Change, diff
from . import call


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
    title: str = ""  # With `reason` and `draft`, a Call for Judgment.
    reason: str = ""
    hidden: list[str] = []  # The facts among `changes` that are bookkeeping.


def impact(history: History, ruling: Ruling) -> Impact:
    fallout = history.fallout(ruling)
    changes = diff(fallout.actual, fallout.ruled).changes
    left_out = hidden(fallout.actual.rules) | hidden(fallout.ruled.rules)
    reasons = sorted((fallout.falls | fallout.owed).items())
    return Impact(
        ruling=writer.text(ruling),
        targets=[e.action for e in fallout.edit.ruled if isinstance(e, Ruled)],
        falls=list(fallout.falls),
        owed=list(fallout.owed),
        reasons=[Reason(n, writer.text(history.action(n)), fall_text(why)) for n, why in reasons],
        changes=changes,
        masks=fallout.masks,
        draft=call.corrections(fallout, changes),
        cured=fallout.cured,
        action=history.state.action,
        title=call.title(history, ruling, fallout),
        reason=call.reason(history, ruling, fallout),
        hidden=[change.fact for change in changes if change.fact.rpartition(".")[2] in left_out],
    )


def remedies(history: History, number: int) -> dict[str, str]:
    """By verb, each ruling that the action can take, as a line for a referee to finish."""
    script = history.script
    standing = script.worded(script.number(number))
    action = standing.taken.action
    said = writer.phrase(action, lambda name: script.names.now(name, standing.worded or number))
    lines = {}
    for kind in RULINGS:
        with suppress(MalformedError):
            if kind.trial(number, action).edit(script, history.state.rules).ruled:
                lines[kind.verb] = kind.remedy.format(verb=kind.verb, number=number, phrase=said)
    return lines


def impact_of(
    entries: Iterable[Entry],
    targets: Sequence[int | str],
    amend: str | None,
    ruling: str | None,
    warn: Callable[[list[str]], None],
) -> Impact:
    """The impact of a ruling given as a line, or as the actions to revert or amend."""
    if ruling is not None and (targets or amend is not None):
        raise MalformedError("give either a whole ruling, or the actions to revert or amend")
    history = History(entries)
    named = " ".join(map(str, targets))
    if amend is not None and len(named.split()) != 1:
        raise MalformedError("an amendment replaces one action")
    line = f"revert {named}" if amend is None else f"amend {named} {amend}"
    reader = Reader(history.state, history.amender)
    taken = reader.read(line if ruling is None else ruling.strip())
    warn(reader.doubts)
    if taken is None or not isinstance(taken.action, Ruling):
        raise MalformedError(
            "a ruling begins with uphold, settle, revert, amend, insert or overturn"
        )
    return impact(history, taken.action)
