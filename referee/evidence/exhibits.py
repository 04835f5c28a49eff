"""The evidence once it has been read: revisions, the pages that they hold, and rolls."""

from datetime import datetime

from msgspec import Struct

from ...domain.board import Colour, Size
from ...domain.events.base import Value


class Revision(Struct, frozen=True):
    """`editor` and `text` are None where the wiki hides them. `diff` is the edit's address."""

    id: int
    time: datetime | None
    editor: str | None
    text: str | None
    diff: str | None = None


class Page(Struct, frozen=True):
    """`facts` holds only what this page tracks, by the names and values of `show`."""

    meeples: tuple[str, ...]  # Everyone with a row, in the page's order.
    idle: frozenset[str]  # Those whose row says so.
    facts: dict[str, Value]
    early: frozenset[str] = frozenset()  # The values that it shows before they are enacted.


class Purpose(Struct, frozen=True):
    """What a roll's comment declares. With no `verb` it says nothing, and may serve any purpose."""

    verb: str | None = None
    token: Size | None = None
    sprint: int | None = None  # 0 if a move's comment names a Token and no Sprint.
    square: int | None = None
    meeples: tuple[str, ...] = ()  # Whose numbers these are, for a round.


class Roll(Struct, frozen=True):
    """One entry of the Dice Roller. Its result is `numbers`, or else a `colour`."""

    id: str
    time: datetime
    name: str
    comment: str
    purpose: Purpose
    numbers: tuple[int, ...] = ()
    colour: Colour | None = None
