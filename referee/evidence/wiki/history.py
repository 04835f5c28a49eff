"""A page's history, oldest first: from exports, a live wiki or saved pages."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from ....domain.errors import MalformedError, quote
from ....domain.notation.text import decode
from ...load.text_files import opened
from . import xml_export
from .exports import exported
from .revision import Revision, redirect_in
from .wiki_api import WikiPage

MAX_REVISIONS = 100_000
MAX_PAGE_BYTES = 2 * 2**20
"""MediaWiki's own limit, unless a wiki has raised it."""
ADDRESS = re.compile("https?://", re.IGNORECASE)
_XML = re.compile(rb"\A\W*<(\?xml|!doctype|html)|<mediawiki\b", re.IGNORECASE)


class _File(NamedTuple):
    origin: str
    is_export: bool
    chunks: Iterator[bytes]


def revisions(
    sources: Sequence[str | os.PathLike[str]],
    page: str | None,
    warn: Callable[[str], None],
    encoding: str | None = None,
) -> Iterator[Revision]:
    """Read as they are asked for, so an error can follow good ones: write nothing until the end."""
    return checked(unchecked([os.fspath(source) for source in sources], page, warn, encoding), warn)


def checked(history: Iterable[Revision], warn: Callable[[str], None]) -> Iterator[Revision]:
    """The same revisions with their gaps marked, and refused past the limits."""
    moved_to, last = None, 0
    for count, revision in enumerate(history, 1):
        if count > MAX_REVISIONS:
            raise MalformedError(
                f"the history has more than {MAX_REVISIONS:,} revisions, which is the limit; "
                "export only those of one game"
            )
        if revision.text and len(revision.text.encode()) > MAX_PAGE_BYTES:
            raise _too_large(f"revision {revision.id}")
        if last and revision.parent not in (0, last):
            warn(
                f"edits are missing between revisions {last} and {revision.id}, so the later one "
                "is explained with their changes; if the wiki still has them, export that part too"
            )
            revision = replace(revision, after_gap=True)
        moved_to, last = redirect_in(revision.text), revision.id
        yield revision
    if moved_to:
        warn(f"the page is now a redirect to {quote(moved_to)}, where the game may have gone on")


def unchecked(
    names: list[str], page: str | None, warn: Callable[[str], None], encoding: str | None
) -> Iterator[Revision]:
    if not names:
        raise MalformedError(f"no history was given; {xml_export.HOW_TO_EXPORT}")
    if any(map(ADDRESS.match, names)):
        if len(names) > 1:
            raise MalformedError("a wiki's address gives the whole history; give it alone")
        from .download import download  # A browser has no sockets, and a file needs none.

        return WikiPage(names[0], page, download, warn).revisions()
    if names.count("-") > 1:
        raise MalformedError("standard input can be read only once; give - once")
    files = map(_open, names)
    first = next(files)
    if first.is_export:
        return exported([(f.origin, f.chunks) for f in _all_like(first, files)], page, warn)
    _check_numbering(names, warn)
    return _saved(_all_like(first, files), warn, encoding)


def _open(name: str) -> _File:
    chunks = _chunks(name)
    head = next(chunks, b"")
    # Without its zero bytes, XML in UTF-16 begins as any other does.
    is_export = name.lower().endswith(".xml") or bool(_XML.search(head[:400].replace(b"\0", b"")))
    return _File("standard input" if name == "-" else name, is_export, chain([head], chunks))


def _chunks(name: str) -> Iterator[bytes]:
    if name != "-" and os.path.isdir(name):  # noqa: PTH112 (Path's raises on a long name.)
        raise MalformedError(f"{name} is a folder; give the files in it, oldest first")
    advice = "; give an export, saved pages, or an address that begins https://"
    with nullcontext(sys.stdin.buffer) if name == "-" else opened(name, advice) as stream:
        while chunk := stream.read(2**16):
            yield chunk


def _all_like(first: _File, others: Iterable[_File]) -> Iterator[_File]:
    for file in chain([first], others):
        if file.is_export != first.is_export:
            export, saved = (first, file) if first.is_export else (file, first)
            raise MalformedError(
                f"{export.origin} is an export and {saved.origin} is not; "
                "give only exports or only saved pages, and any rolls with --rolls"
            )
        yield file


def _saved(
    files: Iterable[_File], warn: Callable[[str], None], encoding: str | None
) -> Iterator[Revision]:
    for number, file in enumerate(files, 1):
        data = b""
        for chunk in file.chunks:
            data += chunk
            if len(data) > MAX_PAGE_BYTES:
                raise _too_large(file.origin)
        text = decode(data, file.origin, warn, encoding)
        yield Revision(number, None, None, re.sub("\r\n?", "\n", text))


def _check_numbering(names: list[str], warn: Callable[[str], None]) -> None:
    """A shell's `*` puts page10 before page2."""
    padded = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), name) for name in names]
    if names == sorted(names) and padded != sorted(padded):
        warn(
            "the pages are read in the order given, which is not the order of their numbers; "
            "if that is wrong, number them 01, 02 and so on"
        )


def _too_large(what: str) -> MalformedError:
    return MalformedError(
        f"{what} is larger than {MAX_PAGE_BYTES // 2**20} MB, which is the limit for a page; "
        "check that it is the game's page, or leave it out"
    )
