"""Expressions, checked against a closed vocabulary and turned into closures that count steps."""

import ast
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ...action import RESERVED_UP_TO
from ...board import COLOURS, ISLANDS, SIZES
from ...dice import DICE_TYPES
from ...errors import quote, unknown
from ...limits import MAX_NESTING
from .operations import ARITHMETIC, COMPARISONS, FUNCTIONS, calculate, compare, integer, items, made
from .references import (
    BOARD,
    EVERY_ISLAND,
    KINDS,
    Attribute,
    Failure,
    GameRef,
    IslandRef,
    Run,
    shown,
)
from .syntax import Mistake, size, unparse

Evaluate = Callable[[Run], Any]
GAME = GameRef()
_CONSTANTS = {  # Value, kind, format.
    "game": (GAME, "game", 2),
    "board": (BOARD, "[square]", 2),
    "islands": (EVERY_ISLAND, "[island]", 3),
}
ITS_ISLAND = "its island"
"""What `island` means in `crown` and `gate`, unless a local has taken that name."""
_BUILT_IN = {name: row[-1] for name, row in (*_CONSTANTS.items(), *FUNCTIONS.items())}
RESERVED = ("me", "last", *(name for name, since in _BUILT_IN.items() if since <= RESERVED_UP_TO))
"""The names that no argument or local may have."""
_SPELLINGS: dict[str, Any] = {
    "colour": COLOURS,
    "island": ("spirit", *ISLANDS),
    "size": SIZES,
    "dice": DICE_TYPES,
}


class Typed(NamedTuple):
    """`kind` is known if it gives a thing, such as `token`, or a list of them, `[token]`."""

    evaluate: Evaluate
    kind: str | None = None


