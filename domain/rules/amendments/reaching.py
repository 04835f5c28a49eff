"""What a `do` can change, read from its source. What isn't understood may change by any amount."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...board import LAST_SQUARE
from ..gates import GATES_AHEAD
from ..reach import Reach, Toll, to
from ..tracked import Tracked
from .syntax import unparse


class Assignment(NamedTuple):
    """A statement that changes a value of some `thing`, and the statements that it is inside."""

    tracked: Tracked
    thing: ast.expr
    statement: ast.stmt
    inside: tuple[ast.stmt, ...]


class Script:
    """`own` are the names that stand for the actor and their Tokens."""

    def __init__(
        self, body: Sequence[ast.stmt], assignments: Sequence[Assignment], own: set[str]
    ) -> None:
        names = (node for part in body for node in ast.walk(part) if isinstance(node, ast.Name))
        self._bound = [name.id for name in names if isinstance(name.ctx, ast.Store)]
        self._assignments, self._own = assignments, own.difference(self._bound)

    def reaches(self, requires: Sequence[ast.expr] = ()) -> tuple[Reach, ...]:
        """One for each assignment, in an action that meets those conditions."""
        toll = next(self._tolls(), None)
        return tuple(self._reach(each, requires)._replace(toll=toll) for each in self._assignments)

    def _tolls(self) -> Iterator[Toll]:
        for each in self._assignments:
            mine = unparse(each.thing) == "me" and "me" in self._own
            if mine and not each.inside and (amounts := _amounts(each)):
                yield Toll(each.tracked.name, amounts)

    def _reach(self, each: Assignment, requires: Sequence[ast.expr]) -> Reach:
        kind, thing = each.tracked.name, unparse(each.thing)
        own = thing in self._own and each.tracked.of in ("meeple", "token")
        loops = [outer for outer in each.inside if not isinstance(outer, ast.If)]
        reach = Reach(kind, "own" if own else "any", most=None if loops else 1)
        if isinstance(each.tracked.start, tuple) and isinstance(each.statement, ast.AugAssign):
            in_order = each.tracked.get is None  # A page may show a Hand in any order.
            return reach._replace(appends=in_order and isinstance(each.statement.op, ast.Add))
        if not loops or self._once_each(loops, thing):
            reach = reach._replace(by=_amounts(each))
        if kind == "square" and (colours := _assigned(each.statement)):
            reach = reach._replace(step=to(*colours))
        if not isinstance(each.thing, ast.Name) or thing in self._bound:
            return reach
        reach = reach._replace(argument=thing)
        alone = sum(other.tracked.name == kind for other in self._assignments) == 1
        if kind == "position":
            distances = _distances(each.statement, thing) if alone and not loops else None
            over = _required(requires, f"{thing}.square.colour")
            return reach._replace(over=over, step=_travelling(distances) if distances else None)
        if kind != "square":
            return reach
        if alone and (step := reach.step) and (were := _required(requires, f"{thing}.colour")):
            reach = reach._replace(step=lambda was: step(was) if was in were else ())
        return reach._replace(among=self._among(each, thing), sure=alone and not each.inside)

    def _once_each(self, loops: Sequence[ast.stmt], thing: str) -> bool:
        match loops:
            case [ast.For(target=ast.Name(id=name), iter=ast.Attribute(attr="meeples" | "tokens"))]:
                return name == thing and self._bound.count(name) == 1
        return False

    def _among(self, each: Assignment, thing: str) -> frozenset[object] | str | None:
        """The numbers that an `if` holds this Square to, or the game's list of them."""
        match each.inside:
            case (ast.If(test=test, orelse=[]), *_):
                match test:
                    case ast.Compare(
                        ops=[ast.In()], comparators=[ast.Attribute(ast.Name("game"), attr)]
                    ) if unparse(test.left) == f"{thing}.number" and "game" not in self._bound:
                        return attr
                return _required([test], f"{thing}.number")
        return None


def _assigned(statement: ast.stmt) -> tuple[object, ...] | None:
    return _constants(statement.value) if isinstance(statement, ast.Assign) else None


def _amounts(each: Assignment) -> tuple[int, ...] | None:
    """What a `+=` or `-=` can add to a number."""
    is_count = type(each.tracked.start) is int and each.tracked.name != "position"
    if is_count and isinstance(each.statement, ast.AugAssign):
        return _signed(each.statement.op, each.statement.value)
    return None


def _distances(statement: ast.stmt, token: str) -> tuple[int, ...] | None:
    """How far a `+=`, a `-=` or a `travel` sends that Token from where it stands."""
    match statement:
        case ast.AugAssign(op=op, value=distance):
            return _signed(op, distance)
        case ast.Expr(ast.Call(args=[_, ast.BinOp(start, op, distance)])):
            return _signed(op, distance) if unparse(start) == f"{token}.position" else None
    return None


def _travelling(distances: Iterable[int]) -> Callable[[int], list[int]]:
    """A `step` for a Position: each distance on, any Gate on the way, or no move."""

    def ends(at: int) -> list[int]:
        targets = [max(0, min(at + distance, LAST_SQUARE)) for distance in distances]
        return [*targets, *(gate for _, gate in GATES_AHEAD[at] if gate < max(targets)), at]

    return ends


def _signed(op: ast.operator, amount: ast.expr) -> tuple[int, ...] | None:
    given = _constants(amount) or ()
    numbers = tuple(n if isinstance(op, ast.Add) else -n for n in given if type(n) is int)
    plain = isinstance(op, ast.Add | ast.Sub) and numbers and len(numbers) == len(given)
    return numbers if plain else None


def _constants(node: ast.expr) -> tuple[object, ...] | None:
    """All that an expression can give, if it only chooses among constants."""
    match node:
        case ast.Constant(value=value):
            return (value,)
        case ast.IfExp(body=yes, orelse=no):
            one, other = _constants(yes), _constants(no)
            return (*one, *other) if one and other else None
    return None


def _required(tests: Sequence[ast.expr], source: str) -> frozenset[object] | None:
    """The only values that one of these tests allows that expression to have."""
    for test in tests:
        match test:
            case ast.Compare(ops=[ast.Eq()], comparators=[one]) if unparse(test.left) == source:
                values = [one]
            case ast.Compare(ops=[ast.In()], comparators=[ast.List(values)]) if (
                unparse(test.left) == source
            ):
                pass
            case _:
                continue
        if all(map(_constants, values)):
            return frozenset(each for value in values for each in _constants(value) or ())
    return None
