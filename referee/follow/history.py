"""Bringing a folder's history up to date, from its wiki or from more files."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from ...domain.errors import MalformedError, quote
from ..evidence.wiki.history import checked
from ..evidence.wiki.revision import Revision
from ..evidence.wiki.wiki_api import OUTLINE, Fetch, WikiPage
from .evidence import Evidence, KeptRevision


def packed(revisions: Iterable[Revision]) -> list[KeptRevision]:
    """Their gaps are told later, since the folder may fill them."""
    return [KeptRevision.of(revision) for revision in checked(revisions, lambda _: None)]


def with_files(
    evidence: Evidence, given: Sequence[KeptRevision], warn: Callable[[str], None]
) -> Evidence:
    """With the revisions of an export, or of saved pages, added."""
    kept, first, last = evidence.revisions, given[0].outline, given[-1].outline
    if kept and bool(kept[0].outline.time) != bool(first.time):
        raise MalformedError(
            "saved pages and a wiki's revisions can't be followed in one folder; "
            "a file of rolls goes after --rolls, and an edit to check after --try"
        )
    if not first.time:
        revisions = _continued(kept, given)
        if repeats := len(kept) + len(given) - len(revisions):
            warn(f"the first {repeats} of these pages repeat the folder's latest, and count once")
        return replace(evidence, revisions=revisions)
    _require_same_page(evidence, last.title, last.page_id)
    by_id = {revision.outline.id: revision for revision in kept}
    for revision in given:
        known = by_id.get(revision.outline.id)
        if known and known.outline.time != revision.outline.time:
            raise _another_page(evidence, last.title)
        if not known or known.outline.text is not None:  # An old export mustn't undo a hiding.
            by_id[revision.outline.id] = revision
    both = heapq.merge(kept, given, key=lambda each: (each.outline.time, each.outline.id))
    revisions = [by_id[id] for id in dict.fromkeys(each.outline.id for each in both)]
    title = evidence.title if evidence.wiki else revisions[-1].outline.title
    page_id = evidence.page_id or last.page_id
    return replace(evidence, revisions=revisions, title=title, page_id=page_id)


def _continued(kept: list[KeptRevision], pages: Sequence[KeptRevision]) -> list[KeptRevision]:
    """Saved pages have no ids, so they follow on from as many as repeat the latest."""
    old, new = [each.packed for each in kept], [each.packed for each in pages]
    same = next(n for n in range(min(len(old), len(new)), -1, -1) if old[len(old) - n :] == new[:n])
    added = enumerate(pages[same:], len(kept) + 1)
    return kept + [replace(page, outline=replace(page.outline, id=id)) for id, page in added]


def with_gaps(revisions: Sequence[KeptRevision], warn: Callable[[str], None]) -> list[KeptRevision]:
    """Each marked if some are missing before it."""
    marked = checked([*(each.outline for each in revisions[:-1]), revisions[-1].whole()], warn)
    return [
        replace(kept, outline=replace(kept.outline, after_gap=True)) if each.after_gap else kept
        for kept, each in zip(revisions, marked, strict=True)
    ]


def with_wiki(
    evidence: Evidence, address: str, title: str | None, fetch: Fetch, warn: Callable[[str], None]
) -> Evidence:
    """With the history as the wiki now has it. Only what differs from the folder's is fetched."""
    # A command that is repeated may give a title that the page has since been moved from.
    titles = {None, evidence.title, *(each.outline.title for each in evidence.revisions)}
    known = bool(evidence.page_id) and title in titles
    title, id = (evidence.title, evidence.page_id) if known else (title or evidence.title, 0)
    page = WikiPage(address, title, fetch, warn, id)
    kept, outline = evidence.revisions, page.outline()
    listed = list(islice(outline, OUTLINE))
    _require_same_page(evidence, page.title, page.id)
    if evidence.wiki not in (None, page.api) and not _shares_an_edit(kept, listed):
        raise _another_page(evidence, page.title)
    if evidence.wiki and page.title != evidence.title:
        warn(f"the page was moved to {quote(page.title)}, and is followed there")
    places = {revision.outline.id: place for place, revision in enumerate(kept)}
    # An older revision can be hidden without a new entry in the log only by an oversighter.
    as_before = (page.api, page.title, page.deletion) == _source(evidence)
    same = 0
    if as_before and len(listed) == OUTLINE and listed[-1].id in places:
        same = places[listed[-1].id]
    elif kept:
        listed += outline
    ids = [revision.id for revision in listed]
    if evidence.wiki and kept and not same and kept[0].outline.id in ids:
        del listed[ids.index(kept[0].outline.id) + 1 :]  # Redirects, from before the game began.
    while listed and same < len(kept) and _said(listed[-1]) == _said(kept[same].outline):
        same += 1
        listed.pop()
    after = kept[same - 1].outline.id if same else 0
    revisions = kept[:same] + packed(page.revisions(after) if listed else ())
    found = {"wiki": page.api, "title": page.title, "page_id": page.id, "deletion": page.deletion}
    return replace(evidence, revisions=revisions, **found)


def _shares_an_edit(kept: Sequence[KeptRevision], listed: Sequence[Revision]) -> bool:
    edits = {(revision.id, revision.time) for revision in listed}
    return any((each.outline.id, each.outline.time) in edits for each in kept)


def _source(evidence: Evidence) -> object:
    return evidence.wiki, evidence.title, evidence.deletion


def _said(revision: Revision) -> object:
    return revision.id, revision.parent, revision.editor, revision.summary, revision.text


def _require_same_page(evidence: Evidence, title: str, page_id: int) -> None:
    if evidence.page_id and page_id not in (0, evidence.page_id):
        raise _another_page(evidence, title)


def _another_page(evidence: Evidence, title: str) -> MalformedError:
    return MalformedError(
        f"this folder follows {quote(evidence.title)}, and this {quote(title)} is another page; "
        "give each game a folder of its own"
    )
