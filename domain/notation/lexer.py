"""A line taken apart into words and a note, forgiving how forums and word processors set it."""

import re
from typing import NamedTuple

from ..errors import MalformedError
from ..limits import MAX_NOTE
from ..unicode import is_digit
from .text import inert


class Quoted(str):
    """A word that was in quotes, and so is never a keyword or punctuation."""

    __slots__ = ()


_SIMPLE = re.compile(r"[\w =:]*\Z", re.ASCII)
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_QUOTE = (
    r'"(?:[^"]|"")*"|[\u201c\u201d\u201e](?:[^\u201c\u201d"]|[\u201c\u201d]{2})*[\u201c\u201d"]'
)
_DASH = r"--|(?<![0-9])[\u2014\u2015]|[\u2014\u2015](?![0-9])|(?<!\S)[-\u2012\u2013\u2212](?!\S)"
_PLUS = r"(?<=[0-9])\s*\+\s*(?=[0-9])"
# Compiled on first use, as most commands never need it.
_PIECE = rf"""(?xs)(?P<gap>{_PLUS}|[\s,()\[\]{_INVISIBLE}])
       | (?P<comment>\#)
       | (?P<note>{_DASH})
       | (?P<mark>[=:])
       | (?P<quoted>{_QUOTE})
       | (?P<stray>["\u201c\u201d\u201e])
       | (?P<plain>\w+|.)"""
_NUMBER = re.compile(
    r"[0-9]++\s*(?:$|[.,#\u2013\u2014-]|[0-9]|by\b|sprint\b|halt\b)", re.IGNORECASE
)
_SPACES = re.compile(r"[^\S\x1c-\x1f\x85\x0b\x0c]")
_BULLET = re.compile(
    rf"[\s{_INVISIBLE}]*"
    r"(?:(?:\[\*\]|[*\u2022\u2023\u25e6\u25aa\u00b7>]+|(?:[-+\u2013\u2014]|\(?[0-9]{1,7}[.)])(?=\s))\s*)*"
)


def strip_bullet(line: str) -> str:
    """The line without a list's bullet or number. Actions are numbered by order alone."""
    found = _BULLET.match(line)
    return line[found.end() :] if found else line


def plain_spaces(text: str) -> str:
    return text if text.isascii() and "\t" not in text else _SPACES.sub(" ", text)


class Split(NamedTuple):
    words: list[str]
    note: str | None = None
    dash: str = ""  # What began the note.
    comment: str = ""  # With its #.


def split(text: str) -> Split:
    """A line's words, note and comment. Commas and brackets part words; `=` and `:` are words."""
    if _SIMPLE.match(text):
        return Split(text.replace(":", " : ").replace("=", " = ").split())
    groups: list[list[str]] = [[]]  # The pieces of each word: `"Mary Lou".hand` has three.
    note, dash, comment = None, "", ""
    for piece in re.finditer(_PIECE, text):
        kind, letters = piece.lastgroup, piece[0]
        if kind == "stray":
            raise MalformedError('a quote is never closed; inside quotes, "" is one quote mark')
        if kind == "plain" and inert(letters) != letters:
            raise MalformedError(
                f"{inert(letters)} is a control character and can't be printed; "
                "was this pasted from a coloured terminal?"
            )
        if kind == "comment":
            comment = text[piece.start() :]
            break
        if kind == "note":
            note, dash = _note(text, piece), letters
            break
        if kind == "gap":
            groups.append([])
        elif kind == "mark":
            groups += [[letters], []]
        else:
            groups[-1].append(_unquote(letters) if kind == "quoted" else letters)
    groups = [group for group in groups if group]
    if groups and type(groups[-1][-1]) is str and groups[-1][-1] == ".":
        groups[-1].pop()  # A full stop.
    return Split([_word(group) for group in groups if group], note, dash, comment)


def _unquote(letters: str) -> Quoted:
    doubled = '""' if letters[0] == '"' else "[\u201c\u201d]{2}"
    return Quoted(re.sub(doubled, '"', letters[1:-1]))


def _word(pieces: list[str]) -> str:
    word = "".join(pieces)
    return Quoted(word) if any(isinstance(piece, Quoted) for piece in pieces) else word


def _note(text: str, dash: re.Match[str]) -> str | None:
    note = inert(text[dash.end() :].strip())
    if dash[0] != "--" and is_digit(text[: dash.start()].rstrip()[-1:]) and _NUMBER.match(note):
        raise MalformedError(
            "a dash between numbers is ambiguous: write a range as 50-53, and begin a note with --"
        )
    if len(note) > MAX_NOTE:
        raise MalformedError(f"a note holds at most {MAX_NOTE:,} characters")
    return note or None
