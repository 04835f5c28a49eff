"""Rulings as they are asked for. What they do depends on the past: see `history`."""

import re
from collections.abc import Sequence
from typing import Generic, Self

from ..errors import MalformedError, quote
from ..events.taken import Asked
from ..notation.arguments import Arguments, number
from ..rules.lines import Line
from ..rules.ruleset import Ruleset
from ..words import listed

Reference = int | str | tuple[int, int]
"""An earlier action by number or by label, or a range of them."""

LABEL = re.compile(r"@(\w[\w.-]{0,63})")
_RANGE = re.compile(r"([0-9]+)[-\u2010-\u2015\u2212]([0-9]+)")


def reference(word: str) -> Reference:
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
    if isinstance(reference, tuple):
        return f"{reference[0]}-{reference[1]}"
    return f"@{reference}" if isinstance(reference, str) else str(reference)


class Ruling(Line, frozen=True):
    targets: tuple[Reference, ...]

    cause = "ruling"

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        return cls(tuple(map(reference, [words.word("an action"), *words.rest()])))

    def words(self) -> Sequence[object]:
        return [*map(spelled, self.targets)]

    def deed(self) -> str:
        return f"A ruling was made to {self.verb} {listed(map(spelled, self.targets))}"


class Uphold(Ruling, frozen=True):
    usage = "uphold ACTION..."


class Settle(Ruling, frozen=True):
    usage = "settle ACTION..."


class Revert(Ruling, frozen=True):
    usage = "revert ACTION..."


class Amend(Ruling, Generic[Asked], frozen=True):
    """One target, whose Meeple is treated as having done `instead`. The `Reader` reads it."""

    instead: Asked

    usage = "amend ACTION VERB ARGUMENTS"

    @property
    def format(self) -> int:  # type: ignore[override]
        return self.instead.format

    def words(self) -> Sequence[object]:
        return [*super().words(), self.instead.verb, *self.instead.words()]
