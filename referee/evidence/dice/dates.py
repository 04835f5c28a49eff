"""A column of times, whose dates are all day first or all month first."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from ....domain.errors import MalformedError, quote
from ....domain.notation.times import take_time

_EITHER = re.compile(r"(?<![\d:./-])(\d\d?)(?:[-/.](\d\d?)[-/.](\d{4})|[/.](\d\d?)[/.](\d\d))\b")
_MONTHS = 12
_NEAR = timedelta(days=1)


def is_day_first(cells: Sequence[str], played: Iterable[datetime]) -> bool | None:
    """By any cell that can be read only one way, or else by which way fits when play took place."""
    dates = [_numbers(found) for found in map(_EITHER.search, cells) if found]
    day_first, month_first = (any(each[n] > _MONTHS for each in dates) for n in (0, 1))
    if day_first and month_first:
        raise MalformedError("some dates are day first and some month first; write them YYYY-MM-DD")
    if day_first or month_first or all(one == other for one, other, _ in dates):
        return not month_first
    if not (days := [time.date() for time in played]):
        return None
    first, last = min(days) - _NEAR, max(days) + _NEAR
    fits = {True: 0, False: 0}
    for one, other, year in (each for each in dates if each[0] != each[1]):
        with suppress(ValueError):  # It is refused with its line, later.
            fits[True] += first <= date(year, other, one) <= last
            fits[False] += first <= date(year, one, other) <= last
    # A few rows of a long log may fall in the game by chance, when they are read wrongly.
    return next((way for way in fits if fits[way] > 2 * fits[not way]), None)


def time_in(cell: str, day_first: bool | None) -> datetime:
    def as_iso(found: re.Match[str]) -> str:
        one, other, year = _numbers(found)
        return f"{year}-{other:02}-{one:02}" if day_first else f"{year}-{one:02}-{other:02}"

    text = " ".join(cell.split())
    time, rest = take_time(text if day_first is None else _EITHER.sub(as_iso, text, 1))
    if time is None or rest:
        raise MalformedError(f"can't read the time {quote(cell)}; write it like 2025-02-17 17:24")
    return time


def _numbers(found: re.Match[str]) -> tuple[int, int, int]:
    return int(found[1]), int(found[2] or found[4]), int(found[3] or f"20{found[5]}")
