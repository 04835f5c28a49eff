"""A game judged again: under other settings, or by the latest edition of the rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import astuple, replace

from ...domain.entry import Entry
from ...domain.errors import MalformedError, RefusedError
from ...domain.events.table import HoldingChanged
from ...domain.events.verdicts import ActionReverted, substance
from ...domain.rules.clerical import Rule
from ...domain.rules.enact import Enact
from ...domain.rules.ruleset import Ruleset
from ...domain.rulings.actions import edits_script
from ...domain.rulings.editions import LATEST
from ...domain.rulings.history import History
from ...domain.state import State
from ...domain.transcript import writer
from ...projections.audit import Audit, audit
from ..storage.log import Log


class Difference(Struct, frozen=True):
    """An action whose verdict differs. An empty list of rules means that it is legal."""

    action: int
    was: list[str]
    now: list[str]
    message: str


class Rehearing(Audit, frozen=True, kw_only=True):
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
    result = replace(audit(history.entries, lines), winners=history.state.winners)
    old = {finding.action: finding for finding in audit(recorded, lines).findings}
    new = {finding.action: finding for finding in result.findings}
    for number, finding in (old | new).items():
        was, now = (side[number].rules if number in side else [] for side in (old, new))
        if was != now:
            differences.append(Difference(number, was, now, finding.message))
    differences.sort(key=lambda difference: difference.action)
    return Rehearing(*astuple(result), settings=dict(settings), differences=differences)


def first_corrected(log: Log, until: int) -> int | None:
    """The first ruling that today's edition would decide otherwise, held dice aside."""
    entries = list(islice(log.entries(), until))
    old = {e.number for e in entries if e.edition < LATEST and edits_script(e.taken.action)}
    history = History()
    for entry in entries[: max(old, default=0)]:
        try:
            if entry.number in old and _gist(history.decide(entry.taken, LATEST)) != _gist(entry):
                return entry.number
        except (MalformedError, RefusedError):
            return entry.number
        history.add(entry)
    return None


def lost_amendments(entries: Sequence[Entry]) -> Iterator[str]:
    """A warning, with the way back, for each amendment that an `overturn` of edition 2 felled."""
    enacts = {e.number: e.taken.action.name for e in entries if isinstance(e.taken.action, Enact)}
    for entry in (e for e in entries if e.edition == 2):
        for fall in (e for e in entry.events if isinstance(e, ActionReverted)):
            if (name := enacts.get(fall.action)) and fall.fell == f"{name} has not joined":
                again = any(other == name and n > entry.number for n, other in enacts.items())
                way_back = (
                    f"The game has enacted {name} again since, so use `insert` or `set` for "
                    "whatever of that play is still missing; `log` shows what fell"
                    if again
                    else "To bring them back, run `export GAME -o game.txt`, then `import "
                    "game.txt --as NEW-NAME`, and `audit` it for any play that was taken twice"
                )
                yield (
                    f"action {entry.number} ({writer.text(entry.taken.action)}) wrongly left out "
                    f"the amendment {name} (action {fall.action}) and the play built on it, "
                    f"through a fault of an earlier boardgamia. {way_back}"
                )


def _gist(entry: Entry) -> list[object]:
    return [substance(event) for event in entry.events if not isinstance(event, HoldingChanged)]
