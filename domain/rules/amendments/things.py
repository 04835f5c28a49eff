"""What an expression can hold and ask about: Meeples, Tokens, Squares and the game."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from ...board import COLOURS, ISLAND_OF, LAST_SQUARE, SIZES, Size
from ...events.base import Event, Value
from ...hands import FULL_HAND
from ...notation.values import WORD
from ...table import Table
from ..tracked import Tracked
from .limits import MAX_ITEMS, MAX_NUMBER, STEPS


class Failure(Exception):
    """An expression can't be worked out. Its text says why."""


class MeepleRef(Struct, frozen=True, gc=False):
    name: str

    def __str__(self) -> str:
        return self.name


class TokenRef(Struct, frozen=True, gc=False):
    owner: str
    size: Size

    def __str__(self) -> str:
        return f"{self.owner}'s {self.size}"


class SquareRef(Struct, frozen=True, gc=False):
    number: int

    def __str__(self) -> str:
        return f"Square {self.number}"


class GameRef(Struct, frozen=True, gc=False):
    def __str__(self) -> str:
        return "the game"


BOARD = tuple(map(SquareRef, range(LAST_SQUARE + 1)))
KINDS: dict[type, str] = {
    MeepleRef: "meeple",
    TokenRef: "token",
    SquareRef: "square",
    GameRef: "game",
}


class Run:
    """One expression or `do` at work. It assigns to a copy, and remembers what it has assigned."""

    __slots__ = ("assigned", "names", "state", "steps")

    def __init__(self, state: Table, names: dict[str, Any], steps: int = STEPS) -> None:
        self.state, self.names, self.steps = state, names, steps
        self.assigned: dict[tuple[Tracked, Any, Size | None], None] = {}

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Failure("it takes too many steps")

    def assign(self, tracked: Tracked, owner: Any, token: Size | None, value: object) -> None:
        self.spend(20 + len(self.state.meeples) // 4 + (len(value) if type(value) is tuple else 0))
        self.assigned[tracked, owner, token] = None
        event = tracked.changed(self.state, owner, _storable(tracked, value), token)
        self.state = self.state.after([event])

    def changes(self, start: Table) -> Iterator[Event]:
        """The ordinary events for what now differs."""
        for tracked, owner, token in self.assigned:
            if (value := tracked.read(self.state, owner, token)) != tracked.read(
                start, owner, token
            ):
                yield tracked.changed(start, owner, value, token)


def _storable(tracked: Tracked, value: Any) -> Value:
    kind: type = type(value)
    if tracked.name == "square":
        fits = kind is str and value in COLOURS
    elif kind is not type(tracked.start):
        fits = False
    elif kind is int:
        return max(0, min(int(value), LAST_SQUARE if tracked.name == "position" else MAX_NUMBER))
    elif tracked.name in ("hand", "royal-hand"):
        fits = len(value) <= FULL_HAND and all(type(n) is int and n >= 0 for n in value)
    else:
        fits = kind is bool or (  # Long lists repeat themselves. A set would take True for 1.
            len(value) <= MAX_ITEMS
            and {*map(type, value)} <= {int, str}
            and all(map(is_item, {*value}))
        )
    if not fits:
        raise Failure(f"{tracked.name} can't be {shown(value)}")
    stored: Value = value
    return stored


def is_item(item: object) -> bool:
    """Whether a tracked list can hold it. `empty` is how a line writes a list with none."""
    if type(item) is int:
        return 0 <= item <= MAX_NUMBER
    return type(item) is str and item != "empty" and bool(WORD.fullmatch(item))


def shown(value: object, depth: int = 0) -> str:
    if not isinstance(value, tuple):
        return str(value)
    items = [shown(item, depth + 1) for item in value[:8]] if depth < 2 else []
    return f"[{', '.join(items + ['...'] * (len(value) > len(items)))}]"


class Attribute(NamedTuple):
    """`kind` is what it gives, if a thing or a list of them. `tracked` if it can be assigned."""

    get: Callable[[Run, Any], Any]
    kind: str | None = None
    tracked: Tracked | None = None


def of_the_actor(state: Table, name: str) -> dict[str, Any]:
    last = state.last(name)
    return {"me": MeepleRef(name), "last": last and TokenRef(name, last)}


def whose(thing: Any) -> tuple[Any, Size | None]:
    """The owner and Token of a thing's facts."""
    if type(thing) is TokenRef:
        return thing.owner, thing.size
    return thing.name if type(thing) is MeepleRef else getattr(thing, "number", None), None


def _tokens_on(run: Run, square: SquareRef) -> tuple[TokenRef, ...]:
    run.spend(len(run.state.meeples))
    meeples = run.state.active()
    return tuple(TokenRef(m.name, size) for m in meeples for size in m.tokens_at(square.number))


def _meeples(run: Run, _: GameRef) -> tuple[MeepleRef, ...]:
    run.spend(len(run.state.meeples))
    return tuple(MeepleRef(meeple.name) for meeple in run.state.active())


def _token(size: Size) -> Attribute:
    return Attribute(lambda _, meeple: TokenRef(meeple.name, size), "token")


def _reading(tracked: Tracked, assignable: bool = True) -> Attribute:
    read, name, start = tracked.get or tracked.read, tracked.name, tracked.start
    getters: dict[str, Callable[[Run, Any], Any]] = {  # As `whose`, which is too slow for here.
        "game": lambda run, _: read(run.state, None, None),
        "meeple": lambda run, meeple: read(run.state, meeple.name, None),
        "token": lambda run, token: read(run.state, token.owner, token.size),
        "square": lambda run, square: read(run.state, square.number, None),
    }
    if tracked.get is None:
        getters["game"] = lambda run, _: run.state.values.get(name, start)
        getters["meeple"] = lambda run, m: run.state.meeples[m.name].values.get(name, start)
    return Attribute(getters[tracked.of], None, tracked if assignable else None)


def attributes(values: Mapping[str, Tracked]) -> dict[str, dict[str, Attribute]]:
    """The closed vocabulary: all that each kind of thing has."""
    own = {
        name: _reading(values[name])
        for name in ("sprint", "hand", "claimed", "position", "kittens")
    }
    table: dict[str, dict[str, Attribute]] = {
        "meeple": {
            "name": Attribute(lambda _, meeple: meeple.name),
            "idle": _reading(values["idle"], assignable=False),
            "tokens": Attribute(lambda _, m: tuple(TokenRef(m.name, s) for s in SIZES), "[token]"),
            **{size: _token(size) for size in SIZES},
            **{name: own[name] for name in ("sprint", "hand", "claimed")},
        },
        "token": {
            "size": Attribute(lambda _, token: token.size),
            "owner": Attribute(lambda _, token: MeepleRef(token.owner), "meeple"),
            "square": Attribute(
                lambda r, t: BOARD[r.state.meeples[t.owner].positions[t.size]], "square"
            ),
            **{name: own[name] for name in ("position", "kittens")},
        },
        "square": {
            "number": Attribute(lambda _, square: square.number),
            "island": Attribute(lambda _, square: ISLAND_OF.get(square.number, "spirit")),
            "tokens": Attribute(_tokens_on, "[token]"),
            "colour": _reading(values["square"]),
        },
        "game": {
            "round": _reading(values["round"], assignable=False),
            "royal_hand": _reading(values["royal-hand"]),
            "meeples": Attribute(_meeples, "[meeple]"),
        },
    }
    for value in values.values():
        if value.get is None:
            table[value.of][value.name] = _reading(value)
    return table
