"""An amendment's source, compiled: a `Test` is a condition, and a `Procedure` is a `do`.

Each is compiled on first use, so one that a later amendment has replaced costs nothing.
"""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar, cast

from ...board import ISLAND_OF, LAST_SQUARE
from ...errors import MalformedError, quote
from ...events.base import Event
from ...limits import STEPS
from ...table import Table
from ...unicode import normalize
from ...words import listed
from ..allowance import charge
from ..gates import GATES_AHEAD, landing
from ..reach import Reach
from ..tracked import Tracked
from . import wording
from .expressions import Compiler, check_spelling
from .operations import calculate, integer, items
from .reaching import Assignment, Script
from .references import Failure, MeepleRef, Run, SquareRef, TokenRef, attributes, shown, whose
from .syntax import Mistake, dedent, parse_condition, parse_statements, size, unparse

Names = Mapping[str, str | None]
Perform = Callable[[Run], None]
MOST_SHOWN = 4  # Values, in a finding.
COMPILING_STEPS = 3  # For each character of source.


class Compiled(Protocol):
    @property
    def uses(self) -> frozenset[str]: ...


Code = TypeVar("Code", bound=Compiled)


class Program(Generic[Code]):
    def __init__(self, source: str, names: Names, values: Mapping[str, Tracked]) -> None:
        self._written, self._names, self._values = source, names, values
        self.formats: set[int] = set()  # Of the built-in names that it uses, once compiled.

    def checked(self) -> Self:
        """Compile it now. Raises Mistake."""
        self._code = self._compile()
        return self

    @property
    def uses(self) -> frozenset[str]:
        """The names that it reads."""
        return self._code.uses

    def reads(self, name: str) -> bool:
        """As `name in uses`, without compiling one that doesn't hold the word."""
        return name in self._normalized and name in self.uses

    @property
    def reads_now(self) -> bool:
        return "now" in self._normalized and "game.now" in self.uses

    @cached_property
    def _normalized(self) -> str:
        return normalize("NFKC", self._written)  # As Python's parser reads names.

    @cached_property
    def _code(self) -> Code:
        try:
            return self._compile()
        except Mistake as mistake:  # It was checked at enactment, so the log has been altered.
            raise MalformedError(f"an amendment in force has a mistake: {mistake}") from None

    def _compile(self) -> Code:
        raise NotImplementedError

    def _compiler(self) -> Compiler:
        return Compiler(self._names, attributes(self._values), self.formats)


class Expression(NamedTuple):
    evaluate: Callable[[Run], Any]
    cost: int
    uses: frozenset[str]


class Test(Program[Expression]):
    @cached_property
    def source(self) -> str:
        return " ".join(self._written.split())

    @cached_property
    def in_words(self) -> str:
        flags = [name for name, value in self._values.items() if type(value.start) is bool]
        return wording.condition(self._written, set(flags) - {"claimed"})

    @property
    def tree(self) -> ast.expr:
        return parse_condition(self._written)

    def _compile(self) -> Expression:
        tree, compiler = parse_condition(self._written), self._compiler()
        return Expression(compiler.expression(tree).evaluate, size(tree), frozenset(compiler.used))

    @cached_property
    def _parts(self) -> dict[str, Callable[[Run], Any]]:
        """The first few subexpressions, by their source. A finding shows their values."""
        parts: dict[str, Callable[[Run], Any]] = {}
        tree, compiler = self.tree, self._compiler()
        loops = (node.target for node in ast.walk(tree) if isinstance(node, ast.comprehension))
        compiler.taken.update(map(unparse, loops))
        for source, evaluate in _subexpressions(tree, compiler):
            parts[source] = evaluate
            if len(parts) == MOST_SHOWN:
                break
        return parts

    def charge_compiling(self) -> None:
        """Charge the allowance for compiling it, even if that is cached, so answers never vary."""
        charge(COMPILING_STEPS * len(self._written), once_for=self)

    def _evaluate(self, run: Run) -> Any:
        self.charge_compiling()
        before, code = run.steps, self._code
        try:
            run.spend(code.cost)
            return code.evaluate(run)
        finally:
            charge(before - run.steps)

    def holds(self, run: Run) -> bool:
        """Whether it is true. One that can't be worked out is false."""
        try:
            return bool(self._evaluate(run))
        except Failure:
            return False

    def holds_within(self, payer: Run, names: dict[str, Any]) -> bool:
        """Whether it holds, given its usual steps. Those that it uses are taken from `payer`."""
        holds = self.holds(run := Run(payer.state, names))
        payer.steps -= STEPS - run.steps
        return holds

    def why_not(self, state: Table, names: dict[str, Any]) -> str | None:
        """`me.energy >= 2 doesn't hold: me.energy is 1`, or None if it does."""
        run = Run(state, names)
        try:
            if self._evaluate(run):
                return None
        except Failure as failure:
            return f"{self.source} can't be worked out, as {failure}"
        charge(COMPILING_STEPS * len(self._written), once_for=(self, "parts"))
        values, before = [], run.steps
        for source, evaluate in self._parts.items():
            try:
                values.append(f"{source} is {shown(evaluate(run))}")
            except Failure:  # The whole stopped short of it, or left too few steps.
                continue
        charge(before - run.steps)
        return f"{self.source} doesn't hold" + (f": {listed(values)}" if values else "")


