"""Comparisons that can't be true, can't be false, or can't be worked out."""

import ast
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..syntax import unparse
from .advice import Term, absent, converted, meant, outside, ranging, unequal, written
from .types import NONE, NUMBER, is_of, items_of, list_of, may_equal, span

_ORDERINGS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_EQUALITIES = {ast.Eq: "==", ast.Is: "is", ast.NotEq: "!=", ast.IsNot: "is not"}
_SIGNS = {**_ORDERINGS, **_EQUALITIES, ast.In: "in", ast.NotIn: "not in"}
Foregone = tuple[bool, str]
"""What a comparison always comes to, and why."""


def slip(node: ast.Compare, terms: Sequence[Term], is_bound: bool) -> str | None:
    """What is wrong with it. `is_bound` says that it is one end of a span."""
    links = [(a, _SIGNS[type(op)], b) for op, (a, b) in zip(node.ops, pairwise(terms), strict=True)]
    for link in links:
        if why := _unworkable(*link):
            return f"{written(node)} can't be worked out: {why}"
    found = [_foregone(*link, is_bound) for link in links]
    for outcome, why in filter(None, found):
        if not outcome:
            return f"{written(node)} can't be true: {why}"
    if all(found) and found[0]:
        return f"{written(node)} can't be false: {found[0][1]}"
    left, sign, right = links[0]
    if sign.endswith("in") and isinstance(right.node, ast.List):
        return outside(items_of(right.type), left)
    return None


def _unworkable(left: Term, sign: str, right: Term) -> str | None:
    if sign in _ORDERINGS.values():
        for term in (left, right):
            if not is_of(term.type, "number", "boolean"):
                hint = meant(converted(term, NUMBER))
                return f"`{sign}` needs numbers, but {term.described}{hint}"
    if sign.endswith("in") and not is_of(right.type, "list"):
        equal = f"{left} {'==' if sign == 'in' else '!='} {right}"
        hint = meant(
            equal if may_equal(left.type, right.type) else None,
            converted(right, list_of(left.type)),
        )
        return f"`in` needs a list, but {right.described}{hint}"
    return None


def _foregone(left: Term, sign: str, right: Term, is_bound: bool) -> Foregone | None:
    if sign.endswith("in"):
        return (sign != "in", why) if (why := never_in(left, right, sign)) else None
    if left.type == right.type and unparse(left.node) == unparse(right.node):
        return sign in ("==", "is", "<=", ">="), "both sides are the same"
    if sign in _ORDERINGS.values():
        return None if is_bound else _ordered(left, sign, right)
    if may_equal(left.type, right.type):
        return None
    return sign in ("!=", "is not"), unequal(left, right, sign)


def never_in(item: Term, whole: Term, sign: str = "in") -> str | None:
    """Why the list never holds the item, if so."""
    items = items_of(whole.type)
    if may_equal(item.type, items) or (item.type == NONE and items >= NONE):
        return None
    return absent(item, whole, sign)


def _ordered(left: Term, sign: str, right: Term) -> Foregone | None:
    lesser, greater = (left, right) if sign[0] == "<" else (right, left)
    (low, high), (lowest, highest) = span(lesser.type), span(greater.type)
    gap = 0 if sign.endswith("=") else 1
    always, never = high + gap <= lowest, low + gap > highest
    if not (always or never) or NUMBER & (left.type | right.type):
        return None
    subject = right if isinstance(left.node, ast.Constant | ast.UnaryOp) else left
    why = f"{subject} {ranging(subject.type)}"
    if span(subject.type)[0] == 0 and (0, 0) in (span(left.type), span(right.type)):
        why += meant(f"{subject} {'> 0' if always else '== 0'}")
    return always, why


def bounds(tests: Iterable[ast.expr]) -> list[ast.expr]:
    """The tests that order the same subject as another of them, as `n >= 0 and n <= 3` do."""
    subjects: dict[ast.expr, str] = {
        test: unparse(test.comparators[0] if isinstance(test.left, ast.Constant) else test.left)
        for test in tests
        if isinstance(test, ast.Compare) and type(test.ops[0]) in _ORDERINGS
    }
    counts = Counter(subjects.values())
    return [test for test, subject in subjects.items() if counts[subject] > 1]


def left_bare(before: ast.expr, joint: ast.boolop, after: ast.expr) -> str | None:
    """Why `colour == 'red' or 'black'` doesn't say what it seems to, if these are such a pair."""
    bare, test = (before, after) if _is_bare(before) else (after, before)
    while isinstance(test, ast.BoolOp | ast.UnaryOp) and bare is after:
        test = test.values[-1] if isinstance(test, ast.BoolOp) else test.operand
    if not (_is_bare(bare) and isinstance(test, ast.Compare)):
        return None
    sign, (other, *_) = _SIGNS[type(test.ops[0])], test.comparators
    if isinstance(test.left, ast.Constant):
        word = type(joint).__name__.lower()
        guess = f"{written(test)} {word} {written(bare)} {sign} {written(other)}"
    else:
        choices = ast.List([*(other.elts if isinstance(other, ast.List) else [other]), bare])
        among = {"==": "in", "!=": "not in"}.get(sign, sign)
        guess = f"{written(test.left)} {among} {written(choices)}" if "in" in among else ""
    return f"{written(bare)} stands alone as a test, and is compared with nothing{meant(guess)}"


def _is_bare(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (str, int) and node.value != 0
