"""An amendment's `[values]`, checked and made into tracked values."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from ...action import RESERVED_UP_TO
from ...board import SIZES
from ...errors import quote
from ...events.base import Value
from ...limits import MAX_ITEMS, MAX_NUMBER
from ...notation.arguments import meeple_value, meeples_value
from ..tracked import Owner, Tracked
from . import wording
from .document import Document, ValuePart
from .names import check_name, is_title, one_of
from .references import attributes, is_item, is_text
from .syntax import Mistake

OWNERS: tuple[Owner, ...] = ("meeple", "token", "game")
HOLDS: tuple[Literal["meeple"], ...] = ("meeple",)
_VIEWS = ("phase", "endgame", "rank", *SIZES)  # The viewer has facts of its own by these names.


def tracked_value(
    document: Document, name: str, part: ValuePart, values: Mapping[str, Tracked]
) -> Tracked:
    with document.at("values", name, "of"):
        owner = one_of("owner", part.of, OWNERS)
    with document.at("values", name, "holds"):
        holds = None if part.holds is None else one_of("`holds`", part.holds, HOLDS)
    with document.at("values", name, "start"):
        if part.start is None and not holds:
            raise Mistake(f"values.{name} needs its `start`")
        start = _no_meeples(part.start) if holds else _start(part.start)
        parse = (meeple_value if start is None else meeples_value) if holds else None
    old = values.get(name) if part.shared else None
    with document.at("values", name, "label"):
        label = old.label if old else wording.label(name)
        label = label if part.label is None else _label(part.label)
    hidden = bool(old and old.hidden) if part.hidden is None else part.hidden
    tracked = Tracked(
        name, owner, start, label, parse, column=not hidden, holds=holds, hidden=hidden, format=2
    )
    with document.at("values", name):
        check_name("a value", name)
        tables: list[Mapping[str, Any]] = [values, *attributes(values).values()]
        taken = name in _VIEWS or any(t[name].format <= RESERVED_UP_TO for t in tables if name in t)
        if taken and not (
            old and replace(old, label=label, column=not hidden, hidden=hidden) == tracked
        ):
            raise Mistake(f"the name {quote(name)} is in use; a value needs a new one")
    return tracked


def _label(label: str) -> str:
    if not is_title(label):
        raise Mistake("a label is 1-64 letters, digits, spaces, - and _")
    return " ".join(label.split())


def _no_meeples(start: Any) -> Value:
    if start not in (None, []):
        raise Mistake("a value that holds one Meeple has no `start`; a list of them starts as []")
    return None if start is None else ()


def _start(start: Any) -> Value:
    if type(start) is str and is_text(start):
        return start
    if type(start) is bool or (type(start) is int and 0 <= start <= MAX_NUMBER):
        return start
    if type(start) is list and len(start) <= MAX_ITEMS and all(map(is_item, start)):
        return tuple(start)
    raise Mistake(
        "`start` is a whole number from 0, true or false, a single word in small letters, "
        "or a list of such numbers and words"
    )
