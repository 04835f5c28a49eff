"""Facts' values as they are typed."""

import re

from ..errors import MalformedError, quote
from ..events.base import Value
from .arguments import Arguments, hand_of, number

WORD = re.compile(r"[a-z][a-z0-9_-]{0,31}")
"""What a list may hold besides numbers."""


def like(start: Value, label: str, arguments: Arguments) -> Value:
    """A value of the same type as that one."""
    if isinstance(start, bool):
        return arguments.choice("answer", ("yes", "no")) == "yes"
    if isinstance(start, int):
        return arguments.number(label)
    if arguments.keyword("empty"):
        return ()
    words = [arguments.word("a list, or `empty`,"), *arguments.rest()]
    return tuple(_item(item) for word in words for item in word.lower().split(","))


def _item(word: str) -> int | str:
    if word[:1].isdigit():
        return number(word, "an item")
    if not WORD.fullmatch(word):
        raise MalformedError(f"a list holds numbers and single words, unlike {quote(word)}")
    return word


def hand(arguments: Arguments) -> Value:
    if arguments.keyword("empty"):
        return ()
    return hand_of([arguments.word("a Hand, or `empty`,"), *arguments.rest()])


def order(arguments: Arguments) -> Value:
    if arguments.keyword("empty"):
        return ()
    return distinct([arguments.meeple(), *map(arguments.roster.name, arguments.rest())])


def gate(arguments: Arguments) -> Value:
    return arguments.choice("state of a Gate", ("open", "closed"))


def royal(arguments: Arguments) -> Value:
    return None if arguments.keyword("none") else arguments.meeple()


def distinct(names: list[str]) -> tuple[str, ...]:
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise MalformedError(f"{quote(twice)} is listed twice")
    return tuple(names)