def _subexpressions(
    node: ast.AST, compiler: Compiler
) -> Iterator[tuple[str, Callable[[Run], Any]]]:
    """The parts of an expression that a player would want the values of."""
    is_verdict = isinstance(node, ast.Call) and unparse(node.func) in ("any", "all")
    if isinstance(node, ast.Attribute | ast.Subscript | ast.Call | ast.Name) and not is_verdict:
        try:
            evaluate, kind = compiler.expression(node)
        except Mistake:  # It uses a comprehension's own name.
            pass
        else:
            if kind not in ("game", "[square]", "[island]") and not _is_hidden(node, compiler):
                yield unparse(node), evaluate
            return
    for child in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
        yield from _subexpressions(child, compiler)


def _is_hidden(node: ast.AST, compiler: Compiler) -> bool:
    """Whether it reads a value that is bookkeeping."""
    names = (part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute))
    read = (table.get(name) for name in names for table in compiler.attributes.values())
    return any(each and each.tracked and each.tracked.hidden for each in read)


def _pay_at_gates(run: Run, token: TokenRef, target: int) -> None:
    """Charge a `travel` for the enacted Worthy tests at the Gates on its way."""
    tests, owner = cast(Any, run.state.rules).in_force.worthy, run.state.meeples[token.owner]
    for island, gate in GATES_AHEAD[owner.positions[token.size]]:
        if gate < target and island in tests and owner.tokens_at(gate):
            tests[island].holds_within(run, {"me": MeepleRef(owner.name)})
            run.spend(0)


class Procedure(Program["Statements"]):
    def __init__(
        self, source: str, names: Names, values: Mapping[str, Tracked], own: Iterable[str] = ()
    ) -> None:
        """`own` are the names that stand for the actor's Tokens."""
        super().__init__(source, names, values)
        self._own = tuple(own)
        self._reaches: dict[tuple[Test, ...], tuple[Reach, ...]] = {}

    @property
    def source(self) -> str:
        return dedent(self._written).strip()

    def reaches(self, tests: Iterable[Test] = ()) -> tuple[Reach, ...]:
        """What it can change, if it is run only when those tests hold."""
        if (tests := tuple(tests)) not in self._reaches:
            self._reaches[tests] = self._code.script.reaches([test.tree for test in tests])
        return self._reaches[tests]

    def run(self, run: Run) -> list[Event]:
        """The events that running it makes. Raises Failure, and then has changed nothing."""
        start = run.state
        self._code.perform(run)
        return list(run.changes(start))

    def _compile(self) -> "Statements":
        body = parse_statements(dedent(self._written))
        return Statements(body, self._compiler(), self._values, self._own)


