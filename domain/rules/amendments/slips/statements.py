"""The slips in a `do`: in what it assigns, and in its locals."""

import ast
from collections.abc import Iterator

from ....errors import nearest
from ....hands import FULL_HAND
from ..expressions import facts_written
from ..syntax import Mistake
from .advice import Term, converted, meant, outside, written
from .expressions import Attributes, Expressions
from .types import (
    ITEM,
    NONE,
    NOTHING,
    TEXT,
    Type,
    either,
    fits,
    is_of,
    items_of,
    kinds,
    named,
    of_kind,
    present,
    widened,
)
from .vocabulary import COLOUR, POSITION, Scope


class Statements:
    """Follows a `do` in order. After an `if` or a `for`, a local has each type it may have."""

    def __init__(self, names: Scope, attributes: Attributes) -> None:
        self._types, self._given = Expressions(names, attributes), names
        self._set: dict[str, ast.stmt] = {}  # Where each local is first set.
        self._read: set[str] = set()  # Those that may be read after that.
        self._loops: dict[ast.For, dict[str, Type]] = {}  # Kept, or nesting would be exponential.

    def slips(self, body: list[ast.stmt]) -> list[Mistake]:
        self._block(body)
        return [*self._types.slips, *self._of_locals()]

    def _block(self, body: list[ast.stmt]) -> None:
        for statement in body:
            self._statement(statement)

    def _term(self, node: ast.expr, is_test: bool = False) -> Term:
        self._types.read = set()
        term = self._types.term(node, is_test)
        self._read |= self._types.read & self._set.keys()
        return term

    def _statement(self, node: ast.stmt) -> None:
        types = self._types
        match node:
            case ast.Assign(targets=[target]):
                self._assign(node, target, self._term(node.value))
            case ast.AugAssign(target=target):
                told = len(types.slips)
                total = types.arithmetic(types.term(target), node.op, by := self._term(node.value))
                self._assign(node, target, Term(by.node, total), told < len(types.slips))
            case ast.If():
                types.note_bounds(_tests(node))
                self._term(node.test, is_test=True)
                before = types.names.copy()
                self._block(node.body)
                taken, types.names = types.names, before
                self._block(node.orelse)
                types.names = _merged(taken, types.names)
            case ast.For(target=ast.Name(id=name)):
                self._loop(node, name)
            case ast.Expr(value=ast.Call(args=[token, to])):
                if not is_of((which := self._term(token)).type, "token"):
                    types.wrong(which, of_kind("token"), "travel")
                where = self._term(to)
                position = Term(ast.Name("a Position"), POSITION)
                if types.number(where, "travel") and (why := outside(where.type, position)):
                    back = (
                        isinstance(to, ast.UnaryOp) and f"{which}.position - {written(to.operand)}"
                    )
                    types.slip(f"travel can't go to {where}: {why}{meant(back or None)}", node)

    def _loop(self, node: ast.For, name: str) -> None:
        """Go through its body until the types settle, and keep the slips of the last time."""
        types = self._types
        items = types.items(self._term(node.iter), "`for`")
        told, after = len(types.slips), _merged(self._loops.get(node, {}), types.names)
        before = None
        while before != (now := (after, len(self._set))):
            before, types.names = now, after | {name: items}
            del types.slips[told:]
            self._block(node.body)
            after = _merged(after, types.names)
        self._loops[node], types.names = after, after.copy()

    def _assign(self, node: ast.stmt, target: ast.expr, value: Term, told: bool = False) -> None:
        types = self._types
        if isinstance(target, ast.Name):
            types.names[target.id] = widened(value.type)
            self._set.setdefault(target.id, node)
            return
        assert isinstance(target, ast.Attribute)
        types.read = set()
        for wanted in types.attribute(target):
            if not told and (why := _misfit(Term(target, wanted), value, node)):
                types.slip(why, node)
        self._read |= types.read & self._set.keys()

    def _of_locals(self) -> Iterator[Mistake]:
        attributes = self._types.attributes
        facts = facts_written(attributes)
        enacted = {
            name
            for table in attributes.values()
            for name, attribute in table.items()
            if attribute.tracked and attribute.tracked.get is None
        }
        for name, node in self._set.items():
            if name in enacted and name not in self._given:
                cause = f"this sets a local, and not the value {name}{meant(facts[name])}"
                yield Mistake(f"{cause} If a local is meant, give it another name", node)
            elif name not in self._read:
                known = facts | {local: local for local in sorted(self._read)}
                hint = meant(known.get(nearest(name, known) or ""))
                cause = f"the local {name} is set and never read, so this changes nothing{hint}"
                yield Mistake(cause, node)


def _tests(node: ast.If) -> Iterator[ast.expr]:
    """Its own, and that of each `elif`."""
    yield node.test
    if len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
        yield from _tests(node.orelse[0])


def _merged(one: Scope, other: Scope) -> dict[str, Type]:
    differing = (name for name in one if one[name] is not other.get(name))
    return {**other, **{name: either(one[name], other.get(name, NOTHING)) for name in differing}}


def _misfit(target: Term, value: Term, node: ast.stmt) -> str | None:
    """Why the fact can't hold the value, if it can't."""
    wanted = COLOUR if target.type >= COLOUR else target.type  # A Square can't lose its colour.
    if value.type == NONE and wanted >= NONE:
        return None
    if not fits(value.type, wanted):
        if isinstance(node, ast.AugAssign):
            return f"{target.described}, so it can't go up or down{meant(f'{target} = ...')}"
        hint = meant((better := converted(value, wanted)) and f"{target} = {better}")
        return f"{target} holds {named(wanted)}, but {value.described}{hint}"
    if not is_of(wanted, "list"):
        if why := outside(value.type, Term(target.node, wanted)):
            return f"{target} can't be {value}: {why}"
        return None
    items, allowed = items_of(value.type), items_of(wanted)
    if not is_of(items, *(("number", "text") if allowed == ITEM else kinds(allowed))):
        given = present(items) - allowed
        listed = value.node.elts[-1:] if isinstance(value.node, ast.List) else []
        hint = meant(
            *(converted(Term(e, given), TEXT if allowed == ITEM else allowed) for e in listed)
        )
        return f"{target} holds {named(wanted)}, so it can't hold {named(given)}{hint}"
    if why := outside(items, Term(target.node, allowed), "an item of "):
        return f"{target} can't hold that: {why}"
    is_a_hand = kinds(allowed) == {"number"}
    if is_a_hand and isinstance(value.node, ast.List) and len(value.node.elts) > FULL_HAND:
        return f"a Hand holds at most {FULL_HAND} numbers, not {len(value.node.elts)}"
    return None
