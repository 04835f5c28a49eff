"""A `Test` is a compiled condition, and a `Script` a compiled `do`."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from textwrap import dedent
from typing import Any, cast

from ...board import ISLAND_OF, LAST_SQUARE
from ...errors import quote
from ...events.base import Event
from ...table import Table
from ...words import listed
from ..gates import GATES_AHEAD, landing
from ..reach import Reach
from ..tracked import Tracked
from .expressions import Compiler, check_spelling
from .limits import STEPS
from .operations import calculate, integer, items
from .syntax import Mistake, parse_condition, parse_statements, size
from .things import Failure, MeepleRef, Run, SquareRef, TokenRef, attributes, shown, whose

Names = Mapping[str, str | None]
Perform = Callable[[Run], None]
MOST_SHOWN = 4  # Values, in a finding.


class Test:
    def __init__(self, source: str, names: Names, values: Mapping[str, Tracked]) -> None:
        tree = parse_condition(source)
        self.source = " ".join(source.split())
        compiler = Compiler(names, attributes(values))
        self._evaluate, self._cost = compiler.expression(tree).evaluate, size(tree)
        self.uses = frozenset(compiler.used)
        self._parts = dict(_readings(tree, compiler))

    def holds(self, run: Run) -> bool:
        """One that fails is false."""
        try:
            run.spend(self._cost)
            return bool(self._evaluate(run))
        except Failure:
            return False

    def holds_within(self, payer: Run, names: dict[str, Any]) -> bool:
        """It has its usual steps, so that the answer is the same, and `payer` is charged after."""
        holds = self.holds(run := Run(payer.state, names))
        payer.steps -= STEPS - run.steps
        return holds

    def why_not(self, state: Table, names: dict[str, Any]) -> str | None:
        """`me.energy >= 2 doesn't hold: me.energy is 1`, or None if it does."""
        run = Run(state, names)
        try:
            run.spend(self._cost)
            if self._evaluate(run):
                return None
        except Failure as failure:
            return f"{self.source} can't be worked out, as {failure}"
        values = []
        for source, evaluate in list(self._parts.items())[:MOST_SHOWN]:
            try:
                values.append(f"{source} is {shown(evaluate(run))}")
            except Failure:  # The whole stopped short of it, or left too few steps.
                continue
        return f"{self.source} doesn't hold" + (f": {listed(values)}" if values else "")


def _readings(node: ast.AST, compiler: Compiler) -> Iterator[tuple[str, Callable[[Run], Any]]]:
    """The parts of an expression that a player would want the values of."""
    is_verdict = isinstance(node, ast.Call) and ast.unparse(node.func) in ("any", "all")
    if isinstance(node, ast.Attribute | ast.Subscript | ast.Call | ast.Name) and not is_verdict:
        try:
            evaluate, kind = compiler.expression(node)
        except Mistake:  # It uses a comprehension's own name.
            pass
        else:
            if kind not in ("game", "[square]"):
                yield ast.unparse(node), evaluate
            return
    for child in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
        yield from _readings(child, compiler)


def _pay_at_gates(run: Run, token: TokenRef, target: int) -> None:
    """A journey is charged for the enacted Worthy tests that it may meet."""
    tests, owner = cast(Any, run.state.rules).in_force.worthy, run.state.meeples[token.owner]
    for island, gate in GATES_AHEAD[owner.positions[token.size]]:
        if gate < target and island in tests and owner.tokens_at(gate):
            tests[island].holds_within(run, {"me": MeepleRef(owner.name)})
            run.spend(0)


class Script:
    def __init__(
        self, source: str, names: Names, values: Mapping[str, Tracked], own: Iterable[str] = ()
    ) -> None:
        """`own` are the names that stand for the actor's Tokens."""
        self.source = dedent(source).strip()
        body = parse_statements(dedent(source))
        used = (node for part in body for node in ast.walk(part) if isinstance(node, ast.Name))
        rebound = {name.id for name in used if isinstance(name.ctx, ast.Store)}
        self._own = {"me", "last", *own} - rebound
        self.reaches: list[Reach] = []
        self._values = values
        self._compiler = Compiler(names, attributes(values))
        self._perform = self._block(body)
        self.uses = frozenset(self._compiler.used)

    def run(self, run: Run) -> list[Event]:
        """Raises Failure, and then has done nothing."""
        start = run.state
        self._perform(run)
        return list(run.changes(start))

    def _block(self, body: list[ast.stmt]) -> Perform:
        statements = [self._statement(node) for node in body]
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
        first = quote(ast.unparse(node).partition("\n")[0])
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
        tables = self._compiler.attributes.values()
        assignable = [a.tracked for table in tables if (a := table.get(target.attr)) and a.tracked]
        if not assignable:
            raise Mistake(f"{quote(ast.unparse(target))} can be read, but not assigned", target)
        self._reaches(assignable[0], target.value)

        def assign(run: Run) -> None:
            new, it = value(run), thing(run)
            tracked = find(it).tracked
            assert tracked
            if type(it) is not SquareRef or it.number in ISLAND_OF:
                run.assign(tracked, *whose(it), new)

        return assign

    def _travel(self, token: ast.expr, to: ast.expr) -> Perform:
        which, where = (self._compiler.expression(part).evaluate for part in (token, to))
        position = self._values["position"]
        self._reaches(position, token)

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

    def _reaches(self, tracked: Tracked, thing: ast.expr) -> None:
        own = ast.unparse(thing) in self._own and tracked.of in ("meeple", "token")
        self.reaches.append(Reach(tracked.name, "own" if own else "any"))
