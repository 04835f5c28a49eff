"""The rules that a vote can change. A setting's value is always its canonical text."""

import re
from collections.abc import Mapping
from functools import lru_cache

from .board import SIZES, Size
from .dice import DICE_TYPES, SICHERMAN
from .errors import MalformedError, quote, unknown
from .limits import MAX_DIGITS

CHOICES = {  # The first of each is the default.
    "must-move": ("all", "one"),
    "kahuna": ("current", "original"),
    "other-number": ("any", "different"),
    "one-crown": ("on", "off"),
    "crown-needs-worthy": ("off", "on"),
    "adjacency": ("track", "grid"),
}
DICE_SETTING = {dice_type: f"dice.{dice_type}" for dice_type in DICE_TYPES}
DEFAULTS = {
    **{setting: choices[0] for setting, choices in CHOICES.items()},
    "kitten-caps": "none",
    **dict.fromkeys(DICE_SETTING.values(), SICHERMAN),
}

_DIE = r"[0-9]{1,2}(,[0-9]{1,2}){0,99}"
_CAP = rf"[0-9]{{1,{MAX_DIGITS}}}"


def canonical(setting: str, value: str) -> tuple[str, str]:
    """Check a setting and its value, and spell both the one way."""
    setting, value = setting.lower(), re.sub(r"\s*([,/])\s*", r"\1", value.strip().lower())
    if setting not in DEFAULTS:
        raise MalformedError(unknown("setting", setting, DEFAULTS))
    if setting in CHOICES:
        if value not in CHOICES[setting]:
            raise MalformedError(unknown(f"value of {setting}", value, CHOICES[setting]))
        return setting, value
    if setting == "kitten-caps":
        shape, wanted = f"none|{_CAP},{_CAP},{_CAP}", "none, or three numbers such as 1,2,3"
    else:
        shape, wanted = f"{_DIE}/{_DIE}", f"two dice of 1-100 faces, each 0-99, as {SICHERMAN}"
    if not re.fullmatch(shape, value):
        raise MalformedError(f"{setting} takes {wanted}, not {quote(value)}")
    return setting, re.sub(r"\b0+(?=[0-9])", "", value)


def checked(changes: Mapping[str, str]) -> dict[str, str]:
    return dict(canonical(setting, value) for setting, value in changes.items())


def other_choice(setting: str, value: str) -> str:
    """The opposite reading of a two-way setting."""
    first, second = CHOICES[setting]
    return second if value == first else first


@lru_cache(maxsize=16)
def kitten_caps(value: str) -> dict[Size, int]:
    return {} if value == "none" else dict(zip(SIZES, map(int, value.split(",")), strict=True))
