"""Rulings as they are asked for. What they do depends on the past: see `history`."""

import re
from collections.abc import Sequence
from typing import Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from ..action import Action, Name
from ..errors import MalformedError, quote
from ..events.table import Moment
from ..events.taken import ActionTaken, Asked
from ..notation.arguments import Arguments, number
from ..rules.clerical import Rule, Seen, Set
from ..rules.lines import Line
from ..rules.rounds import Round
from ..rules.ruleset import Ruleset
from ..words import listed, stamp

AMENDABLE = (Round, Set, Seen, Rule)
INSERTABLE = (Round, Rule)
"""Besides any Meeple's action."""


class TurnOf(Struct, frozen=True):
    """A Meeple's Turn actions in a round, but for their `end`."""

    round: int
    meeple: str


Reference = int | str | tuple[int, int] | TurnOf
"""An earlier action by number or by label, or several of them."""

LABEL = re.compile(r"@(\w[\w.-]{0,63})")
_RANGE = re.compile(r"([0-9]+)[-\u2010-\u2015\u2212]([0-9]+)")


def reference(words: Arguments) -> Reference:
    if words.keyword("turn"):
        words.keyword(":")
        round = words.number("the round of turn:ROUND:NAME")
        words.keyword(":")
        return TurnOf(round, words.meeple())
    word = words.word("an action")
    if label := LABEL.fullmatch(word):
        return label[1]
    if span := _RANGE.fullmatch(word):
        first, last = (number(end, "an action", 1) for end in span.groups())
        if first > last:
            raise MalformedError(f"the range {quote(word)} runs backwards")
        return first, last
    if not word.isdigit():
        raise MalformedError(f"expected an action's number, range or @label, not {quote(word)}")
    return number(word, "an action", 1)


def spelled(reference: Reference) -> str:
    if isinstance(reference, TurnOf):
        return f"turn:{reference.round}:{reference.meeple}"
    if isinstance(reference, tuple):
        return f"{reference[0]}-{reference[1]}"
    return f"@{reference}" if isinstance(reference, str) else str(reference)


class Ruling(Line, frozen=True):
    targets: tuple[Reference, ...]

    cause = "ruling"

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        targets = [reference(words)]
        while words:
            targets.append(reference(words))
        return cls(tuple(targets))

    @property
    def format(self) -> int:  # type: ignore[override]
        return 2 if TurnOf in map(type, self.targets) else 1

    def words(self) -> Sequence[object]:
        return [
            (f"turn:{each.round}:", Name(each.meeple))
            if isinstance(each, TurnOf)
            else spelled(each)
            for each in self.targets
        ]

    def deed(self) -> str:
        return f"A ruling was made to {self.verb} {listed(map(spelled, self.targets))}"


class Uphold(Ruling, frozen=True):
    usage = "uphold ACTION..."


class Settle(Ruling, frozen=True):
    usage = "settle ACTION..."


class Revert(Ruling, frozen=True):
    usage = "revert ACTION..."


class Overturn(Ruling, frozen=True):
    usage = "overturn RULING"
    format = 2

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        return cls((single(words, cls.verb),))


class Amend(Ruling, Generic[Asked], frozen=True):
    """One target, treated as if it were `instead`. The `Reader` reads it."""

    instead: Asked
    time: Moment | None = None
    names_meeple: bool = False  # Otherwise it stays the same Meeple's.

    usage = "amend ACTION [TIME] [MEEPLE:] VERB ARGUMENTS"

    @property
    def format(self) -> int:  # type: ignore[override]
        plain = self.instead.actor and not (self.time or self.names_meeple)
        return self.instead.format if plain else 2

    def words(self) -> Sequence[object]:
        return [*super().words(), *_said(self.instead, self.time, self.names_meeple)]

    def applied(self, taken: ActionTaken) -> ActionTaken:
        return replace(taken, action=self.instead, time=self.time or taken.time)


class Insert(Ruling, Generic[Asked], frozen=True):
    """A `line` that is treated as taken just after the one target. The `Reader` reads it."""

    line: Asked
    time: Moment | None = None

    usage = "insert ACTION [TIME] MEEPLE: VERB ARGUMENTS"
    format = 2

    def words(self) -> Sequence[object]:
        return [*super().words(), *_said(self.line, self.time, names_meeple=True)]

    def deed(self) -> str:
        return f"{self.line.deed()}, just after action {spelled(self.targets[0])}"


EDITING = (Revert, Amend, Insert, Overturn)
"""The rulings that can change the state."""


def single(words: Arguments, verb: str) -> int | str:
    if not isinstance(target := reference(words), int | str):
        raise MalformedError(f"{verb} takes one action, not a range")
    return target


def _said(action: Action, time: Moment | None, names_meeple: bool) -> list[object]:
    when = [stamp(time)] if time else []
    who = [(Name(action.actor), ":")] if names_meeple and action.actor else []
    return [*when, *who, action.verb, *action.words()]
