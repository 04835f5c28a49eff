"""What became of each edit, in words that can be pasted into a Call for Judgment."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from ...domain.entry import Entry
from ...domain.events.meeple import TokenMoved
from ...domain.events.table import TurnBegan
from ...domain.events.verdicts import FoulRecorded
from ...domain.rules.clerical import Seen
from ...domain.rules.verbs import Move
from ...domain.rulings.actions import Revert, spelled
from ...domain.words import listed, spoken
from ...projections.audit import verdict
from .inquiry import Verdict
from .readings import Step

MOST_FOULS = 8  # To spell out for one edit.


class EditVerdict(Struct):
    """`actions` are the numbers of its lines, `fouls` among them. `diff` is its address."""

    revision: int
    verdict: Verdict
    editor: str | None
    time: datetime | None
    diff: str | None
    actions: list[int] = []
    fouls: list[int] = []
    rules: list[str] = []
    message: str = ""


def word(
    edit: EditVerdict, entries: Sequence[Entry], steps: Sequence[Step], untracked: list[str]
) -> None:
    """Fill in an edit's rules and message from the judged transcript, which has the last word."""
    own = [entries[number - 1] for number in edit.actions]
    fouls = [(e, e.foul) for e in own if e.foul and not steps[e.number - 1].excused]
    if fouls:
        edit.verdict = "foul"
        edit.fouls = [entry.number for entry, _ in fouls]
        edit.rules = sorted({rule for _, foul in fouls for rule in foul.rules})
        told = [_foul(entry, foul, entries, steps) for entry, foul in fouls[:MOST_FOULS]]
        told += [f"There are {len(fouls) - MOST_FOULS} more."] * (len(fouls) > MOST_FOULS)
        if untracked and "tracker.mismatch" in edit.rules:
            told.append(
                f"The page doesn't track {listed(untracked, 'or')}, so this holds only if "
                "they are as the transcript has them."
            )
        said = " ".join(told).removeprefix(f"{edit.editor} ")
    else:
        edit.verdict = "legal" if edit.verdict == "foul" else edit.verdict
        said = edit.message or _account(edit.verdict, own)
    who = f", by {edit.editor}" if edit.editor else ""
    when = f", {edit.time.day} {edit.time:%B %H:%M}" if edit.time else ""
    edit.message = f"Revision {edit.revision}{who}{when}: {said}"


def _account(kind: Verdict, own: Sequence[Entry]) -> str:
    for entry in own:
        if isinstance(ruling := entry.taken.action, Revert):
            undone = listed(map(spelled, ruling.targets))
            which = "action" if undone.isdigit() else "actions"
            return f"put the page back as it was, which reverts {which} {undone}."
    if kind == "undecided":
        return (
            "could not be followed to the end, so it is neither cleared nor accused. "
            "The transcript sets the facts as the page has them."
        )
    return {
        "opening": "is taken as the opening position.",
        "unchanged": "changed nothing that is tracked.",
        "undo": "put the page back as it was.",
        "legal": "is legal play.",
    }[kind]


def _foul(entry: Entry, foul: FoulRecorded, entries: Sequence[Entry], steps: Sequence[Step]) -> str:
    seen = entry.taken.action
    if not isinstance(seen, Seen):
        return verdict(foul)
    shown = spoken(seen.value)
    moved = _move_behind(seen.fact, entries, entry.number)
    if moved is None or (roll := steps[moved[0] - 1].roll) is None:
        return verdict(foul)
    _, move, landing = moved
    sprint = f" with {move.sprint} Sprint" if move.sprint else ""
    return (
        f"{move.meeple} rolled {listed(roll.numbers)} for {move.token}{sprint} (roll #{roll.id}), "
        f"which takes it from {landing.origin} to {landing.to}, "
        f"but the page puts it on {shown} (tracker.mismatch)."
    )


def _move_behind(
    fact: str, entries: Sequence[Entry], before: int
) -> tuple[int, Move, TokenMoved] | None:
    """The move that last placed this Token, if it was made in this Turn or the one just ended."""
    turns = 0
    for number in range(before - 1, 0, -1):
        entry = entries[number - 1]
        turns += any(isinstance(event, TurnBegan) for event in entry.events)
        if turns > 2:
            break
        for event in entry.events:
            if fact in event.facts():
                move = entry.taken.action
                if isinstance(move, Move) and isinstance(event, TokenMoved):
                    return number, move, event
                return None
    return None