class Statements:
    def __init__(
        self, body: list[ast.stmt], compiler: Compiler, values: Mapping[str, Tracked],
        own: Iterable[str],
    ) -> None:  # fmt: skip
        self._assignments: list[Assignment] = []
        self._path: list[ast.stmt] = []  # The statement being compiled, after those it is inside.
        self._values, self._compiler = values, compiler
        self.perform = self._block(body)
        self.uses = frozenset(compiler.used)
        self.script = Script(body, self._assignments, {"me", "last", *own})

    def _block(self, body: list[ast.stmt]) -> Perform:
        statements = []
        for node in body:
            self._path.append(node)
            statements.append(self._statement(node))
            self._path.pop()
        cost = sum(map(size, body))

        def block(run: Run) -> None:
            run.spend(cost)
            for statement in statements:
                statement(run)

        return block

    def _statement(self, node: ast.stmt) -> Perform:
        compiler = self._compiler
        match node:
            case ast.Assign(targets=[target]):
                check_spelling(target, node.value)
                return self._assignment(target, *compiler.expression(node.value))
            case ast.AugAssign(op=ast.Add() | ast.Sub()):
                (was, kind), (by, _) = map(compiler.expression, (node.target, node.value))
                operation = type(node.op)
                return self._assignment(
                    node.target, lambda r: calculate(r, operation, was(r), by(r)), kind
                )
            case ast.If():
                test = compiler.expression(node.test).evaluate
                yes, no = self._block(node.body), self._block(node.orelse)
                return lambda run: (yes if test(run) else no)(run)
            case ast.For(orelse=[]):
                name, source = compiler.loop(node.target, node.iter)
                body = self._block(node.body)

                def loop(run: Run) -> None:
                    for item in items(run, source(run)):
                        run.names[name] = item
                        body(run)

                return loop
            case ast.Expr(
                value=ast.Call(func=ast.Name(id="travel"), args=[token, to], keywords=[])
            ):
                return self._travel(token, to)
            case ast.Expr():
                compiler.expression(node.value)  # Its own mistake says more, if it has one.
        first = quote(unparse(node).partition("\n")[0])
        raise Mistake(
            f"a `do` has only =, +=, -=, if, for and travel(token, position), not {first}", node
        )

    def _assignment(
        self, target: ast.expr, value: Callable[[Run], Any], kind: str | None
    ) -> Perform:
        if not isinstance(target, ast.Attribute):
            name = self._compiler.local(target, kind)
            return lambda run: run.names.__setitem__(name, value(run))
        thing, find, _ = self._compiler.attribute(target)
        of = self._compiler.expression(target.value).kind
        tables = (table for k, table in self._compiler.attributes.items() if of in (None, k))
        assignable = [a.tracked for table in tables if (a := table.get(target.attr)) and a.tracked]
        if not assignable:
            raise Mistake(f"{quote(unparse(target))} can be read, but not assigned", target)
        for each in assignable:
            self._note_reach(each, target.value)

        def assign(run: Run) -> None:
            new, it = value(run), thing(run)
            if (tracked := find(it).tracked) is None:
                raise Failure(f"{target.attr} of {shown(it)} can be read, but not assigned")
            if type(it) is not SquareRef or it.number in ISLAND_OF:
                run.assign(tracked, *whose(it), new)

        return assign

    def _travel(self, token: ast.expr, to: ast.expr) -> Perform:
        which, where = (self._compiler.expression(part).evaluate for part in (token, to))
        position = self._values["position"]
        self._note_reach(position, token)

        def travel(run: Run) -> None:
            it, target = which(run), max(0, min(integer(where(run)), LAST_SQUARE))
            if type(it) is not TokenRef:
                raise Failure("there is no Last" if it is None else f"{shown(it)} is not a Token")
            _pay_at_gates(run, it, target)
            owner = run.state.meeples[it.owner]
            run.assign(
                position,
                it.owner,
                it.size,
                landing(run.state, owner, owner.positions[it.size], target, False),
            )

        return travel

    def _note_reach(self, tracked: Tracked, thing: ast.expr) -> None:
        *inside, statement = self._path
        self._assignments.append(Assignment(tracked, thing, statement, tuple(inside)))
