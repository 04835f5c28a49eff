"""The operators and functions of the language. Each checks its operands and pays for its work."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from ...board import ISLANDS
from ...limits import MAX_ITEMS, MAX_NUMBER
from .references import BOARD, Failure, IslandRef, Run, shown


def integer(value: Any) -> int:
    if type(value) is int and -MAX_NUMBER <= value <= MAX_NUMBER:
        return value
    if type(value) is not int and type(value) is not bool:
        raise Failure(f"{shown(value)} is not a number")
    if abs(value) > MAX_NUMBER:
        raise Failure(f"a number goes past {MAX_NUMBER:,}")
    return int(value)


def items(run: Run, value: Any) -> tuple[Any, ...]:
    if type(value) is not tuple:
        raise Failure(f"{shown(value)} is not a list")
    run.spend(len(value) // 8)
    return value


def made(run: Run, value: tuple[Any, ...]) -> tuple[Any, ...]:
    """A new list. It is charged for all that it holds, so nested ones can't grow unpaid."""
    if len(value) > MAX_ITEMS:
        raise Failure(f"a list goes past {MAX_ITEMS:,} items")
    run.spend(len(value) // 8 + (sum(map(weight, value)) if tuple in map(type, value) else 0))
    return value


def weight(value: Any, depth: int = 0) -> int:
    if type(value) is not tuple:
        return 0
    if depth > 1:
        raise Failure("lists are nested too deeply")
    nested = sum(weight(item, depth + 1) for item in value) if tuple in map(type, value) else 0
    return 1 + len(value) // 8 + nested


_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ORDERINGS: dict[type, Callable[[int, int], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
ARITHMETIC = frozenset(_ARITHMETIC)
COMPARISONS = frozenset((*_ORDERINGS, ast.Eq, ast.NotEq, ast.In, ast.NotIn, ast.Is, ast.IsNot))


def calculate(run: Run, operation: type, left: Any, right: Any) -> Any:
    if operation is ast.Add and type(left) is tuple:
        return made(run, left + items(run, right))
    try:
        return integer(_ARITHMETIC[operation](integer(left), integer(right)))
    except ZeroDivisionError:
        raise Failure("it divides by 0") from None


def compare(run: Run, operation: type, left: Any, right: Any) -> bool:
    if ordering := _ORDERINGS.get(operation):
        return ordering(integer(left), integer(right))
    if type(left) is tuple:
        run.spend(weight(left, -1))
    if operation is ast.In or operation is ast.NotIn:
        run.spend(weight(right, -1))
        return (left in items(run, right)) == (operation is ast.In)
    return bool(left == right) == (operation is ast.Eq or operation is ast.Is)


def _numbers(run: Run, *given: Any) -> list[int]:
    numbers = items(run, given[0]) if len(given) == 1 else given
    run.spend(len(numbers))
    return [integer(number) for number in numbers]


def _extreme(pick: Callable[[list[int]], int]) -> Callable[..., int]:
    def extreme(run: Run, *given: Any) -> int:
        if numbers := _numbers(run, *given):
            return pick(numbers)
        raise Failure("an empty list has no least or greatest")

    return extreme


def _sorted(run: Run, value: Any) -> tuple[Any, ...]:
    run.spend(len(items(run, value)))
    words = all(type(item) is str for item in value)
    return tuple(sorted(value if words else map(integer, value)))


def _range(run: Run, *bounds: Any) -> tuple[int, ...]:
    if bounds[2:] == (0,):
        raise Failure("a range can't go in steps of 0")
    return made(run, tuple(range(*map(integer, bounds))[: MAX_ITEMS + 1]))


def _distinct(run: Run, value: Any) -> tuple[Any, ...]:
    run.spend(len(items(run, value)) + weight(value, -1))
    return tuple(dict.fromkeys(value))


def _without(run: Run, value: Any, item: Any) -> tuple[Any, ...]:
    place = value.index(item) if compare(run, ast.In, item, value) else len(value)
    return (*value[:place], *value[place + 1 :])


def _squares_of(run: Run, island: Any) -> tuple[Any, ...]:
    for name, span in ISLANDS.items():
        if island in (name, IslandRef(name)):
            return made(run, BOARD[span.lowest : span.gate + 1])
    if island == "spirit":
        return BOARD[:1]
    raise Failure(f"there is no Island {shown(island)}")


# Each with how many arguments it takes, and the stored format that brought it.
FUNCTIONS: dict[str, tuple[Callable[..., Any], range, int]] = {
    "len": (lambda run, value: len(items(run, value)), range(1, 2), 2),
    "min": (_extreme(min), range(1, 10), 2),
    "max": (_extreme(max), range(1, 10), 2),
    "sum": (lambda run, value: integer(sum(_numbers(run, value))), range(1, 2), 2),
    "abs": (lambda _, value: abs(integer(value)), range(1, 2), 2),
    "all": (lambda run, value: all(items(run, value)), range(1, 2), 2),
    "any": (lambda run, value: any(items(run, value)), range(1, 2), 2),
    "sorted": (_sorted, range(1, 2), 2),
    "range": (_range, range(1, 4), 2),
    "distinct": (_distinct, range(1, 2), 2),
    "without": (_without, range(2, 3), 2),
    "squares_of": (_squares_of, range(1, 2), 2),
}
