"""Edits explained, one kind at a time."""

import gzip
import json
from pathlib import Path

import pytest
from edits import MOVES, heard, table
from helpers import ROOT, exported, run, run_json, verdicts
from kept import Kept, said, written
from trackers import styled, templated

from boardgamia.api import MalformedError, read_transcript, reconstruct
from boardgamia.referee.evidence.search import explain, search

CASE = ROOT / "tests" / "cases" / "evidence"


@pytest.mark.parametrize("rolls", [True, False])
@pytest.mark.slow
def test_the_specifications_case(rolls):
    Path("history.xml").write_bytes(gzip.decompress((CASE / "history.xml.gz").read_bytes()))
    expected = json.loads((CASE / "expected.json").read_text())
    found = run_json(
        "reconstruct", "history.xml", *["--rolls", CASE / "rolls.csv"] * rolls, status=1
    )
    assert [(e["revision"], e["verdict"], e["rules"]) for e in found["revisions"]] == [
        (e["revision"], e["verdict"], [e["rule"]] if "rule" in e else [])
        for e in expected["revisions"]
    ]
    problems = [{key: p[key] for key in ("roll", "action", "problem")} for p in found["rolls"]]
    assert problems == expected["rolls"] * rolls
    painted = found["revisions"][9]
    assert (painted["message"], painted["diff"]) == (
        "Revision 12, by Bob, 18 February 13:23: painted 5, 6 and 23, but 23 holds Cy's small "
        "Token (paint.occupied).",
        "http://127.0.0.1:8931/index.php?diff=12",
    )
    statuses = [status for _, _, status in verdicts(read_transcript(found["transcript"]))]
    assert statuses == ["open", "reverted", "open"]


# Those left out change nothing, as `rust.colour`, or nothing that legal play can't, as `round.tie`.
FOULS = {
    "turn.current": ("", "Bob: move big 1 3"),
    "turn.phase": ("set square.14 purple", f"{MOVES}|Ann: adopt small"),
    "turn.owed": ("", "Ann: move small 1 3; Ann: end"),
    "turn.once": ("", f"{MOVES}|Ann: move big 2 5"),
    "turn.island": ("set Ann.big.position 120; set square.120 purple", "Ann: adopt big"),
    "adopt.purple": ("", f"Ann: adopt big; {MOVES}"),
    "retreat.gate": ("", "Ann: retreat big"),
    "move.sprint": ("", "Ann: move big 4 8 sprint 8"),
    "teleport.turquoise": ("", f"{MOVES}; Ann: teleport small"),
    "give.square": ("set Ann.big.kittens 2", f"{MOVES}; Ann: give 2 big small"),
    "give.kittens": ("set Ann.medium.position 8", f"{MOVES}; Ann: give 2 medium small"),
    "paint.kitten": ("", f"{MOVES}; Ann: paint big 5 7 9"),
    "paint.squares": ("set Ann.big.kittens 1", f"{MOVES}; Ann: paint big 5 7 107"),
    "paint.white": ("set Ann.big.kittens 1; set square.7 red", f"{MOVES}; Ann: paint big 5 9 7"),
    "paint.occupied": ("set Ann.big.kittens 1", f"{MOVES}; Ann: paint big 5 7 40; Ann: end"),
    "cattack.square": ("set Ann.big.kittens 1", f"{MOVES}; Ann: cattack big Bob big"),
    "cattack.fewer": ("set Ann.big.kittens 1; set Bob.big.kittens 1; set Bob.big.position 38", f"{MOVES}; Ann: cattack big Bob big"),
    "mix.adjacent": ("set square.5 red; set square.7 yellow", f"{MOVES}; Ann: mix 5 7"),
    "claim.rank": ("set Ann.big.position 120; set Ann.hand 1,3", f"{MOVES}; Ann: claim"),
    "crown.gate": ("", f"{MOVES}; Ann: crown kahuna"),
    "crown.single": ("set Ann.big.position 192; set royal.kittens Ann", f"{MOVES}; Ann: crown kahuna"),
    "gate.round": ("set royal.kahuna Ann", f"{MOVES}; Ann: gate kahuna open"),
    "gate.royal": ("set round 2", f"{MOVES}; Ann: gate kahuna open"),
    "round.early": ("", "round Bob=1 Cy=2 Ann=3"),
    "round.roster": ("", "PASS|round Bob=1 Cy=2"),
    "colour.white": ("set square.5 red", "Bob: colour 5 black"),
    "colour.occupied": ("", "Bob: colour 70 black"),
    "colour.daily": ("", "Bob: colour 5 red|Cy: colour 6 red|Bob: colour 7 red"),
    "penalty.early": ("", "Bob: penalty"),
    "tracker.mismatch": ("", f"{MOVES}; set Ann.big.position 31"),
}  # fmt: skip


