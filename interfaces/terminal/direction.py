"""Keeps a line in order at a terminal that lays out Hebrew and Arabic from right to left.

Such a terminal draws whatever lies between two such names, an arrow or a row of Squares, backwards
with them. A left-to-right mark after each name prevents it. Isolates would too, but a line that is
pasted back may not hold them, whereas it may hold this mark between its words.
"""

import re

LEFT_TO_RIGHT = "\u200e"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_IN_WORD = r"[^\s,;:=()\[\]]"
_QUOTED = r'(?:"[^"]*")+'
_WHOLE = rf"(?<!\S)-- .*|(?<!\w){_QUOTED}{_IN_WORD}*"  # A note, or a name in quotes.
_WORD = rf"{_WHOLE}|{_LETTER}{_IN_WORD}*"
_PHRASE = rf"{_WORD}(?:(?<={_LETTER}) {_LETTER}{_IN_WORD}*)*"
_NOTATION = rf"^\s*(?:{_QUOTED}|[^\s:]+): [a-z]|(?:^\s*|[`:\d] ?)(?:rename|round) (?!\d+\b)"


def names_apart(text: str) -> str:
    """With a mark after each right-to-left name or note, and never inside one."""
    if not _right_to_left(text):
        return text
    # In a sentence, two words together are one name. In an action they would be in quotes.
    return re.sub(_WORD if re.search(_NOTATION, text) else _PHRASE, _closed, text)


def opening(line: str) -> str:
    """What to print first, since some terminals take a line's direction from its first letter."""
    return LEFT_TO_RIGHT * _right_to_left(line)


def _closed(found: re.Match[str]) -> str:
    """A fact's name needs no mark after its Latin ending, and so can be copied into a command."""
    text = found[0]
    closed = re.search(f"[A-Za-z{LEFT_TO_RIGHT}]$", text)
    return text + LEFT_TO_RIGHT * (_right_to_left(text) and not closed)


def _right_to_left(text: str) -> bool:
    return not text.isascii() and bool(re.search(_LETTER, text))
