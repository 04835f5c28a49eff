"""From one revision's wikitext to the facts that it tracks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from ...domain.errors import quote
from ...domain.events.base import Value
from ...domain.facts import agree
from ...domain.limits import MAX_MEEPLES, MAX_NAME
from ...domain.notation.names import Roster
from ...domain.rules.ruleset import Ruleset
from ...domain.rules.tracked import Fact
from ...domain.words import listed, spoken
from .columns import Found
from .exhibits import Page
from .layout import Layout
from .parts import PartReader
from .wikitext import Unreadable

__all__ = ["PageReader", "Unreadable"]

_BETWEEN = r"[\s,;>/\u2192\u2022\u00b7]|->|\([^()]*\)"
_BETWEEN_NAMES = re.compile(rf"{_BETWEEN}|[0-9]+[.)]|(?:and|then|-)\s")
_END_OF_NAME = re.compile(rf"(?={_BETWEEN}|$)")
_MOST_NAMED = 20


class PageReader:
    """Reads a history's revisions in order, and gives each Meeple one spelling throughout."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._reader = PartReader(layout)
        self._roster = Roster()
        self._tracked: set[str] = set()
        self._ignored: dict[str, None] = {}
        self._to_come: frozenset[str] = frozenset()

    def read(self, text: str, to_come: frozenset[str] = frozenset()) -> Page:
        """The values `to_come` are not yet enacted, so whatever stands for them is left unread."""
        if to_come != self._to_come:
            known = tuple(
                label._replace(read=lambda _: None) if label.fact in to_come else label
                for label in self._layout.known
            )
            self._reader, self._to_come = PartReader(replace(self._layout, known=known)), to_come
        if not text.strip():
            raise Unreadable("the page is blank")
        try:
            parts = list(self._reader.parts(text))
        except RecursionError:
            raise Unreadable("the page's markup is nested too deeply") from None
        roster = Roster(self._roster)  # An unreadable page must teach no names.
        rows = [(roster.add(name), idle) for part in parts for name, idle in part.rows]
        if len(roster) > MAX_MEEPLES:
            raise Unreadable(f"more than {MAX_MEEPLES} Meeples have had a row")
        facts = _merged(_facts(parts, roster))
        early = to_come and to_come.intersection(map(_kind, facts))
        if early:
            facts = {name: value for name, value in facts.items() if _kind(name) not in early}
        if not facts:
            raise Unreadable("the page holds no fact that we know")
        self._roster = roster
        self._tracked.update(facts)
        self._ignored |= dict.fromkeys(title for part in parts for title in part.ignored)
        meeples = tuple(dict.fromkeys(name for name, _ in rows))
        return Page(meeples, frozenset(name for name, idle in rows if idle), facts, early)

    def notes(self) -> list[str]:
        """What the readable revisions so far have tracked, and what was passed over."""
        if not self._tracked:
            return []
        kinds = {_kind(name) for name in self._tracked}
        titles = {label.fact: label.title for label in self._layout.known} | {"square": "Squares"}
        notes = [f"The page tracks {listed(t for k, t in titles.items() if k in kinds)}."]
        if missing := [title for kind, title in titles.items() if kind not in kinds]:
            notes.append(f"Not found, and so never compared: {listed(missing)}.")
        if ignored := [quote(title) for title in self._ignored]:
            if len(ignored) > _MOST_NAMED:
                ignored[_MOST_NAMED:] = [f"{len(ignored) - _MOST_NAMED} more"]
            notes.append(f"Columns ignored: {listed(ignored)}.")
        return notes


def _facts(parts: list[Found], roster: Roster) -> Iterator[tuple[str, Value]]:
    for part in parts:
        yield from ((f"{roster.add(name)}.{fact}", value) for name, fact, value in part.personal)
        for name, value in part.facts:
            if name == "order":
                yield name, _meeples(value, roster, "the turn order")
            elif name.startswith("royal.") and value:
                royal, *others = _meeples(value, roster, "a Royal") or (None,)
                if others or not royal:
                    raise Unreadable(f"a Royal is one Meeple, unlike {quote(str(value))}")
                yield name, royal
            else:
                yield name, value


def _meeples(value: Value, roster: Roster, place: str) -> tuple[str, ...]:
    """Names may hold spaces and commas, so the longest that has had a row is taken each time."""
    text, names = str(value or ""), []
    while text:
        ends = [end.start() for end in _END_OF_NAME.finditer(text[: MAX_NAME + 2]) if end.start()]
        end = next((end for end in reversed(ends) if roster.find(text[:end])), 0)
        if name := roster.find(text[:end]) if end else None:
            if name in names:
                raise Unreadable(f"{place} names {quote(name)} twice")
            names.append(name)
        elif between := _BETWEEN_NAMES.match(text):
            end = between.end()
        else:
            stranger = re.split("[,;\n]", text)[0]
            raise Unreadable(f"{place} names {quote(stranger)}, who has never had a row")
        text = text[end:]
    return tuple(names)


def _merged(facts: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    merged: dict[str, Value] = {}
    for name, value in facts:
        first = merged.setdefault(name, value)
        if first != value and not agree(name, first, value):
            raise Unreadable(f"the page gives {name} as both {spoken(first)} and {spoken(value)}")
    return merged


def _kind(name: str) -> str:
    """Not `Ruleset.fact`, since a layout may know labels for values that it doesn't."""
    standard = _standard_facts().get(name)
    return standard.kind if standard else name.rpartition(".")[2]


@cache
def _standard_facts() -> dict[str, Fact]:
    return Ruleset().of_the_game
