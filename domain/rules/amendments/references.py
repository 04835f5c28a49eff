"""What an expression can hold and ask about: Meeples, Tokens, Squares, Islands and the game."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from ...board import COLOURS, ISLAND_OF, ISLANDS, LAST_SQUARE, SIZES, IslandName, Size
from ...dice import DICE_TYPES
from ...events.base import Event, Value
from ...hands import FULL_HAND
from ...limits import MAX_ITEMS, MAX_NUMBER, STEPS
from ...notation.arguments import WORD, winners_value
from ...table import Table
from ..tracked import Tracked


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


class IslandRef(Struct, frozen=True, gc=False):
    name: IslandName

    def __str__(self) -> str:
        return ISLANDS[self.name].title


class GameRef(Struct, frozen=True, gc=False):
    def __str__(self) -> str:
        return "the game"


BOARD = tuple(map(SquareRef, range(LAST_SQUARE + 1)))
EVERY_ISLAND = tuple(map(IslandRef, ISLANDS))
KINDS: dict[type, str] = {
    MeepleRef: "meeple",
    TokenRef: "token",
    SquareRef: "square",
    GameRef: "game",
    IslandRef: "island",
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
    elif tracked.holds:
        return _names_of(tracked, value)
    elif tracked.name == "gate":
        fits, value = kind is bool, ("open" if value else "closed") if kind is bool else value
    elif kind is not type(tracked.start):
        fits = False
    elif kind is str:
        fits = value in DICE_TYPES if tracked.name == "dice" else is_text(value)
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


def _names_of(tracked: Tracked, value: Any) -> Value:
    """A Meeple or None, or a list of Meeples, as a value that holds them is stored."""
    if tracked.start is None:
        if value is None or type(value) is MeepleRef:
            return None if value is None else value.name
    elif type(value) is tuple and all(type(item) is MeepleRef for item in value):
        return tuple(meeple.name for meeple in value)
    raise Failure(f"{tracked.name} can't be {shown(value)}")


def is_text(text: str) -> bool:
    """Whether a value that is text can hold it."""
    return not text or is_item(text)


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
    """An attribute in expressions, with the stored `format` that brought it.

    `kind` is what it gives, if a thing or a list of them. It has `tracked` if it can be assigned.
    """

    format: int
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
    return getattr(thing, "number" if type(thing) is SquareRef else "name", None), None


def _tokens_on(run: Run, square: SquareRef) -> tuple[TokenRef, ...]:
    run.spend(len(run.state.meeples))
    meeples = run.state.active()
    return tuple(TokenRef(m.name, size) for m in meeples for size in m.tokens_at(square.number))


def _meeples(run: Run, _: GameRef) -> tuple[MeepleRef, ...]:
    run.spend(len(run.state.meeples))
    return tuple(MeepleRef(meeple.name) for meeple in run.state.active())


def _now(run: Run, _: GameRef) -> int:
    return max(0, int(run.state.now.timestamp()) // 60) if run.state.now else 0


def _current(run: Run, _: GameRef) -> MeepleRef | None:
    return MeepleRef(name) if (name := run.state.current) else None


def _token(size: Size) -> Attribute:
    return Attribute(2, lambda _, meeple: TokenRef(meeple.name, size), "token")


def _reading(tracked: Tracked, assignable: bool = True, since: int = 2) -> Attribute:
    read, name, start = tracked.get or tracked.read, tracked.name, tracked.start
    getters: dict[str, Callable[[Run, Any], Any]] = {  # As `whose`, which is too slow for here.
        "game": lambda run, _: read(run.state, None, None),
        "meeple": lambda run, meeple: read(run.state, meeple.name, None),
        "token": lambda run, token: read(run.state, token.owner, token.size),
        "square": lambda run, square: read(run.state, square.number, None),
        "island": lambda run, island: read(run.state, island.name, None),
    }
    if tracked.get is None:
        getters["game"] = lambda run, _: run.state.values.get(name, start)
        getters["meeple"] = lambda run, m: run.state.meeples[m.name].values.get(name, start)
    get, kind = getters[tracked.of], None
    if tracked.holds:
        get, kind = _as_meeples(get), "meeple" if start is None else "[meeple]"
    return Attribute(max(since, tracked.format), get, kind, tracked if assignable else None)


def _as_meeples(get: Callable[[Run, Any], Any]) -> Callable[[Run, Any], Any]:
    def meeples(run: Run, thing: Any) -> Any:
        if type(names := get(run, thing)) is not tuple:
            return names and MeepleRef(names)
        run.spend(len(names))
        return tuple(map(MeepleRef, names))

    return meeples


def attributes(values: Mapping[str, Tracked]) -> dict[str, dict[str, Attribute]]:
    """The closed vocabulary: all that each kind of thing has."""
    table: dict[str, dict[str, Attribute]] = {
        "meeple": {
            "name": Attribute(2, lambda _, meeple: meeple.name),
            "idle": _reading(values["idle"], assignable=False),
            "tokens": Attribute(
                2, lambda _, m: tuple(TokenRef(m.name, s) for s in SIZES), "[token]"
            ),
            **{size: _token(size) for size in SIZES},
            **{name: _reading(values[name]) for name in ("sprint", "hand", "claimed")},
            "dice": _reading(values["dice"], since=3),
        },
        "token": {
            "size": Attribute(2, lambda _, token: token.size),
            "owner": Attribute(2, lambda _, token: MeepleRef(token.owner), "meeple"),
            "square": Attribute(
                2, lambda r, t: BOARD[r.state.meeples[t.owner].positions[t.size]], "square"
            ),
            **{name: _reading(values[name]) for name in ("position", "kittens")},
        },
        "square": {
            "number": Attribute(2, lambda _, square: square.number),
            "island": Attribute(2, lambda _, square: ISLAND_OF.get(square.number, "spirit")),
            "tokens": Attribute(2, _tokens_on, "[token]"),
            "colour": _reading(values["square"]),
        },
        "game": {
            "round": _reading(values["round"], assignable=False),
            "royal_hand": _reading(values["royal-hand"]),
            "meeples": Attribute(2, _meeples, "[meeple]"),
            "now": Attribute(3, _now),
            "current": Attribute(3, _current, "meeple"),
            "order": _reading(values["order"], assignable=False, since=3),
            "islands": Attribute(3, lambda *_: EVERY_ISLAND, "[island]"),
        },
        "island": {
            "name": Attribute(3, lambda _, island: island.name),
            "gate": Attribute(3, lambda _, island: BOARD[ISLANDS[island.name].gate], "square"),
            "open": Attribute(
                3, lambda r, island: r.state.islands[island.name].gate_open, None, values["gate"]
            ),
            "royal": _reading(values["royal"], since=3),
        },
    }
    for value in values.values():
        if value.get is None:
            is_victorys = value.parse is winners_value  # Only its test, or the referee, sets it.
            table[value.of][value.name] = _reading(value, assignable=not is_victorys)
    return table
