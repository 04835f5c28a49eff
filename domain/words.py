"""Small pieces of English, for verdicts that read as a referee would say them."""

from collections.abc import Iterable, Sequence
from datetime import datetime


def listed(things: Iterable[object], conjunction: str = "and") -> str:
    """`1`, `1 and 2`, `1, 2 and 3`."""
    words = [str(thing) for thing in things]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def abridged(things: Sequence[object], most: int = 10) -> str:
    """As `listed`, or `1, 2 and 40 more`."""
    return listed(things if len(things) <= most else [*things[:2], f"{len(things) - 2} more"])


def counted(count: int, noun: str) -> str:
    """`1 Kitten`, `2 Kittens`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def commas(numbers: Iterable[object]) -> str:
    """A Hand or a die as it is written: `1,1,2`."""
    return ",".join(map(str, numbers))


def stamp(time: datetime) -> str:
    """A UTC time in ISO 8601, no longer than it needs to be."""
    exact = time.second or time.microsecond
    return time.replace(tzinfo=None).isoformat(timespec="auto" if exact else "minutes") + "Z"


def spoken(value: object) -> str:
    """A fact's value as people write it."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in ("", ()):
        return "empty"
    if not isinstance(value, tuple):
        return str(value)
    return commas(value) if isinstance(value[0], int) else ", ".join(map(str, value))


def dated(time: datetime, in_full: bool = False) -> str:
    """As `18 February 14:14`, or in full as `18 February 2025 14:14 UTC`."""
    return f"{time.day} {time:%B %Y %H:%M} UTC" if in_full else f"{time.day} {time:%B %H:%M}"
