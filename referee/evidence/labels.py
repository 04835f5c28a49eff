"""The labels that a page gives to facts, and how the text beside or under each is read."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from ...domain.board import ISLANDS, LAST_SQUARE, SIZES, SPIRIT
from ...domain.dice import DICE_TYPES
from ...domain.errors import quote
from ...domain.events.base import Value
from ...domain.limits import MAX_DIGITS, MAX_LIST
from ...domain.words import listed
from .wikitext import Unreadable

Words = frozenset[str]
Owner = Literal["game", "island", "meeple", "token"]

NUMBER = f"[0-9]{{1,{MAX_DIGITS}}}"
MEEPLE_COLUMN = frozenset({"meeple", "meeples", "player", "players", "name"})
IGNORED = "ignored"
_FILLERS = {"the", "of", "on", "s", "has", "current", "token", "tokens", "points", "type"}


def is_empty(text: str) -> bool:
    return text.lower() in ("", "-", "\u2013", "\u2014", "none", "empty", "nobody", "n/a")


def _unremarked(text: str) -> str:
    """Without a closing remark in brackets, such as a Hand's rank."""
    return re.sub(r"(?<=\S)\s*\([^()]*\)$", "", text).removesuffix(".")


def count(text: str) -> Value:
    if not (is_empty(text) or re.fullmatch(NUMBER, text)):
        raise ValueError("a whole number")
    return 0 if is_empty(text) else int(text)


def _position(text: str) -> Value:
    text = _unremarked(text)
    if text.lower() in ("spirit", "spirit island"):
        return SPIRIT
    if not re.fullmatch(NUMBER, text) or int(text) > LAST_SQUARE:
        raise ValueError(f"a Position from {SPIRIT} to {LAST_SQUARE}")
    return int(text)


def _hand(text: str) -> Value:
    text = _unremarked(text).strip("[](){} ")
    numbers = [] if is_empty(text) else re.findall(r"[^\s,;]+", text)
    if len(numbers) > MAX_LIST or not all(re.fullmatch(NUMBER, n) for n in numbers):
        raise ValueError("numbers with commas or spaces between them")
    return tuple(map(int, numbers))


def _dice(text: str) -> Value:
    said = words(text) - {"and", "dice"}
    for dice in DICE_TYPES:
        if said == words(dice):
            return dice
    raise ValueError(listed(DICE_TYPES, "or"))


def _gate(text: str) -> Value:
    if found := re.fullmatch(r"(?:[0-9]+\W+)?(open|closed)\W*", _unremarked(text).lower()):
        return found[1]
    raise ValueError("open or closed")


def answer(text: str) -> Value:
    if text.lower() in ("yes", "y", "true", "\u2713", "\u2714"):
        return True
    if is_empty(text) or text.lower() in ("no", "n", "false"):
        return False
    raise ValueError("yes or no")


def _names(text: str) -> Value:
    """Left as text, since only the whole page tells who has a row."""
    return None if is_empty(text) else text


class Label(NamedTuple):
    """`read` raises ValueError with what it expected. An `optional` value may be left blank."""

    owner: Owner
    fact: str
    title: str
    spellings: tuple[str, ...]
    read: Callable[[str], Value]
    optional: bool = False
    enacted: bool = False

    def value(self, text: str, place: str) -> Value:
        try:
            return self.read(text)
        except ValueError as expected:
            held = f"holds {quote(text)}" if text else "is empty"
            raise Unreadable(f"{place} {held}; expected {expected}") from None


LABELS = (
    Label("game", "round", "the round", ("round", "rounds", "round number"), count),
    Label("game", "order", "the turn order", ("turn order",), _names),
    Label("game", "royal-hand", "the Royal Hand", ("royal hand",), _hand),
    Label("token", "position", "Positions", ("", "position", "positions", "square"), _position),
    Label("token", "kittens", "Kittens", ("kittens", "kitten", "island kittens"), count),
    Label("meeple", "sprint", "Sprint", ("sprint",), count),
    Label("meeple", "hand", "Hands", ("hand", "hands", "kahuna hand"), _hand),
    Label("meeple", "dice", "Dice Types", ("dice",), _dice, optional=True),
    Label("meeple", "claimed", "who has claimed", ("claimed",), answer),
    Label("island", "royal", "Royals", ("royal",), _names),
    Label("island", "gate", "Gates", ("gate",), _gate),
)


def spelled(text: str) -> list[str]:
    """The words of a label in order, or its marks if it has no words."""
    return re.findall(r"[^\W_]+", text.casefold()) or text.split()


@lru_cache(maxsize=1024)
def words(text: str) -> Words:
    return frozenset(spelled(text)) - _FILLERS


def index(labels: Iterable[Label]) -> dict[tuple[Owner, Words], Label]:
    """Where two labels have the same words, the earlier has them."""
    found: dict[tuple[Owner, Words], Label] = {}
    for label in labels:
        for said in map(words, label.spellings):
            if said or not label.enacted:
                found.setdefault((label.owner, said), label)
    return found


def vocabulary(labels: Iterable[Label]) -> list[str]:
    """Every word that means something in a label."""
    said = {word for _, spelling in index(labels) for word in spelling}
    return sorted(said | MEEPLE_COLUMN | {*SIZES, *ISLANDS, IGNORED})
