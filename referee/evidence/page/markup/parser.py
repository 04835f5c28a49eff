"""A page's blocks. Only the sections that an edit changed are parsed again."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from .blocks import Block, Grid
from .browser import Browser, Elements
from .templates import Templates, without_asides
from .tokens import tokens

_WIKI_EDGE = r"\n[ \t:]*+(?:(\{\|)|\|\}(?!\}))"
_EDGE = re.compile(_WIKI_EDGE)
_ANY_EDGE = re.compile(rf"{_WIKI_EDGE}|<(table)\b|</table\b", re.IGNORECASE)
_LONG_TAG = re.compile(r"<[a-zA-Z]+(?=\s)[^<>\n]*+\n[^<>|]*+>")


class Parser:
    """`shows` says what each template shows. An unchanged table is the same object each time."""

    def __init__(self, shows: Callable[[str], str | None]) -> None:
        self._templates = Templates(shows)
        self._sections = lru_cache(128)(self._section)
        self._spread = lru_cache(64)(Grid.spread)

    def sections(self, text: str) -> Iterator[tuple[Block, ...]]:
        """The blocks of each outermost table, and of each stretch of text between two."""
        elements: Elements = ()
        for source in _split(without_asides(f"\n{text}")):
            blocks, elements = self._sections(source, elements)
            yield blocks

    def _section(self, source: str, elements: Elements) -> tuple[tuple[Block, ...], Elements]:
        browser, depth = Browser(elements, self._spread), 0
        source = _LONG_TAG.sub(lambda tag: tag[0].replace("\n", " "), source)
        for line in self._templates.expanded(source).split("\n"):
            deeper, found = tokens(line, depth > 0)
            depth += deeper
            browser.feed(found)
        return browser.finish()


def _split(text: str) -> Iterator[str]:
    start = depth = 0
    for edge in (_ANY_EDGE if "<t" in text or "<T" in text else _EDGE).finditer(text):
        if edge.lastindex:
            if not depth and edge[1]:
                yield text[start : edge.start()]
                start = edge.start()
            depth += 1
        elif depth and not (depth := depth - 1) and (end := text.find("\n", edge.end())) > 0:
            yield text[start:end]
            start = end
    yield text[start:]
