"""A verb's arguments, read one at a time, each error naming what was expected."""

import re
from collections.abc import Collection, Iterable
from typing import TypeVar

from ..board import COLOURS, ISLANDS, LAST_SQUARE, SIZES, Colour, IslandName, Size
from ..errors import MalformedError, quote, unknown
from ..hands import FULL_HAND, overfull
from ..limits import MAX_DIGITS, MAX_LIST
from .lexer import Quoted
from .names import Roster

Choice = TypeVar("Choice", bound=str)

_SMALL = {str(value): value for value in range(1001)}
_SIZES: dict[str, Size] = {size: size for size in SIZES}
_ISLAND_FILLER = re.compile(r"\b(?:the|island|isle|of)\b")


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
    """Numbers parted by spaces or commas."""
    numbers = " ".join(words).replace(",", " ").split()
    if len(numbers) > FULL_HAND:
        raise overfull(len(numbers))
    return tuple(number(word, "a Hand's number") for word in numbers)


class Arguments:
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
        return bool(self._words) and self._words[-1].lstrip("+-")[:1].isdigit()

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
        """`small`, `small Token`, or `Ann's small` where Ann is the owner."""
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
