"""The source of an expression or a `do`, read into a tree of a bounded size.

A source gives the same tree on every Python, and a tree the same text.
"""

import ast
import re
import textwrap
import warnings
from contextlib import suppress
from typing import Any, cast

from ...limits import MAX_NESTING, MAX_NUMBER, MAX_SOURCE, MAX_TEXT
from ...unicode import character_named, is_printable, normalize, unescaped, with_stand_ins

_PIECE = r"""(?xs) \#[^\r\n]*
    | (?P<prefix>[rRuU]?) (?P<quote>'{3}|"{3}|['"]) (?:\\.|[^\\])*? (?:(?P=quote)|\\?\Z)
    | (?P<name>[A-Za-z_\x80-\U0010ffff][\w\x80-\U0010ffff]*)"""
_NAMED_CHARACTER = r"\\\\|\\N\{([-\w ]+)}"
_JOINERS = dict.fromkeys((0x200C, 0x200D, 0x30FB, 0xFF65), "0")  # Inside names since Python 3.13.
_IN_HEX = "\u01c2"  # A letter that begins a name spelled in hexadecimal.
_HEX_NAME = f"{_IN_HEX}[0-9a-f]+"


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
    """A line end is added, so that a backslash may lead on to a last line that is blank."""
    return cast("list[ast.stmt]", _parse(source, f"{source}\n", "exec"))


def dedent(source: str) -> str:
    """A line of any spaces is blank. Before Python 3.14, textwrap knew only ASCII's."""
    return textwrap.dedent("\n".join("" if line.isspace() else line for line in source.split("\n")))


def unparse(node: ast.AST) -> str:
    return unescaped(ast.unparse(node))


def _parse(source: str, padded: str, mode: str) -> Any:
    if len(source) > MAX_SOURCE:
        raise Mistake(f"an expression or a `do` holds at most {MAX_SOURCE:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_respelled(padded), mode=mode)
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
            _restore_names(node)
    if level:
        raise Mistake(f"this is nested more than {MAX_NESTING} deep")
    return cast("ast.Module | ast.Expression", tree).body


def _respelled(source: str) -> str:
    """The source with nothing left that Python would look up in its own Unicode tables."""
    if source.isascii() and "\\N" not in source:
        return source
    return re.sub(_PIECE, _respelled_piece, source)


def _respelled_piece(piece: re.Match[str]) -> str:
    if (name := piece["name"]) and not name.isascii():
        if with_stand_ins(name).translate(_JOINERS).isidentifier():
            return _IN_HEX + name.encode().hex()
        if name.isidentifier():  # Only to a Python with a newer Unicode than ours.
            raise SyntaxError(f"invalid character in {name!a}")
    if piece["quote"] and piece["prefix"] not in ("r", "R"):
        return re.sub(_NAMED_CHARACTER, _numbered_character, piece[0])
    return piece[0]


def _numbered_character(escape: re.Match[str]) -> str:
    with suppress(KeyError, TypeError):  # It names no one character, and Python will say so.
        return f"\\U{ord(character_named(escape[1])):08x}"
    return escape[0]


def _restore_names(node: ast.AST) -> None:
    for field in ("id", "attr", "arg", "name"):
        if isinstance(name := getattr(node, field, None), str) and re.fullmatch(_HEX_NAME, name):
            setattr(node, field, normalize("NFKC", bytes.fromhex(name[1:]).decode()))


def _check_constant(node: ast.AST) -> None:
    """Before all else, since a message can't quote, nor a log hold, every one that Python reads."""
    match node:
        case ast.Constant(value=int(number)):
            fits = number <= MAX_NUMBER
        case ast.Constant(value=str(text)):
            fits = len(text) <= MAX_TEXT and is_printable(text)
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
