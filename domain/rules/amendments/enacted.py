"""An action of an enacted verb. It holds its arguments' types, so a log reads without rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, Self

from ...action import Name
from ...board import COLOURS, SIZES
from ...dice import Chance, HeldRoll
from ...events.base import Value
from ...notation.arguments import Arguments
from ...table import Table
from ..parameters import AnyMeeple, Dice, OneSquare, Parameter, Token
from ..play import MeepleAction
from .things import BOARD, MeepleRef, TokenRef

Type = Literal["token", "any-token", "meeple", "square", "colour", "number", "dice"]
HIGHEST_NUMBER = 99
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


PARAMETERS: dict[Type, Parameter] = {
    "token": Token(),
    "any-token": AnyToken(),
    "meeple": AnyMeeple(),
    "square": OneSquare(),
    "colour": AnyColour(),
    "number": Number(),
    "dice": PlacedDice(),
}
KIND_OF: dict[str, str] = {
    "token": "token",
    "any-token": "token",
    "meeple": "meeple",
    "square": "square",
}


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
        case "squares":
            return tuple(BOARD[square] for square in value)
    return value


class Enacted(MeepleAction, frozen=True):
    """Each of `arguments` is its key, its type and its value; the key reads as an attribute."""

    name: str
    arguments: tuple[tuple[str, Type, Value], ...] = ()

    @property
    def verb(self) -> str:  # type: ignore[override]
        return self.name

    def __getattr__(self, key: str) -> Any:
        for known, _, value in self.arguments:
            if known == key:
                return value
        raise AttributeError(key)

    def parameters(self) -> Mapping[str, Parameter]:
        return {key: PARAMETERS[type] for key, type, _ in self.arguments}

    def having(self, /, **given: Any) -> Self:
        arguments = tuple((key, type, given.get(key, value)) for key, type, value in self.arguments)
        return self.__class__(given.get("meeple", self.meeple), self.name, arguments)

    def use(self) -> str:
        tokens = [str(value) for _, type, value in self.arguments if type == "token"]
        return " ".join([self.name, *tokens[:1]])

    def deed(self) -> str:
        verb = self.name
        regular = _REGULAR.fullmatch(verb) and not _IRREGULAR.fullmatch(verb)
        did = f"{verb.removesuffix('e')}ed" if regular else f"used {verb}"
        return " ".join([self.meeple, did, *map(str, self.words())])

    @property
    def unrolled(self) -> bool:
        return any(value is None for _, _, value in self.arguments)

    def rolled(self, state: Table, chance: Chance) -> Self:
        left_out = (key for key, _, value in self.arguments if value is None)
        return self.having(
            **{k: state.roll(self.meeple, self._purpose(k), chance) for k in left_out}
        )

    def rolls(self) -> Sequence[HeldRoll]:
        dice = (key for key, type, value in self.arguments if type == "dice" and value)
        return [HeldRoll(self.meeple, self._purpose(key), getattr(self, key)) for key in dice]

    def _purpose(self, key: str) -> str:
        return f"{self.use()} ({key})"


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """Where an action keeps the argument of that name."""
    return f"its_{name}" if hasattr(Enacted, name) else name
