"""What needs the referee. Every line that is offered is tried."""

import pytest
from edits import MOVES, showing, table
from following import case_of

from boardgamia.referee.follow import trials
from boardgamia.referee.follow.authors import authored
from boardgamia.referee.follow.matters import matters

BOB = MOVES.replace("Ann", "Bob")


def miscount():
    kept = table()
    kept.edit("Ann: move big 3 5; set Ann.big.position 41")
    return kept


def painted():
    kept = table("set Ann.big.kittens 1")
    kept.edit(f"{MOVES}; Ann: paint big 5 7 40; Ann: end")
    return kept


def skipped(rolled=False, later=False):
    kept = table()
    if rolled:
        kept.roll("Ann", "big", 3, 5)
    kept.edit("Ann: move small 1 3; Ann: move medium 2 4; Ann: end")
    if later:
        kept.edit(f"{BOB}; Bob: end")
    return kept


def rolled_again():
    kept = table()
    kept.roll("Ann", "big", 1, 1)
    kept.edit("Ann: move big 3 5")
    return kept


def rolled_again_beside_a_foul():
    kept = table("set Ann.big.kittens 1")
    kept.roll("Ann", "small", 1, 1)
    kept.edit(f"{MOVES}; Ann: paint big 5 7 40; Ann: end")
    return kept


def unrolled():
    kept = table()
    kept.do("Ann: move big 3 5").rolls.pop()
    kept.edit()
    kept.edit("Ann: move small 1 3; Ann: move medium 2 4; Ann: end")
    kept.edit(f"{BOB}; Bob: end")
    return kept


def undone():
    kept = table()
    kept.edit("Ann: move big 3 5")
    kept.edit(by="Bob", text=kept.pages[1][2])
    return kept


def unreadable_cell():
    kept = table()
    showing(kept, "Ann.sprint 77")
    time, editor, text = kept.pages.pop()
    kept.pages.append((time, editor, text.replace("77", "lots")))
    return kept


def told(found):
    return [(matter.kind, matter.revision, matter.closing) for matter in found]


FOUL = ("foul", 3, ["revert revision:3", "uphold revision:3"])
INSERT = "insert revision:3 Ann: move big 3 5 -- roll #2\nsettle revision:3"
GAMES = {
    "miscount": (miscount, [FOUL]),
    "painted": (painted, [FOUL]),
    "skipped": (skipped, [FOUL]),
    "skipped long ago": (lambda: skipped(later=True), [("foul", 3, FOUL[2][::-1])]),
    "rolled and skipped": (
        lambda: skipped(rolled=True, later=True),
        [("foul", 3, [INSERT, *FOUL[2][::-1]]), ("roll", None, ["accept roll:2"])],
    ),
    "rolled again": (
        rolled_again,
        [("roll", 3, ["amend revision:3 move big 1 1 -- roll #2", "accept roll:2"])],
    ),
    "rolled again beside a foul": (rolled_again_beside_a_foul, [FOUL, ("roll", 3, ["accept roll:2"])]),
    "unrolled": (unrolled, [("roll", 3, ["accept revision:3"])]),
    "undone": (undone, [("undo", 4, ["accept revision:4", "overturn revision:4"])]),
    "unreadable cell": (unreadable_cell, [("undecided", 3, ["accept revision:3"])]),
}  # fmt: skip


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_each_closing_line_closes_its_matter_and_opens_no_other(name):
    game, expected = GAMES[name]
    files = game().save()
    found = matters(case_of(*files))
    assert told(found) == expected
    for matter in found:
        for line in matter.closing:
            case = case_of(*files, lines=line)
            left = matters(case)
            others = [(m.kind, m.revision, m.roll) for m in found if m is not matter]
            assert all((m.kind, m.revision, m.roll) in others for m in left if m.kind != "pending")
            assert not [warning for warning in case.result.warnings if "does nothing" in warning]
            if line == matter.closing[0]:
                pending = [c for m in left if m.kind == "pending" for c in m.changes]
                assert pending == matter.changes


def test_a_foul_says_what_the_page_should_and_is_told_once_when_its_ruling_waits():
    files = miscount().save()
    (foul,) = matters(case_of(*files, ongoing=[3]))
    assert [(c.fact, c.was, c.to) for c in foul.changes] == [("Ann.big.position", 41, 38)]
    assert (foul.ongoing, foul.diff[-7:], [*foul.rules]) == (True, "?diff=3", ["tracker.mismatch"])
    assert foul.call.title == "Revert the tracker's error in revision 3"
    assert "Ann rolled 3 and 5 for big (roll #2), which takes it from 30 to 38" in foul.call.reason
    assert told(matters(case_of(*files, lines="revert revision:3"))) == [("pending", 3, [])]


@pytest.mark.slow
def test_a_foul_in_a_turn_that_a_pending_ruling_reverts_is_not_told_again():
    found = matters(case_of(*painted().save(), lines="revert turn:1:Ann"))
    assert told(found) == [("pending", None, [])]


def test_a_foul_that_a_ruling_has_cured_is_to_be_settled():
    kept = skipped(rolled=True)
    showing(kept, "Ann.big.position 38", by="Cy")
    lines = INSERT.partition("\n")[0]
    assert told(matters(case_of(*kept.save(), lines=lines))) == [("foul", 3, ["settle revision:3"])]
    assert matters(case_of(*kept.save(), lines=INSERT)) == []


def test_beyond_the_bound_on_work_a_foul_says_how_to_work_it_out(monkeypatch):
    monkeypatch.setattr(trials, "WORK", 0)
    case = case_of(*miscount().save())
    (foul,) = matters(case)
    assert (foul.closing, foul.changes, foul.call) == (FOUL[2], [], None)
    assert f"impact game.txt {case.result.revisions[2].fouls[0]} --draft" in foul.advice


@pytest.mark.parametrize(
    ("line", "author", "clears"),
    [
        ("uphold revision:3", "Ann", True),
        ("uphold revision:3 by Kay", "ann", True),
        ("uphold turn:1:Ann", "Ann", True),
        ("accept revision:3", "Ann", True),
        ("accept roll:2", "Ann", True),
        ("accept roll:2", "Bob", False),
        ("uphold revision:3 by Ann", "Kay", False),
        ("revert revision:3", "Ann", False),
    ],
)
def test_a_line_added_by_the_editor_whom_it_clears(line, author, clears):
    files = rolled_again().save()
    (found,) = authored(case_of(*files, lines=line, authors={"referee.txt:1": author}))
    assert (found.line, found.author, found.clears_author) == (line, author, clears)
    assert bool(found.warning) == clears
