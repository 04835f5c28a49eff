"""The argument types `word`, `island`, `die N` and `rolled-colour`."""

import pytest
from amending import enact, under
from helpers import exported, verdicts

from boardgamia.api import MalformedError, read_transcript
from boardgamia.domain.board import COLOURS
from boardgamia.domain.rules.legal import Legal
from boardgamia.referee.play.controls import for_a_meeple
from boardgamia.referee.play.live import PlayOptions, play

SEEN = 'values.seen = { of = "game", start = [] }\n'


def poke(takes, keys=""):
    return f"{SEEN}[actions.poke]\nphase = 1\ntakes = {takes}\n" + keys.replace("; ", "\n")


def rolled(game, line, face):
    """The line as stored, when the die falls on that face, from 0."""
    return play(game._log, [line], PlayOptions(chance=lambda sides: face % sides)).text.split("Z ")[
        1
    ]


@pytest.mark.parametrize(
    ("takes", "kept", "said", "seen"),
    [
        (["word"], "word", "Tea", ["tea"]),
        (["token", "word"], "word", 'big "token"', ["token"]),
        (["word", "b: word"], "word, b", '"by" ann', ["by", "ann"]),
        (["island"], "island.name", "The Forbidden Island", ["forbidden"]),
        (["island", "word"], "island.name, word", "kahuna island", ["kahuna", "island"]),
        (["island", "die 6"], "island.name, die", "the Island of Kittens 4", ["kittens", 4]),
        (["die 1000", "number"], "die, number", "1000 7", [1000, 7]),
        (["rolled-colour", "b: colour"], "colour, b", "red green", ["red", "green"]),
    ],
)
def test_what_a_do_sees_and_an_export_keeps(takes, kept, said, seen):
    game = under(poke(takes, f'do = "game.seen = [{kept}]"'), f"Ann: poke {said}")
    assert (list(game.show().facts["seen"]), verdicts(game)) == (seen, [])
    assert [entry.taken.format for entry in game._log.entries(4)] == [3, 3]
    for form in ("transcript", "jsonl"):
        assert read_transcript(exported(game, form)).state() == game.state()


@pytest.mark.parametrize(("die", "broken"), [(0, True), (1, False), (6, False), (7, True)])
def test_a_die_is_judged_by_its_faces(die, broken):
    game = under(poke(["die 6"]), f"Ann: poke {die}")
    assert [rules for _, rules, _ in verdicts(game)] == [["dice.faces"]] * broken


@pytest.mark.parametrize(
    ("takes", "said", "first", "second"),
    [
        (["die 20", "number"], "poke 9", "poke 4 9", "poke 6 9"),
        (
            ["rolled-colour", "token"],
            "poke big token",
            f"poke {COLOURS[3]} big",
            f"poke {COLOURS[5]} big",
        ),
    ],
)
def test_a_ruling_gives_no_second_roll(takes, said, first, second):
    game = under(poke(takes, "limit = 'none'"))
    assert rolled(game, f"Ann: {said}", 3) == f"Ann: {first}"
    game.do("revert 6", "rename Ann Zed")
    assert rolled(game, f"Zed: {said}", 5) == f"Zed: {first}"
    assert rolled(game, f"Zed: {said}", 5) == f"Zed: {second}"
    with pytest.raises(MalformedError, match="gives its own roll"):
        game.do(f"amend 10 {said}")


def test_a_held_roll_lapses_if_the_die_can_no_longer_show_it():
    game = under(poke(["die 20"]))
    rolled(game, "Ann: poke", 15)
    game.do("revert 6", enact("actions.poke = { phase = 1, takes = ['die 6'] }", "smaller"))
    assert rolled(game, "Ann: poke", 1) == "Ann: poke 2"


def test_a_receipt_tells_single_rolls_and_luck_leaves_them_out():
    game = under(poke(["die 6", "rolled-colour"]), "Ann: poke 5 red")
    assert game.do("Bob: poke 2 green", force=True).actions[0].rolls == [
        "Bob rolled 2",
        "Bob rolled green",
    ]
    assert {(luck.rolls, luck.impossible) for luck in game.dice().meeples} == {(0, 0)}


def test_a_word_is_left_open_for_players_and_passed_over_by_bots():
    keys = "require.a = 'motto == \"tea\"'; require.b = 'token.size != \"big\"'"
    game = under(poke(["motto: word", "token", "die 6"], keys))
    texts = [option["text"] for option in game.legal().actions if option["verb"] == "poke"]
    assert texts == ["Ann: poke WORD small", "Ann: poke WORD medium"]
    control = for_a_meeple(game.state(), "Ann", None)[1][0]
    assert control.form == ["Ann:", "poke", {"input": "word", "label": "motto"}, "small"]
    assert "poke" not in {action.verb for action in Legal(game.state())}


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        (poke(["die"]), "2-1000 sides"),
        (poke(["die 1"]), "2-1000 sides"),
        (poke(["die 1001"]), "2-1000 sides"),
        (poke(["d6"]), '"die 6"'),
        (poke(["die 6", "die 8"]), "give this argument a name"),
        (poke(["colour", "rolled-colour"]), "give this argument a name"),
        (poke(["die 6"], "require.a = 'die > 3'"), "before the roll"),
        (poke(["rolled-colour"], "require.a = 'colour == \"red\"'"), "before the roll"),
        (poke(["word"], "mandatory = true"), "can't be mandatory"),
    ],
)
def test_mistakes(toml, said):
    with pytest.raises(MalformedError, match=said):
        under(toml)


@pytest.mark.parametrize("said", ['"two words" kahuna', "7 kahuna", "tea spirit", "tea the"])
def test_malformed_arguments(said):
    with pytest.raises(MalformedError):
        under(poke(["word", "island"]), f"Ann: poke {said}")
