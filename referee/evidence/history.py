"""A page's history, oldest first: from exports, a live wiki or saved pages."""

import heapq
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ...domain.errors import MalformedError, NotFoundError
from ...domain.notation.text import decode
from . import wiki_api, xml_export
from .exhibits import Revision

MAX_REVISIONS = 100_000
MAX_PAGE_BYTES = 2 * 2**20
"""MediaWiki's own limit, unless a wiki has raised it."""
_EXPORT_STOPS_AT = 1_000
_ADDRESS = re.compile("https?://", re.IGNORECASE)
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
    names = [os.fspath(source) for source in sources]
    for count, revision in enumerate(_read(names, page, warn, encoding), 1):
        if count > MAX_REVISIONS:
            raise MalformedError(
                f"the history has more than {MAX_REVISIONS:,} revisions, which is the limit; "
                "export only those of one game"
            )
        if revision.text and len(revision.text.encode()) > MAX_PAGE_BYTES:
            raise _too_large(f"revision {revision.id}")
        yield revision


def _read(
    names: list[str], page: str | None, warn: Callable[[str], None], encoding: str | None
) -> Iterator[Revision]:
    if not names:
        raise MalformedError(f"no history was given; {xml_export.HOW_TO_EXPORT}")
    if any(map(_ADDRESS.match, names)):
        if len(names) > 1:
            raise MalformedError("a wiki's address gives the whole history; give it alone")
        return wiki_api.fetch(names[0], page, warn)
    if names.count("-") > 1:
        raise MalformedError("standard input can be read only once; give - once")
    files = map(_open, names)
    first = next(files)
    if first.is_export:
        return _exported(_all_like(first, files), page, warn)
    _check_numbering(names, warn)
    return _saved(_all_like(first, files), warn, encoding)


def _open(name: str) -> _File:
    chunks = _chunks(name)
    head = next(chunks, b"")
    # Without its zero bytes, XML in UTF-16 begins as any other does.
    is_export = name.lower().endswith(".xml") or bool(_XML.search(head[:400].replace(b"\0", b"")))
    return _File("standard input" if name == "-" else name, is_export, chain([head], chunks))


def _chunks(name: str) -> Iterator[bytes]:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as stream:
            while chunk := stream.read(2**16):
                yield chunk
    except FileNotFoundError:
        raise NotFoundError(
            f"{name}: no such file; give an export, saved pages, or an address that begins https://"
        ) from None
    except IsADirectoryError:
        raise MalformedError(f"{name} is a folder; give the files in it, oldest first") from None
    except OSError as error:
        raise MalformedError(f"{name} can't be read ({error.strerror}); check the file") from None


def _all_like(first: _File, others: Iterable[_File]) -> Iterator[_File]:
    for file in chain([first], others):
        if file.is_export != first.is_export:
            export, saved = (first, file) if first.is_export else (file, first)
            raise MalformedError(
                f"{export.origin} is an export and {saved.origin} is not; "
                "give only exports or only saved pages, and any rolls with --rolls"
            )
        yield file


def _exported(
    files: Iterable[_File], page: str | None, warn: Callable[[str], None]
) -> Iterator[Revision]:
    """Merged by time, so that the files may overlap and come in any order."""
    streams = [xml_export.entries(file.chunks, file.origin, page) for file in files]
    seen: set[int] = set()
    last: xml_export.Entry | None = None
    unbroken = 0  # Revisions since the files last overlapped.
    for entry in heapq.merge(*streams, key=lambda entry: (entry.revision.time, entry.revision.id)):
        if last and entry.title != last.title:
            raise xml_export.several_pages([last.title, entry.title])
        unbroken += 1
        if entry.revision.id in seen:
            unbroken = 1
            continue
        if last:
            _check_order(last.revision, entry.revision, warn)
        if last and entry.parent and entry.parent not in seen:
            warn(
                f"edits are missing between revisions {last.revision.id} and {entry.revision.id}, "
                "so the later one is credited with their changes; export that part too"
            )
        seen.add(entry.revision.id)
        last = entry
        yield entry.revision
    if len(seen) == 1:
        warn(f"the export has only one revision; to get the history, {xml_export.HOW_TO_EXPORT}")
    elif last and 0 in (len(seen) % _EXPORT_STOPS_AT, unbroken % _EXPORT_STOPS_AT):
        warn(
            f"many wikis end an export at {_EXPORT_STOPS_AT:,} revisions, so edits after revision "
            f"{last.revision.id} may be missing; export those too, or give the wiki's api.php"
        )


def _check_order(last: Revision, revision: Revision, warn: Callable[[str], None]) -> None:
    """Ids and times can disagree in a true history, as when old revisions were imported."""
    assert last.time
    assert revision.time
    if revision.id < last.id and revision.time <= last.time:
        raise MalformedError(
            f"revision {revision.id} comes after the newer revision {last.id}; "
            "export the history oldest first, without dir=desc"
        )
    if revision.time < last.time:
        warn(
            f"revision {revision.id} is dated before revision {last.id}, but is read after it; "
            "the wiki's api.php gives them in order of time"
        )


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
