"""What an action's note says of the evidence for it, as `reconstruct` and players write that."""

import re

from msgspec import Struct

_ROLL = re.compile(r"#(\w[\w-]*)")
_ASSUMED = re.compile(r"(?<!choice )\bassumed\b")
_REVISION = re.compile(r"revision (\d+)\b")


class Citation(Struct, frozen=True):
    """The wiki revision and the Dice Roller's entries, and what no evidence fixes."""

    revision: str
    rolls: tuple[str, ...]
    assumed: list[str]
    undecided: bool = False  # Its edit was neither cleared nor accused.


def rolls_cited(note: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_ROLL.findall(note)))


def dice_assumed(note: str) -> bool:
    """Said outright, or by a bare "assumed" in a note that cites no roll."""
    words = note.lower()
    return "dice assumed" in words or bool(not rolls_cited(note) and _ASSUMED.search(words))


def citation(note: str | None) -> Citation | None:
    """None unless the note is that of a reconstructed action."""
    if note is None or not (revision := _REVISION.match(note)):
        return None
    assumed = [part for part in note.split(", ") if "assumed" in part.split()]
    return Citation(revision[1], rolls_cited(note), assumed, "undecided" in note.split(", "))
