"""What `do` answers: each action as it was taken, and what it led to."""

from msgspec import Struct

from ..domain.entry import Entry
from ..domain.notation import writer
from ..projections.audit import verdict
from ..projections.narration import outcome, rolls, sentence


class Done(Struct, frozen=True):
    action: int
    text: str
    outcome: list[str]
    foul: str | None
    sentence: str = ""
    rolls: list[str] = []


class Receipt(Struct, frozen=True):
    """`action` and `text` are of the last line. `repeated`: the retry key had stored it before.

    `unjudged` holds the actions of a dry run whose verdict waits on an earlier line's roll.
    """

    action: int
    text: str
    actions: list[Done]
    warnings: list[str]
    repeated: bool
    unjudged: list[int] = []


def told_of(entry: Entry) -> Done:
    foul = verdict(entry.foul) if entry.foul else None
    line = writer.line(entry.taken)
    return Done(entry.number, line, outcome(entry), foul, sentence(entry), rolls(entry))


def receipt_of(entries: list[Entry], warnings: list[str], repeated: bool) -> Receipt:
    done = list(map(told_of, entries))
    return Receipt(done[-1].action, done[-1].text, done, warnings, repeated)
