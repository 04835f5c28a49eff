"""A game judged again under another reading of the rules."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..domain.entry import Entry
from ..domain.errors import MalformedError
from ..domain.rules.clerical import Rule
from ..domain.rules.ruleset import Ruleset
from ..domain.rulings.history import History
from ..domain.state import State
from ..projections.audit import Audit, audit


class Difference(Struct, frozen=True):
    """An action whose verdict differs. An empty list of rules means that it is legal."""

    action: int
    was: list[str]
    now: list[str]
    message: str


class Rehearing(Audit, frozen=True):
    settings: dict[str, str]
    differences: list[Difference]


def rehear(
    entries: Iterable[Entry], settings: Mapping[str, str], lines: Sequence[int]
) -> Rehearing:
    """The settings hold from first to last, whatever the game's own `rule` lines say of them."""
    opening = State(Ruleset().under(settings))
    history = History(opening=opening)
    recorded = list(entries)
    differences = []
    for entry in recorded:
        taken = entry.taken
        if isinstance(rule := taken.action, Rule) and rule.setting in settings:
            taken = replace(taken, action=Rule(rule.setting, settings[rule.setting]))
        try:
            history.add(history.decide(taken))
        except MalformedError as error:
            history.add(Entry(entry.number, taken, []))
            message = f"Action {entry.number} could not be made, and is left out: {error}."
            differences.append(Difference(entry.number, [], [], message))
    result = audit(history.entries, lines)
    old = {finding.action: finding for finding in audit(recorded, lines).findings}
    new = {finding.action: finding for finding in result.findings}
    for number, finding in (old | new).items():
        was, now = (side[number].rules if number in side else [] for side in (old, new))
        if was != now:
            differences.append(Difference(number, was, now, finding.message))
    differences.sort(key=lambda difference: difference.action)
    return Rehearing(result.actions, result.open, result.findings, dict(settings), differences)
