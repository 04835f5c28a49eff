"""Histories in files: exports and saved pages."""

import gzip
import io
import re
import tracemalloc
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from boardgamia.domain.errors import MalformedError, NotFoundError
from boardgamia.referee.evidence.wiki import history, xml_export
from boardgamia.referee.evidence.wiki.revision import Revision

START = datetime(2025, 2, 18, tzinfo=UTC)
ANN = "<contributor><username>Ann</username><id>77</id></contributor>"


def edit(n, who=ANN, text=None, minute=None):
    time = START + timedelta(minutes=n if minute is None else minute)
    return (
        f"<revision><id>{n}</id><parentid>{n - 1}</parentid>"
        f"<timestamp>{time:%Y-%m-%dT%H:%M:%SZ}</timestamp>{who}"
        f"{text or f'<text>Zoë &amp; {n}</text>'}</revision>\n"
    )


def page(*edits, title="Game tracker", id=9):
    body = "".join(edit(one) if isinstance(one, int) else one for one in edits)
    return f"<page><title>{title}</title><id>{id}</id>{body}</page>"


def export(*pages, base=None, version="0.11"):
    site = f"<siteinfo><base>{base}</base></siteinfo>" if base else ""
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-{version}/">{site}{"".join(pages)}</mediawiki>'


