"""One day after another, from an invented wiki and from exports."""

import os
import pickle
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from edits import showing, table
from helpers import run
from invented_wiki import API, InventedWiki

from boardgamia.api import MalformedError, NotFoundError, StorageError, follow, reconstruct
from boardgamia.referee.evidence.wiki import wiki_api
from boardgamia.referee.follow import cache, evidence, history

GAME = Path("game")


@pytest.fixture
def kept():
    """Revision 3 is a legal move, and revision 4 gives Bob Sprint from nowhere."""
    kept = table()
    kept.edit("Ann: move big 3 4")
    kept.edit("seen Bob.sprint 60", by="Bob")
    return kept


@pytest.fixture
def wiki(kept):
    wiki = InventedWiki()
    wiki.catch_up(kept)
    follow(GAME, API, page="Tracker", fetch=wiki)
    wiki.asked.clear()
    return wiki


def files():
    return {path.name: path.read_bytes() for path in GAME.iterdir()}


def judged(**options):
    """The result of a run, and how many revisions it had to judge."""
    done = [0]
    return follow(GAME, progress=lambda count, _: done.append(count), **options), done[-1]


def rule(wiki, kept, editor, text):
    wiki.save("Referee", kept.time, editor, text, id=wiki.saves + 100)


def test_a_later_run_fetches_judges_and_tells_only_what_is_new(kept, wiki):
    result, done = judged(fetch=wiki)
    assert (result.new, result.unheard, done, len(wiki.asked)) == ([], [], 0, 1)
    kept.edit("Ann: move small 1 2")
    wiki.catch_up(kept)
    result, done = judged(fetch=wiki)
    assert (result.new, done, wiki.asked[-1]["rvstartid"]) == ([5], 1, "4")
    assert [(matter.kind, matter.revision) for matter in result.matters] == [("foul", 4)]


def test_a_ruling_is_judged_from_its_edit_and_its_repair_closes_it(kept, wiki):
    (GAME / "referee.txt").write_text("revert revision:4\n")
    result, done = judged(fetch=wiki)
    assert (done, [matter.kind for matter in result.matters]) == (1, ["pending"])
    wiki.save("Tracker", kept.time, "Kay", (GAME / "repair.wiki").read_text())
    result = follow(GAME, fetch=wiki)
    assert (result.new, result.revisions[-1].verdict, result.matters) == ([5], "correction", [])
    assert not (GAME / "repair.wiki").exists()
    assert (GAME / "referee.txt").read_text() == "revert revision:4\n"


def test_the_starting_files_say_nothing_and_their_examples_are_sound(wiki):
    layout = (GAME / "layout.toml").read_text().split("\n#\n", 1)[1]
    (GAME / "layout.toml").write_text("\n".join(line[2:] for line in layout.splitlines()))
    lines = (GAME / "referee.txt").read_text().splitlines()
    examples = (line[2:] for line in lines if line[2:3].islower() or line[2:3].isdigit())
    (GAME / "referee.txt").write_text("\n".join(examples))
    assert len(follow(GAME, fetch=wiki).warnings) >= 5  # They name what this game hasn't got.


def test_a_changed_verdict_is_new(kept, wiki):
    wiki.save("Tracker", kept.pages[-1][0] + timedelta(minutes=5), "Bob", kept.pages[-2][2])
    result = follow(GAME, fetch=wiki)
    assert [(e.revision, e.verdict) for e in result.revisions[3:]] == [(4, "draft"), (5, "unchanged")]  # fmt: skip
    assert result.new == [4, 5]


@pytest.mark.parametrize("outline", [2, 500])
def test_text_that_the_wiki_hides_leaves_the_folder(kept, wiki, monkeypatch, outline):
    for module in (wiki_api, history):
        monkeypatch.setattr(module, "OUTLINE", outline)
    packed = evidence.read(GAME).revisions[2].packed
    wiki.hide(3)
    result = follow(GAME, fetch=wiki)
    assert (result.revisions[2].verdict, 3 in result.new) == ("unreadable", True)
    assert packed[-30:] not in files()["evidence.sqlite"]
    wiki.hidden.clear()
    wiki.deletions += 1
    assert follow(GAME, fetch=wiki).revisions[2].verdict == "legal"


def test_a_moved_page_is_followed(kept, wiki):
    wiki.pages["Isles"] = wiki.pages.pop("Tracker")
    wiki.save("Tracker", kept.time, "Kay", "#REDIRECT [[Isles]]")
    wiki.pages["Tracker"] = (7, wiki.pages["Tracker"][1])
    result = follow(GAME, API, page="Tracker", fetch=wiki)
    assert (result.title, len(result.revisions)) == ("Isles", 4)
    assert result.unheard == ["the page was moved to 'Isles', and is followed there"]


