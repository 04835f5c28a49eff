"""The lines that several commands print: an action, its ruling, a changed fact."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from ...api import Diff, Late, LoggedAction, RulingNote, spoken
from .output import Part, say, width, won

STATUS_STYLES = {
    "open": "bold red",
    "upheld": "green",
    "settled": "green",
    "reverted": "magenta",
    "amended": "magenta",
    "overturned": "magenta",
}
MARGIN = 7  # An action's number, right-aligned, and a gap.


class ActionRow(Protocol):
    """A row about one action, as in `log`, `blame` and `royal-hand`."""

    @property
    def action(self) -> int: ...
    @property
    def late(self) -> Late | None: ...


Row = TypeVar("Row", bound=ActionRow)


def as_played(rows: Iterable[Row]) -> list[Row]:
    """The rows in order of play, each inserted action just after the one that it follows."""
    return sorted(rows, key=lambda row: row.late.place if row.late else (row.action,))


def show_late(row: ActionRow) -> None:
    if row.late:
        said = f"Entered late by ruling {row.action}, as taken just after action {row.late.after}."
        if not isinstance(row, LoggedAction):
            said += " The values are from when it was entered."
        say((said, "yellow"), indent=MARGIN)


def numbered(number: int, *parts: Part) -> None:
    say((f"{number:>{MARGIN - 2}}  ", "dim"), *parts, hang=MARGIN)


def show_outcome(outcome: Sequence[str], foul: str | None) -> None:
    if outcome:
        say(("; ".join(outcome), "dim"), indent=MARGIN)
    if foul:
        say(("Foul: ", "bold red"), foul, indent=MARGIN)


def show_ruling(ruling: RulingNote | None, indent: int = MARGIN) -> None:
    if ruling:
        say((str(ruling), STATUS_STYLES.get(ruling.status or "", "dim")), indent=indent)


def show_action(action: LoggedAction, *, events: bool = False, outcome: bool = False) -> None:
    undone = action.status in ("reverted", "amended", "overturned")
    tags = ["rolled here"] if action.source == "here" else []
    tags += [f"with {action.keyholder}'s key"] if action.keyholder not in (None, action.by) else []
    suffix = f"  [{', '.join(tags)}]" if tags else ""
    numbered(action.action, (action.text, "strike" if undone else ""), (suffix, "dim"))
    show_late(action)
    show_outcome(action.outcome if outcome else (), action.foul)
    if action.winners and not outcome:
        say(won(action.winners), indent=MARGIN)
    show_ruling(action.ruling)
    for event in action.events if events else ():
        say(
            (f"event {event.event} ", "dim"), (event.type, "cyan"), f"  {event.text}", indent=MARGIN
        )


def show_changes(report: Diff, indent: int = 0) -> None:
    changes = report.changes
    widest = max((width(change.fact) for change in changes), default=0)
    for change in changes:
        fact = (change.fact + " " * (widest - width(change.fact) + 2), "cyan")
        say(fact, f"{spoken(change.was)} -> ", (spoken(change.to), "bold"), indent=indent)
    if not changes:
        say("No fact changes.", indent=indent)
