"""Every foul of a game, and what became of it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ..domain.entry import Entry
from ..domain.events.verdicts import EffectFailed, FoulRecorded, Status
from ..domain.rules.findings import fall_text, foul_text
from ..domain.rules.rounds import Round
from ..domain.rules.rulebook import caveat
from ..domain.rulings.standing import Standing
from ..domain.transcript import writer
from .citations import citation


class RulingNote(Struct, frozen=True):
    """The ruling that gave an action its status: which, by whom, and why."""

    action: int
    status: Status | None  # None for a legal action that an `overturn` brought back.
    text: str
    by: str | None
    note: str | None
    fell: str | None  # Why it went too, if the ruling didn't name it.

    def __str__(self) -> str:
        who = f", entered by {self.by}" if self.by else ""
        why = f": {self.note}" if self.note else ""
        fell = f" It fell because {self.fell}." if self.fell else ""
        back = self.text.startswith("overturn") and self.status != "overturned" and not self.fell
        done = "Restored" if back else str(self.status).capitalize()
        said = f"{done} by action {self.action} ({self.text}){who}{why}"
        return f"{said.removesuffix('.')}.{fell}"


def ruling_on(number: int, standing: Standing) -> RulingNote | None:
    mark = standing.latest.get(number)
    if mark is None:
        return None
    taken = mark.ruling.taken
    text = writer.text(taken.action)
    fell = mark.fell and fall_text(mark.fell)
    return RulingNote(mark.ruling.number, mark.status, text, taken.by, taken.note, fell)


class Finding(Struct, frozen=True):
    action: int
    line: int | None
    round: int
    meeple: str | None
    rules: list[str]
    message: str
    status: Status
    ruling: RulingNote | None
    cured: bool = False  # It is open, but a ruling has left it breaking no rule.


class Failed(Struct, frozen=True):
    """An amendment's `do` that couldn't be worked out at that action, and so did nothing."""

    action: int
    message: str


class Audit(Struct, frozen=True):
    """`undecided` counts the lines of edits that `reconstruct` couldn't judge."""

    actions: int
    open: int
    findings: list[Finding]
    undecided: int = 0
    failed: list[Failed] = []
    winners: tuple[str, ...] = ()


def verdict(foul: FoulRecorded) -> str:
    """The foul in sentences, with whatever of ours it rests on."""
    readings = dict.fromkeys(breach.rests_on for breach in foul.breaches if breach.rests_on)
    return " ".join([f"{foul_text(foul)}.", *map(caveat, readings)])


class Foul(Struct, frozen=True):
    """A foul as it was recorded, before any ruling on it."""

    action: int
    round: int
    meeple: str | None
    recorded: FoulRecorded

    @classmethod
    def of(cls, entry: Entry, recorded: FoulRecorded) -> "Foul":
        action = entry.taken.action
        round = recorded.round + isinstance(action, Round)  # Of the round that it begins.
        return cls(entry.number, round, action.actor, recorded)

    def finding(self, ruling: RulingNote | None, line: int | None = None) -> Finding:
        place = f"Action {self.action}{f' (line {line})' if line else ''}, round {self.round}"
        message, rules = f"{place}: {verdict(self.recorded)}", self.recorded.rules
        status = (ruling and ruling.status) or "open"
        return Finding(self.action, line, self.round, self.meeple, rules, message, status, ruling)


def audit(entries: Iterable[Entry], lines: Sequence[int] = ()) -> Audit:
    """`lines` gives each action's line in its file, if it has one."""
    standing = Standing()
    fouls: list[Foul] = []
    failed: list[Failed] = []
    actions = undecided = 0
    for entry in entries:
        actions = entry.number
        standing.note(entry)
        if (cited := citation(entry.taken.note)) and cited.undecided:
            undecided += 1
        if recorded := entry.foul:
            fouls.append(Foul.of(entry, recorded))
        if EffectFailed in map(type, entry.events):
            failed += (Failed(actions, e.reason) for e in entry.events if type(e) is EffectFailed)
    findings = []
    for foul in fouls:
        line = lines[foul.action - 1] if foul.action <= len(lines) else None
        findings.append(foul.finding(ruling_on(foul.action, standing), line))
    still_open = sum(finding.status == "open" for finding in findings)
    return Audit(actions, still_open, findings, undecided, failed)
