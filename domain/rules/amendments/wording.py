"""An amendment's expressions and statements in English. What has no plain words is quoted."""

import ast
from collections.abc import Collection, Iterator, Sequence

from ...board import ISLANDS
from .syntax import dedent, parse_condition, parse_statements, unparse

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
_FLAGS = ("idle", "open")


def label(name: str) -> str:
    """A value's name in views, unless its amendment gives one."""
    return name.replace("_", " ").capitalize()


def condition(source: str, flags: Collection[str] = ()) -> str:
    """`flags` are the values that are yes or no, which read as `the Meeple is tired`."""
    return _in_words(_with_flags(parse_condition(source), (*flags, *_FLAGS)))


def _with_flags(test: ast.expr, flags: Collection[str]) -> ast.expr:
    match test:
        case ast.Attribute(owner, name) if name in flags:
            return ast.Compare(owner, [ast.Is()], [ast.Constant(name.replace("_", " "))])
        case ast.UnaryOp(ast.Not(), ast.Attribute(owner, name)) if name in flags:
            return ast.Compare(owner, [ast.IsNot()], [ast.Constant(name.replace("_", " "))])
        case ast.BoolOp(joint, parts):
            return ast.BoolOp(joint, [_with_flags(part, flags) for part in parts])
    return test


def effects(source: str) -> list[str]:
    """The statements in words, one a line, indented under their `if` or `for`."""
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
            return f"set {_in_words(target)} to whether {_in_words(value)}"
        case ast.Assign([target], value):
            return f"set {_in_words(target)} to {_in_words(value)}"
        case ast.AugAssign(target, ast.Add(), value):
            return f"add {_in_words(value)} to {_in_words(target)}"
        case ast.AugAssign(target, ast.Sub(), value):
            return f"take {_in_words(value)} from {_in_words(target)}"
        case ast.If(test):
            return f"if {_in_words(test)}:"
        case ast.For(target, items):
            return f"for each {_in_words(target)} of {_in_words(items)}:"
        case ast.Expr(value):
            return _in_words(value)
    return f"`{unparse(statement)}`"


def _in_words(node: ast.expr) -> str:
    match node:
        case ast.Constant(value):
            return value if isinstance(value, str) and value else str(value).lower() or "''"
        case ast.Name(name):
            return _NAMES.get(name, name)
        case ast.List(items):
            return f"[{', '.join(map(_in_words, items))}]"
        case ast.Attribute(ast.Name("game"), "now"):
            return "the time in minutes"
        case ast.Attribute(ast.Name("game"), "current"):
            return "the Current Meeple"
        case ast.Attribute(owner, name):
            return f"{_operand(owner)}'s {name}"
        case ast.Subscript(ast.Name("islands"), ast.Constant(str(name))) if name in ISLANDS:
            return ISLANDS[name].title
        case ast.Subscript(ast.Name("board"), number) if not isinstance(number, ast.Slice):
            return f"Square {_operand(number)}"
        case ast.Subscript(items, ast.Constant(int(place))) if place < len(_PLACES):
            return f"the {_PLACES[place]} of {_operand(items)}"
        case ast.Compare(left, [sign], [right]):
            return f"{_operand(left, ast.BinOp)} {_SIGNS[type(sign)]} {_operand(right, ast.BinOp)}"
        case ast.Compare(first, signs, others):
            links = zip([first, *others], signs, others, strict=False)
            return " and ".join(_in_words(ast.Compare(a, [sign], [b])) for a, sign, b in links)
        case ast.BinOp(left, operator, right) if type(operator) in _SIGNS:
            return f"{_operand(left)} {_SIGNS[type(operator)]} {_operand(right)}"
        case ast.BoolOp(joint, parts):
            return f" {_SIGNS[type(joint)]} ".join(_operand(part, ast.Compare) for part in parts)
        case ast.IfExp(test, then, otherwise):
            rest = _in_words(otherwise)
            rest = rest[1:-1] if isinstance(otherwise, ast.IfExp) else f"otherwise {rest}"
            return f"({_operand(then)} if {_in_words(test)}; {rest})"
        case ast.UnaryOp(ast.Not(), ast.Attribute(owner, "claimed")):
            return f"{_operand(owner)} has not claimed"
        case ast.UnaryOp(ast.Not(), ast.Attribute(owner, name)):
            return f"{_operand(owner)} has no {name}"
        case ast.UnaryOp(ast.Not(), operand):
            return f"not {_operand(operand)}"
        case ast.Call(
            ast.Name("all" | "any" as word),
            [ast.GeneratorExp(test, [ast.comprehension(each, items, [])])],
        ):
            which = "every" if word == "all" else "some"
            return f"(for {which} {_in_words(each)} of {_in_words(items)}, {_in_words(test)})"
        case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]):
            where = "".join(f" where {_in_words(test)}" for test in loop.ifs)
            those = f"each {_in_words(loop.target)} of {_in_words(loop.iter)}{where}"
            same = unparse(item) == unparse(loop.target)
            return f"({those})" if same else f"({_in_words(item)}, for {those})"
        case ast.Call(ast.Name(name), given) if form := _CALLS.get((name, len(given))):
            return form.format(
                *(_operand(g, ast.BinOp if name == "travel" else None) for g in given)
            )
    return f"`{unparse(node)}`"


def _operand(node: ast.expr, bare: type[ast.expr] | None = None) -> str:
    """The node in words, in brackets if it could be read as running on into its neighbours."""
    loose = isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare) and type(node) is not bare
    return f"({_in_words(node)})" if loose else _in_words(node)
