"""The commands, as a player uses them under an amendment."""

import csv
import io
from pathlib import Path

import pytest
from helpers import ROOT, TABLE, exported, lines, run, run_json

from boardgamia.api import Store, open_file, read_transcript
from boardgamia.domain.rules.amendments import wording

ENERGY = ROOT / "tests" / "cases" / "amendments" / "energy.txt"
FAIR = ROOT / "tests" / "interfaces" / "fair.toml"


@pytest.fixture
def fair(monkeypatch):
    """Ann is Current and has moved. The amendment is action 6."""
    monkeypatch.setenv("BOARDGAMIA_DB", "t.db")
    with Store() as store:
        game = store.new("g")
        game.do(*lines(TABLE), "Ann: move small 1 1", f'enact "{FAIR}"')
        yield game


def test_rules_gives_the_turn_as_it_stood():
    def turn(at):
        return {v["verb"]: v for v in run_json("rules", "--game", ENERGY, "--at", at)["turn"]}

    before, after = turn(10), turn(11)
    assert ("dash" in before, before["retreat"]["repealed"]) == (False, None)
    assert (after["dash"]["phase"], after["dash"]["enacted"]) == (3, 11)
    assert (after["retreat"]["repealed"], after["paint"]["enacted"]) == (11, None)
    assert (
        "Only if the Meeple's energy is at least 1 (paint.energy).  [action 11]"
        in run("rules", "--game", ENERGY).stdout
    )
    for rule in ("dash.energy", "rule.repealed"):
        assert "enacted at action 11" in run("rules", rule, "--game", ENERGY).stdout
    assert "--game" in run("rules", "--at", 3, status=2).stderr


def test_a_replaced_condition_is_dated_by_its_replacement(fair):
    Path("b.toml").write_text('name = "b"\n[actions.dye]\nrequire.new = "square.number > 9"')
    fair.do("Ann: dye 5 white", "enact b.toml", "Ann: dye 5 red", force=True)
    texts = fair.timeline().rules
    assert (texts["dye.new"], texts["dye.new 9"]) == (
        "Only if square's colour is not colour.",
        "Only if square's number is more than 9.",
    )
    dye = next(verb for verb in fair.rules().turn if verb.verb == "dye")
    assert [(c.enacted, c.code) for c in dye.clauses] == [
        (8, "square.number > 9"),
        (6, "square.colour = colour"),
    ]


def test_check_stores_nothing_and_knows_the_game(fair):
    Path("tax.toml").write_text('name = "tax"\n[actions.move]\ndo = "game.pot += 1"')
    assert "tax.toml:3:" in run("check", "tax.toml", status=2).stderr
    said = run("check", "tax.toml", "--game", "g").stdout
    assert ("add 1 to the game's pot" in said, "dye" in said) == (True, False)
    assert "already in force" in run("check", FAIR, "--game", "g", status=2).stderr
    assert "\x1b" not in run("check", FAIR).stdout + run("rules", "--game", "g").stdout
    assert fair.actions == 6


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("(1 + 2) * 3 < 4", "(1 plus 2) times 3 is less than 4"),
        ("not (a or b) and c", "not (a or b) and c"),
        ("1 if a else 2 if b else 3", "(1 if a; 2 if b; otherwise 3)"),
        ("1 < a < 3", "1 is less than a and a is less than 3"),
        ("any(t.kittens for t in a if t)", "`any((t.kittens for t in a if t))`"),
    ],
)
def test_words_keep_the_meaning(source, words):
    assert wording.condition(source) == words


def test_legal_sums_up_many_choices_and_offers_what_anyone_may_do(fair):
    said = run("legal", "g").stdout
    assert "Ann: dye 1 red  (or 3,590 others" in said  # 399 Squares, 9 other colours.
    assert "Outside the Turn:\n  Bob: cheer Ann" in said
    assert len(said.splitlines()) < 25
    assert fair.do(fair.legal().anytime[0]["text"]).actions[0].foul is None


def test_enacted_dice_are_rolled_and_count_towards_luck(fair):
    rolled = run_json("do", "g", "Ann: gamble big")["text"].split()[-3:-1]
    total = sum(map(int, rolled))
    assert [(c.was, c.to) for c in fair.blame("pot").changes] == [(0, total)]
    ann = fair.dice().meeples[0]
    assert (ann.rolls, ann.mean) == (2, (2 + total) / 2)
    fair.do('enact\n```\nname = "b"\nactions.duel.takes = ["a: dice", "b: dice"]\n```', "Bob: duel")
    assert fair.dice().meeples[1].rolls == 2
    assert fair.verify().ok


def test_an_enactment_floods_nothing_and_is_nobodys_action(fair):
    text = 'name = "Bob"\ndo = "for n in range(1, 400): board[n].colour = \'red\'"'
    (done,) = fair.do(f"enact\n```\n{text}\n```").actions
    assert (len(done.outcome), done.outcome[-1]) == (13, "and 388 more changes")
    assert len(run("log", "g").stdout.splitlines()) == 7
    assert [action.text.split()[-2] for action in fair.log(meeple="Bob").actions] == ["join"]


def test_every_view_has_the_values(fair):
    fair.do("set Bob.big.land red,green", "set pot 7")
    shown = [line.split() for line in run("show", "g").stdout.splitlines()]
    assert ["B", "Bob", "-", "-", "red,", "green"] in shown
    assert "| Pot || 7" in exported(fair, "wiki")
    rows = list(csv.DictReader(io.StringIO(exported(fair, "csv"), newline="")))
    assert {("big.land", "red, green"), ("pot", "7")} <= {(r["name"], r["value"]) for r in rows}
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]
    Path("g.jsonl").write_text(exported(fair, "jsonl"))
    copies = [read_transcript(exported(fair, format)) for format in ("transcript", "position")]
    for copy in (*copies, open_file("g.jsonl")):
        assert copy.show().facts == fair.show().facts


def test_a_reverted_amendment_leaves_every_view(fair):
    told = fair.do("Bob: cheer Ann", "revert 6", force=True).actions[-1].outcome
    assert told[2:] == ["the amendment fair is no longer in force"]  # After 6 and 7 are undone.
    timeline, values = fair.timeline(), {}
    for step in timeline.steps:
        values |= zip(step.changes[::2], step.changes[1::2], strict=True)
    left = [fact for place, fact in enumerate(timeline.facts) if values.get(place) is not None]
    assert [fact for fact in left if fact.endswith(("pot", "land", "lucky"))] == []
    assert (fair.rules().amendments, fair.legal().anytime) == ([], [])
    assert "Lucky" not in run("show", "g").stdout
    assert "cheer" in run("replay", "g").stdout
