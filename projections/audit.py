"""Every foul of a game, and what became of it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ..domain.actions import Action, Round
from ..domain.entry import Entry
from ..domain.events.verdicts import FoulRecorded
from ..domain.notation import writer
from ..domain.rules.rulebook import caveat
from ..domain.rulings.standing import Standing, Status


class RulingNote(Struct, frozen=True):
    """The ruling that gave an action its status: which, by whom, and why."""

    action: int
    status: Status
    text: str
    by: str | None
    note: str | None
    fell: str | None  # Why it went too, if the ruling didn't name it.

    def __str__(self) -> str:
        who = f", entered by {self.by}" if self.by else ""
        why = f": {self.note}" if self.note else ""
        fell = f" It fell because {self.fell}." if self.fell else ""
        said = f"{self.status.capitalize()} by action {self.action} ({self.text}){who}{why}"
        return f"{said.removesuffix('.')}.{fell}"


def ruling_on(number: int, standing: Standing) -> RulingNote | None:
    ruling = standing.rulings.get(number)
    if ruling is None:
        return None
    taken, status = ruling.taken, standing.status[number]
    text = writer.text(taken.action)
    return RulingNote(ruling.number, status, text, taken.by, taken.note, standing.fell.get(number))


class Finding(Struct, frozen=True):
    action: int
    line: int | None
    round: int
    meeple: str | None
    rules: list[str]
    message: str
    status: Status
    ruling: RulingNote | None


class Audit(Struct, frozen=True):
    actions: int
    open: int
    findings: list[Finding]


def verdict(foul: FoulRecorded) -> str:
    """The foul in sentences, with whatever of ours it rests on."""
    readings = dict.fromkeys(breach.rests_on for breach in foul.breaches if breach.rests_on)
    return " ".join([f"{foul}.", *map(caveat, readings)])


def audit(entries: Iterable[Entry], lines: Sequence[int] = ()) -> Audit:
    """`lines` gives each action's line in its file, if it has one."""
    standing = Standing()
    fouls: list[tuple[int, Action, FoulRecorded]] = []
    actions = 0
    for entry in entries:
        actions = entry.number
        standing.note(entry)
        if foul := entry.foul:
            fouls.append((entry.number, entry.taken.action, foul))
    findings = []
    for number, action, foul in fouls:
        round = foul.round + isinstance(action, Round)  # It belongs to the round that it begins.
        line = lines[number - 1] if number <= len(lines) else None
        place = f"Action {number}{f' (line {line})' if line else ''}, round {round}"
        message = f"{place}: {verdict(foul)}"
        status, ruling = standing.status[number], ruling_on(number, standing)
        findings.append(
            Finding(number, line, round, action.actor, foul.rules, message, status, ruling)
        )
    return Audit(actions, sum(finding.status == "open" for finding in findings), findings)
