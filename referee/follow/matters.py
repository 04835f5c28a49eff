"""What still needs the referee, and the lines that would close each."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...domain.rulings.actions import Ruling
from ...projections.changes import Change
from ..evidence.dice.check import RollProblem, applying
from ..evidence.verdicts import EditVerdict
from ..review.call import consequence, rules_in_words
from ..review.fouls import revision_of
from ..review.impact import Impact
from .case import Case
from .trials import Trials

Kind = Literal["foul", "undecided", "undo", "roll", "pending"]
_PAGE_STANDS = "The page stands as it is."
_SKIPPED = "An edit that takes the skipped action also mends this, with no ruling."


class Call(Struct, frozen=True):
    """A Call for Judgment. `changes` are sentences."""

    title: str
    reason: str
    changes: list[str]


class Dependent(Struct, frozen=True):
    """A later action that would fall, and why."""

    revision: int | None
    deed: str
    reason: str


class Matter(Struct, frozen=True):
    """Each of `closing`, added to the referee's lines, closes it. The likeliest is first.

    One that inserts a skipped action is two lines, the second a `settle`. `changes`, `built_on`
    and `call` are under the first, or `changes` under a pending ruling. With no `call`, the game
    was too long to work those out, and `advice` says how to.
    """

    kind: Kind
    revision: int | None
    message: str
    closing: list[str]
    changes: list[Change] = []
    ongoing: bool = False  # It is in a sitting that may still be going on.
    diff: str | None = None
    roll: str | None = None
    rules: dict[str, str] = {}  # The text of each that it broke, by id.
    built_on: list[Dependent] = []
    call: Call | None = None
    advice: str = ""


def matters(case: Case) -> list[Matter]:
    """The open edits in order, then the rolls' problems, then the pending rulings."""
    return _Docket(case).matters()


