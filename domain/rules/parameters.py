"""The types of a verb's arguments. Each knows how it is read, written and chosen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ..action import Name
from ..board import COLOURS, ISLAND_OF, ISLANDS, SIZES
from ..dice import Chance
from ..errors import MalformedError, quote
from ..meeple import Meeple
from ..notation.arguments import WORD, Arguments
from ..table import Table

Hint = Callable[[Any, Table, Meeple], Any]
"""Given an action, the state and its actor."""


@dataclass(frozen=True)
class Parameter:
    """`optional` ones follow the rest in any order, and `read` gives None if theirs isn't next."""

    usage: ClassVar[str]

    @property
    def optional(self) -> bool:
        return False

    def spelled(self) -> str:
        return self.usage

    def read(self, words: Arguments, actor: str) -> object:
        raise NotImplementedError

    def write(self, value: Any) -> Sequence[object]:
        return [value]

    def renamed(self, value: Any, names: Mapping[str, str]) -> object:
        return value

    def choices(self, state: Table) -> Sequence[object]:
        """The values that `legal` lists one by one; for the rest, the one that stands for all."""
        raise NotImplementedError


@dataclass(frozen=True)
class Token(Parameter):
    """The actor's, or else that of the Meeple named just before. A `starred` one must be on the
    verb's Island."""

    usage = "TOKEN"
    own: bool = True
    starred: bool = True

    def read(self, words: Arguments, actor: str) -> object:
        return words.token(actor if self.own else words.named[-1])

    def choices(self, state: Table) -> Sequence[object]:
        return SIZES


class AnyMeeple(Parameter):
    usage = "MEEPLE"

    def read(self, words: Arguments, actor: str) -> object:
        return words.meeple()

    def write(self, value: Any) -> Sequence[object]:
        return [Name(value)]

    def renamed(self, value: Any, names: Mapping[str, str]) -> object:
        return names.get(value, value)

    def choices(self, state: Table) -> Sequence[object]:
        return list(state.meeples)


class OneSquare(Parameter):
    usage = "SQUARE"

    def read(self, words: Arguments, actor: str) -> object:
        return words.square()

    def choices(self, state: Table) -> Sequence[object]:
        return list(ISLAND_OF)


class SquarePair(Parameter):
    usage = "SQUARE SQUARE"

    def read(self, words: Arguments, actor: str) -> object:
        return words.square(), words.square()

    def write(self, value: Any) -> Sequence[object]:
        return list(value)

    def choices(self, state: Table) -> Sequence[object]:
        return [(one, other) for one in ISLAND_OF for other in ISLAND_OF if one < other]


@dataclass(frozen=True)
class Squares(Parameter):
    """Any number can be written, and a player should `pick` so many from the `pool`."""

    pick: int
    pool: Callable[[Table], list[int]]

    def spelled(self) -> str:
        return " ".join(["SQUARE"] * self.pick)

    def read(self, words: Arguments, actor: str) -> object:
        squares = [words.square()]
        while words:
            words.keyword("and")
            squares.append(words.square())
        return tuple(squares)

    def write(self, value: Any) -> Sequence[object]:
        return list(value)

    def choices(self, state: Table) -> Sequence[object]:
        return [tuple(self.pool(state)[: self.pick])]


@dataclass(frozen=True)
class AnIsland(Parameter):
    """Its name can take several words: all but the last `before`."""

    usage = "ISLAND"
    before: int = 0

    def read(self, words: Arguments, actor: str) -> object:
        return words.island(but=self.before)

    def choices(self, state: Table) -> Sequence[object]:
        return list(ISLANDS)


@dataclass(frozen=True)
class Either(Parameter):
    yes: str
    no: str

    def spelled(self) -> str:
        return f"{self.yes}|{self.no}"

    def read(self, words: Arguments, actor: str) -> object:
        return words.choice("state", (self.yes, self.no)) == self.yes

    def write(self, value: Any) -> Sequence[object]:
        return [self.yes if value else self.no]

    def choices(self, state: Table) -> Sequence[object]:
        return True, False


