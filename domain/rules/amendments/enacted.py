"""An action of an enacted verb. It holds its arguments' types, so a log reads without rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Self

from msgspec import Meta

from ...action import Name
from ...board import COLOURS, SIZES
from ...dice import Chance, HeldRoll
from ...events.base import Value
from ...notation.arguments import Arguments
from ...table import Table
from ..meeple_action import MeepleAction
from ..parameters import (
    AnIsland,
    AnyMeeple,
    ColourDie,
    Dice,
    Die,
    OneSquare,
    Parameter,
    Rolled,
    SingleRoll,
    Token,
    Word,
)
from .references import BOARD, IslandRef, MeepleRef, TokenRef

FORMAT_2_TYPES = ("token", "any-token", "meeple", "square", "colour", "number", "dice")
DIE = "die ([2-9]|[1-9][0-9]{1,2}|1000)"
_TYPES = "|".join([*FORMAT_2_TYPES, "word", "island", "rolled-colour", DIE])
Type = Annotated[str, Meta(pattern=rf"\A({_TYPES})\Z")]
HIGHEST_NUMBER = 99
_PREFIXED = (  # An argument with one of these names is stored as `its_NAME`. Never add one.
    "actor", "arguments", "cause", "deed", "effects", "flaw", "format", "having", "is_compulsory",
    "limit", "mandatory", "meeple", "moves", "mro", "name", "named", "narrowed", "needs",
    "over_limit", "parameters", "phase", "phase_under", "reaches", "reads_last", "rolled", "rolls",
    "unrolled", "use", "verb", "words", "written",
)  # fmt: skip
_REGULAR = re.compile(
    r"[a-z]*(?:[aeiou]{2}[bfhmnprs]|ch|sh|ck|ss|lt|rt|mp|ft|nt|ct|ll|[cglpstvz]e)"
)
_IRREGULAR = re.compile(
    r".*(?:catch|teach|sell|tell|fall|swear|bear|tear|wear|eep|give|rise|choose|lose|write|bite|freeze|stick|drive|dive|hurt|have|weave|leave)"
)


class AnyToken(Parameter):
    usage = "MEEPLE TOKEN"

    def read(self, words: Arguments, actor: str) -> object:
        return (owner := words.meeple()), words.token(owner)

    def write(self, value: Any) -> Sequence[object]:
        return Name(value[0]), value[1]

    def renamed(self, value: Any, names: Mapping[str, str]) -> object:
        return names.get(value[0], value[0]), value[1]

    def choices(self, state: Table) -> Sequence[object]:
        return [(name, size) for name in state.meeples for size in SIZES]


class AnyColour(Parameter):
    usage = "COLOUR"

    def read(self, words: Arguments, actor: str) -> object:
        return words.colour()

    def choices(self, state: Table) -> Sequence[object]:
        return COLOURS


class Number(Parameter):
    usage = "N"

    def read(self, words: Arguments, actor: str) -> object:
        return words.number("a number", 0, HIGHEST_NUMBER)

    def choices(self, state: Table) -> Sequence[object]:
        return range(HIGHEST_NUMBER + 1)


@dataclass(frozen=True)
class PlacedDice(Dice):
    """Dice among other arguments. They are left out if only the words `after` them remain."""

    after: int = 0

    @property
    def optional(self) -> bool:
        return False

    def read(self, words: Arguments, actor: str) -> object:
        return super().read(words, actor) if len(words) > self.after else None


class PlacedIsland(AnIsland):
    """An Island among other arguments, by its id or in full."""

    def read(self, words: Arguments, actor: str) -> object:
        while words.peek().lower() in ("the", "island", "isle", "of"):
            words.word("an Island")
        island = words.island(but=len(words) - 1)
        if len(words) > self.before and not words.keyword("island"):
            words.keyword("isle")
        return island


PARAMETERS: dict[Type, Parameter] = {
    "token": Token(),
    "any-token": AnyToken(),
    "meeple": AnyMeeple(),
    "square": OneSquare(),
    "colour": AnyColour(),
    "number": Number(),
    "dice": PlacedDice(),
    "word": Word(),
    "island": PlacedIsland(),
    "rolled-colour": ColourDie(),
}
KIND_OF: dict[str, str] = {
    "token": "token",
    "any-token": "token",
    "meeple": "meeple",
    "square": "square",
    "island": "island",
}


@lru_cache(maxsize=256)
def parameter(type: Type, after: int = 0) -> Parameter:
    """How an argument of that type is read, if at least so many words must follow it."""
    kind = PARAMETERS.get(type) or Die(sides=int(type.removeprefix("die ")))
    if isinstance(kind, PlacedIsland):
        return replace(kind, before=after)
    return replace(kind, after=after) if isinstance(kind, PlacedDice | SingleRoll) else kind


def is_rolled(type: Type) -> bool:
    return isinstance(parameter(type), Rolled)


def thing(type: str, value: Any, actor: str) -> Any:
    """An argument as an expression sees it."""
    match type:
        case "token":
            return TokenRef(actor, value)
        case "any-token":
            return TokenRef(*value)
        case "meeple":
            return MeepleRef(value)
        case "square":
            return BOARD[value]
        case "island" | "its-island":
            return IslandRef(value)
        case "squares":
            return tuple(BOARD[square] for square in value)
    return value


class Enacted(MeepleAction, frozen=True):
    """An action of an enacted verb. Each argument is a key, a type and a value; see `key_of`."""

    name: str
    arguments: tuple[tuple[str, Type, Value], ...] = ()

    deed_is_guessed = True

    @property
    def format(self) -> int:  # type: ignore[override]
        return 2 if all(type in FORMAT_2_TYPES for _, type, _ in self.arguments) else 3

    @property
    def verb(self) -> str:  # type: ignore[override]
        return self.name

    def __getattr__(self, key: str) -> Any:
        for known, _, value in self.arguments:
            if known == key or key_of(known) == key:
                return value
        raise AttributeError(key)

    def parameters(self) -> Mapping[str, Parameter]:
        return {key_of(key): parameter(type) for key, type, _ in self.arguments}

    def having(self, /, **given: Any) -> Self:
        arguments = tuple((k, type, given.get(key_of(k), old)) for k, type, old in self.arguments)
        return self.__class__(given.get("meeple", self.meeple), self.name, arguments)

    def use(self) -> str:
        return f"{self.name} {token}" if (token := self.own_token()) else self.name

    def given(self) -> tuple[object, ...]:
        return self.meeple, self.name, *(value for _, _, value in self.arguments)

    def deed(self) -> str:
        verb = self.name
        regular = _REGULAR.fullmatch(verb) and not _IRREGULAR.fullmatch(verb)
        did = f"{verb.removesuffix('e')}ed" if regular else f"used {verb}"
        return " ".join([self.meeple, did, *map(str, self.words())])

    @property
    def unrolled(self) -> bool:
        return any(value is None for _, _, value in self.arguments)

    def rolled(self, state: Table, chance: Chance) -> Self:
        def roll(kind: Parameter, purpose: str) -> object:
            if isinstance(kind, SingleRoll):
                return kind.roll(state.held_roll(self.meeple, purpose), chance)
            return state.roll(self.meeple, purpose, chance)

        left_out = ((key, parameter(type)) for key, type, value in self.arguments if value is None)
        return self.having(**{key_of(k): roll(kind, self._held_for(k)) for k, kind in left_out})

    def rolls(self) -> Sequence[HeldRoll]:
        given = ((key, parameter(type), value) for key, type, value in self.arguments)
        return [
            HeldRoll(self.meeple, self._held_for(key), kind.numbers(value))
            for key, kind, value in given
            if isinstance(kind, Rolled) and value is not None
        ]

    def _held_for(self, key: str) -> str:
        return f"{self.use()} ({key})"


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """The attribute that holds the argument of that name. It is stored without any first `_`."""
    return f"its_{name}" if name in _PREFIXED else f"_{name}" if hasattr(Enacted, name) else name
