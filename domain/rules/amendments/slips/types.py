"""Types. A type is the set of cases that a value may fall under, so `a if c else b` has both's."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ....limits import MAX_NUMBER
from ....words import listed
from ..references import is_item

MOST_NESTED = 4  # Lists in lists. Deeper ones can't be made in play.
_NOUNS = {
    "number": "a number",
    "boolean": "True or False",
    "text": "text",
    "item": "a number or a word",
    "none": "None",
    "game": "the game",
    "island": "an Island",
}


class Case(NamedTuple):
    """A kind of value, and the few `values` that it may have, if those are known.

    The kinds are the things of `references`, and `number`, `boolean`, `text`, `list`, `none` and
    `item`, which is a stored list's. A list's `values` are its indexes.
    """

    kind: str
    values: Sequence[Any] = ()
    noun: str = ""
    items: "frozenset[Case]" = frozenset()

    @property
    def is_constant(self) -> bool:
        return self.kind != "list" and len(self.values) == 1


Type = frozenset[Case]
NOTHING: Type = frozenset()
"""Of the items of `[]`, or of a slip that has been told already. It fits anywhere."""


def of_kind(kind: str, values: Sequence[Any] = (), noun: str = "") -> Type:
    return frozenset([Case(kind, values, noun)])


def numbers(lowest: int, highest: int = MAX_NUMBER, noun: str = "") -> Type:
    return of_kind("number", range(lowest, highest + 1), noun)


def list_of(items: Type, length: int = 0) -> Type:
    return frozenset([Case("list", range(length), items=_shallow(items, MOST_NESTED))])


NUMBER, COUNT = numbers(-MAX_NUMBER), numbers(0)
BOOLEAN = of_kind("boolean", range(2))
TEXT, ITEM, NONE = of_kind("text"), of_kind("item"), of_kind("none")
WORD = of_kind("text", noun="word")
"""Text that a line gave or a value holds: a single word, or none."""


def constant(value: object) -> Type:
    if isinstance(value, int):
        return of_kind("boolean" if type(value) is bool else "number", range(value, value + 1))
    return NONE if value is None else of_kind("text", (value,))


def _shallow(type: Type, depth: int) -> Type:
    return frozenset(
        case._replace(items=_shallow(case.items, depth - 1)) if case.items else case
        for case in (type if depth else ())
    )


def either(*types: Type) -> Type:
    """What may be any of them. Their lists are merged into one case, to keep it small."""
    cases = NOTHING.union(*types)
    lists = [case for case in cases if case.kind == "list"]
    if len(lists) < 2:
        return cases
    return cases.difference(lists) | list_of(either(*(case.items for case in lists)))


def items_of(type: Type) -> Type:
    return either(*(case.items for case in type))


def present(type: Type) -> Type:
    """What may be None counts as its other type."""
    return (type - NONE) or type


def kinds(type: Type) -> set[str]:
    return {case.kind for case in present(type)}


def is_of(type: Type, *wanted: str) -> bool:
    """Whether it is always of those kinds. A stored list's item may be a number or text."""
    return kinds(type) <= {*wanted, *(["item"] if {"number", "text"} & {*wanted} else [])}


def fits(type: Type, wanted: Type) -> bool:
    """Whether it is always of a kind that is wanted. A size, say, doesn't fit a colour."""
    sorts = (case for case in type if case.kind == "text" and not case.is_constant)
    return is_of(type, *kinds(wanted)) and all(may_equal(frozenset([c]), wanted) for c in sorts)


def widened(type: Type) -> Type:
    """Without its constant numbers, as a local such as `cost = 3` is there to be changed."""
    wide = {"number": NUMBER, "boolean": BOOLEAN}
    return either(
        *(wide.get(c.kind, frozenset([c])) if c.is_constant else frozenset([c]) for c in type)
    )


def when(truth: bool, type: Type) -> Type:
    """The cases that are left if it counts as true, or as false."""
    left = set[Case]()
    for case in type:
        if case.kind == "boolean":
            left |= constant(truth) if truth in case.values else NOTHING
        elif case.kind in ("number", "text") and case.is_constant:
            left |= {case} if bool(case.values[0]) == truth else NOTHING
        elif case.kind in ("number", "text", "item", "list") or truth != (case.kind == "none"):
            left.add(case)
    return frozenset(left)


def span(type: Type) -> tuple[int, int]:
    """The least and greatest that a number can be."""
    ranges = [c.values if c.kind in ("number", "boolean") else () for c in present(type)]
    if not (ranges and all(ranges)):
        return -MAX_NUMBER, MAX_NUMBER
    return min(each[0] for each in ranges), max(each[-1] for each in ranges)


def may_equal(one: Type, other: Type) -> bool:
    if NONE not in (one, other):
        one, other = present(one), present(other)
    return not (one and other) or any(_meet(a, b) for a in one for b in other)


def _meet(one: Case, other: Case) -> bool:
    both = {one.kind, other.kind}
    if both <= {"number", "boolean"}:
        return bool(max(one.values[0], other.values[0]) <= min(one.values[-1], other.values[-1]))
    for stored, given in ((one, other), (other, one)):
        is_written = given.is_constant and given.kind != "boolean"
        if is_written and stored in ITEM | WORD and not is_item(given.values[0]):
            return stored in WORD and given.values[0] == ""
    if "item" in both:
        return both <= {"item", "number", "boolean", "text"}
    if both == {"list"}:
        return may_equal(one.items, other.items)
    if both == {"text"} and one.values and other.values:
        return any(word in other.values for word in one.values)
    return len(both) == 1


def named(type: Type) -> str:
    """`a Square`, `a list of numbers`, `a number or text`."""
    return listed(sorted({_noun(case) for case in present(type)}), "or")


def _noun(case: Case) -> str:
    if case.kind == "list":
        return f"a list of {_plural(present(case.items))}" if case.items else "a list"
    if case.kind == "text" and case.noun:
        return "an Island's name" if case.noun == "Island" else f"a {case.noun}"
    return _NOUNS.get(case.kind, f"a {case.kind.capitalize()}")


def _plural(cases: Iterable[Case]) -> str:
    plurals = {"text": "words", "item": "numbers and words", "none": "None"}
    plurals |= {"number": "numbers", "list": "lists", "boolean": "True or False"}
    return listed(sorted({plurals.get(c.kind, f"{c.kind.capitalize()}s") for c in cases}))