def save(*contents):
    paths = [Path(f"file{n}") for n in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return paths


def read(*contents, title=None, warn=pytest.fail):
    return list(history.revisions(save(*contents), title, warn))


def ids(*contents, **options):
    return [revision.id for revision in read(*contents, **options)]


@pytest.mark.parametrize("version", ["0.10", "0.11"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_gives_each_edit(version, encoding):
    assert read(export(page(1, 2), version=version).encode(encoding)) == [
        Revision(
            n,
            START + timedelta(minutes=n),
            "Ann",
            f"Zoë & {n}",
            parent=n - 1,
            title="Game tracker",
            page_id=9,
        )
        for n in (1, 2)
    ]


def test_hidden_is_not_blank_and_another_slot_is_not_the_page():
    edits = page(
        edit(1, '<contributor deleted="deleted"/>', '<text bytes="0"/>'),
        edit(2, "<contributor><ip>192.0.2.1</ip></contributor>", '<text deleted="deleted"/>'),
        edit(3, text='<text bytes="4">page</text><content><text>other</text></content>'),
        edit(4, text='<text bytes="90" id="4"/>'),
    )
    found = [(revision.editor, revision.text) for revision in read(export(edits))]
    assert found == [(None, ""), ("192.0.2.1", None), ("Ann", "page"), ("Ann", None)]


@pytest.mark.parametrize(
    ("base", "diff"),
    [
        ("https://wiki.test/w/index.php/Main_Page", "https://wiki.test/w/index.php?diff=2"),
        ("https://wiki.test/index.php?title=Main_Page", "https://wiki.test/index.php?diff=2"),
        ("https://wiki.test/wiki/Main_Page", "https://wiki.test/wiki/Main_Page?diff=2"),
        ("javascript:alert(1)", None),
    ],
)
def test_a_diff_is_on_the_wiki_that_made_the_export(base, diff):
    assert read(export(page(1, 2), base=base))[1].diff == diff


def test_exports_continue_each_other_in_any_order():
    assert ids(export(page(5, 6)), export(page(1, 2, 3)), export(page(3, 4))) == [1, 2, 3, 4, 5, 6]


def test_a_page_is_chosen_as_a_wiki_would():
    assert ids(export(page(8, 9, title="Rules"), page(1, 2)), title="game_tracker") == [1, 2]


def test_summaries_gaps_and_imported_editors():
    bob = "<contributor><username>oldwiki&gt;Bob</username></contributor><comment>CfJ</comment>"
    edits = page(1, edit(2, ANN + '<comment deleted="deleted"/>'), edit(5, bob))
    found = [(r.editor, r.summary, r.after_gap) for r in read(export(edits), warn=[].append)]
    assert found == [("Ann", "", False), ("Ann", "", False), ("Bob", "CfJ", True)]


LEFT_BEHIND = page(edit(8, text="<text>#REDIRECT [[New]]</text>"), title="Old", id=10)


@pytest.mark.parametrize("title", [None, "Old", "New"])
@pytest.mark.parametrize("redirect", ["", LEFT_BEHIND])
def test_exports_from_before_and_after_a_move_combine(title, redirect):
    before, after = export(page(1, 2, title="Old")), export(redirect, page(2, 3, title="New"))
    assert ids(before, after, title=title) == ids(after, before, title=title) == [1, 2, 3]


@pytest.mark.parametrize("title", [None, "Old"])
def test_a_redirect_gets_the_new_title(title):
    with pytest.raises(NotFoundError, match=r"'Old' is only a redirect.*moved to 'New'"):
        read(export(LEFT_BEHIND), title=title)


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(export(page(1, 2)).encode())))
    assert [revision.id for revision in history.revisions(["-"], None, pytest.fail)] == [1, 2]


@pytest.mark.parametrize(
    ("edits", "warning"),
    [
        ([7], 'only one revision.*untick "Include only the current revision"'),
        ([1, 2, 5], "missing between revisions 2 and 5"),
        ([1, edit(2, text="<text>#redirect [[New]]</text>")], "now a redirect to 'New'"),
        (range(1, 1001), "at 1,000 revisions, so edits after revision 1000"),
        ([1, edit(2, minute=0)], "revision 2 is dated before revision 1"),
    ],
)
def test_a_history_that_may_mislead_is_read_with_a_warning(edits, warning):
    warnings = []
    assert len(read(export(page(*edits)), warn=warnings.append)) == len(edits)
    assert len(warnings) == 1
    assert re.search(warning, warnings[0])


def test_an_export_cut_anywhere_says_so():
    whole = export(page(1, 2)).encode()
    for end in range(len("<mediawiki"), len(whole)):
        with pytest.raises(MalformedError, match=r"file0:\d: the export is cut short; download"):
            read(whole[:end])


BAD = {
    "entities.*Special:Export": ['<!DOCTYPE m [<!ENTITY a "b">]>' + export(page(1, 2))],
    "XML is broken .undefined entity": [export(page(edit(1, text="<text>&nbsp;</text>")))],
    "not a wiki's export.*Special:Export": ['<?xml version="1.0"?><feed/>'],
    "file0: this is not a wiki's export": ["<mediawiki>" + "<a>" * 99],
    "this has a DOCTYPE": ["<!DOCTYPE html><html></html>"],
    "not in UTF-8": ['<?xml version="1.0" encoding="unheard-of"?><mediawiki/>'],
    "a file of its own": [export(page(1, 2)) * 2],
    "several pages.*'Game tracker', 'Rules'.*--page": [export(page(1, 2), page(3, title="Rules"))],
    "several pages.*--page": [export(page(1, 2)), export(page(3, 4, title="Rules", id=5))],
    "no revisions": [export()],
    "id or timestamp": [export(page(edit(1).replace("2025", "last year")))],
    "oldest first": [export(page(3, 2, 1))],
    "file1 is an export and file0 is not": ["Round: 1", export(page(1, 2))],
    "unpack it": [gzip.compress(export(page(1, 2)).encode(), mtime=0)],
    "file0 is larger than 2 MB": ["x" * (history.MAX_PAGE_BYTES + 1)],
    "revision 1 is larger than 2 MB": [
        export(page(edit(1, text=f"<text>{'x' * 3_000_000}</text>")))
    ],
    "more than 16 MB": ["<mediawiki>" + " " * xml_export.MAX_REVISION_BYTES],
    "more than 10,000 pages": [export(*(page(title=n) for n in range(10_001)))],
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_gets_its_cause_and_what_to_do(message):
    with pytest.raises(MalformedError, match=message):
        read(*BAD[message])


@pytest.mark.parametrize(
    ("sources", "message"),
    [([], "no history"), (["gone"], "no file gone"), (["."], "folder"), (["-", "-"], "only once")],
)
def test_a_source_that_is_no_file(sources, message):
    with pytest.raises(MalformedError, match=message):
        list(history.revisions(sources, None, pytest.fail))


def test_an_unknown_page_gets_the_nearest_title():
    with pytest.raises(NotFoundError, match=r"--page.*did you mean 'Game tracker'"):
        read(export(page(1, 2)), title="Game Traker")


def test_too_many_revisions(monkeypatch):
    monkeypatch.setattr(history, "MAX_REVISIONS", 2)
    assert ids(export(page(1, 2))) == [1, 2]
    with pytest.raises(MalformedError, match="more than 2 revisions"):
        read(export(page(1, 2, 3)))


def test_memory_does_not_grow_with_the_export():
    paths = save(
        export(page(*(edit(n, text=f"<text>{'x' * 40_000}</text>") for n in range(1, 501))))
    )
    tracemalloc.start()
    try:
        assert sum(len(r.text) for r in history.revisions(paths, None, pytest.fail)) == 20_000_000
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_saved_pages_are_numbered_in_order_however_they_were_saved():
    text = "<!-- Zoë -->\nRound: 1"
    saved = [text, text.encode("utf-16"), text.replace("\n", "\r\n").encode("utf-8-sig")]
    assert read(*saved) == [Revision(n, None, None, text) for n in (1, 2, 3)]


def test_saved_pages_in_a_shells_order_get_a_warning():
    paths, warnings = save(*"abcdefghijk"), []
    assert len(list(history.revisions(paths, None, pytest.fail))) == 11
    shuffled = history.revisions(sorted(paths), None, warnings.append)
    assert "".join(revision.text for revision in shuffled) == "abkcdefghij"
    assert "not the order of their numbers" in warnings[0]
