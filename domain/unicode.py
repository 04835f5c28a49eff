"""Characters as Unicode 18 has them, whichever Unicode this Python was built with.

Python 3.11 has Unicode 14, and to it a newer emoji or letter is no character at all. Whatever
decides if some text is accepted, or what it means, asks here and not `str`.
"""

import re
import unicodedata
from typing import Literal, cast

import unicodedata2

# An old character of each category, or of each group of them.
_STAND_INS = {"Nd": "\u0660", "Nl": "\u2180", "L": "\xaa", "M": "\u0300", "N": "\xbd"}
_STAND_INS |= {"P": "\xa7", "S": "\xa9", "C": "\uffff", "Z": "\uffff"}

# The case foldings since Unicode 14, which unicodedata2 doesn't give.
_BEFORE_THEIR_SMALL = (
    0x1C89, 0xA7CC, 0xA7CE, 0xA7D2, 0xA7D4, 0xA7DA, 0x1DF40, 0x1DF48, 0x1DF4A, 0x1DF4D, 0x1DF51,
    *range(0x1DF68, 0x1DF70, 2), *range(0x1DF72, 0x1DF80, 2),
)  # fmt: skip
_FOLDINGS: dict[int, int | str] = {
    **{capital: capital + 1 for capital in _BEFORE_THEIR_SMALL},
    **{capital: capital + 32 for capital in range(0x10D50, 0x10D66)},  # Garay.
    **{capital: capital + 27 for capital in range(0x16EA0, 0x16EB9)},  # Beria Erfe.
    0xA7CB: 0x264, 0xA7DC: 0x19B, 0xA7DD: 0x277, 0xA7E2: 0x27C, 0xAB6C: 0xAB4B, 0xAB6D: 0xAB4C,
    0x1DF95: "ss",
}  # fmt: skip
_ESCAPE = re.compile(r"\\(?:\\|u([0-9a-f]{4})|U([0-9a-f]{8}))")


def with_stand_ins(text: str) -> str:
    r"""The text with an old character of the same kind for each that this Python misjudges.

    So `\w`, `isdigit` and the like say the same of the result on every Python.
    """
    return text if text.isascii() else "".join(map(_stand_in, text))


def _stand_in(character: str) -> str:
    category = unicodedata2.category(character)
    if category == unicodedata.category(character):
        return character
    return _STAND_INS.get(category) or _STAND_INS[category[0]]


def is_printable(text: str) -> bool:
    return with_stand_ins(text).isprintable()


def is_digit(text: str) -> bool:
    return (text if text.isascii() else with_stand_ins(text)).isdigit()


def normalize(form: Literal["NFC", "NFKC"], text: str) -> str:
    return cast("str", unicodedata2.normalize(form, text))


def casefold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_FOLDINGS).casefold()


def character_named(name: str) -> str:
    """The character with that Unicode name. Raises KeyError if there is none."""
    return cast("str", unicodedata2.lookup(name))


def unescaped(literal: str) -> str:
    """What `repr` or `ast.unparse` wrote, with any printable character that it escaped."""

    def restored(escape: re.Match[str]) -> str:
        code = escape[1] or escape[2]
        return character if code and is_printable(character := chr(int(code, 16))) else escape[0]

    return _ESCAPE.sub(restored, literal)
