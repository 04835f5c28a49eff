"""The players' own page with the pending rulings carried out, and nothing else changed."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from ...domain.events.base import Value
from ...projections.changes import Change
from ..evidence.edits.rows import renamed_fact, renamed_value, yet_to_be_renamed
from ..evidence.page.reader import PageReader
from .case import Case
from .cells import idling, squares, values
from .cells.draft import Draft, Proofreader
from .cells.spans import unspanned


class Repair(Struct, frozen=True):
    """`by_hand` are the changes that have no cell to go in."""

    text: str | None  # None if the latest page can't be read, and so mustn't be saved again.
    by_hand: list[Change]


def repair(case: Case) -> Repair | None:
    """None if no ruling is pending."""
    if not case.result.pending:
        return None
    judged, text = case.reconstructor, case.latest.text or ""
    changes = _in_all(case)
    proofreader = Proofreader(
        PageReader(judged.layout, judged.reader.memory),
        judged.layout,
        judged.own.rules,
        judged.own.values_to_come(case.latest.time),
    )
    if not (draft := proofreader.read(text)):
        return Repair(None, changes)
    former = {new: old for old, new in yet_to_be_renamed(draft.page, judged.account).items()}
    cells = [
        (renamed_fact(c.fact, former), renamed_value(c.fact, c.to, former, judged.own.rules))
        for c in changes
    ]
    draft = rewritten(draft, dict(cells))
    left = (change for change, cell in zip(changes, cells, strict=True) if not draft.shows(*cell))
    return Repair(draft.text, list(left))


def _in_all(case: Case) -> list[Change]:
    """What the rulings change between them."""
    changes: dict[str, Change] = {}
    for change in (change for ruling in case.result.pending for change in ruling.changes):
        was = changes.get(change.fact, change).was
        changes[change.fact] = Change(change.fact, was, change.to)
    return [change for change in changes.values() if change.was != change.to]


def rewritten(draft: Draft, wanted: Mapping[str, Value]) -> Draft:
    """The draft with each of those values that has a cell, in every place that shows it."""
    # An idle Meeple's cells may not be read, and a turn order passes over their name.
    for fact in sorted(wanted, key=lambda fact: draft.kind(fact) != "idle"):
        while not draft.shows(fact, wanted[fact]):
            if not (better := _mended(draft, fact, wanted)):
                break
            draft = better
    return draft


def _mended(draft: Draft, fact: str, wanted: Mapping[str, Value]) -> Draft | None:
    """The first rewriting that is read as putting a cell of that fact right, and as no more."""
    for text in _rewritings(draft, fact, wanted[fact]):
        if (after := draft.reading(text)) and after.improves(draft, fact, wanted):
            return after
    apart = unspanned(draft, fact)
    return apart and _mended(apart, fact, wanted)


def _rewritings(draft: Draft, fact: str, value: Value) -> Iterator[str]:
    kind = draft.kind(fact)
    if value is None and kind != "royal":
        return  # Its Meeple has left the game.
    for shown in draft.wrong(fact, value):
        if kind == "square":
            yield from squares.rewritings(draft, fact, shown, str(value))
        elif kind == "idle":
            yield from idling.rewritings(draft, fact, bool(value))
        else:
            yield from values.rewritings(draft, fact, shown, value)
