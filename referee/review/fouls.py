"""A foul in words, with the evidence that a reconstructed game's notes cite for it."""

import re
from collections.abc import Sequence

from ...domain.entry import Entry
from ...domain.events.meeple import TokenMoved
from ...domain.events.table import TurnBegan
from ...domain.events.verdicts import FoulRecorded
from ...domain.rules.clerical import Seen
from ...domain.rules.verbs import Move
from ...domain.words import listed, spoken
from ...projections.audit import verdict

MOST_FOULS = 8  # To spell out for one edit or ruling.
_EVIDENCE = re.compile(r"revision (?P<revision>[0-9]{1,12})(?:, roll #(?P<roll>[\w-]+))?(?:,|$)")


def revision_of(entry: Entry) -> int | None:
    cited = _EVIDENCE.match(entry.taken.note or "")
    return int(cited["revision"]) if cited else None


def foul_in_words(entry: Entry, foul: FoulRecorded, entries: Sequence[Entry]) -> str:
    """A Token that is `seen` off its roll is told as a miscounted move."""
    seen = entry.taken.action
    if not (isinstance(seen, Seen) and (moved := _move_behind(seen.fact, entries, entry.number))):
        return verdict(foul)
    note, move, landing = moved
    if not ((cited := _EVIDENCE.match(note)) and cited["roll"]):
        return verdict(foul)
    sprint = f" with {move.sprint} Sprint" if move.sprint else ""
    return (
        f"{move.meeple} rolled {listed(move.dice or ())} for {move.token}{sprint} "
        f"(roll #{cited['roll']}), which takes it from {landing.origin} to {landing.to}, "
        f"but the page puts it on {spoken(seen.value)} (tracker.mismatch)."
    )


def _move_behind(
    fact: str, entries: Sequence[Entry], before: int
) -> tuple[str, Move, TokenMoved] | None:
    """The move that last placed this Token, with its note, if it was in this Turn or the last."""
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
                    return entry.taken.note or "", move, event
                return None
    return None
