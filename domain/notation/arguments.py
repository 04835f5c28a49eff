"""Reading a verb's arguments and a fact's value, with errors that say what was expected."""

import re
from collections.abc import Collection, Iterable
from typing import TypeVar

from ..board import COLOURS, ISLANDS, LAST_SQUARE, SIZES, Colour, IslandName, Size
from ..errors import MalformedError, quote, unknown
from ..events.base import Value
from ..hands import FULL_HAND, overfull
from ..limits import MAX_DIGITS, MAX_LIST
from ..unicode import is_digit
from .lexer import Quoted
from .names import Roster

Choice = TypeVar("Choice", bound=str)

_SMALL = {str(value): value for value in range(1001)}
_SIZES: dict[str, Size] = {size: size for size in SIZES}
_ISLAND_FILLER = re.compile(r"\b(?:the|island|isle|of)\b")
WORD = re.compile(r"[a-z][a-z0-9_-]{0,31}")
"""What a list may hold besides numbers."""


def island_named(text: str) -> IslandName:
    """An Island by its id or in full: `kittens`, `The Island of Kittens`."""
    name = _ISLAND_FILLER.sub("", text.lower()).strip()
    if name == "spirit":
        raise MalformedError("Spirit Island is not Major: it has no Gate and no Royal")
    for island in ISLANDS:
        if island == name:
            return island
    raise MalformedError(unknown("Island", name or text, ISLANDS))


def number(word: str, what: str, lowest: int = 0, highest: int | None = None) -> int:
    if not (word.isascii() and word.isdigit()):
        raise MalformedError(f"expected {what}, a whole number from {lowest}, not {quote(word)}")
    if len(word) > MAX_DIGITS:
        raise MalformedError(f"{quote(word)} is too large: the limit is {MAX_DIGITS} digits")
    value = int(word)
    if value < lowest or (highest is not None and value > highest):
        span = f"{lowest} or more" if highest is None else f"{lowest}-{highest}"
        raise MalformedError(f"{what} must be {span}, not {value}")
    return value


def hand_of(words: Iterable[str]) -> tuple[int, ...]:
    """Read a Hand from numbers separated by spaces or commas."""
    numbers = " ".join(words).replace(",", " ").split()
    if len(numbers) > FULL_HAND:
        raise overfull(len(numbers))
    return tuple(number(word, "a Hand's number") for word in numbers)


class Arguments:
    """The words after a verb. Each method takes the next argument, or raises MalformedError."""

    __slots__ = ("_words", "named", "roster", "usage")

    def __init__(self, words: list[str], roster: Roster, usage: str) -> None:
        if len(words) > MAX_LIST:
            raise MalformedError(f"a line holds at most {MAX_LIST:,} arguments")
        self._words = words[::-1]
        self.roster = roster
        self.usage = usage
        self.named: list[str] = []  # The Meeples that have been read.

    def __len__(self) -> int:
        return len(self._words)

    def word(self, what: str) -> str:
        if not self._words:
            raise MalformedError(f"{what} is missing; write: {self.usage}")
        return self._words.pop()

    def peek(self) -> str:
        return self._words[-1] if self._words else ""

    def rest(self, but: int = 0) -> list[str]:
        return [self._words.pop() for _ in range(len(self._words) - but)]

    def finish(self) -> None:
        if self.keyword("by"):
            raise MalformedError('`by` takes one name, last before any note: by "Mary Lou"')
        if self._words:
            raise MalformedError(f"unexpected {quote(self._words[-1])}; write: {self.usage}")

    def keyword(self, keyword: str) -> bool:
        """Take the next word if it is this one."""
        words = self._words
        if words and words[-1].lower() == keyword and type(words[-1]) is not Quoted:
            words.pop()
            return True
        return False

    def at_number(self) -> bool:
        return bool(self._words) and is_digit(self._words[-1].lstrip("+-")[:1])

    def number(self, what: str, lowest: int = 0, highest: int | None = None) -> int:
        value = _SMALL.get(self._words[-1]) if self._words else None
        if value is None or value < lowest or (highest is not None and value > highest):
            return number(self.word(what), what, lowest, highest)
        del self._words[-1]
        return value

    def choice(self, kind: str, choices: Collection[Choice]) -> Choice:
        word = self.word(f"the {kind}")
        wanted = word.lower()
        for choice in choices:
            if choice == wanted:
                return choice
        raise MalformedError(unknown(kind, word, choices))

    def meeple(self) -> str:
        self.named.append(self.roster.name(self.word("a Meeple")))
        return self.named[-1]

    def token(self, owner: str) -> Size:
        """Read a Token: `small`, `small Token`, or `Ann's small` where Ann is the owner."""
        words = self._words
        token = _SIZES.get(words[-1]) if words else None
        if token:
            del words[-1]
        else:
            if (
                words[1:]
                and words[-1].lower() not in SIZES
                and self.roster.find(words[-1]) == owner
            ):
                del words[-1]
                self.named.append(owner)
            token = self.choice("Token", SIZES)
        self.keyword("token")
        return token

    def square(self) -> int:
        return self.number("a Square", 1, LAST_SQUARE)

    def colour(self) -> Colour:
        return self.choice("colour", COLOURS)

    def island(self, but: int = 0) -> IslandName:
        return island_named(" ".join([self.word("an Island"), *self.rest(but)]))


def value_like(start: Value, label: str, arguments: Arguments) -> Value:
    """Read a value of the same type as `start`."""
    if isinstance(start, bool):
        return arguments.choice("answer", ("yes", "no")) == "yes"
    if isinstance(start, int):
        return arguments.number(label)
    if isinstance(start, str):
        if not WORD.fullmatch(word := arguments.word("a word, or `empty`,").lower() or "empty"):
            raise MalformedError(f"{label} is a single word, or `empty`, unlike {quote(word)}")
        return "" if word == "empty" else word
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


def hand_value(arguments: Arguments) -> Value:
    if arguments.keyword("empty"):
        return ()
    return hand_of([arguments.word("a Hand, or `empty`,"), *arguments.rest()])


def meeples_value(arguments: Arguments) -> tuple[str, ...]:
    if arguments.keyword("empty"):
        return ()
    return arguments.meeple(), *map(arguments.roster.name, arguments.rest())


def order_value(arguments: Arguments) -> tuple[str, ...]:
    return distinct([*meeples_value(arguments)])


def winners_value(arguments: Arguments) -> Value:
    """In joining order, however they are written."""
    return tuple(sorted(order_value(arguments), key=[*arguments.roster].index))


def gate_value(arguments: Arguments) -> Value:
    return arguments.choice("state of a Gate", ("open", "closed"))


def meeple_value(arguments: Arguments) -> Value:
    return None if arguments.keyword("none") else arguments.meeple()


def distinct(names: list[str]) -> tuple[str, ...]:
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise MalformedError(f"{quote(twice)} is listed twice")
    return tuple(names)
