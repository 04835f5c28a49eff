"""The state as a flat map of named facts, the same in `set`, `seen`, `show`, `diff` and `blame`."""

import re
from collections.abc import Iterator, Mapping, Sequence

from .action import Name
from .board import LAST_SQUARE, SIZES
from .errors import MalformedError, quote, unknown
from .events.base import Event, Value
from .notation.arguments import Arguments, island_named, number
from .notation.names import Roster
from .rules.ruleset import Ruleset
from .state import State
from .words import commas, spoken


def every_name(state: State) -> Iterator[str]:
    yield from state.rules.of_the_game
    yield from (f"{name}.{part}" for name in state.meeples for part in state.rules.of_a_meeple)


def exists(state: State, name: str) -> bool:
    """Whether the fact exists yet: its Meeple has joined, and its value is tracked."""
    try:
        fact = state.rules.fact(name)
    except KeyError:
        return False
    return fact.tracked.of not in ("meeple", "token") or fact.owner in state.meeples


def read(state: State, name: str) -> Value:
    fact = state.rules.fact(name)
    value: Value = fact.tracked.read(state, fact.owner, fact.token)
    return value


def every_fact(state: State) -> dict[str, Value]:
    return {name: read(state, name) for name in every_name(state)}


def differences(before: State, after: State) -> list[tuple[str, Value, Value]]:
    """Each fact that differs. One that doesn't exist counts as None."""
    old, new = every_fact(before), every_fact(after)
    pairs = ((name, old.get(name), new.get(name)) for name in old | new)
    return [(name, was, now) for name, was, now in pairs if was != now]


def correction(state: State, name: str, value: Value) -> Event:
    """The event that gives a fact this value."""
    fact = state.rules.fact(name)
    return fact.tracked.changed(state, fact.owner, value, fact.token)


def as_shown(name: str, value: Value) -> Value:
    """A value as a tracker has it, to which a Hand's order doesn't matter."""
    is_hand = name == "royal-hand" or name.endswith(".hand")
    return tuple(sorted(value)) if is_hand and isinstance(value, tuple) else value


def agree(name: str, one: Value, other: Value) -> bool:
    return one == other or as_shown(name, one) == as_shown(name, other)


def names(order: Value) -> tuple[str, ...]:
    assert isinstance(order, tuple)
    return tuple(map(str, order))


def meeples_in(value: Value) -> tuple[str, ...]:
    """The names in a value that holds a Meeple or None, or a list of Meeples."""
    return names(value) if isinstance(value, tuple) else (str(value),) if value else ()


def renamed(value: Value, new: Mapping[str, str]) -> Value:
    """Such a value, with new names for some of them."""
    now = tuple(new.get(name, name) for name in meeples_in(value))
    return now if isinstance(value, tuple) else next(iter(now), None)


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
    """Read a fact's name: usually one word, but `Ann's small.position` takes more."""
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


def value_words(value: Value, holds_meeples: bool) -> Sequence[object]:
    if isinstance(value, tuple) and value:
        return [Name(meeple) for meeple in value] if holds_meeples else [commas(value)]
    return [Name(value) if value and isinstance(value, str) else spoken(value)]
