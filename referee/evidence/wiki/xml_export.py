"""A `Special:Export` file, read as a stream."""

import re
from collections.abc import Container, Iterable, Iterator
from datetime import datetime
from typing import Annotated
from xml.parsers.expat import errors

import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from ....domain.errors import MalformedError, NotFoundError, quote, unknown
from .revision import Revision, editor_named, only_a_redirect, redirect_in

MAX_REVISION_BYTES = 16 * 2**20
"""Of XML from one revision to the next: room for the largest page with every character escaped."""
MAX_DEPTH = 16
MAX_PAGES = 10_000
HOW_TO_EXPORT = (
    "on the wiki's Special:Export page, enter the page's title, untick "
    '"Include only the current revision" and save the file'
)
_REVISION = "/mediawiki/page/revision"
_TITLE = "/mediawiki/page/title"
_PAGE_ID = "/mediawiki/page/id"
_BASE = "/mediawiki/siteinfo/base"
_FIELDS = {  # By whole path, as a contributor has an `id` too, and another slot has a `text`.
    f"{_REVISION}/id": "id",
    f"{_REVISION}/parentid": "parent",
    f"{_REVISION}/timestamp": "timestamp",
    f"{_REVISION}/contributor/username": "editor",
    f"{_REVISION}/contributor/ip": "editor",
    f"{_REVISION}/comment": "summary",
    f"{_REVISION}/text": "text",
}


class _Fields(msgspec.Struct):
    id: int
    timestamp: Annotated[datetime, msgspec.Meta(tz=True)]
    parent: int = 0
    editor: str | None = None
    summary: str = ""
    text: str | None = None


def revisions(
    chunks: Iterable[bytes], origin: str, page: str | None, page_ids: Container[int] = ()
) -> Iterator[Revision]:
    """The revisions of the page with that title or one of those ids, or else of the only page."""
    export = _Export(page, page_ids)
    parser = DefusedXMLParser(target=export, forbid_dtd=True)
    try:
        for chunk in chunks:
            export.pending += len(chunk)
            if export.pending > MAX_REVISION_BYTES:
                raise MalformedError(
                    f"a revision takes more than {MAX_REVISION_BYTES // 2**20} MB, which is the "
                    "limit; check that this is an export of the game's page"
                )
            parser.feed(chunk)
            yield from export.ready
            export.ready.clear()
        parser.close()
        yield from export.ready
        export.check_page()
    except DefusedXmlException:
        cause = "this has a DOCTYPE or entities, which a wiki's export never has"
        raise MalformedError(f"{origin}: {cause}; {HOW_TO_EXPORT}") from None
    except ParseError as error:
        raise MalformedError(f"{origin}:{error.position[0]}: {_broken(error)}") from None
    except (LookupError, ValueError):  # Expat's answers to an encoding that it lacks.
        raise MalformedError(f"{origin}: this XML is not in UTF-8; {HOW_TO_EXPORT}") from None
    except MalformedError as error:
        raise type(error)(f"{origin}: {error}") from None


def _broken(error: ParseError) -> str:
    cause = errors.messages[error.code]
    if cause in (
        errors.XML_ERROR_NO_ELEMENTS,
        errors.XML_ERROR_UNCLOSED_TOKEN,
        errors.XML_ERROR_PARTIAL_CHAR,
    ):
        return "the export is cut short; download it again, and let the download finish"
    if cause == errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
        return "more follows the end of the export; give each export as a file of its own"
    return f"the XML is broken ({cause}); {HOW_TO_EXPORT}"


def _canonical(title: str) -> str:
    """To a wiki, an underscore is a space and the first letter has no case."""
    title = " ".join(title.replace("_", " ").split())
    return title[:1].upper() + title[1:]


def _diff(base: str, revision: int) -> str | None:
    """`base` is the main page's address. Any page of a wiki shows any diff that it is asked for."""
    found = re.match(r"https?://[^\s?#]*?(/index\.php|(?=[?#]|$))", base)
    return f"{found[0]}?diff={revision}" if found else None