@pytest.mark.parametrize("rolls", [True, False])
@pytest.mark.parametrize("rule", FOULS)
@pytest.mark.slow
def test_a_planted_foul_is_found_in_its_own_revision_and_play_goes_on(rule, rolls):
    setup, edits = FOULS[rule]
    kept = table(setup)
    for edit in edits.split("|"):
        if edit == "PASS":
            for name in ("Ann", "Bob", "Cy"):
                kept.edit(MOVES.replace("Ann", name), f"{name}: end")
        else:
            planted = kept.edit(edit, by=edit.partition(":")[0] if ":" in edit else None)
    result = heard(kept.play(5), rolls)
    odd = [e for e in result.revisions[1:] if e.verdict not in ("legal", "unchanged")]
    assert [(e.revision, e.verdict) for e in odd] == [(planted, "foul")]
    assert odd[0].rules == [rule] or not rolls  # Without rolls, other dice may tell another story.


@pytest.mark.slow
def test_a_miscount_is_the_true_move_and_then_a_seen():
    kept = table()
    kept.edit("Ann: move big 3 5 sprint 1; set Ann.big.position 41")
    result = heard(kept)
    assert written(result, 3) == ["Ann: move big 3 5 sprint 1", "seen Ann.big.position 41"]
    assert result.revisions[2].message == (
        "Revision 3, by Ann, 18 February 11:14: rolled 3 and 5 for big with 1 Sprint (roll #2), "
        "which takes it from 30 to 39, but the page puts it on 41 (tracker.mismatch)."
    )
    assert said(heard(kept, rolls=False)) == ["legal"]


def test_the_first_roll_counts_and_a_move_with_none_is_legal_but_missing():
    kept = table()
    kept.roll("Ann", "big", 1, 1)
    kept.edit("Ann: move big 3 5")
    kept.do("Ann: move small 1 3").rolls.pop()
    kept.edit()
    result = heard(kept)
    assert said(result) == ["legal", "legal"]
    assert [(p.roll, p.problem) for p in result.rolls] == [(None, "missing"), ("2", "unused")]
    assert result.transcript.endswith("by Ann -- revision 4, dice assumed\n")


def test_rolls_that_say_nothing_serve_any_purpose():
    kept = table("set Ann.big.position 120")
    kept.edit("Ann: draw 2 8; Ann: move big 1 1 sprint 2; Ann: move small 4 3; Bob: colour 5 red")
    for roll in kept.rolls:
        roll[3] = ""
    result = heard(kept)
    assert (said(result), result.rolls) == (["legal"], [])


@pytest.mark.parametrize("rolls", [True, False])
@pytest.mark.parametrize("sequel", ["Ann: hop", "Ann: end"])
@pytest.mark.parametrize("render", [templated, styled])
def test_a_later_edit_decides_which_token_was_last(sequel, rolls, render):
    kept = table("set square.38 green; set Ann.small.position 100", render=render)
    moves = ["Ann: move small 1 1", "Ann: move medium 1 1", "Ann: move big 3 5"]
    kept.edit(*(moves if sequel == "Ann: hop" else moves[::-1]))
    kept.edit("Bob: colour 5 red")
    kept.edit(sequel)
    result = heard(kept, rolls)
    assert (said(result), verdicts(read_transcript(result.transcript))) == (["legal"] * 3, [])


