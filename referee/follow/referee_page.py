"""The referee's lines and the layout, kept in the `<pre>` blocks of a page on the wiki."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from ...domain.errors import NotFoundError
from ..evidence.wiki.history import checked
from ..evidence.wiki.wiki_api import Fetch, WikiPage

_PART = re.compile(
    r"""(?isxm) <!--.*?(?:-->|\Z) | <nowiki>.*?(?:</nowiki>|\Z) | ^=(?P<heading>[^\n]*)=[ \t]*$
    | <pre\b[^>\n]{0,500}> (?P<block>.*?) (?:</pre\s*>|\Z)"""
)
_RULING = re.compile(r"(?i)\b(?:revert|uphold|amend|settle|insert|accept) (?:revision|roll|turn):")


class Blocks(NamedTuple):
    """Three parts of a page. Each has blank lines in place of the others, so numbers agree."""

    lines: str
    layout: str
    prose: str


class RefereePage(Struct, frozen=True):
    """The page as of its revision `latest`. `authors` has who added each of its lines."""

    title: str
    page_id: int = 0
    latest: int = 0
    text: str = ""
    authors: dict[str, str] = {}

    def refreshed(self, wiki: str, fetch: Fetch, warn: Callable[[str], None]) -> "RefereePage":
        """Whichever page its title now leads to, as it would for someone who had never read it."""
        page = WikiPage(wiki, self.title, lambda address: fetch(f"{address}&redirects=1"), warn)
        latest, text, authors = self.latest, self.text, self.authors
        try:
            for revision in checked(page.revisions(after=latest), lambda _: None):
                if revision.text is not None:
                    latest, text, editor = revision.id, revision.text, revision.editor
                    lines = map(str.strip, blocks(text).lines.split("\n"))
                    authors = {line: authors.get(line, editor or "a hidden user") for line in lines}
        except NotFoundError:
            if not self.latest:
                raise
        if self.latest and page.id != self.page_id:
            return RefereePage(self.title).refreshed(wiki, fetch, warn)
        return RefereePage(self.title, page.id, latest, text, authors)

    def read(self, warn: Callable[[str], None]) -> Blocks:
        found = blocks(self.text)
        for number, line in enumerate(found.prose.split("\n"), 1):
            if _RULING.search(line):
                warn(f"{self.title}:{number}: this is not read, as it is outside <pre> and </pre>")
        return found

    def authors_by_place(self) -> dict[str, str]:
        lines = enumerate(blocks(self.text).lines.split("\n"), 1)
        return {f"{self.title}:{n}": self.authors[line.strip()] for n, line in lines if line}


def refreshed(
    known: RefereePage | None,
    title: str | None,
    wiki: str,
    fetch: Fetch,
    warn: Callable[[str], None],
) -> RefereePage | None:
    """The page with that title, or else the one that is known. An empty title asks for none."""
    if title is not None and not (known and title == known.title):
        known = RefereePage(title) if title else None
    return known and known.refreshed(wiki, fetch, warn)


def blocks(text: str) -> Blocks:
    parts: dict[str, list[str]] = {name: [] for name in Blocks._fields}

    def put(name: str, piece: str) -> None:
        for other, pieces in parts.items():
            pieces.append(piece if other == name else "\n" * piece.count("\n"))

    done, section = 0, "lines"
    for part in _PART.finditer(text):
        between, done = text[done : part.start()], part.end()
        put("prose", between)
        if part["heading"] is not None:
            section = "layout" if part["heading"].strip("=' :").lower() == "layout" else "lines"
        elif part["block"] is None:
            put("" if part[0].startswith("<!--") else "prose", part[0])
        else:
            shown = html.unescape(re.sub("(?i)</?nowiki>", "", part["block"]))
            follows_a_block = "".join(parts[section][-2:]).rpartition("\n")[2].strip()
            put(section, "\n" * bool(follows_a_block) + shown)
    put("prose", text[done:])
    return Blocks(*map("".join, parts.values()))