class _Export:
    """The parser's target. It builds no tree, and keeps only the revision that it is in."""

    def __init__(self, page: str | None, page_ids: Container[int]) -> None:
        self.ready: list[Revision] = []
        self.pending = 0  # Bytes read since a revision last ended.
        self._page, self._page_ids = page, page_ids
        self._pages = 0
        self._titles: dict[str, None] = {}  # Of the pages that are more than a redirect.
        self._title, self._page_id, self._base = "", 0, ""
        self._moved: NotFoundError | None = None
        self._found = self._withheld = False
        self._paths = [""]
        self._pieces: list[str] = []
        self._fields: dict[str, str] = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2]
        if len(self._paths) > MAX_DEPTH or (len(self._paths) == 1 and name != "mediawiki"):
            raise MalformedError(f"this is not a wiki's export; {HOW_TO_EXPORT}")
        self._paths.append(f"{self._paths[-1]}/{name}")
        self._pieces.clear()
        # An empty element that states a size stands for text that was left out.
        self._withheld = "deleted" in attributes or attributes.get("bytes", "0") != "0"

    def data(self, text: str) -> None:
        self._pieces.append(text)

    def end(self, tag: str) -> None:
        path, text = self._paths.pop(), "".join(self._pieces)
        self._pieces.clear()
        if path in _FIELDS and (text or not self._withheld):
            self._fields[_FIELDS[path]] = text
        elif path == _BASE:
            self._base = text.strip()
        elif path == _TITLE:
            self._begin_page(text)
        elif path == _PAGE_ID:
            self._page_id = int(text) if re.fullmatch(r"\s*[0-9]{1,12}\s*", text) else 0
        elif path == _REVISION:
            self._end_revision()
            self._fields, self.pending = {}, 0

    def _begin_page(self, title: str) -> None:
        self._title, self._page_id = title, 0
        self._pages += 1
        if self._pages > MAX_PAGES:
            raise MalformedError(
                f"this holds more than {MAX_PAGES:,} pages, which is the limit; "
                "export the game's page alone"
            )

    def _is_wanted(self) -> bool:
        if self._page is None:
            return next(iter(self._titles), self._title) == self._title
        return _canonical(self._title) == _canonical(self._page) or self._page_id in self._page_ids

    def _end_revision(self) -> None:
        target = redirect_in(self._fields.get("text"))
        if target and self._title not in self._titles:  # It is what a move leaves behind.
            if self._is_wanted():
                self._moved = only_a_redirect(self._title, target)
            return
        self._titles[self._title] = None
        if not self._is_wanted():
            return
        try:
            read = msgspec.convert(self._fields, _Fields, strict=False)
        except msgspec.ValidationError:
            raise MalformedError(
                f"a revision's id or timestamp is missing or can't be read; {HOW_TO_EXPORT}"
            ) from None
        diff, editor = _diff(self._base, read.id), editor_named(read.editor)
        edit = (read.id, read.timestamp, editor, read.text, diff, read.summary, read.parent)
        self.ready.append(Revision(*edit, self._title, self._page_id))
        self._found = True

    def check_page(self) -> None:
        if self._page is None and len(self._titles) > 1:
            raise several_pages(list(self._titles))
        if self._found:
            return
        if self._moved:
            raise self._moved
        if self._page is None or not self._titles:
            raise NotFoundError(
                "this export holds no revisions; check the page's title and export it again"
            )
        raise NotFoundError(
            f"--page names no page of this export: {unknown('page', self._page, self._titles)}"
        )


def several_pages(titles: list[str]) -> MalformedError:
    named = ", ".join(map(quote, titles[:8])) + (", ..." if len(titles) > 8 else "")
    return MalformedError(f"there are several pages here ({named}); choose one with --page")