class Compiler:
    """Compiles expressions. `names` gives the kind of each name in scope.

    `used` gathers the names that are read, and `formats` the format of each built-in one.
    The names in `taken` never mean a built-in that came after the reserved ones.
    """

    def __init__(
        self,
        names: Mapping[str, str | None],
        attributes: Mapping[str, Mapping[str, Attribute]],
        formats: set[int],
    ) -> None:
        self.names = dict(names)
        self.attributes, self.formats = attributes, formats
        self.used: set[str] = set()
        self.taken: set[str] = set()

    def expression(self, node: ast.expr) -> Typed:
        match node:
            case ast.Constant(value=value):
                return Typed(lambda _: value)
            case ast.Name():
                return self._name(node)
            case ast.Attribute():
                return self._reading(node)
            case ast.List() if all(type(part) is ast.Constant for part in node.elts):
                fixed = tuple(part.value for part in node.elts if type(part) is ast.Constant)
                return Typed(lambda run: made(run, fixed))
            case ast.List():
                parts = [self.expression(part) for part in node.elts]
                kinds = {part.kind for part in parts}
                kind = f"[{parts[0].kind}]" if len(kinds) == 1 and None not in kinds else None
                return Typed(lambda run: made(run, tuple([p.evaluate(run) for p in parts])), kind)
            case ast.Subscript():
                return self._subscript(node)
            case ast.BinOp() if type(node.op) in ARITHMETIC:
                (left, kind), (right, _), op = (
                    self.expression(node.left),
                    self.expression(node.right),
                    type(node.op),
                )
                return Typed(lambda run: calculate(run, op, left(run), right(run)), kind)
            case ast.UnaryOp(op=ast.Not()):
                inner = self.expression(node.operand).evaluate
                return Typed(lambda run: not inner(run))
            case ast.UnaryOp(op=ast.USub()):
                inner = self.expression(node.operand).evaluate
                return Typed(lambda run: -integer(inner(run)))
            case ast.BoolOp():
                return Typed(self._logic(node))
            case ast.Compare() if COMPARISONS.issuperset(map(type, node.ops)):
                return Typed(self._comparison(node))
            case ast.IfExp():
                test, yes, no = map(self.expression, (node.test, node.body, node.orelse))
                kind = yes.kind if yes.kind == no.kind else None
                return Typed(lambda run: (yes if test.evaluate(run) else no).evaluate(run), kind)
            case ast.ListComp() | ast.GeneratorExp():
                each, kind = self._comprehension(node)
                return Typed(lambda run: made(run, tuple(each(run))), kind and f"[{kind}]")
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._call(name, node)
        hint = "; for whole numbers, divide with //" if " / " in unparse(node) else ""
        raise Mistake(f"an amendment can't say {quote(unparse(node))}{hint}", node)

    def _name(self, node: ast.Name) -> Typed:
        name = node.id
        is_free = name not in self.names and (name in RESERVED or name not in self.taken)
        if name in _CONSTANTS and is_free:
            value, kind, since = _CONSTANTS[name]
            self.formats.add(since)
            return Typed(lambda _: value, kind)
        if name == "island" and is_free and ITS_ISLAND in self.names:
            self.formats.add(3)
            self.used.add(name)
            return Typed(lambda run: run.names[ITS_ISLAND], "island")
        if name not in self.names:
            if fact := facts_written(self.attributes).get(name):
                raise Mistake(f"unknown name {quote(name)}; did you mean {fact}?", node)
            hint = (
                f"; text goes in quotes, as '{name}'"
                if name in (*COLOURS, *ISLANDS, *SIZES)
                else ""
            )
            given = (each.removeprefix("its ") for each in self.names)
            known = (*given, *_CONSTANTS, "True", "False", "None")
            raise Mistake(unknown("name", name, known) + hint, node)
        self.used.add(name)

        def look_up(run: Run) -> Any:
            if name not in run.names:
                raise Failure(f"{name} has no value yet")
            return run.names[name]

        return Typed(look_up, self.names[name])

    def attribute(
        self, node: ast.Attribute
    ) -> tuple[Evaluate, Callable[[Any], Attribute], str | None]:
        """The thing, how to find its attribute, and the kind that it gives."""
        (thing, kind), name = self.expression(node.value), node.attr
        tables = {k: table for k, table in self.attributes.items() if kind in (None, k)}
        found = {t: tables[k][name] for t, k in KINDS.items() if name in tables.get(k, ())}
        if not found:
            known = [known for table in tables.values() for known in table]
            raise Mistake(unknown(f"attribute of {quote(unparse(node.value))},", name, known), node)
        # Where the kind of thing is unknown, a later attribute must not change an older reading.
        source, oldest = unparse(node.value), min(attribute.format for attribute in found.values())
        # An Island is no such danger, since no older expression can hold one.
        found = {t: a for t, a in found.items() if a.format == oldest or t is IslandRef}
        self.formats.add(oldest)
        if name == "now" and GameRef in found and not found[GameRef].tracked:
            self.used.add("game.now")

        def find(it: Any) -> Attribute:
            if attribute := found.get(type(it)):
                return attribute
            if it is None and source == "last":
                raise Failure("there is no Last")
            raise Failure(f"{source} is {shown(it)}, which has no {name}")

        kinds = {attribute.kind for attribute in found.values()}
        return thing, find, kinds.pop() if len(kinds) == 1 else None

    def _reading(self, node: ast.Attribute) -> Typed:
        thing, find, kind = self.attribute(node)
        if isinstance(node.value, ast.Name) and node.value.id == "game":  # Found once, for speed.
            get = find(GAME).get
            return Typed(lambda run: get(run, GAME), kind)
        return Typed(lambda run: find(it := thing(run)).get(run, it), kind)

    def _subscript(self, node: ast.Subscript) -> Typed:
        whole, kind = self.expression(node.value)
        if isinstance(cut := node.slice, ast.Slice):
            lower, upper, step = (
                end and self.expression(end).evaluate for end in (cut.lower, cut.upper, cut.step)
            )

            def part(run: Run) -> Any:
                value = whole(run)
                bounds: Any = slice(
                    lower and integer(lower(run)),
                    upper and integer(upper(run)),
                    step and integer(step(run)),
                )
                if type(value) is not tuple or bounds.step == 0:
                    raise Failure(f"can't take that slice of {shown(value)}")
                return made(run, value[bounds])

            return Typed(part, kind)
        index = self.expression(cut).evaluate
        word = cut.value if isinstance(cut, ast.Constant) else None
        if kind == "[island]" and type(word) is str and word not in ISLANDS:
            raise Mistake(unknown("Major Island", word, ISLANDS), cut)

        def item(run: Run) -> Any:
            value, key = whole(run), index(run)
            if value is EVERY_ISLAND and type(key) is not int:
                return _island(key)
            place = integer(key)
            if type(value) is not tuple:
                raise Failure(f"{shown(value)} is not a list")
            # There is no Square -1, though a list's last item is [-1].
            if not (0 if value is BOARD else -len(value)) <= place < len(value):
                raise Failure(f"{'the board' if value is BOARD else shown(value)} has no [{place}]")
            return value[place]

        return Typed(item, item_kind(kind))

    def _logic(self, node: ast.BoolOp) -> Evaluate:
        parts, stops_at = (
            [self.expression(v).evaluate for v in node.values],
            isinstance(node.op, ast.Or),
        )

        def logic(run: Run) -> Any:
            for part in parts:
                if bool(value := part(run)) == stops_at:
                    break
            return value

        return logic

    def _comparison(self, node: ast.Compare) -> Evaluate:
        check_spelling(node.left, node.comparators[0])
        check_spelling(node.comparators[0], node.left)
        first = self.expression(node.left).evaluate
        pairs = zip(node.ops, node.comparators, strict=True)
        rest = [(type(op), self.expression(other).evaluate) for op, other in pairs]

        def comparison(run: Run) -> bool:
            left = first(run)
            for operation, other in rest:
                if not compare(run, operation, left, left := other(run)):
                    return False
            return True

        return comparison

    def _comprehension(
        self, node: ast.ListComp | ast.GeneratorExp
    ) -> tuple[Callable[[Run], Iterator[Any]], str | None]:
        cost = size(node) - size(node.generators[0].iter)  # The first list is worked out once.
        outer, loops = self.names.copy(), []
        for loop in node.generators:
            if loop.is_async:
                raise Mistake("an amendment can't say 'async'", node)
            name, source = self.loop(loop.target, loop.iter)
            loops.append((name, source, [self.expression(test).evaluate for test in loop.ifs]))
        element, kind = self.expression(node.elt)
        self.names = outer

        def each(run: Run, depth: int = 0) -> Iterator[Any]:
            name, source, tests = loops[depth]
            values, names = items(run, source(run)), run.names
            run.names = names.copy()  # Its own names don't leak.
            try:
                for run.names[name] in values:
                    run.spend(cost)
                    if tests and not all(test(run) for test in tests):
                        continue
                    if depth + 1 < len(loops):
                        yield from each(run, depth + 1)
                    else:
                        yield element(run)
            finally:
                run.names = names

        if len(loops) > MAX_NESTING:
            raise Mistake(f"this is nested more than {MAX_NESTING} deep", node)
        return each, kind

    def loop(self, target: ast.expr, over: ast.expr) -> tuple[str, Evaluate]:
        source, kind = self.expression(over)
        return self.local(target, item_kind(kind)), source

    def local(self, target: ast.expr, kind: str | None) -> str:
        if not isinstance(target, ast.Name) or target.id in RESERVED:
            raise Mistake(f"{quote(unparse(target))} can't be given a value", target)
        self.names[target.id] = kind if self.names.get(target.id, kind) == kind else None
        return target.id

    def _call(self, name: str, node: ast.Call) -> Typed:
        if name not in FUNCTIONS:
            if name == "travel":
                raise Mistake("travel is a statement of a `do`, and gives no value", node)
            raise Mistake(unknown("function", name, [*FUNCTIONS, "travel"]), node)
        function, counts, since = FUNCTIONS[name]
        self.formats.add(since)
        if len(node.args) not in counts:
            raise Mistake(f"{name} can't take {len(node.args)} arguments", node)
        if name in ("any", "all") and isinstance(node.args[0], ast.GeneratorExp):
            each, _ = self._comprehension(node.args[0])
            return Typed(lambda run: _lazily(any if name == "any" else all, each(run)))
        if name == "squares_of":
            check_spelling(ast.Attribute(node, "island"), node.args[0])
        given = [self.expression(argument) for argument in node.args]
        kinds = {"squares_of": "[square]", "distinct": given[0].kind, "without": given[0].kind}
        if len(given) == 1:
            only = given[0].evaluate
            return Typed(lambda run: function(run, only(run)), kinds.get(name))
        return Typed(lambda run: function(run, *[g.evaluate(run) for g in given]), kinds.get(name))


