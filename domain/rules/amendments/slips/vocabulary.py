"""The type of each attribute and name, from its declaration, and narrower where more is known."""

from collections.abc import Mapping

from ....board import COLOURS, ISLANDS, LAST_SQUARE, SIZES
from ....dice import DICE_TYPES
from ..enacted import HIGHEST_NUMBER
from ..expressions import ITS_ISLAND
from ..references import Attribute
from ..triggers import SCOPES
from ..verbs import Takes, scope
from .types import (
    BOOLEAN,
    COUNT,
    ITEM,
    NONE,
    NOTHING,
    TEXT,
    WORD,
    Case,
    Type,
    list_of,
    numbers,
    of_kind,
)

Scope = Mapping[str, Type]
COLOUR = of_kind("text", COLOURS, "colour")
ISLAND_NAME = of_kind("text", tuple(ISLANDS), "Island")
ANY_ISLAND_NAME = of_kind("text", ("spirit", *ISLANDS), "Island")
POSITION = numbers(0, LAST_SQUARE)
MEEPLE = of_kind("meeple")
EVERY_ISLAND = frozenset([Case("list", range(len(ISLANDS)), "by name", of_kind("island"))])
_ATTRIBUTES = {
    ("meeple", "name"): TEXT,
    ("meeple", "idle"): BOOLEAN,
    ("meeple", "hand"): list_of(COUNT),
    ("meeple", "dice"): of_kind("text", DICE_TYPES, "Dice Type"),
    ("meeple", "tokens"): list_of(of_kind("token"), len(SIZES)),
    ("token", "size"): of_kind("text", SIZES, "size"),
    ("token", "position"): POSITION,
    ("square", "number"): POSITION,
    ("square", "island"): ANY_ISLAND_NAME,
    ("square", "colour"): COLOUR | NONE,
    ("island", "name"): ISLAND_NAME,
    ("island", "open"): BOOLEAN,
    ("island", "royal"): MEEPLE | NONE,
    ("game", "royal_hand"): list_of(COUNT),
    ("game", "round"): COUNT,
    ("game", "islands"): EVERY_ISLAND,
    ("game", "now"): COUNT,
    ("game", "current"): MEEPLE | NONE,
}
_ARGUMENTS = {
    "colour": COLOUR,
    "rolled-colour": COLOUR,
    "word": WORD,
    "number": numbers(0, HIGHEST_NUMBER),
    "dice": list_of(COUNT, 2),
}
_WAS = {"recolour": COLOUR, "move": POSITION, "royal": MEEPLE | NONE}
_STARTS: dict[type, Type] = {bool: BOOLEAN, int: COUNT, str: WORD, tuple: list_of(ITEM)}


def declared(kind: str) -> Type:
    """The type that a declaration writes as `token` or `[token]`."""
    return list_of(of_kind(kind[1:-1])) if kind[0] == "[" else of_kind(kind)


def of_attribute(owner: str, name: str, attribute: Attribute) -> Type:
    tracked = attribute.tracked
    is_enacted = tracked is not None and tracked.get is None
    if not is_enacted and (owner, name) in _ATTRIBUTES:
        return _ATTRIBUTES[owner, name]
    if attribute.kind:
        return declared(attribute.kind) | (NONE if tracked and tracked.start is None else set())
    if tracked is None:
        return NOTHING
    return _STARTS.get(type(tracked.start), NOTHING)


def of_action(takes: Takes, is_enacted: bool) -> Scope:
    """What the conditions and `do` of a verb can name."""
    names = {
        name: declared(kind) if kind else _argument(takes[name]) if is_enacted else COUNT
        for name, kind in scope(takes).items()
    }
    if ITS_ISLAND in names:
        names.setdefault("island", names[ITS_ISLAND])
    return names | {"last": names["last"] | NONE}


def _argument(type: str) -> Type:
    if type.startswith("die "):
        return numbers(1, int(type.split()[1]))
    return _ARGUMENTS.get(type, NOTHING)


def of_trigger(event: str) -> Scope:
    return {
        name: _WAS[event] if name == "was" else declared(str(kind))
        for name, kind in SCOPES[event].items()
    }
