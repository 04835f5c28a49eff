"""Several exports of one page as one history, wherever their bytes come from."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, tee

from ....domain.errors import MalformedError, NotFoundError
from . import xml_export
from .revision import Revision

_EXPORT_STOPS_AT = 1_000

Export = tuple[str, Iterable[bytes]]
"""What to call an export in a message, and its bytes in pieces of any size."""


def exported(
    exports: Sequence[Export], page: str | None, warn: Callable[[str], None]
) -> Iterator[Revision]:
    """Merged by time, so that the exports may overlap and come in any order."""
    streams = _of_one_page(exports, page)
    seen: set[int] = set()
    last: Revision | None = None
    unbroken = 0  # Revisions since the exports last overlapped.
    for revision in heapq.merge(*streams, key=lambda revision: (revision.time, revision.id)):
        unbroken += 1
        if revision.id in seen:
            unbroken = 1
            continue
        if last:
            _check_order(last, revision, warn)
        seen.add(revision.id)
        yield revision
        last = revision
    if len(seen) == 1:
        warn(f"the export has only one revision; to get the history, {xml_export.HOW_TO_EXPORT}")
    elif last and 0 in (len(seen) % _EXPORT_STOPS_AT, unbroken % _EXPORT_STOPS_AT):
        warn(
            f"many wikis end an export at {_EXPORT_STOPS_AT:,} revisions, so edits after revision "
            f"{last.id} may be missing; export those too, or give the wiki's api.php"
        )


def _of_one_page(exports: Sequence[Export], page: str | None) -> list[Iterator[Revision]]:
    """Each export's revisions. Where the page had another title, it is found by its id."""
    if len(exports) == 1:
        return [xml_export.revisions(chunks, origin, page) for origin, chunks in exports]
    firsts: list[Revision] = []
    streams: list[Iterator[Revision]] = []
    untitled: list[Export] = []
    for origin, chunks in exports:
        once, again = tee(chunks)
        stream = xml_export.revisions(once, origin, page)
        try:
            firsts.append(next(stream))
            streams.append(chain(firsts[-1:], stream))
        except NotFoundError:
            untitled.append((origin, again))
    ids = {first.page_id for first in firsts}
    titles = list(dict.fromkeys(first.title for first in firsts))
    if len(titles) > 1 and (len(ids) > 1 or 0 in ids):
        raise xml_export.several_pages(titles)
    return streams + [xml_export.revisions(c, origin, page, ids - {0}) for origin, c in untitled]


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