def test_what_goes_wrong_leaves_the_folder_as_it_was(kept, wiki):
    kept.edit("Ann: move small 1 2")
    wiki.catch_up(kept)
    wiki.save("Other", kept.time, "Ann", kept.pages[0][2])
    Path("bad.csv").write_text("id,time,name,comment,result\n1,soon,Ann,big,3 4\n")
    (GAME / "referee.txt").write_text("# Mine.\nrevert 17\n")
    before = files()
    with pytest.raises(MalformedError, match=r"referee\.txt:2: .*name the edit"):
        follow(GAME, fetch=wiki)
    assert files() == before
    (GAME / "referee.txt").write_text("")
    before = files()
    for error, cause, options in [
        (MalformedError, r"bad\.csv:2: can't read the time", {"rolls": "bad.csv"}),
        (MalformedError, "is another page", {"page": "Other"}),
        (NotFoundError, "has no page 'Nowhere'", {"referee_page": "Nowhere"}),
    ]:
        with pytest.raises(error, match=cause):
            follow(GAME, fetch=wiki, **options)
    wiki.is_down = True
    with pytest.raises(StorageError):
        follow(GAME, fetch=wiki)
    with pytest.raises(StorageError):
        follow("new", API, page="Tracker", fetch=wiki)
    assert (files(), Path("new").exists()) == (before, False)


def test_a_folder_with_a_game_of_its_own_is_refused(kept):
    GAME.mkdir()
    (GAME / "game.txt").write_text("join Ann\n")
    with pytest.raises(MalformedError, match="would be lost"):
        follow(GAME, kept.save()[0])


@pytest.mark.parametrize("damage", ["cut", "other code", "a function"])
def test_a_cache_that_cannot_be_trusted_is_thrown_away(wiki, monkeypatch, damage):
    game, data = files()["game.txt"], files()["cache"]
    if damage == "other code":
        monkeypatch.setattr(cache, "_code", lambda: b"later")
    else:
        foreign = pickle.dumps([{b"": os.getcwd}])
        (GAME / "cache").write_bytes(
            data[:-9] if damage == "cut" else cache._seal(foreign) + foreign
        )
    assert (judged(fetch=wiki)[1], files()["game.txt"]) == (4, game)


def test_a_file_of_the_users_named_cache_is_not_lost(kept):
    GAME.mkdir()
    (GAME / "cache").write_text("mine")
    with pytest.raises(MalformedError, match="has a cache that would be lost"):
        follow(GAME, kept.save()[0])


def test_a_cache_that_cannot_be_written_stops_nothing(wiki):
    (GAME / "cache").unlink()
    (GAME / "cache").mkdir()
    assert judged(fetch=wiki)[1] == 4


@pytest.mark.slow
def test_a_checkpoint_counts_a_round_that_its_sitting_only_passed_through():
    kept = table()
    showing(kept, "round 11")
    showing(kept, "round 1", "Ann.sprint 60")
    follow(GAME, kept.save()[0])
    assert list(cache.read(GAME, None).values())[-1].round == 11


def test_damaged_or_later_evidence_is_named(wiki):
    db = sqlite3.connect(GAME / "evidence.sqlite")
    db.execute("PRAGMA user_version = 9")
    db.close()
    with pytest.raises(MalformedError, match="a later boardgamia"):
        follow(GAME, fetch=wiki)
    (GAME / "evidence.sqlite").write_text("no database" * 99)
    with pytest.raises(StorageError, match="is damaged"):
        follow(GAME, fetch=wiki)


def test_a_run_that_another_overtakes_loses_nothing(kept, wiki):
    kept.roll("Ann", "small", 1, 2)
    header, *rows = kept.save()[1].read_text().splitlines(keepends=True)
    Path("a.csv").write_text("".join([header, *rows[:-1]]))
    Path("b.csv").write_text("".join([header, rows[-1]]))
    others = ["b.csv"]

    def overtaken(address):
        if others:
            follow(GAME, rolls=others.pop(), fetch=wiki)
        return wiki(address)

    follow(GAME, rolls="a.csv", fetch=overtaken)
    assert [paste.origin for paste in evidence.read(GAME).pastes] == ["b.csv", "a.csv"]


def test_a_tried_edit_is_judged_and_not_kept(kept, wiki):
    before = files()
    Path("edit.wiki").write_text(kept.render(kept.do("Ann: move small 1 2").state))
    result = follow(GAME, trying="edit.wiki", fetch=wiki)
    tried = result.revisions[-1]
    assert (result.tried, tried.verdict, tried.editor) == (5, "legal", "Ann")
    assert follow(GAME, ruling="revert revision:4", fetch=wiki).pending[0].changes[0].to == 6
    assert files() == before


def test_a_foul_of_the_last_half_hour_may_be_a_draft(kept, wiki):
    wiki.save("Tracker", datetime.now(UTC), "Cy", kept.render(kept.do("seen Ann.sprint 9").state))
    assert [matter.ongoing for matter in follow(GAME, fetch=wiki).matters] == [False, True]


