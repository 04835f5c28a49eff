"""Times: ISO 8601 and the blog's own stamps."""

import re
from datetime import UTC, datetime

from ..domain.errors import MalformedError, quote

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july",
    "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in _MONTHS) + "|sept"
# Compiled on first use, as most commands never need it.
_TIME = rf"""(?xia)(?: (?P<iso>\d{{4}}-\d\d?-\d\d?)
           | (?P<day>\d\d?)[ -](?P<month>{_MONTH})\.?,?[ -](?P<year>\d{{4}})
           | (?P<month2>{_MONTH})\.?\ (?P<day2>\d\d?),?\ (?P<year2>\d{{4}}) )
        (?: (?:T|,?\ +(?:at\ )?) (?P<clock>\d\d?(?::\d\d(?::\d\d(?:[.,]\d{{1,9}})?)?))
            (?:\ ?(?P<half>[ap]m)\b)?
            (?:\ ?(?:Z|UTC|GMT))? (?:\ ?(?P<offset>[+-]\d\d(?::?\d\d)?))? )?
        (?=\s|$)
      | (?P<basic>\d{{8}}T\d{{4}}(?:\d\d)?(?:Z|[+-]\d\d(?:\d\d)?)?)(?=\s|$)"""
_OPENING = re.compile(r"\d|[a-z]{3,9}\.? \d", re.IGNORECASE)
_PLAIN = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?Z(?= )", re.ASCII)
_AMBIGUOUS = re.compile(r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4}(?=[\s,]|$)")
_BROKEN = re.compile(r"\d{4}-\d\d-\d\d\S*(?<!:)(?=\s|$)|\d\d?:\d\d\S*")
_EXAMPLE = "2025-02-17T17:24Z or 17 Feb 2025 17:24:34 UTC"


def take_time(text: str) -> tuple[datetime | None, str]:
    """The time that a line begins with, in UTC, and the rest of the line."""
    if text[:1] in ("[", "(") and (bracketed := re.match(r".([^\])]{8,40})[\])]", text)):
        time, rest = take_time(bracketed[1])
        return (time, text[bracketed.end() :].lstrip()) if time and not rest else (None, text)
    if not _OPENING.match(text):
        return None, text
    try:
        if found := _PLAIN.match(text):
            return datetime.fromisoformat(found[0]), text[found.end() :].lstrip()
        if found := re.match(_TIME, text):
            return _moment(found), text[found.end() :].lstrip()
    except (ValueError, OverflowError) as error:
        assert found
        raise MalformedError(f"there is no such time as {quote(found[0])}: {error}") from None
    if found := _AMBIGUOUS.match(text):
        raise MalformedError(
            f"the date {quote(found[0])} is ambiguous, as day and month may be either way round; "
            f"write it as YYYY-MM-DD, like {_EXAMPLE}"
        )
    if found := _BROKEN.match(text):
        raise MalformedError(f"can't read the time {quote(found[0])}; write it like {_EXAMPLE}")
    return None, text


def _moment(found: re.Match[str]) -> datetime:
    if found["basic"]:
        iso = found["basic"].upper()
    else:
        if found["iso"]:
            year, month, day = map(int, found["iso"].split("-"))
        else:
            name = (found["month"] or found["month2"])[:3].lower()
            month = [known[:3] for known in _MONTHS].index(name) + 1
            year, day = int(found["year"] or found["year2"]), int(found["day"] or found["day2"])
        hours, _, rest = (found["clock"] or "0:00").partition(":")
        hour = int(hours)
        if half := found["half"]:
            if not 1 <= hour <= 12:
                raise ValueError("the hour must be 1-12")
            hour = hour % 12 + (12 if half.lower() == "pm" else 0)
        iso = f"{year:04}-{month:02}-{day:02}T{hour:02}:{rest}{found['offset'] or ''}"
    time = datetime.fromisoformat(iso)
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
