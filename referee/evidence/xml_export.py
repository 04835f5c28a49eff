"""A `Special:Export` file, read as a stream."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, NamedTuple
from xml.parsers.expat import errors

import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from ...domain.errors import MalformedError, NotFoundError, quote, unknown
from .exhibits import Revision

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
_BASE = "/mediawiki/siteinfo/base"
_FIELDS = {  # By whole path, as a contributor has an `id` too, and another slot has a `text`.
    f"{_REVISION}/id": "id",
    f"{_REVISION}/parentid": "parent",
    f"{_REVISION}/timestamp": "timestamp",
    f"{_REVISION}/contributor/username": "editor",
    f"{_REVISION}/contributor/ip": "editor",
    f"{_REVISION}/text": "text",
}


class Entry(NamedTuple):
    """A revision, the title of its page, and the id of the revision before it, or 0."""

    revision: Revision
    title: str
    parent: int


class _Fields(msgspec.Struct):
    id: int
    timestamp: Annotated[datetime, msgspec.Meta(tz=True)]
    parent: int = 0
    editor: str | None = None
    text: str | None = None


def entries(chunks: Iterable[bytes], origin: str, page: str | None) -> Iterator[Entry]:
    """The revisions of `page`, or of the only page, in the file's order."""
    export = _Export(page)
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

    def __init__(self, page: str | None) -> None:
        self.ready: list[Entry] = []
        self.pending = 0  # Bytes read since a revision last ended.
        self._page = page
        self._titles: dict[str, None] = {}
        self._title = self._base = ""
        self._wanted = self._found = self._withheld = False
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
        elif path == _REVISION:
            if self._wanted:
                self._end_revision()
            self._fields, self.pending = {}, 0

    def _begin_page(self, title: str) -> None:
        self._title = title
        self._titles[title] = None
        if len(self._titles) > MAX_PAGES:
            raise MalformedError(
                f"this holds more than {MAX_PAGES:,} pages, which is the limit; "
                "export the game's page alone"
            )
        if self._page is None:
            self._wanted = len(self._titles) == 1
        else:
            self._wanted = _canonical(title) == _canonical(self._page)

    def _end_revision(self) -> None:
        try:
            read = msgspec.convert(self._fields, _Fields, strict=False)
        except msgspec.ValidationError:
            raise MalformedError(
                f"a revision's id or timestamp is missing or can't be read; {HOW_TO_EXPORT}"
            ) from None
        diff = _diff(self._base, read.id)
        revision = Revision(read.id, read.timestamp, read.editor or None, read.text, diff)
        self.ready.append(Entry(revision, self._title, read.parent))
        self._found = True

    def check_page(self) -> None:
        if self._page is None and len(self._titles) > 1:
            raise several_pages(list(self._titles))
        if self._found:
            return
        if self._page is None or self._wanted or not self._titles:
            raise NotFoundError(
                "this export holds no revisions; check the page's title and export it again"
            )
        raise NotFoundError(
            f"--page names no page of this export: {unknown('page', self._page, self._titles)}"
        )


def several_pages(titles: list[str]) -> MalformedError:
    named = ", ".join(map(quote, titles[:8])) + (", ..." if len(titles) > 8 else "")
    return MalformedError(f"there are several pages here ({named}); choose one with --page")
