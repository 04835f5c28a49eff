"""The type of an expression that has compiled, and the slips in it."""

import ast
from collections.abc import Iterable, Mapping
from itertools import pairwise

from ....board import LAST_SQUARE
from ....limits import STEPS
from ..references import Attribute
from ..syntax import Mistake
from . import comparisons
from .advice import Term, converted, meant, outside, written
from .types import (
    BOOLEAN,
    COUNT,
    NOTHING,
    NUMBER,
    Type,
    constant,
    either,
    fits,
    is_of,
    items_of,
    kinds,
    list_of,
    named,
    of_kind,
    present,
    span,
    when,
)
from .vocabulary import ANY_ISLAND_NAME, EVERY_ISLAND, ISLAND_NAME, Scope, of_attribute

Attributes = Mapping[str, Mapping[str, Attribute]]
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_OF_A_LIST = ("len", "any", "all", "min", "max", "sum", "sorted", "distinct", "without")
_SQUARE = of_kind("square")
_CONSTANTS = {
    "game": of_kind("game"),
    "board": list_of(_SQUARE, LAST_SQUARE + 1),
    "islands": EVERY_ISLAND,
}


class Expressions:
    """Works out types. `slips` gathers what is wrong, and `read` the names that are read."""

    def __init__(self, names: Scope, attributes: Attributes) -> None:
        self.names, self.attributes = dict(names), attributes
        self.slips: list[Mistake] = []
        self.read: set[str] = set()
        self._bounds: set[ast.expr] = set()
        self._steps = STEPS

    def slip(self, cause: str, where: ast.AST) -> Type:
        self.slips.append(Mistake(cause, where))
        return NOTHING

    def term(self, node: ast.expr, is_test: bool = False) -> Term:
        """Raises Mistake once it has taken too long, as loops made for the purpose could."""
        type = self._type(node, is_test)
        self._steps -= 1 + _cases(type) // 4
        if self._steps < 0:
            raise Mistake("this is too tangled to check; use fewer locals", node)
        if is_test and _is_bare_text(node, type):
            self.slip(f"{written(node)} is text, not a test; compare something with it", node)
        return Term(node, type)

    def note_bounds(self, tests: Iterable[ast.expr]) -> None:
        """Note the comparisons that together mark out a span, since one may state the obvious."""
        self._bounds.update(comparisons.bounds(tests))

    def _type(self, node: ast.expr, is_test: bool) -> Type:
        match node:
            case ast.Constant(value=value):
                return constant(value)
            case ast.Name(id=name):
                self.read.add(name)
                return self.names.get(name, _CONSTANTS.get(name, NOTHING))
            case ast.Attribute():
                return either(*self.attribute(node))
            case ast.List(elts=parts):
                return list_of(either(*(self.term(part, is_test).type for part in parts)))
            case ast.Subscript():
                return self._subscript(node)
            case ast.BinOp():
                return self.arithmetic(self.term(node.left), node.op, self.term(node.right))
            case ast.UnaryOp(op=ast.Not()):
                self.term(node.operand, is_test=True)
            case ast.UnaryOp(operand=ast.Constant(value=int(number))):
                return constant(-number)
            case ast.UnaryOp():
                return self.number(self.term(node.operand), "`-`")
            case ast.BoolOp():
                return self._logic(node, is_test)
            case ast.Compare():
                terms = [self.term(each) for each in (node.left, *node.comparators)]
                self._steps -= sum(_cases(a.type) * _cases(b.type) for a, b in pairwise(terms)) // 4
                if why := comparisons.slip(node, terms, node in self._bounds):
                    self.slip(why, node)
            case ast.IfExp():
                self.term(node.test, is_test=True)
                return either(*(self.term(each, is_test).type for each in (node.body, node.orelse)))
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node, is_test)
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name, [self.term(a, name in ("any", "all")) for a in node.args])
        return BOOLEAN

    def wrong(self, term: Term, wanted: Type, user: str) -> Type:
        hint = meant(converted(term, wanted))
        return self.slip(f"{user} needs {named(wanted)}, but {term.described}{hint}", term.node)

    def number(self, term: Term, user: str) -> Type:
        return NUMBER if is_of(term.type, "number", "boolean") else self.wrong(term, NUMBER, user)

    def items(self, term: Term, user: str) -> Type:
        if not is_of(term.type, "list"):
            return self.wrong(term, list_of(NOTHING), user)
        return items_of(term.type)

    def attribute(self, node: ast.Attribute) -> list[Type]:
        """Its type, for each kind of thing that it may be asked of."""
        thing, name = self.term(node.value), node.attr
        found = {kind: self.attributes.get(kind, {}).get(name) for kind in kinds(thing.type)}
        if all(found.values()):
            return [of_attribute(kind, name, each) for kind, each in found.items() if each]
        owners = (of_kind(kind) for kind, table in self.attributes.items() if name in table)
        better = next(filter(None, (converted(thing, owner) for owner in owners)), None)
        hint = meant(better and f"{better}.{name}")
        if is_of(thing.type, "list"):
            hint = f"; ask each of its items, as in [x.{name} for x in {thing}]"
        self.slip(f"{thing.described}, which has no {name}{hint}", node)
        return []

    def _subscript(self, node: ast.Subscript) -> Type:
        whole = self.term(node.value)
        if isinstance(cut := node.slice, ast.Slice):
            for end in filter(None, (cut.lower, cut.upper, cut.step)):
                self.number(self.term(end), "a slice")
            return list_of(self.items(whole, "a slice"))
        index = self.term(cut)
        if present(whole.type) == EVERY_ISLAND and not is_of(index.type, "number"):
            self._island(index, ISLAND_NAME, f"{whole}[...]")
            return of_kind("island")
        items = self.items(whole, "an index")
        if self.number(index, "an index") and len(whole.type) == 1:
            (case,) = whole.type
            count = len(case.values) if case.kind == "list" else 0
            least = 0 if whole.type == _CONSTANTS["board"] else -count
            places = (c.values[0] for c in index.type if c.is_constant)
            if count and (past := [place for place in places if not least <= place < count]):
                self.slip(f"{whole} has no [{max(past)}]; it runs from [0] to [{count - 1}]", node)
        return items

    def _island(self, term: Term, names: Type, user: str) -> None:
        """It must be an Island, or one of those names."""
        if not fits(term.type, names | of_kind("island")):
            self.wrong(term, names, user)
        elif why := outside(term.type, Term(term.node, names)):
            self.slip(why, term.node)

    def arithmetic(self, left: Term, operation: ast.operator, right: Term) -> Type:
        sign = f"`{_SIGNS[type(operation)]}`"
        if isinstance(operation, ast.Add) and not (left.type and right.type):
            return NOTHING
        if is_of(left.type, "list") and isinstance(operation, ast.Add):
            if is_of(right.type, "list"):
                return list_of(either(items_of(left.type), items_of(right.type)))
            cause = f"{left} is a list, so only a list can be added to it{meant(f'[{right}]')}"
            return self.slip(cause, right.node)
        if left.type and is_of(left.type, "list") and isinstance(operation, ast.Sub):
            item = right.node.elts[:1] if isinstance(right.node, ast.List) else [right.node]
            hint = meant(*(f"without({left}, {written(each)})" for each in item))
            return self.slip(f"{left} is a list, so {sign} can't take from it{hint}", left.node)
        if isinstance(operation, ast.FloorDiv | ast.Mod) and span(right.type) == (0, 0):
            return self.slip("this divides by 0", right.node)
        return self.number(left, sign) and self.number(right, sign)

    def _logic(self, node: ast.BoolOp, is_test: bool) -> Type:
        is_or = isinstance(node.op, ast.Or)
        self.note_bounds(node.values)
        for before, after in pairwise(node.values):
            # `n > 1 and 3 or 0` is an old way to choose a value.
            is_choice = not is_test and (not is_or or isinstance(before, ast.BoolOp))
            if not is_choice and (why := comparisons.left_bare(before, node.op, after)):
                return self.slip(why, after)
        *first, last = node.values
        stops = [
            when(is_or, self.term(each, is_test or isinstance(each, ast.Constant)).type)
            for each in first
        ]
        return either(*stops, self.term(last, is_test).type)

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, is_test: bool) -> Type:
        outer, read, own = self.names.copy(), self.read, set[str]()
        for loop in node.generators:
            self.read = set()
            items = self.items(self.term(loop.iter), "`for`")
            read |= self.read - own
            assert isinstance(loop.target, ast.Name)
            self.names[loop.target.id], self.read = items, set()
            own.add(loop.target.id)
            for test in loop.ifs:
                self.term(test, is_test=True)
            read |= self.read - own
        element = self.term(node.elt, is_test).type
        self.names, self.read = outer, read | (self.read - own)
        return list_of(element)

    def _call(self, name: str, given: list[Term]) -> Type:
        first = given[0]
        if name in ("abs", "range") or (name in ("min", "max") and given[1:]):
            for each in given:
                self.number(each, name)
            return list_of(NUMBER) if name == "range" else COUNT if name == "abs" else NUMBER
        if name == "squares_of":
            self._island(first, ANY_ISLAND_NAME, name)
            return list_of(_SQUARE)
        if name not in _OF_A_LIST:
            return NOTHING
        items = self.items(first, name)
        if name == "sorted" and is_of(items, "text"):
            return list_of(items)
        if name in ("min", "max", "sum", "sorted"):
            if not is_of(items, "number", "boolean"):
                number = converted(Term(ast.Name("x"), items), NUMBER)
                hint = meant(number and f"[{number} for x in {first}]")
                return self.slip(f"{name} needs numbers, but {first.described}{hint}", first.node)
            return list_of(NUMBER) if name == "sorted" else NUMBER
        if name == "without" and (why := comparisons.never_in(given[1], first)):
            hint = meant(converted(given[1], items))
            self.slip(f"without has nothing to drop: {why.partition('; ')[0]}{hint}", first.node)
        if name in ("distinct", "without"):
            return list_of(items)
        return COUNT if name == "len" else BOOLEAN


def _cases(type: Type) -> int:
    return sum(1 + _cases(case.items) for case in type)


def _is_bare_text(node: ast.expr, type: Type) -> bool:
    """Whether it is text that can't be empty or None, or is written out."""
    if isinstance(node, ast.Attribute):
        return bool(type) and all(case.kind == "text" and case.values for case in type)
    return isinstance(node, ast.Constant) and isinstance(node.value, str)
