"""Moves a Square between lists such as `Purple: 18, 85`."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from ....domain.board import COLOURS, ISLAND_OF
from . import lists
from .draft import Draft, Shown
from .places import NOTHING, Place
from .source import Source, Span, at, cased, whole

_LIST = re.compile(
    r"(?:^|(?<=>))(?P<marks>[*#:;]*+)(?P<label>(?:[^\n:=|<{]|\{\{[^{}\n]*+\}\}|<[^<>\n]*+>){0,40}?"
    rf"(?P<colour>{whole(*COLOURS)})(?:</\w+>|'| squares?)* ?:(?:'|</\w+>)*)"
    r"(?P<items>(?:(?!<br)[^\n])*(?:\n(?P=marks)[*#:][^\n:]*$)*)",
    re.I | re.M,
)


class ColourList(NamedTuple):
    line: re.Match[str]
    place: Place
    squares: list[int]

    @property
    def colour(self) -> str:
        return self.line["colour"].lower()


def rewritings(draft: Draft, square: int, shown: Shown, colour: str) -> Iterator[str]:
    every = _lists(draft)
    between = next((lists.separator(draft, e.place) for e in every if e.place[1:]), None) or ", "
    taken = [
        _holding(draft, each, [n for n in each.squares if n != square], between, every)
        for each in every
        if square in each.squares and each.colour != colour
    ]
    # Each Island may have lists of its own.
    heading = rf"(?m)^=.*{ISLAND_OF[square]}.*=$(?:\n(?!=).*)*"
    sections = draft.find(heading) if every else []
    near = [e for e in every if any(s.start < e.line.start() < s.end for s in sections)] or every
    own = [each for each in near if each.colour == colour]
    for each in own:
        squares = [n for n in each.squares if n != square]
        squares.insert(bisect(squares, square) if squares == sorted(squares) else 400, square)
        yield draft.put_all([*taken, _holding(draft, each, squares, between, every)])
    if taken and colour == "white":
        yield draft.put_all(taken)
    for each in reversed(near) if not own else ():
        yield draft.put_all([*taken, _new_list(draft, each, colour, square)])


def _lists(draft: Draft) -> list[ColourList]:
    lines = _LIST.finditer(draft.seen) if draft.find(rf"{whole(*COLOURS)}[^\n:|]{{0,20}}:") else ()
    found = (
        (line, draft.find(r"(?<![\w#])[0-9]{1,9}\b", Span(*line.span("items")))) for line in lines
    )
    return [ColourList(line, place, [int(draft[n]) for n in place]) for line, place in found]


def _holding(
    draft: Draft, old: ColourList, squares: list[int], between: str, every: list[ColourList]
) -> tuple[Span, str]:
    if not squares:
        words = (draft[word] for each in every for word in _nothing(draft, each))
        return lists.emptied(draft, old.place, next(words, "none"))
    if not old.place:
        word = next(iter(_nothing(draft, old)), None)
        return (word, str(squares[0])) if word else (at(old.line.end()), f" {squares[0]}")
    kept = {n: draft[lists.item(draft, s)] for n, s in zip(old.squares, old.place, strict=True)}
    texts = [kept.get(n, str(n)) for n in squares]
    between = lists.separator(draft, old.place) or between
    return lists.relisted(draft, old.place, texts, between)


def _nothing(draft: Draft, empty: ColourList) -> list[Span]:
    return [] if empty.place else draft.find(NOTHING, Span(*empty.line.span("items")))


def _new_list(source: Source, like: ColourList, colour: str, square: int) -> tuple[Span, str]:
    """A line below that one, for a colour that has none yet."""
    line = like.line
    label = source[Span(line.start(), line.end("label"))]
    label = re.sub(whole(like.colour), lambda old: cased(colour, old[0]), label, flags=re.I)
    lead = source[Span(line.start("items"), like.place[0].start)] if like.place else " "
    lead = lead if re.fullmatch(r"[\s*#:]*", lead) else " "
    return at(line.end()), ("\n" if line["marks"] else "<br>") + f"{label}{lead}{square}"
