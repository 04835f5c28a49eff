"""An account of the game as far as the evidence has been followed. It is never changed."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec import Struct

from ....domain.state import State
from ..dice.roller import Roller
from ..dice.rolls import Roll
from ..page.reader import Page
from ..search.edit import Edit
from ..search.explain import Readings
from ..search.readings import Reading
from .doubt import Departure
from .own_lines import OwnRuling

Verdict = Literal[
    "opening",
    "unreadable",
    "unchanged",
    "draft",
    "legal",
    "undo",
    "correction",
    "undecided",
    "foul",
]


class ReadRevision(Struct, frozen=True):
    """A revision with its page read. `place` counts revisions from 0, and `id` is the wiki's.

    `page` is None if it can't be read, for that `cause`. `after_gap`: some revisions just before
    it are missing.
    """

    place: int
    id: int
    time: datetime | None
    editor: str | None
    summary: str
    page: Page | None
    after_gap: bool = False
    cause: str = ""


class Judgment(Struct, frozen=True):
    """The verdict on one revision, linked to the one `before`."""

    place: int
    verdict: Verdict
    before: "Judgment | None"
    editor: str | None = None
    fingerprint: bytes | None = None  # Of its page, unless that was passed over.
    rolls: tuple[Roll, ...] = ()  # Those on offer to it.
    needs_ruling: bool = False
    spans_turns: bool = False
    reason: str = ""  # Why it is undecided, or unreadable.
    heard: tuple[Readings, Edit] | None = None  # If foul or undecided: what it was judged on.


class Account(Struct, frozen=True):
    """`page` is the latest that was judged, and `time` is when it was saved."""

    roller: Roller | None
    readings: Readings = Readings((Reading(State()),))
    judgment: Judgment | None = None
    page: Page | None = None
    time: datetime | None = None
    in_gap: bool = False  # Some revision since that page is missing, or can't be read.
    weakness: int = 0  # How often it has needed a missing roll, an excuse or the like.
    lines_merged: int = 0  # Of the referee's timed lines.
    rulings_done: frozenset[OwnRuling] = frozenset()  # Those of the referee's that wait no more.
    founders: tuple[str, ...] = ()  # The Meeples of the opening.
    former_names: dict[str, str] = {}  # Each with the name that has replaced it.
    renamed_by_referee: frozenset[str] = frozenset()  # Former names that the page may still use.
    departures: dict[str, Departure] = {}  # Each Meeple's latest.
    last_read: "dict[object, Account]" = {}  # For each fact or column that has gone out of sight.

    @property
    def state(self) -> State:
        return self.readings.best.state

    def judgments(self) -> Iterator[Judgment]:
        """Latest first."""
        judgment = self.judgment
        while judgment:
            yield judgment
            judgment = judgment.before
