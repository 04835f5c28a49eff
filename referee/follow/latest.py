"""Where a followed game has got to, for an interface that lets a player go on from there."""

from collections.abc import Sequence

from msgspec import Struct

from ...domain.transcript import writer
from ...projections.changes import Change
from .case import Case
from .viewer import in_words


class Latest(Struct, frozen=True):
    """`text` and `play` are the last revision's. `head` is None if something was only tried.

    `pending` has each waiting ruling's changes by its line. Those and `by_hand` are sentences.
    """

    text: str | None
    play: list[str]
    meeples: list[str]
    current: str | None
    head: str | None
    pending: dict[str, list[str]]
    by_hand: list[str]


def latest(case: Case, by_hand: Sequence[Change], is_kept: bool) -> Latest:
    history = case.reconstructor.verdicts.history

    def sentences(changes: Sequence[Change]) -> list[str]:
        worded = (in_words(change, history.state.rules) for change in changes)
        return [
            f"{what[0].upper()}{what[1:]} should be {to}, not {was}." for what, to, was in worded
        ]

    taken = (history.entries[number - 1].taken for number in case.result.revisions[-1].actions)
    return Latest(
        text=case.latest.text,
        play=[writer.transcribed(each).split(" ", 1)[-1].partition(" -- ")[0] for each in taken],
        meeples=list(history.state.meeples),
        current=history.state.current,
        head=case.log.head().digest if is_kept else None,
        pending={each.line: sentences(each.changes) for each in case.result.pending},
        by_hand=sentences(by_hand),
    )
