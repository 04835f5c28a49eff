"""`nobility` and `international_law`, by their proposals, and who won in each view."""

import pytest
from helpers import ROOT, TABLE, exported, game_of, run, verdicts

from boardgamia.api import MalformedError, open_file

OURS = ROOT / "fixtures" / "amendments"
WON = "Bob, Cy, Di and Ed have won"
THREE_ROYALS = (
    f"{TABLE}; rule one-crown off; {{}} enact nobility; set royal.kahuna Bob; "
    "set royal.forbidden Bob; set Ann.big.position 95"
)
CROWNED = f"{THREE_ROYALS}; set royal.hellapagos Bob; Ann: move big 2 3; {{}} Ann: crown kittens"
DAY_1, DAY_5 = "2025-03-01T10:00Z", "2025-03-05T10:00Z"


def test_the_invented_game_is_won_96_hours_after_its_last_crown():
    game = open_file(OURS / "nobility.txt")
    assert verdicts(game) == [(24, ["game.over"], "open")]
    assert [game.show(at).winners for at in (22, 23)] == [(), ("Bob", "Cy", "Di", "Ed")]
    assert game.warnings == []


@pytest.mark.parametrize(
    ("play", "winners"),
    [
        (f"{CROWNED.format(DAY_1, DAY_1)}; {DAY_5} note -- now", ("Ann", "Bob")),
        (f"{CROWNED.format(DAY_1, DAY_1)}; idle Bob; {DAY_5} note -- now", ("Ann",)),
        (f"{THREE_ROYALS.format(DAY_1)}; Ann: move big 2 3; Ann: crown kittens; {DAY_5} note -- now", ()),
        (f"{CROWNED.format('', '')}; {DAY_5} note -- now", ()),
        (f"{CROWNED.format('', '')}; {DAY_1} Ann: end; {DAY_5} note -- now", ("Ann", "Bob")),
    ],
)  # fmt: skip
def test_who_wins(play, winners):
    game = game_of(play)
    assert (verdicts(game), game.audit().winners) == ([], winners)


@pytest.mark.parametrize("command", ["show", "replay", "log", "audit", "legal"])
def test_each_command_says_who_won_and_hides_the_clock(command):
    printed = run(command, str(OURS / "nobility.txt"), status=int(command == "audit")).stdout
    assert f"game is over: {WON}" in " ".join(printed.split())
    assert "since" not in printed


def test_a_receipt_the_wiki_and_the_viewer_say_who_won():
    game = game_of(CROWNED.format(DAY_1, DAY_1))
    assert game.do(f"{DAY_5} note -- now").actions[0].outcome == ["the game is over: Ann and Bob have won"]  # fmt: skip
    assert "| Winners || Ann, Bob" in exported(game, "wiki")
    assert "Ann and Bob have won" in game.timeline().steps[-1].changes


def test_international_law_counts_only_the_forbidden_island():
    game = open_file(OURS / "international_law.txt")
    assert verdicts(game) == [(10, ["tracker.mismatch"], "open")]
    assert game.show(9).facts["path"] == ("turquoise", "purple")


def test_international_law_keeps_a_white_gate_out_of_the_path():
    enacted = "enact snakes; enact a_study_in_cartography; enact international_law"
    assert game_of(TABLE, enacted, "Bob: colour 300 purple").show().facts["path"] == ()


def test_international_law_needs_cartography():
    with pytest.raises(MalformedError, match="a_study_in_cartography"):
        game_of(TABLE, "enact international_law")