def test_an_undo_reverts_and_the_roll_still_counts():
    kept = table()
    kept.edit("Ann: move big 3 5")
    kept.edit("Ann: move small 1 3")
    kept.edit("revert 14-15")
    kept.do("Ann: move big 3 5").rolls.pop()
    kept.edit()
    result = heard(kept)
    assert (said(result), written(result, 5)) == (
        ["legal", "legal", "undo", "legal"],
        ["revert 14-15"],
    )
    assert result.transcript.endswith("revision 6, roll #2\n")
    assert result.rolls == []


def test_an_undo_keeps_the_turn_that_it_restores_on_a_page_with_no_round():
    kept = table(render=lambda state: templated(state).replace("Round", "Hats"))
    kept.edit(MOVES)
    kept.edit("Ann: end")
    kept.edit("set order Ann Bob Cy")
    result = heard(kept)
    assert "the round" in result.notes[1]
    assert (said(result)[-1], [line[:6] for line in written(result, 5)]) == ("undo", ["revert"])


def test_a_claim_from_before_the_opening_is_assumed_when_a_gate_needs_it():
    kept = table("set Ann.big.position 200; set Ann.claimed yes")
    kept.edit("Ann: move big 3 5")
    result = heard(kept)
    assert (said(result), written(result, 3)) == (
        ["legal"],
        ["set Ann.claimed yes", "Ann: move big 3 5"],
    )
    assert "value assumed" in result.transcript


def test_an_opening_in_mid_turn_accuses_nobody():
    kept = Kept(templated)
    kept.edit("join Ann; join Bob; round Ann Bob; Ann: move small 1 3; Ann: move big 1 3")
    kept.edit("Ann: move medium 1 3; Ann: end")
    result = heard(kept)
    assert [edit.verdict for edit in result.revisions] == ["opening", "legal"]
    assert read_transcript(result.transcript).audit().open == 0


def test_a_penalty_is_no_foul_where_the_page_cannot_time_it():
    kept = Kept(templated)
    kept.edit("join Ann; join Bob; round Ann Bob")
    kept.edit("Bob: penalty", by="Bob", hours=60)
    kept.edit("Bob: penalty; Bob: penalty", by="Bob")
    assert "foul" not in [edit.verdict for edit in heard(kept).revisions]


def test_a_tie_that_is_rolled_again_accuses_nobody():
    kept = Kept(templated)
    kept.edit("join Ann; join Bob; join Cy")
    kept.roll("Ann", "Turn order: Ann, Bob, Cy", 5, 5, 9)
    kept.roll("Ann", "Turn order: Ann, Bob", 8, 7)
    kept.edit("round Bob Ann Cy")
    assert heard(kept).revisions[1].verdict == "legal"


def test_a_foul_that_hangs_on_untracked_kittens_is_undecided():
    kept = table(
        "set Ann.big.kittens 1", render=lambda s: templated(s).replace("| Kittens", "| Hats")
    )
    kept.edit(MOVES, "Ann: paint big 5 7 9")
    assert said(heard(kept)) == ["undecided"]


def test_a_blanked_page_is_passed_over_with_a_warning():
    kept = table()
    kept.edit(text="oops")
    kept.edit()
    kept.edit("Ann: move big 3 5")
    result = heard(kept)
    assert said(result) == ["unreadable", "unchanged", "legal"]
    assert [warning[:24] for warning in result.warnings] == ["revision 3 can't be read"]


def test_running_out_of_budget_is_no_accusation(monkeypatch):
    kept = table()
    kept.edit(MOVES, "Ann: end")
    for budget in ("FIRST_TRY", "BUDGET"):
        monkeypatch.setattr(explain, budget, 2)
    result = heard(kept)
    assert (said(result), {line[:3] for line in written(result, 3)}) == (["undecided"], {"set"})
    assert read_transcript(result.transcript).state().order == ("Bob", "Cy")