def test_the_referee_page_holds_the_lines_and_the_layout(kept, wiki):
    page = '== Layout ==\n<pre>[editors]\nBob = "Bob"</pre>\n== Rulings ==\n<pre>\n</pre>\n'
    rule(wiki, kept, "Kay", page + "<!-- <pre>revert revision:3</pre> -->\n* revert revision:4")
    result = follow(GAME, referee_page="Referee", fetch=wiki)
    assert (result.pending, result.unheard) == ([], ["Referee:8: this is not read, as it is outside <pre> and </pre>"])  # fmt: skip
    rule(wiki, kept, "Bob", page + "<pre><nowiki>uphold revision:4 -- 4 &gt; 1</nowiki></pre>")
    rule(wiki, kept, "Kay", "Hello.\n" + wiki.pages["Referee"][1][-1]["text"])
    wiki.asked.clear()
    result = follow(GAME, fetch=wiki)
    assert (result.matters, len(wiki.asked)) == ([], 2)
    assert result.unheard[0].endswith("was added by Bob, the editor whom it clears")
    assert result.transcript.rstrip().endswith("4 > 1")
    assert evidence.read(GAME).referee_page.authors_by_place() == {"Referee:8": "Bob"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n<pre>2025-02-18 enact ours.toml</pre>", "Referee:2: 'ours.toml' can't be opened"),
        ("=Layout=\n\n<pre>[labels</pre>", "Referee is not TOML"),
    ],
)
def test_a_bad_line_on_the_referee_page_is_placed_and_opens_no_file(kept, wiki, text, cause):
    (GAME / "ours.toml").write_text('name = "ours"')
    rule(wiki, kept, "Kay", text)
    with pytest.raises(MalformedError, match=cause):
        follow(GAME, referee_page="Referee", fetch=wiki)


def test_a_roll_that_may_lie_between_two_pastes_says_so():
    kept = table()
    for token in ("big", "medium", "small"):
        kept.edit(f"Ann: move {token} 3 4")
    export, rolls = kept.save()
    header, *rows = rolls.read_text().splitlines(keepends=True)
    Path("old.csv").write_text("".join([header, *rows[:-2]]))
    Path("new.csv").write_text(header + rows[-1])
    follow(GAME, export, rolls="old.csv")
    result = follow(GAME, rolls="new.csv")
    assert ["don't overlap" in warning for warning in result.unheard] == [True]
    assert [(p.revision, "don't overlap" in p.message) for p in result.rolls] == [(4, True)]
    assert (follow(GAME, rolls=rolls).rolls, len(evidence.read(GAME).pastes)) == ([], 1)


def test_saved_pages_follow_on_from_those_that_they_repeat(kept):
    paths = [Path(f"{n}.wiki") for n in range(len(kept.pages))]
    for path, (_, _, text) in zip(paths, kept.pages, strict=True):
        path.write_text(text)
    for given in (paths[:2], paths[1:3], paths[3:], paths[3:]):
        result = follow(GAME, *given)
    assert result.transcript == reconstruct(*paths).transcript


def test_the_command_tells_the_news_once_and_the_open_foul_every_day(kept):
    export, rolls = kept.save()
    first = run("follow", GAME, export, "--rolls", rolls, status=1)
    second = run("follow", GAME, status=1)
    assert ("as 60" in first.stdout, "as 60" in second.stdout) == (True, False)
    assert "Nothing is new." in second.stdout
    assert "`revert revision:4`" in second.stdout
    Path("edit.wiki").write_text(kept.render(kept.do("seen Ann.sprint 9").state))
    assert "by Cy" in run("follow", GAME, "--try", "edit.wiki", "--as", "Cy", status=1).stdout
    Path("edit.wiki").write_text(kept.pages[-1][2])
    assert "UNCHANGED" in run("follow", GAME, "--try", "edit.wiki").stdout
    (GAME / "referee.txt").write_text("uphold revision:4")
    assert "Nothing needs the referee." in run("follow", GAME).stdout


def saved(*headings):
    Path("page.wiki").write_text(
        f"{{|\n! Player !! Sprint !! {' !! '.join(headings)}\n|-\n| Ann || 6 || 1 || 2 || 3\n|}}"
    )
    return "page.wiki"


def test_a_page_whose_positions_are_not_found_warns_until_they_have_labels():
    [warning] = follow(GAME, saved("Canoe", "Yacht", "Liner")).warnings
    assert "no move is checked" in warning
    (GAME / "layout.toml").write_text('[labels]\nCanoe = "Small"\nYacht = "Medium"\nLiner = "Big"')
    assert follow(GAME).warnings == []


def test_pos_is_short_for_position():
    result = follow(GAME, saved("Small pos.", "Medium pos.", "Big pos."))
    assert "set Ann.big.position 3" in result.transcript


def test_an_address_is_not_taken_for_the_folder():
    with pytest.raises(MalformedError, match="name a folder for the game first"):
        follow(API, saved("Small", "Medium", "Big"))
    assert list(Path().iterdir()) == [Path("page.wiki")]


def test_a_referee_page_that_is_archived_gives_way_to_the_new_one_of_its_title(kept, wiki):
    rule(wiki, kept, "Kay", "<pre>uphold revision:4</pre>")
    assert follow(GAME, referee_page="Referee", fetch=wiki).matters == []
    wiki.pages["Archive"] = wiki.pages.pop("Referee")
    rule(wiki, kept, "Kay", "<pre>revert revision:4</pre>")
    assert [matter.kind for matter in follow(GAME, fetch=wiki).matters] == ["pending"]