@dataclass(frozen=True)
class Amount(Parameter):
    """A number that the player chooses. `most` narrows the search for the highest legal one."""

    label: str
    what: str
    most: Hint
    lowest: int = 0
    keyword: str | None = None
    highest: int | None = None

    @property
    def optional(self) -> bool:
        return self.keyword is not None

    def spelled(self) -> str:
        return f"[{self.keyword} N]" if self.keyword else "N"

    def read(self, words: Arguments, actor: str) -> object:
        if self.keyword and not words.keyword(self.keyword):
            return None
        return words.number(self.what, self.lowest, self.highest)

    def write(self, value: Any) -> Sequence[object]:
        return [value] if self.keyword is None else [self.keyword, value] if value else []

    def choices(self, state: Table) -> Sequence[object]:
        return [self.lowest]


@dataclass(frozen=True)
class Flag(Parameter):
    """A word that may be added. It is offered only where it `matters`."""

    word: str
    matters: Hint

    @property
    def optional(self) -> bool:
        return True

    def spelled(self) -> str:
        return f"[{self.word}]"

    def read(self, words: Arguments, actor: str) -> object:
        return words.keyword(self.word) or None

    def write(self, value: Any) -> Sequence[object]:
        return [self.word] if value else []

    def choices(self, state: Table) -> Sequence[object]:
        return [False]


class Rolled(Parameter):
    """What is left to chance. Live play may leave it out."""

    @property
    def optional(self) -> bool:
        return True

    def choices(self, state: Table) -> Sequence[object]:
        return [None]

    def numbers(self, value: Any) -> tuple[int, ...]:
        """The roll as a ruling holds it."""
        return value if isinstance(value, tuple) else (value,)


class Dice(Rolled):
    usage = "DIE DIE"

    def read(self, words: Arguments, actor: str) -> object:
        return (
            (words.number("a die"), words.number("the second die")) if words.at_number() else None
        )

    def write(self, value: Any) -> Sequence[object]:
        return list(value or ())


class RolledColour(Rolled):
    usage = "COLOUR"

    def read(self, words: Arguments, actor: str) -> object:
        return words.choice("colour", COLOURS) if words else None

    def write(self, value: Any) -> Sequence[object]:
        return [value] if value else []


@dataclass(frozen=True)
class SingleRoll(Rolled):
    """One of its `faces`. It is left out if only the words `after` it remain."""

    after: int = 0

    @property
    def optional(self) -> bool:
        return False

    @property
    def faces(self) -> Sequence[Any]:
        raise NotImplementedError

    def write(self, value: Any) -> Sequence[object]:
        return [] if value is None else [value]

    def roll(self, held: tuple[int, ...] | None, chance: Chance) -> object:
        """The held roll, if it is one of these faces, or else a new one."""
        kept = [face for face in self.faces if self.numbers(face) == held] if held else []
        return kept[0] if kept else self.faces[chance(len(self.faces))]


@dataclass(frozen=True)
class Die(SingleRoll):
    """Any number can be written, and `dice.faces` judges it."""

    usage = "DIE"
    sides: int = 6

    @property
    def faces(self) -> Sequence[Any]:
        return range(1, self.sides + 1)

    def read(self, words: Arguments, actor: str) -> object:
        return words.number("a die") if len(words) > self.after and words.at_number() else None


class ColourDie(SingleRoll):
    usage = "COLOUR"

    @property
    def faces(self) -> Sequence[Any]:
        return COLOURS

    def read(self, words: Arguments, actor: str) -> object:
        # What follows may be written in more words than it needs.
        is_next = not self.after or words.peek().lower() in COLOURS
        return words.colour() if len(words) > self.after and is_next else None

    def numbers(self, value: Any) -> tuple[int, ...]:
        return (COLOURS.index(value),)


class Word(Parameter):
    """Any single word. They can't be listed, so `legal` has `OPEN` in its place."""

    usage = "WORD"
    OPEN = "WORD"

    def read(self, words: Arguments, actor: str) -> object:
        if not WORD.fullmatch((word := words.word("a word")).lower()):
            raise MalformedError(
                "a word is up to 32 of a-z, digits, - and _, starting with a letter, "
                f"unlike {quote(word)}"
            )
        return word.lower()

    def write(self, value: Any) -> Sequence[object]:
        return [f'"{value}"' if value in ("by", "token", "island", "isle") else value]

    def choices(self, state: Table) -> Sequence[object]:
        return ()