class _Docket:
    def __init__(self, case: Case) -> None:
        self._case, self._history = case, case.reconstructor.verdicts.history
        self._trials = Trials(case.reconstructor)
        self._edits = {edit.revision: edit for edit in case.result.revisions}
        self._ruled = {number for each in case.result.pending for number in each.actions}

    def matters(self) -> list[Matter]:
        # The latest are tried first, as they cost least and there is a bound on the work.
        result, ruled = self._case.result, self._ruled
        edits = [self._edit(edit) for edit in reversed(result.revisions) if edit.open]
        rolls = [self._roll(p) for p in result.rolls[::-1] if (p.action or p.instead) not in ruled]
        return list(map(self._placed, filter(None, [*edits[::-1], *rolls[::-1], *self._pending()])))

    def _placed(self, matter: Matter) -> Matter:
        if matter.revision is None:
            return matter
        ongoing = matter.kind != "pending" and matter.revision in self._case.ongoing
        return replace(matter, diff=self._edits[matter.revision].diff, ongoing=ongoing)

    def _edit(self, edit: EditVerdict) -> Matter | None:
        """None if pending rulings will close it."""
        history, id = self._history, edit.revision
        if edit.verdict == "foul":
            unruled = (number for number in edit.fouls if number not in self._ruled)
            fouls = [number for number in unruled if history.standing.status[number] == "open"]
            return self._foul(edit, fouls) if fouls else None
        if edit.actions and self._ruled.issuperset(edit.actions):
            return None
        closing = [f"accept revision:{id}"]
        if any(map(history.can_revert, edit.actions)):
            closing.append(f"revert revision:{id}")
        elif edit.verdict == "undo" and self._may_overturn(edit):
            closing.append(f"overturn revision:{id}")
        lawful = [f"Revision {id} is considered to have been lawful.", _PAGE_STANDS]
        call = Call(f"Accept revision {id}", edit.message, lawful)
        kind: Kind = "undo" if edit.verdict == "undo" else "undecided"
        return Matter(kind, id, edit.message, closing, call=call)

    def _may_overturn(self, edit: EditVerdict) -> bool:
        actions = [self._history.action(number) for number in edit.actions]
        one_ruling = len(actions) == 1 and isinstance(actions[0], Ruling)
        return one_ruling and bool(self._trials.of_line(f"overturn revision:{edit.revision}", edit))

    def _foul(self, edit: EditVerdict, fouls: list[int]) -> Matter:
        history, trials, id = self._history, self._trials, edit.revision
        revert, uphold, settle = (f"{v} revision:{id}" for v in ("revert", "uphold", "settle"))
        rules = rules_in_words(history.state.rules, edit.rules)
        matter = Matter("foul", id, edit.message, [revert, uphold], rules=rules)
        if trials.cured.issuperset(fouls):
            mended = " A later ruling has made it legal."
            return _standing(replace(matter, closing=[settle]), "Settle", mended)
        if skipped := edit.rules == ["turn.owed"]:
            matter = replace(matter, advice=_SKIPPED)
            if len(fouls) == 1 and (paid := trials.of_paying(fouls[0], edit)):
                closing = [f"{paid[0]}\n{settle}", uphold, revert]
                return self._under(paid[1], replace(matter, closing=closing))
        standing = [number for number in edit.fouls if history.can_revert(number)]
        if (tried := trials.of_reverting(standing)) is None:
            command = f"boardgamia impact game.txt {' '.join(map(str, standing))} --draft"
            advice = f"What a revert would change is not worked out here; run `{command}`."
            return replace(matter, advice=f"{matter.advice} {advice}".strip())
        if skipped and tried.falls:  # Other players' Turns would go, for one missing action.
            return _standing(replace(matter, closing=[uphold, revert]), "Uphold")
        return self._under(tried, matter)

    def _roll(self, problem: RollProblem) -> Matter:
        id, roll = problem.revision, problem.roll
        facts = problem.message.removesuffix(applying(problem.remedy)) + "."
        if roll is None:
            closing, title = f"accept revision:{id}", f"Accept revision {id} without a roll"
            ruled = f"Revision {id} is considered to have been lawful."
        else:
            closing, title = f"accept roll:{roll}", f"Disregard roll #{roll}"
            ruled = f"Roll #{roll} is disregarded."
        call = Call(title, facts, [ruled, _PAGE_STANDS])
        matter = Matter("roll", id, problem.message, [closing], roll=roll, call=call)
        if id and roll is None and self._edits[id].open:
            return replace(matter, advice="That would also clear the rest of this edit.")
        tried = id and problem.remedy and self._trials.of_line(problem.remedy, self._edits[id])
        # An `amend` goes to an edit's foul if it has one, and that may be another action.
        if not (tried and problem.remedy and tried.targets == [problem.instead]):
            return matter
        reason = " ".join([facts, *consequence(self._history.entries, tried.falls)])
        tried = replace(tried, reason=reason)
        return self._under(tried, replace(matter, closing=[problem.remedy, closing]))

    def _pending(self) -> Iterator[Matter]:
        rulings = {ruling.where: ruling for ruling in self._case.reconstructor.own.rulings}
        for each in self._case.result.pending:
            revision = next(iter(rulings[each.where].revisions), None)
            message = f"The ruling `{each.line}` waits for an edit to carry it out."
            yield Matter("pending", revision, message, [], each.changes)

    def _under(self, tried: Impact, matter: Matter) -> Matter:
        """The matter with what its first closing line would do."""
        history, falls = self._history, set(tried.falls)
        built_on = [
            Dependent(revision_of(history.entries[n - 1]), history.action(n).deed(), why)
            for n, why in ((each.action, each.reason) for each in tried.reasons)
            if n in falls
        ]
        call = Call(tried.title, tried.reason, tried.draft or [_PAGE_STANDS])
        return replace(matter, changes=tried.changes, built_on=built_on, call=call)


def _standing(matter: Matter, verb: str, why: str = "") -> Matter:
    """The foul with a Call that changes nothing."""
    ruled = [f"The foul in revision {matter.revision} is closed.", _PAGE_STANDS]
    call = Call(f"{verb} revision {matter.revision}", matter.message + why, ruled)
    return replace(matter, call=call)
