"""Tracked values. Facts, `set`, `seen`, rulings, `blame` and every view follow from these."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

from ..board import ISLAND_OF, ISLANDS, LAST_SQUARE, SIZES, Size
from ..dice import DICE_TYPES
from ..events import island, meeple, table
from ..events.base import Event, Value
from ..meeple import FULL_SPRINT
from ..notation.arguments import (
    Arguments,
    gate_value,
    hand_value,
    meeple_value,
    order_value,
    value_like,
)
from ..settings import DEFAULTS
from ..table import Table

Owner = Literal["game", "square", "island", "setting", "meeple", "token"]
_OWNERS: dict[Owner, Any] = {"square": ISLAND_OF, "island": ISLANDS, "setting": DEFAULTS}


@dataclass(frozen=True, slots=True)
class Tracked:
    """A tracked value: its name, owner, start, label, and the `format` that brought it.

    Its type is that of `start`, unless `parse` is given.
    `get` and `put` are for those that an aggregate keeps in a field, with events of their own.
    `only_by` names the lines that alone may change it. A `column` is shown in every table.
    One that `holds` Meeples has a name or None, or a list of names. A `hidden` one is bookkeeping:
    a fact that views, reports and `reconstruct` leave out.
    """

    name: str
    of: Owner
    start: Value
    label: str
    parse: Callable[[Arguments], Value] | None = None
    get: Callable[[Table, Any, Any], Value] | None = None
    put: Callable[[Table, Any, Any, Any], Event] | None = None
    only_by: str | None = None
    column: bool = True
    holds: Literal["meeple"] | None = None
    hidden: bool = False
    format: int = field(kw_only=True)

    def __post_init__(self) -> None:
        if self.of in _OWNERS and not (self.get and self.put):
            raise TypeError(f"a value of a {self.of} needs its own `get` and `put`")

    def read(self, state: Table, owner: Any = None, token: Size | None = None) -> Any:
        if self.get:
            return self.get(state, owner, token)
        kept = state.values if self.of == "game" else state.meeples[owner].values
        return kept.get(self._part(token), self.start)

    def changed(self, state: Table, owner: Any, value: Value, token: Size | None = None) -> Event:
        if self.put:
            return self.put(state, owner, token, value)
        if self.of == "game":
            return table.GameValueChanged(self.name, value)
        return meeple.MeepleValueChanged(owner, self._part(token), value)

    def typed(self, arguments: Arguments) -> Value:
        return (
            self.parse(arguments) if self.parse else value_like(self.start, self.label, arguments)
        )

    @property
    def follows_renames(self) -> bool:
        """Whether it holds Meeples, and needs an event of its own to follow a `rename`."""
        return self.holds is not None and self.get is None

    def facts(self) -> Iterator[tuple[str, "Fact"]]:
        """Each of its facts by name. Those of a Meeple lack the Meeple, and its name."""
        if self.of in _OWNERS:
            yield from ((f"{self.name}.{owner}", Fact(self, owner)) for owner in _OWNERS[self.of])
        else:
            tokens = SIZES if self.of == "token" else (None,)
            yield from ((self._part(token), Fact(self, None, token)) for token in tokens)

    def _part(self, token: Size | None) -> str:
        return f"{token}.{self.name}" if token else self.name


class Fact(NamedTuple):
    """A fact's name taken apart."""

    tracked: Tracked
    owner: Any = None  # A Meeple's name, an Island, a Square or a setting.
    token: Size | None = None

    @property
    def kind(self) -> str:
        return self.tracked.name

    def subject(self) -> str:
        """`the Position of Ann's small Token`."""
        label = self.tracked.label
        match self.tracked.of:
            case "game":
                return label
            case "island":
                return f"the {label} of {ISLANDS[self.owner].title}"
            case "meeple":
                return f"{self.owner}'s {label}"
            case "token":
                return f"the {label} of {self.owner}'s {self.token} Token"
        return f"{label} {self.owner}"


def _of_a_meeple(name: str, start: Value, label: str, event: Any, **more: Any) -> Tracked:
    return Tracked(
        name, "meeple", start, label,
        get=lambda state, owner, _: getattr(state.meeples[owner], name),
        put=lambda state, owner, _, value: event(owner, value),
        format=1, **more,
    )  # fmt: skip


def format_1_values() -> tuple[Tracked, ...]:
    built_in = partial(Tracked, format=1, column=False)
    # fmt: off
    return (
        built_in("round", "game", 0, "Rounds", lambda a: a.number("the round"),
            get=lambda s, *_: s.round, put=lambda s, o, t, v: table.RoundChanged(v)),
        built_in("order", "game", (), "the turn order", order_value, holds="meeple",
            get=lambda s, *_: s.order, put=lambda s, o, t, v: table.OrderChanged(v)),
        built_in("royal-hand", "game", (), "the Royal Hand", hand_value,
            get=lambda s, *_: s.royal_hand, put=lambda s, o, t, v: table.RoyalHandCorrected(v)),
        built_in("square", "square", "white", "Square", Arguments.colour,
            get=lambda s, o, _: s.colour(o),
            put=lambda s, o, _, v: island.SquareRecoloured(
                ISLAND_OF[o], o, s.colour(o) or "white", v)),
        built_in("gate", "island", "closed", "Gate", gate_value,
            get=lambda s, o, _: "open" if s.islands[o].gate_open else "closed",
            put=lambda s, o, _, v: island.GateSet(o, v == "open")),
        built_in("royal", "island", None, "Royal", meeple_value, holds="meeple",
            get=lambda s, o, _: s.islands[o].royal,
            put=lambda s, o, _, v: island.RoyalChanged(o, v)),
        built_in("rule", "setting", None, "the rule", only_by="`rule SETTING VALUE`",
            get=lambda s, o, _: s.settings[o], put=lambda s, o, _, v: table.RuleAmended(o, v)),
        _of_a_meeple("sprint", FULL_SPRINT, "Sprint", meeple.SprintChanged),
        _of_a_meeple("hand", (), "Hand", meeple.HandCorrected, parse=hand_value),
        _of_a_meeple("dice", DICE_TYPES[0], "Dice Type", meeple.DiceTypeChanged, column=False,
            parse=lambda a: a.choice("Dice Type", DICE_TYPES)),
        _of_a_meeple("claimed", False, "Has claimed", meeple.WorthinessChanged, column=False),
        _of_a_meeple("idle", False, "Idle", meeple.IdlenessChanged, column=False,
            only_by="`idle` and `unidle`"),
        built_in("position", "token", 1, "Position",
            parse=lambda a: a.number("a Position", 0, LAST_SQUARE),
            get=lambda s, o, t: s.meeples[o].positions[t],
            put=lambda s, o, t, v: meeple.TokenMoved(o, t, s.meeples[o].positions[t], v)),
        built_in("kittens", "token", 0, "Kittens",
            get=lambda s, o, t: s.meeples[o].kittens[t],
            put=lambda s, o, t, v: meeple.KittensCorrected(o, t, v)),
    )
    # fmt: on
