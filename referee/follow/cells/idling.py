"""Marks a Meeple's row as idle, or takes the mark away."""

import re
from collections.abc import Iterator
from itertools import product

from .draft import Draft
from .lists import item
from .places import MOST_TRIED, blanks, runs
from .source import MARKUP, Span, at, cased, whole

_MARK = r" ?('*)[(\[](?:idle|inactive)[)\]]\1| [-\u2013\u2014] idle\b"
_HEADER = rf"[|!{MARKUP}][ ']*(?:status|idle|active)\??[ ']*[|!\n{MARKUP}]"
_STRUCK = re.compile(r"<(s|del|strike)>([^\n]*?)</\1>", re.I)
_STATUSES = {"active": "idle", "no": "yes", "n": "y", "yes": "no", "y": "n", "-": "idle"}
_BACK = {"idle": "active", "inactive": "active", "x": "", "\u2713": "", **_STATUSES}


def rewritings(draft: Draft, fact: str, idle: bool) -> Iterator[str]:
    """By a column for it if there is one, or else as other rows are marked."""
    yield from _statuses(draft, _STATUSES if idle else _BACK, idle)
    marks = [draft.dressed(span) for span in draft.find(_MARK)]
    if not idle:
        yield from (draft.put(mark, "") for mark in marks)
        yield from (draft.put(Span(*m.span()), m[2]) for m in _STRUCK.finditer(draft.text))
        return
    strikes = [m for m in _STRUCK.finditer(draft.text) if any(n in m[2] for n in draft.page.idle)]
    for (name,) in runs(draft, [draft.rules.fact(fact).owner]):
        span = draft.dressed(item(draft, name))
        if strikes and not marks:
            yield draft.put(span, f"<{strikes[0][1]}>{draft[span]}</{strikes[0][1]}>")
        yield draft.put(at(span.end), draft[marks[0]] if marks else " (idle)")


def _statuses(draft: Draft, opposites: dict[str, str], idle: bool) -> Iterator[str]:
    if not draft.find(_HEADER):
        return
    for span in draft.find(whole(*opposites))[:MOST_TRIED]:
        yield draft.put(span, cased(opposites[draft[span].lower()], draft[span]))
    if idle:
        used = [draft.saved[span] for span in draft.saved.find(whole("x", "\u2713"))]
        for mark, span in product([*used[:1], "idle"], blanks(draft)[:MOST_TRIED]):
            yield draft.put(span, draft.spaced(span, mark))
