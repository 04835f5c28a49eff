"""The labels under which a page gives its facts, and how the value of each is read."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from ....domain.board import ISLANDS, LAST_SQUARE, SIZES, SPIRIT
from ....domain.dice import DICE_TYPES
from ....domain.errors import quote
from ....domain.events.base import Value
from ....domain.limits import MAX_DIGITS, MAX_ITEMS, MAX_LIST
from ....domain.meeple import FULL_SPRINT
from ....domain.rules.amendments.references import is_item
from ....domain.rules.ruleset import Ruleset
from ....domain.rules.tracked import Tracked
from ....domain.words import listed
from ....projections.board import hidden
from .found import LayoutLine, Unread, template_name
from .markup.templates import NOTHING, arguments

Words = frozenset[str]
Owner = Literal["game", "island", "meeple", "token"]

NUMBER = f"[0-9]{{1,{MAX_DIGITS}}}"
MEEPLE_COLUMN = frozenset({"meeple", "meeples", "player", "players", "name"})
IGNORED = "ignored"
_FOOTNOTE = re.compile(
    r"(?<=[\w)]) ?(?:[*\u2020\u2021\u00b9\u00b2\u00b3\u2070-\u2079]+|\[\w{1,2}\])$"
)
_TEMPLATE = re.compile(r"\{\{([^{}]*)\}\}")
_FILLERS = {"the", "of", "on", "s", "has", "current", "token", "tokens", "points", "type"}
EMPTY = {"", "-", "\u2013", "\u2014", "n/a", "none", "empty", "nobody", "no one", "vacant"}
_POSITION = ("", "position", "positions", "pos", "square")
_ORDER = ("turn order", "order of play", "to play", "still to play", "yet to play", "left to play")


def is_empty(text: str) -> bool:
    return text.lower() in EMPTY


def _unremarked(text: str) -> str:
    """Without a closing remark in brackets, such as a Hand's rank."""
    return re.sub(r"(?<=\S)\s*\([^()]*\)$", "", text).removesuffix(".")


def count(text: str) -> Value:
    text = _unremarked(text)
    if not (is_empty(text) or re.fullmatch(NUMBER, text)):
        raise ValueError("a whole number")
    return 0 if is_empty(text) else int(text)


def _sprint(text: str) -> Value:
    """`4/6` is 4."""
    return count(re.sub(rf"(?<=[0-9]) ?/ ?{FULL_SPRINT}$", "", text))


def _position(text: str) -> Value:
    text = _unremarked(text)
    if text.lower() in ("spirit", "spirit island"):
        return SPIRIT
    if not re.fullmatch(NUMBER, text) or int(text) > LAST_SQUARE:
        raise ValueError(f"a Position from {SPIRIT} to {LAST_SQUARE}")
    return int(text)


def _hand(text: str) -> Value:
    text = _unremarked(text).strip("[](){} ")
    text = re.sub(r"(?<=[0-9])[-\u2013](?=[0-9])", " ", text)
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
    holds: Literal["meeple", "meeples"] | None = None  # Of one that is enacted.
    expected: bool = True  # Released bookkeeping is read where a page has it, but never missed.

    def value(self, text: str, title: str, row: str | None = None) -> Value | Unread:
        """`title` is its label on the page, and `row` the name of its row, for a warning."""
        try:
            return _read(self.read, text)
        except ValueError as expected:
            place = f"in the row of {quote(row)}, the column " if row else ""
            held = f"holds {quote(text)}" if text else "is empty"
            cause, mend = f"{place}{quote(title)} {held}; expected {expected}", self._mend(text)
            return Unread(text, cause, mend, f"{self.fact} {re.sub('[0-9]+', '0', text)}")

    def reads(self, text: str) -> bool:
        with suppress(ValueError):
            self.read(text)
            return True
        return False

    def _mend(self, text: str) -> tuple[LayoutLine, ...]:
        """What the text's templates would have to show, for it to be read."""
        calls = _TEMPLATE.findall(text)
        for name in ("", *arguments(calls[0])) if calls else ():
            shown = text
            for call in calls:
                shown = shown.replace(f"{{{{{call}}}}}", f"{arguments(call).get(name, '')} ")
            if shown.strip() and self.reads(shown.strip()):
                return template_lines(text, f"{{{name}}}" if name else NOTHING)
        if len(calls) == 1 and self.reads(word := template_name(calls[0])):  # Such as {{Yes}}.
            return template_lines(text, word)
        return ()


@lru_cache(maxsize=4096)
def _read(read: Callable[[str], Value], text: str) -> Value:
    return read(text if read is _names else _FOOTNOTE.sub("", text))


def template_lines(text: str, shows: str) -> tuple[LayoutLine, ...]:
    """The lines which say that each template in the text shows that."""
    names = dict.fromkeys(map(template_name, _TEMPLATE.findall(text)))
    return tuple(LayoutLine("templates", name, shows) for name in names)


LABELS = (
    Label("game", "round", "the round", ("round", "rounds", "round number"), count),
    Label("game", "order", "the turn order", _ORDER, _names),
    Label("game", "royal-hand", "the Royal Hand", ("royal hand", "royal hand to beat"), _hand),
    Label("token", "position", "Positions", _POSITION, _position),
    Label("token", "kittens", "Kittens", ("kittens", "kitten", "island kittens"), count),
    Label("meeple", "sprint", "Sprint", ("sprint", "sprint left", "sprint remaining"), _sprint),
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
    return sorted(said | MEEPLE_COLUMN | {*SIZES, *ISLANDS, IGNORED, "idle", "island"})


def enacted_labels(rules: Ruleset) -> tuple[Label, ...]:
    known = {label.fact for label in LABELS}
    shown = (v for v in rules.values.values() if not (v.get or v.hidden or v.name in known))
    # `None` on a page means no word, unless the amendments have it as one.
    literal = any(re.search("""["'](?:none|nobody|vacant)["']""", e.text) for e in rules.enactments)
    labels = (_label(value, _word if literal else _word_or_none) for value in shown)
    left_out = hidden(rules)
    return tuple(label._replace(expected=label.fact not in left_out) for label in labels)


def _label(value: Tracked, text: Callable[[str], Value]) -> Label:
    readers: dict[type, Callable[[str], Value]] = {bool: answer, int: count, tuple: _items}
    read = _names if value.holds else readers.get(type(value.start), text)
    said = dict.fromkeys((value.label, value.name.replace("_", " ").capitalize()))
    spellings = tuple(word + plural for word in said for plural in ("", "s"))
    label = Label(cast(Owner, value.of), value.name, value.label, spellings, read, enacted=True)
    return label._replace(holds="meeples" if value.start == () and value.holds else value.holds)


def _word(text: str) -> Value:
    word = _unremarked(text).lower()
    if not (is_item(word) or is_empty(word)):
        raise ValueError("a single word")
    return word if is_item(word) else ""


def _word_or_none(text: str) -> Value:
    return "" if is_empty(text) else _word(text)


def _items(text: str) -> Value:
    text = text.strip("[]{} ").removesuffix(".")
    said = [] if is_empty(text) else re.findall(r"[^\s,;/\u2192]+", text.lower())
    items = tuple(int(word) if re.fullmatch(NUMBER, word) else word for word in said)
    if len(items) > MAX_ITEMS or not all(map(is_item, items)):
        raise ValueError(f"up to {MAX_ITEMS:,} numbers or single words, with commas between them")
    return items
