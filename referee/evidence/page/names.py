"""Which Meeple a row, a turn order or a Royal's cell names."""

import re
from collections import Counter

from ....domain.errors import MalformedError, quote
from ....domain.limits import MAX_MEEPLES, MAX_NAME
from ....domain.notation.names import Roster, checked, fold
from .found import Unread
from .labels import is_empty, template_lines

_LONGEST_LIST = 2 * MAX_NAME * MAX_MEEPLES
_BADGE = r"[*\u2020\u2021\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]"
_SIGNED = re.compile(r"(?i) ?\(talk\b[^()]*\).*| [0-9]{2}:[0-9]{2}, [0-9].*\(\w+\)$")
_DECORATION = re.compile(
    rf"^(?:{_BADGE}|--|[\u2014 ])+|(?:{_BADGE}| \([^()]*\)| |\[\w+\]){{1,20}}$"
)
_BETWEEN = rf"[\s,;>/\u2022\u00b7]|{_BADGE}|->|\([^()]*\)|\[\w\]"
_BETWEEN_NAMES = re.compile(rf"{_BETWEEN}|[0-9]+[.)]|(?:and|then|[-\u2013\u2014])\s|\.$")
_IS_CURRENT = re.compile(r"(?i)(?:up now|now|current|playing|to play|your turn)\b!?")
_END_OF_NAME = re.compile(rf"(?={_BETWEEN}|$)")


def bare(name: str) -> str:
    """A name without any badge, remark or signature beside it."""
    return _DECORATION.sub("", _SIGNED.sub("", name[: 4 * MAX_NAME])) or name


def meeples_of(rows: tuple[str, ...], known: tuple[str, ...], order: str) -> dict[str, str]:
    """The Meeple of each row that can have one, spelled as in `known` if they are there.

    What looks like a badge is part of a name if it tells two rows apart, or the `order` has it too.
    """
    roster, meeples = Roster(known), {}
    spellings = {fold(name): name for name in known}
    unclaimed = {fold(bare(name)): name for name in known}
    for name in map(fold, rows):
        if name in spellings:
            unclaimed.pop(fold(bare(name)), None)
    alike = Counter(fold(bare(name)) for name in set(map(fold, rows)))
    for row in rows:
        plain = bare(row)
        if fold(row) in spellings or (alike[fold(plain)] > 1 and fold(row) in fold(order)):
            name = row
        elif fold(plain) in unclaimed or fold(plain) in spellings:
            name = unclaimed.get(fold(plain), plain)
        else:
            name = row if fold(row) in fold(order) else plain
        try:
            if len(roster) < MAX_MEEPLES or roster.find(name):
                meeples[row] = roster.add(checked(name))
        except MalformedError:
            continue
    return meeples


def named(
    text: str, known: tuple[str, ...], place: str, repeats: bool = False
) -> tuple[str, ...] | Unread:
    """Names may hold spaces and commas, so the longest that has had a row is taken each time."""
    if len(text) > _LONGEST_LIST:
        return Unread(text, f"{place} is longer than {_LONGEST_LIST:,} characters")
    roster, rest, names = Roster(known), text, []
    while rest:
        ends = [end.start() for end in _END_OF_NAME.finditer(rest[: MAX_NAME + 2]) if end.start()]
        end = next((end for end in reversed(ends) if roster.find(rest[:end])), 0)
        if name := roster.find(rest[:end]) if end else None:
            if name in names and not repeats:
                return Unread(text, f"{place} names {quote(name)} twice")
            names.append(name)
        elif between := _BETWEEN_NAMES.match(rest):
            end = between.end()
        elif len(names) == 1 and (mark := _IS_CURRENT.match(rest)):  # Of another, it is no remark.
            end = mark.end()
        else:
            stranger = re.split("[,;\n]", rest)[0]
            if is_empty(stranger) and not any(fold(name) in fold(text) for name in known):
                return ()  # As in "nobody, roll a new round".
            mend = template_lines(stranger, "{1}" if "|" in stranger else "nothing")
            return Unread(text, f"{place} names {quote(stranger)}, who has never had a row", mend)
        rest = rest[end:]
    return tuple(names)
