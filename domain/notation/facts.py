"""Facts' names and values as they are typed."""

import re
from collections.abc import Sequence

from ..action import Name
from ..board import LAST_SQUARE, SIZES
from ..errors import MalformedError, quote, unknown
from ..events.base import Value
from ..rules.ruleset import Ruleset
from ..words import commas, spoken
from .arguments import Arguments, island_named, number
from .names import Roster

_LONGEST_NAME = 5  # Words, as in `gate.The Island of Kittens`.


def fact_named(text: str, roster: Roster, rules: Ruleset) -> str:
    """The canonical name of a fact."""
    quoted = re.fullmatch(r'"((?:[^"]|"")+)"(\..+)?', text)  # Passed on by a shell, as typed.
    if quoted and not roster.find(text.partition(".")[0]):
        text = quoted[1].replace('""', '"') + (quoted[2] or "")
    lowered = re.sub("^(square|gate|royal) ", r"\1.", text.lower())
    if lowered in rules.of_the_game:
        return lowered
    for part in rules.of_a_meeple:
        if owner := re.fullmatch(f"(.+)[. ]{part.replace('.', '[. ]')}", text, re.IGNORECASE):
            return f"{roster.name(owner[1])}.{part}"
    kind, _, rest = lowered.partition(".")
    if kind in ("gate", "royal") and rest:
        return f"{kind}.{island_named(rest)}"
    if kind == "square" and rest:
        return f"square.{number(rest, 'a Square', 1, LAST_SQUARE)}"
    if text.rpartition(".")[2].lower() in SIZES:
        raise MalformedError(f"unknown fact {quote(text)}; add .position or .kittens")
    known = [name for name in rules.of_the_game if not re.fullmatch(r"square\.[0-9]{2,}", name)]
    known += [f"{name}.{part}" for name in roster for part in rules.of_a_meeple]
    raise MalformedError(unknown("fact", text, known))


def assignment(arguments: Arguments, rules: Ruleset) -> tuple[str, Value]:
    """The `FACT VALUE` of a `set` or a `seen`."""
    name = _fact(arguments, rules)
    tracked = rules.fact(name).tracked
    if tracked.only_by:
        raise MalformedError(f"{name} is changed only by {tracked.only_by}")
    arguments.keyword("=")
    return name, tracked.typed(arguments)


def _fact(arguments: Arguments, rules: Ruleset) -> str:
    """Usually one word, but `Ann's small.position` and Islands in full take more."""
    words = [arguments.word("a fact")]
    first_error = None
    while True:
        try:
            return fact_named(" ".join(words), arguments.roster, rules)
        except MalformedError as error:
            first_error = first_error or error
        if len(arguments) < 2 or len(words) == _LONGEST_NAME:
            raise first_error
        words.append(arguments.word("a fact"))


def fact_word(name: str) -> object:
    """A fact's name, with its Meeple apart, to be quoted if need be."""
    owned = re.fullmatch(rf"(?s)(.+?)((?:\.(?:{'|'.join(SIZES)}))?\.\w+)", name)
    if owned is None or re.fullmatch(r"square\.\d+|(gate|royal)\.\w+", name):
        return name
    return Name(owned[1]), owned[2]


def value_words(name: str, value: Value) -> Sequence[object]:
    if isinstance(value, tuple) and value:
        return [Name(meeple) for meeple in value] if name == "order" else [commas(value)]
    return [Name(value) if isinstance(value, str) else spoken(value)]
