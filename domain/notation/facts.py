"""Facts' names and values as they are typed."""

import re
from collections.abc import Callable

from .. import facts
from ..board import LAST_SQUARE, SIZES
from ..dice import DICE_TYPES
from ..errors import MalformedError, quote, unknown
from .arguments import Arguments, hand_of, island_named, number
from .names import Roster

_LONGEST_NAME = 5  # Words, as in `gate.The Island of Kittens`.


def fact_named(text: str, roster: Roster) -> str:
    """The canonical name of a fact."""
    quoted = re.fullmatch(r'"((?:[^"]|"")+)"(\..+)?', text)  # Passed on by a shell, as typed.
    if quoted and not roster.find(text.partition(".")[0]):
        text = quoted[1].replace('""', '"') + (quoted[2] or "")
    lowered = re.sub("^(square|gate|royal) ", r"\1.", text.lower())
    if lowered in facts.OF_THE_GAME:
        return lowered
    for part in facts.OF_A_MEEPLE:
        if owner := re.fullmatch(f"(.+)[. ]{part.replace('.', '[. ]')}", text, re.IGNORECASE):
            return f"{roster.name(owner[1])}.{part}"
    kind, _, rest = lowered.partition(".")
    if kind in ("gate", "royal") and rest:
        return f"{kind}.{island_named(rest)}"
    if kind == "square" and rest:
        return f"square.{number(rest, 'a Square', 1, LAST_SQUARE)}"
    if text.rpartition(".")[2].lower() in SIZES:
        raise MalformedError(f"unknown fact {quote(text)}; add .position or .kittens")
    known = [name for name in facts.OF_THE_GAME if not re.fullmatch(r"square\.[0-9]{2,}", name)]
    known += [f"{name}.{part}" for name in roster for part in facts.OF_A_MEEPLE]
    raise MalformedError(unknown("fact", text, known))


def assignment(arguments: Arguments) -> tuple[str, facts.Value]:
    """The `FACT VALUE` of a `set` or a `seen`."""
    name = _fact(arguments)
    kind = facts.parse(name).kind
    if kind == "rule":
        raise MalformedError(f"{name} is changed only by `rule {name.removeprefix('rule.')} VALUE`")
    if kind == "idle":
        raise MalformedError(f"{name} is changed only by `idle` and `unidle`")
    arguments.keyword("=")
    return name, _VALUES[kind](arguments)


def _fact(arguments: Arguments) -> str:
    """Usually one word, but `Ann's small.position` and Islands in full take more."""
    words = [arguments.word("a fact")]
    first_error = None
    while True:
        try:
            return fact_named(" ".join(words), arguments.roster)
        except MalformedError as error:
            first_error = first_error or error
        if len(arguments) < 2 or len(words) == _LONGEST_NAME:
            raise first_error
        words.append(arguments.word("a fact"))


def _hand(arguments: Arguments) -> facts.Value:
    if arguments.keyword("empty"):
        return ()
    return hand_of([arguments.word("a Hand, or `empty`,"), *arguments.rest()])


def distinct(names: list[str]) -> tuple[str, ...]:
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise MalformedError(f"{quote(twice)} is listed twice")
    return tuple(names)


def _order(arguments: Arguments) -> facts.Value:
    if arguments.keyword("empty"):
        return ()
    return distinct([arguments.meeple(), *map(arguments.roster.name, arguments.rest())])


_VALUES: dict[str, Callable[[Arguments], facts.Value]] = {
    "round": lambda a: a.number("the round"),
    "order": _order,
    "royal-hand": _hand,
    "square": Arguments.colour,
    "gate": lambda a: a.choice("state of a Gate", ("open", "closed")),
    "royal": lambda a: None if a.keyword("none") else a.meeple(),
    "sprint": lambda a: a.number("Sprint"),
    "hand": _hand,
    "dice": lambda a: a.choice("Dice Type", DICE_TYPES),
    "claimed": lambda a: a.choice("answer", ("yes", "no")) == "yes",
    "position": lambda a: a.number("a Position", 0, LAST_SQUARE),
    "kittens": lambda a: a.number("Kittens"),
}
