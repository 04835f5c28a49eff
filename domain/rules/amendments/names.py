"""The names that an amendment may give, and the choices that it may make."""

import keyword
import re
from collections.abc import Collection
from typing import TypeVar

from ...errors import quote, unknown
from ...unicode import normalize, with_stand_ins
from .syntax import Mistake

Choice = TypeVar("Choice", bound=str)
LINE_WORDS = (  # The referee's own words up to format 2. No verb may have one, so never add one.
    "round", "join", "idle", "unidle", "rename", "note", "rule", "set", "seen", "enact", "enacted",
    "uphold", "settle", "revert", "amend", "insert", "overturn", "color", "by",
)  # fmt: skip


def one_of(kind: str, word: str, known: Collection[Choice]) -> Choice:
    for choice in known:
        if choice == word:
            return choice
    raise Mistake(unknown(kind, word, known))


def check_name(kind: str, name: str) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]{0,31}", name):
        raise Mistake(
            f"the name of {kind} is up to 32 of a-z, digits and _, starting with a letter, "
            f"unlike {quote(name)}"
        )
    if kind in ("a value", "an argument") and keyword.iskeyword(name):
        raise Mistake(f"{quote(name)} has a meaning of its own in expressions; choose another name")


def is_title(text: str) -> bool:
    """Whether it can be an amendment's name, or a value's label."""
    return bool(re.fullmatch(r"\w[\w .'()-]{0,63}", with_stand_ins(normalize("NFC", text))))
