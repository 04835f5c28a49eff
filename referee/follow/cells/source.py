"""A page's wikitext, searched without what a reader doesn't see of it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ...evidence.page.markup.templates import INERT

ASIDE, MARKUP = "\0\1"  # No wiki's text holds these, so they can stand for what is passed over.

_UNSEEN = re.compile(
    r"<(s|del|strike|sup)\b[^<>]*>[^\n]{0,500}?</\1>"
    r"|<(span|div)\b[^<>]*(?:display: *none|line-through|: *hidden)[^<>]*>[^\n]{0,500}?</\2>",
    re.I,
)
_MARKUP = re.compile(
    r"<[a-z/][^<>]*>|(?<=\[\[)[^\[\]|]*\||(?<=\[)(?:https?:)?//[^\s\]]+"
    r"""|\b(?:style|class|\w+span|bgcolor|width|v?align) *= *(?:"[^"\n]*"|'[^'\n]*'|[^\s|}]*)""",
    re.I,
)
_EDGE = re.compile(
    r"(?P<row>\n[ \t:]*(?:\|[-}]|\{\|)|</?t(?:r|able)\b)|\n[ \t]*[|!]|\|\||!!|<t[dh]\b", re.I
)
_OPENING = re.compile(r"(?:'{2,5}|<(?!t[dhr]|br|li)(\w+)\b[^<>]*>)$", re.I)


class Span(NamedTuple):
    start: int
    end: int


class Source:
    """`seen` and `words` are as long as `text`, so that a place in one is that place in each."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    @cached_property
    def seen(self) -> str:
        """Without comments, footnotes, and what is struck out or hidden."""

        def aside(found: re.Match[str]) -> str:
            is_text = found[0].lower().startswith("<nowiki")
            return found[0] if is_text else ASIDE * len(found[0])

        return _UNSEEN.sub(aside, INERT.sub(aside, self.text))

    @cached_property
    def words(self) -> str:
        """Also without tags, attributes and the targets of links."""
        return _MARKUP.sub(lambda found: MARKUP * len(found[0]), self.seen)

    @cached_property
    def edges(self) -> list[re.Match[str]]:
        """The marks that begin a table's cells, and those that begin or end a `row`."""
        return list(_EDGE.finditer(self.seen))

    def find(self, pattern: str, within: Span | None = None) -> list[Span]:
        """Where a reader sees that, in any letter case."""
        found = re.compile(pattern, re.I).finditer(self.words, *(within or ()))
        return [Span(*each.span()) for each in found]

    def edge_before(self, span: Span) -> int:
        return bisect_right(self.edges, span.start, key=lambda edge: edge.end()) - 1

    def cell(self, span: Span) -> Span | None:
        """The table's cell that holds it, with the mark that begins it."""
        at = self.edge_before(span)
        if at < 0 or self.edges[at]["row"]:
            return None
        last = at + 1 == len(self.edges)
        return Span(self.edges[at].start(), len(self.text) if last else self.edges[at + 1].start())

    def dressed(self, span: Span) -> Span:
        """With the bold, italics and tags that hold nothing else."""
        start, end = span
        while opening := _OPENING.search(self.seen, max(0, start - 200), start):
            closing = f"</{opening[1]}>" if opening[1] else opening[0]
            if not self.seen.startswith(closing, end):
                break
            start, end = opening.start(), end + len(closing)
        return Span(start, end)

    def asides(self, span: Span) -> str:
        """The comments, footnotes and struck text in it."""
        return "".join(self[each] for each in self.find(f"{ASIDE}+", span))

    def spaced(self, span: Span, text: str) -> str:
        """The text for that place, with the space that a blank lacks or that a bar needs."""
        before, after = self.seen[span.start - 2 : span.start], self.seen[span.end : span.end + 2]
        if span.start < span.end:
            return f" {text}" if before == "\n|" and text.startswith("-") else text
        if before == "\n|" or before.endswith((":", "'", ASIDE)):
            return f" {text}"
        return f"{text} " if before.endswith(" ") and after == "||" else text

    def put(self, span: Span, text: str) -> str:
        return self.put_all([(span, text)])

    def put_all(self, edits: Iterable[tuple[Span, str]]) -> str:
        text = self.text
        for span, new in sorted(edits, key=lambda edit: edit[0], reverse=True):
            text = text[: span.start] + new + text[span.end :]
        return text


def at(place: int) -> Span:
    return Span(place, place)


def whole(*words: object) -> str:
    """A pattern for any of those words, but not as a part of another."""
    longest_first = sorted(map(str, words), key=len, reverse=True)
    return rf"(?<![^\W_])(?<!&#)(?:{'|'.join(map(re.escape, longest_first))})(?![^\W_])"


def cased(word: str, like: str) -> str:
    """The word in the letter case of another."""
    if not like[:1].isalpha():
        return word
    if like.isupper() and len(like) > 1:
        return word.upper()
    return word.capitalize() if like[0].isupper() else word.lower()
