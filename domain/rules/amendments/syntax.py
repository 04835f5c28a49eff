"""The source of an expression or a `do`, read into a tree of a bounded size."""

import ast
import warnings
from typing import Any, cast

from .limits import MAX_NESTING, MAX_NUMBER, MAX_SOURCE, MAX_TEXT


class Mistake(Exception):
    """What is wrong with some source, and on which of its lines."""

    def __init__(self, cause: str, where: ast.AST | int = 1) -> None:
        super().__init__(cause)
        self.line: int = where if isinstance(where, int) else getattr(where, "lineno", 1)


def parse_condition(source: str) -> ast.expr:
    """It is read in brackets, so that it may run over several lines."""
    tree: ast.expr = _parse(source, f"({source}\n)", "eval")
    if not source.strip():
        raise Mistake('this condition is empty; one that always holds is written "True"')
    if (tree.lineno, tree.col_offset) == (1, 0) and not isinstance(tree, ast.Tuple):
        raise Mistake("can't read this: its brackets don't match")
    return tree


def parse_statements(source: str) -> list[ast.stmt]:
    return cast("list[ast.stmt]", _parse(source, source, "exec"))


def _parse(source: str, padded: str, mode: str) -> Any:
    if len(source) > MAX_SOURCE:
        raise Mistake(f"an expression or a `do` holds at most {MAX_SOURCE:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(padded, mode=mode)
    except SyntaxError as error:
        hint = "; to compare, write ==" if mode == "eval" and " = " in source else ""
        line = min(error.lineno or 1, source.rstrip().count("\n") + 1)
        raise Mistake(f"can't read this: {error.msg}{hint}", line) from None
    except (ValueError, RecursionError, MemoryError):
        raise Mistake("can't read this: it is too deeply nested, or is not text") from None
    level: list[ast.AST] = [tree]
    for _ in range(MAX_NESTING):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        for node in level:
            _check_constant(node)
    if level:
        raise Mistake(f"this is nested more than {MAX_NESTING} deep")
    return cast("ast.Module | ast.Expression", tree).body


def _check_constant(node: ast.AST) -> None:
    """Before all else, since a message can't quote, nor a log hold, every one that Python reads."""
    match node:
        case ast.Constant(value=int(number)):
            fits = number <= MAX_NUMBER
        case ast.Constant(value=str(text)):
            fits = len(text) <= MAX_TEXT and text.isprintable()
        case ast.Constant(value=other):
            fits = other is None
        case _:
            fits = not isinstance(node, ast.JoinedStr)
    if not fits:
        raise Mistake(
            f"a constant is a whole number up to {MAX_NUMBER:,}, or a short line of text", node
        )


def size(node: ast.AST) -> int:
    """The steps that going through it once is charged."""
    return sum(isinstance(part, ast.expr | ast.stmt) for part in ast.walk(node))