def test_an_undecided_round_that_ends_at_the_same_meeple_begins_a_new_turn(monkeypatch):
    kept = table()
    kept.edit("Ann: move big 3 5")
    turns = "; ".join(f"{MOVES}; Ann: end".replace("Ann", name) for name in ("Bob", "Cy"))
    kept.edit(
        "Ann: move small 1 3; Ann: move medium 2 4; Ann: end", turns, "round Ann=1 Bob=2 Cy=3"
    )
    kept.edit("Ann: move big 1 3")
    for budget in ("FIRST_TRY", "BUDGET"):
        monkeypatch.setattr(explain, budget, 5)
    assert said(heard(kept)) == ["legal", "undecided", "legal"]


def test_a_draw_that_was_discarded_is_not_taken_for_a_roll_passed_over(monkeypatch):
    monkeypatch.setattr(search, "LINGER", 0)
    kept = table(*(f"set Ann.{token}.position 120" for token in ("small", "medium", "big")))
    kept.edit("Ann: draw 3 6; Ann: discard; Ann: draw 3 3")
    result = heard(kept)
    assert (written(result, 3), result.rolls) == (
        ["Ann: draw 3 6", "Ann: discard", "Ann: draw 3 3"],
        [],
    )


def test_the_referees_own_lines_are_merged_by_time():
    kept = table()
    kept.edit("Ann: move big 3 5; Ann: end")
    kept.edit("rule must-move one; Bob: move big 3 5; Bob: end")
    Path("own.txt").write_text(
        "# ours\n2025-02-18T12:00Z rule must-move one\n2030-01-01 set round 9\n"
    )
    result = heard(kept, with_lines="own.txt")
    assert said(result) == ["foul", "legal"]
    assert result.warnings == ["--with: left out 1 line timed after the last revision"]
    for line, cause in (
        ("rule must-move one", "needs a time"),
        ("2025-02-01 Ann: end", "takes only"),
    ):
        Path("own.txt").write_text(line)
        with pytest.raises(MalformedError, match=f"own.txt:1: .*{cause}"):
            heard(kept, with_lines="own.txt")


@pytest.mark.parametrize("rolls", [True, False])
@pytest.mark.slow
def test_our_own_wiki_export_reads_back_from_saved_pages(rolls):
    kept = Kept(lambda state: "", 3).crowd(3).play(25)
    game = read_transcript("")
    game._log._entries = kept.history.entries
    stops = [sum(e.taken.time <= time for e in kept.history.entries) for time, _, _ in kept.pages]
    for number, stop in enumerate(stops):
        Path(f"{number:02}.wiki").write_text(exported(game, "wiki", stop))
    result = reconstruct(*sorted(Path().glob("*.wiki")), rolls=kept.save()[1] if rolls else None)
    assert {edit.verdict for edit in result.revisions[1:]} <= {"legal", "unchanged"}
    assert read_transcript(result.transcript).state().islands == kept.state.islands


def test_a_longer_history_appends_or_says_that_the_reading_changed():
    kept = table("set square.14 green; set square.38 green")

    def appended(status=0):
        run("reconstruct", kept.save()[0], "-o", "game.txt")
        return run("import", "game.txt", "--as", "g", "--append", status=status)

    appended()
    kept.edit("Ann: move medium 2 4; Ann: move big 3 5; Ann: move small 1 3")
    assert "3 more actions" in appended().stdout
    kept.edit("Ann: hop")
    assert "later edits have changed the reading" in appended(status=2).stderr


def test_bad_evidence_writes_nothing():
    kept = Kept(templated)
    kept.edit(text="Welcome to our wiki!")
    kept.edit(text="Welcome, all.")
    error = run("reconstruct", kept.save()[0], "-o", "game.txt", status=2).stderr
    assert ("--layout" in error, Path("game.txt").exists()) == (True, False)
    history = table().save()[0]
    assert "being read" in run("reconstruct", history, "-o", history, status=2).stderr
