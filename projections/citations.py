"""What an action's note says of the evidence for it, as `reconstruct` and players write that."""

import re

from msgspec import Struct

_ROLL = re.compile(r"#(\w[\w-]*)")
_REVISION = re.compile(r"revision (\d+)\b")


class Citation(Struct, frozen=True):
    """The wiki revision and the Dice Roller's entries, and what no evidence fixes."""

    revision: str
    rolls: tuple[str, ...]
    assumed: list[str]


def rolls_cited(note: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_ROLL.findall(note)))


def citation(note: str | None) -> Citation | None:
    """None unless the note is that of a reconstructed action."""
    if note is None or not (revision := _REVISION.match(note)):
        return None
    assumed = [part for part in note.split(", ") if "assumed" in part.split()]
    return Citation(revision[1], rolls_cited(note), assumed)
