"""An amendment's expressions and statements, read aloud. What has no plain words is quoted."""

import ast
from collections.abc import Iterator, Sequence
from textwrap import dedent

from ..domain.rules.amendments.syntax import parse_condition, parse_statements

_SIGNS: dict[type[ast.AST], str] = {
    ast.Eq: "is", ast.NotEq: "is not", ast.Is: "is", ast.IsNot: "is not",
    ast.Lt: "is less than", ast.LtE: "is at most", ast.Gt: "is more than", ast.GtE: "is at least",
    ast.In: "is among", ast.NotIn: "is not among",
    ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times", ast.And: "and", ast.Or: "or",
}  # fmt: skip
_NAMES = {"me": "the Meeple", "last": "Last", "game": "the game", "was": "what it was"}
_PLACES = ("first", "second", "third")
_CALLS = {
    ("len", 1): "the number of {}",
    ("sum", 1): "the sum of {}",
    ("min", 2): "(the lesser of {} and {})",
    ("max", 2): "(the greater of {} and {})",
    ("distinct", 1): "different ones in {}",
    ("without", 2): "({} without {})",
    ("squares_of", 1): "the Squares of {}",
    ("travel", 2): "move {} to {}, Gates permitting",
}


def condition(source: str) -> str:
    return _said(parse_condition(source))


def effects(source: str) -> list[str]:
    """A line a statement, indented under its `if` or `for`."""
    return list(_steps(parse_statements(dedent(source))))


def _steps(body: Sequence[ast.stmt], margin: str = "") -> Iterator[str]:
    for statement in body:
        yield margin + _step(statement)
        if isinstance(statement, ast.If | ast.For):
            yield from _steps(statement.body, margin + "  ")
            if statement.orelse:
                yield margin + "otherwise:"
                yield from _steps(statement.orelse, margin + "  ")


def _step(statement: ast.stmt) -> str:
    match statement:
        case ast.Assign([target], ast.Compare() | ast.BoolOp(values=[*_, ast.Compare()]) as value):
            return f"set {_said(target)} to whether {_said(value)}"
        case ast.Assign([target], value):
            return f"set {_said(target)} to {_said(value)}"
        case ast.AugAssign(target, ast.Add(), value):
            return f"add {_said(value)} to {_said(target)}"
        case ast.AugAssign(target, ast.Sub(), value):
            return f"take {_said(value)} from {_said(target)}"
        case ast.If(test):
            return f"if {_said(test)}:"
        case ast.For(target, items):
            return f"for each {_said(target)} of {_said(items)}:"
        case ast.Expr(value):
            return _said(value)
    return f"`{ast.unparse(statement)}`"


def _said(node: ast.expr) -> str:
    match node:
        case ast.Constant(value):
            return value if isinstance(value, str) and value else str(value).lower() or "''"
        case ast.Name(name):
            return _NAMES.get(name, name)
        case ast.List(items):
            return f"[{', '.join(map(_said, items))}]"
        case ast.Attribute(owner, name):
            return f"{_inner(owner)}'s {name}"
        case ast.Subscript(ast.Name("board"), number) if not isinstance(number, ast.Slice):
            return f"Square {_inner(number)}"
        case ast.Subscript(items, ast.Constant(int(place))) if place < len(_PLACES):
            return f"the {_PLACES[place]} of {_inner(items)}"
        case ast.Compare(left, [sign], [right]):
            return f"{_inner(left, ast.BinOp)} {_SIGNS[type(sign)]} {_inner(right, ast.BinOp)}"
        case ast.BinOp(left, operator, right) if type(operator) in _SIGNS:
            return f"{_inner(left)} {_SIGNS[type(operator)]} {_inner(right)}"
        case ast.BoolOp(joint, parts):
            return f" {_SIGNS[type(joint)]} ".join(_inner(part, ast.Compare) for part in parts)
        case ast.IfExp(test, then, otherwise):
            rest = _said(otherwise)
            rest = rest[1:-1] if isinstance(otherwise, ast.IfExp) else f"otherwise {rest}"
            return f"({_inner(then)} if {_said(test)}; {rest})"
        case ast.UnaryOp(ast.Not(), operand):
            return f"not {_inner(operand)}"
        case ast.Call(
            ast.Name("all" | "any" as word),
            [ast.GeneratorExp(test, [ast.comprehension(each, items, [])])],
        ):
            which = "every" if word == "all" else "some"
            return f"(for {which} {_said(each)} of {_said(items)}, {_said(test)})"
        case ast.Call(ast.Name(name), given) if form := _CALLS.get((name, len(given))):
            return form.format(*(_inner(g, ast.BinOp if name == "travel" else None) for g in given))
    return f"`{ast.unparse(node)}`"


def _inner(node: ast.expr, bare: type[ast.expr] | None = None) -> str:
    """In brackets, if it could be read as running on into its neighbours."""
    loose = isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare) and type(node) is not bare
    return f"({_said(node)})" if loose else _said(node)
