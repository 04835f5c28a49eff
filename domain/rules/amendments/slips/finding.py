"""Every slip in an amendment, with its line."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from ..amendment import InForce, amended
from ..document import AmendmentError, Document, Parts
from ..references import attributes
from ..syntax import Mistake, dedent, parse_condition, parse_statements
from ..verbs import takes_of
from .expressions import Attributes, Expressions
from .statements import Statements
from .vocabulary import MEEPLE, Scope, of_action, of_trigger

Path = tuple[str | int, ...]
Finder = Callable[[str, Scope, Attributes], list[Mistake]]
MOST_SLIPS = 20  # Told of one amendment.


@lru_cache(maxsize=512)
def slips(before: InForce, text: str) -> tuple[AmendmentError, ...]:
    """The slips in a text that has passed `check`, in the order of their lines."""
    document, after = Document(text), amended(before, text, 0)
    found: dict[tuple[Path, int, str], AmendmentError] = {}
    for path, mistake in _mistakes(document.parts, before, after):
        try:
            with document.at(*path):
                raise mistake
        except AmendmentError as slip:
            found[path, slip.line, slip.cause] = AmendmentError(slip.line, slip.cause)
        if len(found) == MOST_SLIPS:
            break
    return tuple(sorted(found.values(), key=lambda slip: slip.line))


def _mistakes(parts: Parts, before: InForce, after: InForce) -> Iterator[tuple[Path, Mistake]]:
    for name in parts.values:
        old, new = before.values.get(name), after.values[name]
        if old and old == new and type(old.start) is not type(new.start):
            kind = "true or false" if type(old.start) is bool else "a number"
            cause = f"{name} is already {kind}; did you mean start = {str(old.start).lower()}?"
            yield ("values", name, "start"), Mistake(cause)
    for name in parts.actions:
        if after.verbs[name].repealed:
            cause = f"{name} stays repealed, so it is a foul whatever this changes"
            yield ("actions", name), Mistake(f'{cause}; did you mean restore = ["{name}"] too?')
    known = attributes(after.values)
    for path, source, names, find in _sources(parts, after):
        try:
            found = find(source, names, known)
        except Mistake as too_tangled:
            found = [too_tangled]
        yield from ((path, mistake) for mistake in found)


def _sources(parts: Parts, after: InForce) -> Iterator[tuple[Path, str, Scope, Finder]]:
    """Each condition and `do`, with the names that it can use."""
    if parts.do is not None:
        yield ("do",), parts.do, {}, _in_do
    for name, part in parts.actions.items():
        verb = after.verbs[name]
        names = of_action(takes_of(verb), verb.takes is not None)
        for id, source in part.require.items():
            yield ("actions", name, "require", id), source, names, _in_test
        if part.do is not None:
            yield ("actions", name, "do"), part.do, names, _in_do
    for id, source in parts.every.require.items() if parts.every else ():
        yield ("every", "require", id), source, of_action({}, True), _in_test
    for island, source in parts.worthy.items():
        yield ("worthy", island), source, {"me": MEEPLE}, _in_test
    for id, source in parts.every.require.items() if parts.every else ():
        yield ("every", "require", id), source, of_action({}, True), _in_test
    if parts.victory is not None:
        yield ("victory",), parts.victory, {"me": MEEPLE}, _in_test
    for place, when in enumerate(parts.when):
        yield ("when", place, "do"), when.do, of_trigger(when.event), _in_do


def _in_test(source: str, names: Scope, known: Attributes) -> list[Mistake]:
    expressions = Expressions(names, known)
    expressions.term(parse_condition(source), is_test=True)
    return expressions.slips


def _in_do(source: str, names: Scope, known: Attributes) -> list[Mistake]:
    return Statements(names, known).slips(parse_statements(dedent(source)))
