"""Where in the wikitext a fact's value stands."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from ....domain.events.base import Value
from ...evidence.page.found import Unread
from ...evidence.page.labels import EMPTY
from .draft import Draft, Shown
from .source import ASIDE, MARKUP, Span, at, whole

Place = list[Span]  # One for each item of a list, or else just one.

MOST_TRIED = 300  # Places for one value. Each costs a reading of the page.
NOTHING = (
    rf"(?<![^\s|!:=>'\[(;{ASIDE}{MARKUP}])(?<!\n\|)(?:{whole(*EMPTY - {''})}|&(?:[mn]dash|#45);)"
)
ANSWERS = (("no", "yes"), ("n", "y"), ("false", "true"), ("-", "\u2713"), ("-", "\u2714"))
_BLANK = re.compile(
    rf"(?:[|!:=\[]|<t[dh]\b[^<>]*>)(?P<held>(?:[ \t'{ASIDE}]|&nbsp;|</?(?:b|i|span)\b[^<>]*>)*+)"
    r"(?=[|\n\]]|\}\}|!!|<br|</?t[dhr]|$)",
    re.I,
)
_NEXT_CELL = re.compile(r"\|\||!!|\n[ \t]*[|!]|<t[dh]\b", re.I)


def places(draft: Draft, fact: str, shown: Shown) -> Iterator[Place]:
    """Each place from which that value of the fact is read."""
    candidates = _candidates(draft, draft.kind(fact), shown)
    for place in _likeliest_first(draft, fact, candidates)[:MOST_TRIED]:
        if fact in draft.read_from(place[0]):
            yield place


def examples(draft: Draft, facts: Sequence[tuple[str, Value]]) -> Iterator[Place]:
    """Where the first few of those stand, to show how the players write such things."""
    for fact, value in facts[:3]:
        for place in places(draft, fact, value):
            yield place
            break


def _candidates(draft: Draft, kind: str, shown: Shown) -> list[Place]:
    if isinstance(shown, Unread):
        found = [at.span() for at in re.finditer(re.escape(shown.text), draft.seen)]
        spans = [Span(*span) for span in found] if shown.text else blanks(draft)
    elif isinstance(shown, tuple) and shown:
        return list(runs(draft, shown))
    elif shown and draft.holds_meeples(kind):
        return list(runs(draft, [shown]))
    else:
        spans = draft.find(_pattern(draft, kind, shown))
        if not shown:
            spans += blanks(draft)
    return [[span] for span in spans]


def _pattern(draft: Draft, kind: str, shown: Value) -> str:
    if isinstance(shown, bool):
        forms = [whole(*(pair[shown] for pair in ANSWERS))]
    elif kind == "dice":
        colour = whole(*str(shown).split("-"))
        forms = [rf"{colour}[^\w|\n]+(?:and +|amp; *)?{colour}"]
    elif isinstance(shown, int):
        forms = [rf"(?<![\w#])0*{shown}(?!\w)", *[r"spirit(?: island)?"] * (not shown)]
    else:
        forms = [whole(shown)] if shown else []
    forms += [NOTHING] * (not shown)
    return "|".join([*map(re.escape, templates_for(draft, shown)), *forms])


def templates_for(draft: Draft, value: Value) -> list[str]:
    """The templates that the layout gives as showing just that value."""
    word = ("no", "yes")[value] if isinstance(value, bool) else str(value or "none")
    return [f"{{{{{t}}}}}" for t, shows in draft.layout.templates.items() if shows.lower() == word]


def blanks(draft: Draft) -> list[Span]:
    """Where a value would go in each empty cell, or after a label that has none."""
    found = []
    for blank in _BLANK.finditer(draft.seen):
        if draft.seen[blank.start() : blank.end() + 1] not in ("||", "!!") or (
            draft.seen[blank.start() - 1] == "|"
        ):
            start, held = blank.start("held"), blank["held"]
            filler = re.search("&nbsp;", held)
            end = start + len(held.rstrip(" \t"))
            if filler:
                found.append(Span(start + filler.start(), start + filler.end()))
            else:
                found.append(at(end + (end < blank.end())))
    return found


def runs(draft: Draft, items: Sequence[object]) -> Iterator[Place]:
    """Each place where those items stand one after another, within one cell."""
    patterns = [item_pattern(item) for item in items]
    longest_first = sorted({*patterns}, key=lambda pattern: (-len(pattern), pattern))
    found = draft.find("|".join(longest_first))
    found = [span for span in found if not _is_no_item(draft, span, items[0])]
    for first in range(len(found) - len(items) + 1):
        run = found[first : first + len(items)]
        same = (re.fullmatch(p, draft[span], re.I) for p, span in zip(patterns, run, strict=True))
        if all(same) and not _NEXT_CELL.search(draft.seen, run[0].start, run[-1].end):
            yield run


def _is_no_item(draft: Draft, span: Span, item: object) -> bool:
    """Whether it is in a name's remark, as in `Ann (for Bob)`."""
    before = draft.words[max(0, span.start - 40) : span.start]
    return isinstance(item, str) and bool(re.search(r"\S ?\((?!Gate)[^()\n:]*$", before))


def item_pattern(item: object) -> str:
    """A number, a word or a name, any of whose letters may be a character reference."""
    letters = (
        r"(?:[ _]|&nbsp;|&#32;)+"
        if letter == " "
        else re.escape(letter)
        if letter.isascii() and letter.isalnum()
        else rf"(?:{re.escape(letter)}|&#?\w+;)"
        for letter in str(item)
    )
    return rf"(?<![^\W_])(?<!&#){''.join(letters)}(?![^\W_])"


def _likeliest_first(draft: Draft, fact: str, candidates: list[Place]) -> list[Place]:
    """Those that follow most closely on the name of the fact, or of its Meeple or Island."""
    about = draft.rules.fact(fact)
    name = about.owner or about.kind.partition("-")[0]
    starts = [span.start for span in draft.find(item_pattern(name))]

    def distance(place: Place) -> tuple[bool, int]:
        before = bisect_right(starts, place[0].start)
        far = place[0].start - starts[before - 1] if before else len(draft.text)
        return place[0].start == place[0].end, far

    return sorted(candidates, key=distance)
