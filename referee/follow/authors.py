"""Who added each line to a referee page, which anyone may be able to edit."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from ...domain.notation.names import Roster
from ..evidence.edits.own_lines import OwnLine, OwnRuling
from .case import Case

_TAKING_BACK = ("revert", "overturn")  # These clear nobody.


class Authored(Struct, frozen=True):
    """`author` is None where the wiki hides them. `clears_author`: it excuses their own play."""

    where: str
    line: str
    author: str | None
    clears_author: bool

    @property
    def warning(self) -> str | None:
        said = f"`{self.line}` was added by {self.author}, the editor whom it clears"
        return said if self.clears_author else None


def authored(case: Case) -> list[Authored]:
    """The referee's lines in the page's order. Without a referee page there are none."""
    if not case.authors:
        return []
    own, found = case.reconstructor.own, []
    accepts = {*own.accepted_revisions.values(), *own.accepted_rolls.values()}
    lines: list[OwnLine] = [*own.timed, *own.rulings, *accepts]
    for line in sorted(lines, key=attrgetter("number")):
        author = case.authors.get(line.where) or None
        meeple = author and case.reconstructor.layout.editor(author)
        clears = bool(meeple and Roster(set(_cleared(case, line))).find(meeple))
        found.append(Authored(line.where, line.text.partition("\n")[0].strip(), author, clears))
    return found


def _cleared(case: Case, line: OwnLine) -> Iterator[str]:
    """The editors, Meeples and rollers whom a line lets off."""
    own, entries = case.reconstructor.own, case.reconstructor.verdicts.history.entries
    revisions = {id for id, accept in own.accepted_revisions.items() if accept is line}
    if isinstance(line, OwnRuling) and line.verb not in _TAKING_BACK:
        revisions.update(line.revisions)
        yield from (meeple for _, meeple in line.turns)
    for edit in case.result.revisions if revisions else ():
        if edit.revision in revisions:
            actors = (entries[number - 1].taken.action.actor for number in edit.fouls)
            yield from filter(None, (edit.editor, *actors))
    if rolls := {id for id, accept in own.accepted_rolls.items() if accept is line}:
        for judgment in case.reconstructor.account.judgments():
            yield from (roll.name for roll in judgment.rolls if roll.id in rolls)
