"""Times: any stamp that has one meaning.

A date library would guess at `02/03/2025`, and can't tell where a stamp ends and its line begins.
"""

import re
from datetime import UTC, datetime, timedelta, timezone

from ..errors import MalformedError, quote

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july",
    "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in _MONTHS) + "|sept"
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,?\ "
_NTH = "(?:st|nd|rd|th)?"
_DATE = rf"""(?:{_WEEKDAY})?
    (?: (?P<ymd>\d{{4}}[-/.]\d\d?[-/.]\d\d?)
      | (?P<either>\d\d?[-/.]\d\d?[-/.]\d{{4}})
      | (?P<day>\d\d?){_NTH}[ -](?:of\ )?(?P<month>{_MONTH})\.?,?[ -](?P<year>\d{{4}})
      | (?P<month2>{_MONTH})\.?\ (?P<day2>\d\d?){_NTH},?\ (?P<year2>\d{{4}}) )"""
_CLOCK = r"(?P<clock>\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?)(?:\ ?(?P<half>[ap])\.?m\b\.?)?"
_SIGN = "[-+\u2010-\u2013\u2212]"
_ZONE = rf"""(?: \ ?(?P<open>\()?(?:Z|UTC|GMT)(?:\ ?(?P<named>{_SIGN}\d\d?(?::?\d\d)?))?(?(open)\))
               | \ ?(?P<offset>[-+\u2212]\d\d(?::?\d\d)?) )?"""
# Compiled on first use, as most commands never need them.
_STAMPS = (
    rf"(?xia){_DATE}(?:(?:T|,?\ +(?:at\ )?){_CLOCK}{_ZONE})?(?=\s|$)",
    rf"(?xia){_CLOCK},?\ +(?:on\ )?{_DATE}{_ZONE}(?=\s|$)",  # As MediaWiki has it.
    rf"""(?xia){_WEEKDAY}(?P<month>{_MONTH})\ +(?P<day>\d\d?)\ {_CLOCK}{_ZONE}
         \ (?P<year>\d{{4}})(?=\s|$)""",  # As `date` has it.
    rf"(?xia)(?P<ymd>\d{{8}})T(?P<clock>\d{{4}}(?:\d\d)?){_ZONE}(?=\s|$)",
)
_OPENING = re.compile(r"\d|[a-z]{3,9}\.?,? (?:[a-z]{3,9}\.? +)?\d", re.IGNORECASE)
_PLAIN = re.compile(r"\d{4}-\d\d-\d\dT(?!24)\d\d:\d\d(?::\d\d)?Z(?= )", re.ASCII)
_NUMERIC = re.compile(r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4}(?=[\s,]|$)")
_BROKEN = re.compile(r"\d{4}-\d\d-\d\d\S*(?<!:)(?=\s|$)|\d\d?:\d\d\S*")
_EXAMPLE = "2025-02-17T17:24Z or 17 Feb 2025 17:24:34 UTC"
MOST_OFFSET = timedelta(hours=14)


def take_time(text: str) -> tuple[datetime | None, str]:
    """The time that a line begins with, in UTC, and the rest of the line."""
    if text.partition(" ")[0][-1:] == ":":  # The commonest case: a Meeple comes first.
        return None, text
    if text[:1] in ("[", "(") and (bracketed := re.match(r"\[(.{8,60}?)]|.(.{8,60}?)[])]", text)):
        time, rest = take_time(bracketed[1] or bracketed[2])
        return (time, text[bracketed.end() :].lstrip()) if time and not rest else (None, text)
    if not _OPENING.match(text):
        return None, text
    try:
        if found := _PLAIN.match(text):
            return datetime.fromisoformat(found[0]), text[found.end() :].lstrip()
        for stamp in _STAMPS:
            if found := re.match(stamp, text):
                rest = text[found.end() :].lstrip()
                if span := re.match(rf"{_SIGN} +\d\d?:\d\d", rest):
                    raise ValueError(f"with {quote(span[0])} it is a span; give one end of it")
                return _moment(found.groupdict()), rest
    except (ValueError, OverflowError) as error:
        assert found
        raise MalformedError(f"there is no such time as {quote(found[0])}: {error}") from None
    if found := _NUMERIC.match(text):
        raise _ambiguous(found[0])
    if found := _BROKEN.match(text):
        raise MalformedError(unreadable(found[0]))
    return None, text


def unreadable(stamp: str) -> str:
    return f"can't read the time {quote(stamp)}; write it like {_EXAMPLE}"


def _ambiguous(date: str) -> MalformedError:
    return MalformedError(
        f"the date {quote(date)} is ambiguous, as day and month may be either way round; "
        f"write it as YYYY-MM-DD, like {_EXAMPLE}"
    )


def _moment(parts: dict[str, str | None]) -> datetime:
    year, month, day = _date(parts)
    clock = parts["clock"] or "0:00"
    hours, _, rest = clock.partition(":") if ":" in clock else (clock[:2], "", clock[2:])
    hour = int(hours)
    if half := parts.get("half"):
        if not 1 <= hour <= 12:
            raise ValueError("the hour must be 1-12")
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    ends_the_day = hour == 24  # Python reads 24:00 only from 3.14.
    clock = f"{0 if ends_the_day else hour:02}{':' * (':' in clock)}{rest}"
    time = datetime.fromisoformat(f"{year:04}-{month:02}-{day:02}T{clock}")
    if ends_the_day:
        if time.minute or time.second or time.microsecond:
            raise ValueError("a day ends at 24:00")
        time += timedelta(days=1)
    return time.replace(tzinfo=_zone(parts["named"] or parts["offset"])).astimezone(UTC)


def _date(parts: dict[str, str | None]) -> tuple[int, ...]:
    if ymd := parts.get("ymd"):
        numbers = (ymd[:4], ymd[4:6], ymd[6:]) if ymd.isdigit() else re.split("[-/.]", ymd)
        return tuple(map(int, numbers))
    if either := parts.get("either"):
        one, other, year = map(int, re.split("[-/.]", either))
        if one != other and max(one, other) <= len(_MONTHS):
            raise _ambiguous(either)
        return year, min(one, other), max(one, other)
    year_said, name, day = (
        parts[key] or parts[f"{key}2"] or "" for key in ("year", "month", "day")
    )
    return int(year_said), [known[:3] for known in _MONTHS].index(name[:3].lower()) + 1, int(day)


def _zone(offset: str | None) -> timezone:
    if offset is None:
        return UTC
    digits = offset[1:].replace(":", "")
    hours, minutes = (int(digits), 0) if len(digits) <= 2 else divmod(int(digits), 100)
    span = timedelta(hours=hours, minutes=minutes)
    if span > MOST_OFFSET or minutes not in (0, 30, 45):
        raise ValueError(
            f"{offset} is no offset from UTC, which is at most 14 hours, with 00, 30 or 45 "
            "minutes; if this is a span of time, give one end of it"
        )
    return timezone(span if offset[0] == "+" else -span)
