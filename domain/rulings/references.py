"""How a ruling names earlier actions: by number, range, label or Turn."""

import re

from msgspec import Struct

from ..errors import MalformedError, quote
from ..notation.arguments import Arguments, number
from ..unicode import with_stand_ins


class TurnOf(Struct, frozen=True):
    """A Meeple's Turn actions in a round, but for their `end`."""

    round: int
    meeple: str


Reference = int | str | tuple[int, int] | TurnOf
"""An earlier action by number or by label, or several of them."""

_LABEL = re.compile(r"@(\w[\w.-]{0,63})")
_RANGE = re.compile(r"([0-9]+)[-\u2010-\u2015\u2212]([0-9]+)")


def is_label(word: str) -> bool:
    return bool(_LABEL.fullmatch(with_stand_ins(word)))


def reference(words: Arguments) -> Reference:
    if words.keyword("turn"):
        words.keyword(":")
        round = words.number("the round of turn:ROUND:NAME")
        words.keyword(":")
        return TurnOf(round, words.meeple())
    word = words.word("an action")
    if is_label(word):
        return word[1:]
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


def single(words: Arguments, verb: str) -> int | str:
    if not isinstance(target := reference(words), int | str):
        raise MalformedError(f"{verb} takes one action, not a range")
    return target
