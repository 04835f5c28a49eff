"""What the writer of a slip most likely meant."""

import ast
from typing import NamedTuple

from ....board import ISLANDS, SIZES
from ....errors import quote, unknown
from ....limits import MAX_NUMBER
from ..references import is_item
from ..syntax import unparse
from .types import (
    BOOLEAN,
    COUNT,
    ITEM,
    NONE,
    Case,
    Type,
    is_of,
    items_of,
    kinds,
    may_equal,
    named,
    present,
    span,
)

_WAYS = {  # From a thing to another kind: the attribute that leads there.
    ("square", "number"): "number",
    ("square", "text"): "colour",
    ("square", "list"): "tokens",
    ("token", "number"): "position",
    ("token", "text"): "size",
    ("token", "square"): "square",
    ("token", "meeple"): "owner",
    ("meeple", "text"): "name",
    ("meeple", "list"): "tokens",
    ("island", "text"): "name",
    ("island", "square"): "gate",
    ("island", "meeple"): "royal",
    ("game", "list"): "meeples",
}
_BLANKS = ("None", "0", "''", "'none'", "'None'", "'empty'")
_LONGEST = 80  # Characters of source that a message repeats.


class Term(NamedTuple):
    """An expression and its type."""

    node: ast.expr
    type: Type

    def __str__(self) -> str:
        return written(self.node)

    @property
    def described(self) -> str:
        """`token.square is a Square`."""
        return "this is None" if str(self) == "None" else f"{self} is {named(self.type)}"


def written(node: ast.AST) -> str:
    source = unparse(node)
    return source if len(source) <= _LONGEST else source[: _LONGEST - 3] + "..."


def meant(*sources: str | None) -> str:
    """`; did you mean ...?` with the first that there is."""
    return next((f"; did you mean {source}?" for source in sources if source), "")


def _blank(type: Type) -> str | None:
    """How a value of that type says that it holds nothing."""
    if type >= NONE:
        return "None"
    return {"list": "[]", "number": "0", "text": "''"}.get(min(kinds(type), default=""))


def converted(term: Term, wanted: Type) -> str | None:
    """The source that leads from the term to the type that is wanted."""
    if str(term) in _BLANKS and (blank := _blank(wanted)):
        return blank
    if len(kinds(term.type)) != 1 or len(kinds(wanted)) != 1:
        return None
    (has,), (needs,) = kinds(term.type), kinds(wanted)
    words = {word for case in wanted if case.kind == "text" for word in case.values}
    value = term.node.value if isinstance(term.node, ast.Constant) else None
    if needs == "list" and items_of(wanted) and may_equal(term.type, items_of(wanted)):
        return f"[{term}]"
    if isinstance(term.node, ast.Attribute) and term.node.attr == _WAYS.get((needs, has)) == "name":
        return written(term.node.value)
    if needs == "boolean" and value in (0, 1, "yes", "no", "true", "false", "True", "False"):
        return str(value in (1, "yes", "true", "True"))
    if needs == "number" and str(value).isascii() and str(value).isdigit():
        return str(value)
    if has in ("token", "square") and words and not words & {*SIZES}:
        square = f"{term}.square" if has == "token" else term
        return f"{square}.{'island' if words & {*ISLANDS} else 'colour'}"
    if way := _WAYS.get((has, needs)):
        return f"{term}.{way}"
    return {
        ("list", "number"): f"{'sum' if str(term) == 'dice' else 'len'}({term})",
        ("island", "list"): f"squares_of({term})",
        ("number", "list"): f"range({term})",
        ("number", "square"): f"board[{term}]",
        ("boolean", "number"): f"{int(value)}" if type(value) is bool else f"1 if {term} else 0",
        ("number", "boolean"): f"{term} > 0",
        ("meeple", "token"): f"{term}.small, {term}.medium or {term}.big",
        ("text", "island"): f"islands[{term}]",
        ("text", "token"): f"me.{value}" if value in SIZES else None,
    }.get((has, needs))


def unequal(left: Term, right: Term, sign: str) -> str:
    """Why the two are never equal, and what would be."""
    if NONE in (left.type, right.type):
        other = left if right.type == NONE else right
        empty = _blank(other.type)
        return f"{other} is never None" + meant(empty and f"{other} {sign} {empty}")
    for subject, other in ((left, right), (right, left)):
        if why := outside(other.type, subject):
            return why
    if str(right) in _BLANKS and left.type >= NONE:
        guess = f"{left} {sign} None"
    elif is_of(left.type, "list") and may_equal(items_of(left.type), right.type):
        guess = f"{right} {_membership(sign)} {left}"
        guess = f"len({left}) {sign} {right}" if span(right.type) == (0, 0) else guess
    elif is_of(right.type, "list") and may_equal(items_of(right.type), left.type):
        guess = f"{left} {_membership(sign)} {right}"
    else:
        one, another = converted(left, right.type), converted(right, left.type)
        guesses = [one and f"{one} {sign} {right}", another and f"{left} {sign} {another}"]
        guess = min(filter(None, guesses), key=lambda each: (_detours(each), len(each)), default="")
    return f"{left.described}, and {right.described}{meant(guess)}"


def _detours(source: str) -> int:
    """`square.number == 3` is likelier meant than `square == board[3]`."""
    return sum(
        map(source.count, ("[", "(", " if ", " > 0", " or ", "me.big", "me.medium", "me.small"))
    )


def _membership(sign: str) -> str:
    return "in" if sign in ("==", "is") else "not in"


def absent(left: Term, right: Term, sign: str) -> str:
    """Why the one is never in the other, and what would be."""
    items = items_of(right.type)
    if why := outside(items, left) or outside(left.type, Term(right.node, items), "an item of "):
        return why
    better, each = converted(left, items), converted(Term(ast.Name("x"), items), left.type)
    if is_of(left.type, "list") and may_equal(left.type, right.type):
        guess = f"any(x {sign} {right} for x in {left})"
    elif each and not isinstance(right.node, ast.List) and str(left) != f"{better}.name":
        guess = f"{left} {sign} [{each} for x in {right}]"
    else:
        guess = f"{better} {sign} {right}" if better else ""
    return f"{left.described}, and {right.described}{meant(guess)}"


def outside(given: Type, subject: Term, part: str = "") -> str | None:
    """Why a constant among `given` is none that the subject can be, if it is of the right kind."""
    known = present(subject.type)
    if any(case.is_constant for case in known):
        return None
    for case in sorted(given, key=repr):
        if case.is_constant and not may_equal(frozenset([case]), known):
            if case.kind == "number" and is_of(known, "number"):
                return f"{part}{subject} {ranging(COUNT if known == ITEM else known)}"
            if case.kind == "text" and is_of(known, "text"):
                return _misspelled(case.values[0], min(known, key=repr))
    return None


def _misspelled(word: str, known: Case) -> str:
    if known.values:
        return unknown(known.noun, word, known.values)
    single = "_".join(word.lower().split())
    hint = meant(quote(single) if is_item(single) else None)
    return f"{quote(word)} is not a single word in small letters, as a stored one is{hint}"


def ranging(type: Type) -> str:
    """`is from 0 to 399`."""
    lowest, highest = span(type)
    if type == BOOLEAN:
        return "is True or False"
    if highest == MAX_NUMBER:
        return f"is never below {lowest}"
    return f"is always {lowest}" if lowest == highest else f"is from {lowest} to {highest}"
