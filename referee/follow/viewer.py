"""The viewer of a followed game: its replay, its edits, and what needs attention."""

from collections.abc import Iterator, Sequence

from ...domain.errors import quote
from ...domain.rules.ruleset import Ruleset
from ...domain.words import dated, spoken
from ...projections.changes import Change
from ..evidence.dice.fit import came_up
from ..evidence.dice.rolls import Roll
from ..exports.pages.edits import Edits, ShownEdit, ShownMatter
from ..exports.pages.page import viewer as replay_viewer
from .case import Case
from .matters import Matter


def viewer(case: Case, matters: Sequence[Matter]) -> str:
    """The text of the folder's index.html."""
    return replay_viewer(case.title, case.log.read(0), edits_of(case, matters))


def edits_of(case: Case, matters: Sequence[Matter]) -> Edits:
    """The matters come latest first, with pending rulings and fouls before the rest."""
    rules = case.reconstructor.verdicts.history.state.rules
    ordered = sorted(matters, key=lambda m: (m.kind == "pending", m.kind == "foul"))[::-1]
    return Edits(list(_edits(case)), [_matter(matter, rules) for matter in ordered])


def _edits(case: Case) -> Iterator[ShownEdit]:
    steps, after = case.reconstructor.verdicts.steps, 0
    for edit in case.result.revisions:
        after = max(edit.actions, default=after)
        yield ShownEdit(
            revision=edit.revision,
            verdict=edit.verdict,
            editor=edit.editor,
            time=dated(edit.time, in_full=True) if edit.time else None,
            diff=edit.diff,
            message=edit.message,
            open=edit.open,
            after=after,
            actions=edit.actions,
            fouls=edit.fouls,
            rolls=[(n, _roll(roll)) for n in edit.actions if (roll := steps[n - 1].roll)],
        )


def _roll(roll: Roll) -> str:
    comment = f" for {quote(roll.comment)}" if roll.comment else ""
    return f"Roll #{roll.id}, by {roll.name}: {came_up(roll)} came up{comment}."


def _matter(matter: Matter, rules: Ruleset) -> ShownMatter:
    return ShownMatter(
        kind=matter.kind,
        revision=matter.revision,
        message=matter.message,
        closing=matter.closing,
        should=[in_words(change, rules) for change in matter.changes],
        stands=matter.kind == "foul" and matter.call is not None and not matter.changes,
        advice=matter.advice,
        ongoing=matter.ongoing,
    )


def in_words(change: Change, rules: Ruleset) -> tuple[str, str, str]:
    """What changes, what it should be, and what it is."""
    try:
        subject = rules.fact(change.fact).subject()
    except KeyError:  # The ruling brings back an amendment that tracks it.
        subject = change.fact
    return subject, spoken(change.to), spoken(change.was)