def _island(key: object) -> IslandRef:
    for island in EVERY_ISLAND:
        if key in (island.name, island):
            return island
    raise Failure(f"there is no Major Island {shown(key)}")


def _lazily(decide: Callable[[Any], bool], values: Any) -> bool:
    try:
        return decide(values)
    finally:
        values.close()


def check_spelling(subject: ast.expr, other: ast.expr) -> None:
    """A colour, Island or size that is misspelled would only ever compare as false."""
    if isinstance(subject, ast.Attribute) and (known := _SPELLINGS.get(subject.attr)):
        for word in other.elts if isinstance(other, ast.List) else [other]:
            if (
                isinstance(word, ast.Constant)
                and type(word.value) is str
                and word.value not in known
            ):
                raise Mistake(unknown(subject.attr, word.value, known), word)


def facts_written(attributes: Mapping[str, Mapping[str, Attribute]]) -> dict[str, str]:
    """Each attribute that can be assigned, as it is usually written: `me.fish` for `fish`."""
    return {
        name: f"{'me' if kind == 'meeple' else kind}.{name}"
        for kind, table in attributes.items()
        for name, attribute in table.items()
        if attribute.tracked
    }


def item_kind(kind: str | None) -> str | None:
    return kind[1:-1] if kind and kind[0] == "[" else None
