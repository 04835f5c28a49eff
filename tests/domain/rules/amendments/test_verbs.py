"""New, changed and repealed verbs, triggers, Worthy tests, and the revert of an `enact`."""

import pytest
from amending import enact, under
from helpers import verdicts

from boardgamia.api import MalformedError

MOVED = "Ann: move big 1 1"
N = 'values.n = { of = "meeple", start = 0 }\n'


def new(keys, takes='"token"'):
    return f"[actions.poke]\ntakes = [{takes}]\n" + keys.replace("; ", "\n")


@pytest.mark.parametrize(
    ("toml", "played", "broken"),
    [
        (new("phase = 1"), "Ann: poke big; Ann: poke small", ["turn.once"]),
        (new("phase = 1; limit = 'token'"), "Ann: poke big; Ann: poke small", []),
        (new("phase = 1; limit = 'token'"), "Ann: poke big; Ann: poke big", ["turn.once"]),
        (new("phase = 1; limit = 'none'"), "Ann: poke big; Ann: poke big", []),
        (new("phase = 1"), "Bob: poke big", ["turn.current"]),
        (new("phase = 1"), f"{MOVED}; Ann: poke big", ["turn.phase"]),
        (new("phase = 3"), "Ann: poke big", ["turn.owed"]),
        (new(""), "Bob: poke big; Bob: poke big", []),
        (new(""), "idle Bob; Bob: poke big", ["meeple.idle"]),
        (new("phase = 1; mandatory = true"), MOVED, ["turn.owed"]),
        (new("phase = 1; mandatory = true"), f"Ann: poke big; {MOVED}", []),
        (new("phase = 1; mandatory = true; require.a = 'token.kittens'"), MOVED, []),
        (new("phase = 1; mandatory = true; limit = 'token'"), f"Ann: poke big; {MOVED}",
         ["turn.owed"]),
        (new("phase = 1; island = 'kahuna'", ""), "Ann: poke", ["turn.island"]),
        (new("phase = 1; island = 'kittens'", "'token', 'b: token'"),
         "set Ann.big.position 101; Ann: poke small big", ["turn.island"]),
        (new("phase = 1; island = 'kittens'", "'any-token'"),
         "set Bob.big.position 101; Ann: poke Bob big", []),
        (new("phase = 1", "'dice', 'number'"), "Ann: poke 7 7 99", ["dice.faces"]),
        (new("require.a = 'False'; require.b = 'False'"), "Ann: poke big", ["poke.a", "poke.b"]),
        (new("phase = 2; moves = 'token'"),
         f"set square.1 green; {MOVED}; Ann: poke small; Ann: hop", []),
        ("actions.pass = { takes = [], require.in = 'False' }", "Ann: pass", ["pass.in"]),
        ("actions.adopt.phase = 3", f"set square.3 purple; {MOVED}; Ann: adopt big", []),
        ("actions.move.mandatory = false", "Ann: end", []),
        ("actions.adopt.mandatory = true", f"set square.1 purple; {MOVED}", ["turn.owed"]),
        ("actions.adopt.require.purple = 'True'", "Ann: adopt big", []),
        ("actions.adopt.require.a = 'False'", "Ann: adopt big", ["adopt.a", "adopt.purple"]),
        ("actions.adopt.waive = ['adopt.purple']", "Ann: adopt big", []),
        ("actions.move.waive = ['turn.once', 'dice.faces']", f"{MOVED}; Ann: move big 7 7", []),
        ("actions.move.waive = ['turn.current']", "Bob: move big 1 1", []),
        ("actions.move.require.a = 'sprint == token.position'", f"{MOVED} sprint 1", []),
        ("actions.move.require.a = 'sprint == 2'", "Ann: end", ["turn.owed"]),
        ("actions.mix.require.a = 'squares[1].number == 3'", f"{MOVED}; Ann: mix 1 2",
         ["mix.a", "mix.colours"]),
        ("actions.colour.require.a = 'square.number > 9'", "Bob: colour 9 red", ["colour.a"]),
        ("repeal = ['move']", MOVED, ["rule.repealed"]),
        ("repeal = ['move']", "Ann: end", []),
    ],
)  # fmt: skip
def test_the_rules_that_the_last_line_breaks(toml, played, broken):
    game = under(toml, played)
    assert verdicts(game) == ([(game.actions, broken, "open")] if broken else [])


@pytest.mark.parametrize(
    ("toml", "played", "fact", "value"),
    [
        (new("require.a = 'False'; do = 'me.n = 1'"), "Ann: poke big", "Ann.n", 1),
        (new("do = 'meeple.n = dice[1] + number'", "'dice', 'meeple', 'number'"),
         "Ann: poke 1 3 Bob 40", "Bob.n", 43),
        (new("do = 'square.colour = colour'", "'colour', 'square'"), "Ann: poke red 9",
         "square.9", "red"),
        (new("phase = 2; moves = 'token'; do = 'me.n = last.position'"),
         f"{MOVED}; Ann: poke small", "Ann.n", 3),
        ("actions.move.do = 'me.n = token.position'", MOVED, "Ann.n", 3),
        ("actions.adopt.waive = ['adopt.purple']", "Ann: adopt big", "Ann.big.kittens", 1),
        ("repeal = ['retreat']", "Ann: retreat big", "Ann.big.position", 90),
        ("worthy.kittens = 'me.n'", f"set Ann.n 1; set Ann.big.position 100; {MOVED}",
         "Ann.big.position", 102),
        ("worthy.kittens = 'me.hand[0]'",
         f"set Ann.big.kittens 4; set Ann.big.position 100; {MOVED}", "Ann.big.position", 100),
    ],
)  # fmt: skip
def test_effects(toml, played, fact, value):
    assert under(N + toml, played).show().facts[fact] == value


def test_a_verb_is_malformed_until_enacted_and_takes_defines_it_afresh():
    with pytest.raises(MalformedError, match="poke"):
        under("", "Ann: poke big")
    game = under(
        N + new("require.a = 'False'; do = 'me.n += 1'"),
        "Ann: poke big",
        enact("repeal = ['poke']", "second"),
        "Ann: poke big",
        enact(new("do = 'me.n += number'", "'number'"), "third"),
        "Ann: poke 10",
    )
    assert verdicts(game) == [(6, ["poke.a"], "open"), (8, ["poke.a", "rule.repealed"], "open")]
    assert game.show().facts["Ann.n"] == 12


def test_a_waived_rule_counts_again_once_it_is_required_anew():
    again = enact("actions.adopt.require.purple = 'False'", "second")
    game = under("actions.adopt.waive = ['adopt.purple']", again, "Ann: adopt big")
    assert verdicts(game) == [(7, ["adopt.purple"], "open")]


def test_a_token_that_has_had_its_turn_does_not_hide_the_choices_of_the_others():
    wide = new("phase = 1; limit = 'token'; mandatory = true", "'token', 'number', 'b: number'")
    game = under(wide, "Ann: poke small 0 0", MOVED)
    assert verdicts(game) == [(7, ["turn.owed"], "open")]


@pytest.mark.parametrize("name", ["self", "actor", "meeple", "verb", "name", "text", "form"])
def test_an_argument_may_have_any_name(name):
    game = under(N + new(f"phase = 1; do = 'me.n = len({name})'", f"'{name}: dice'"))
    game.do(game.legal().actions[0]["text"])
    assert game.show().facts["Ann.n"] == 2


WATCHED = '''
values.told = { of = "game", start = [] }
do = "board[50].colour = 'red'"
[[when]]
event = "move"
do = "game.told += [token.size, was]"
[[when]]
event = "recolour"
do = "game.told += [square.number, was]"
[[when]]
event = "recolour"
do = """
game.told += ['again']
board[60].colour = 'black'
"""
[[when]]
event = "round"
do = "game.told += [game.round]"
[actions.stir]
takes = ["meeple"]
do = """
meeple.small.position = 9
me.big.position = 9
me.medium.position = 9
me.small.position = 9
me.small.position = 1
board[50].colour = 'green'
board[20].colour = 'green'
"""
'''


def test_triggers_fire_in_order_and_for_nothing_else():
    game = under(
        WATCHED, "set Bob.small.position 4; seen square.9 red; Ann: stir Bob; round Bob Ann"
    )
    assert game.show().facts["told"] == (
        20, "white", "again", 50, "red", "again", "medium", 1, "big", 1, "small", 4, 2,
    )  # fmt: skip
    game.do("revert 8-9", force=True)
    assert game.show().facts["told"] == ()


def test_a_reverted_enact_fells_what_used_it_and_what_was_built_on_it():
    game = under(
        N + new("do = 'me.n += 1'") + "\n[actions.move]\ndo = 'me.sprint -= 1'",
        f"Bob: poke big; set Ann.n 4; seen Bob.n 1; {MOVED}",
        enact("actions.tap = { takes = [], do = 'me.n = 0' }", "built on it"),
        "Ann: tap",
        enact("values.other = { of = 'game', start = 1 }", "apart"),
        "set other 2",
    )
    assert game.impact(5).falls == [6, 7, 8, 10, 11]
    game.do("revert 5", force=True)
    facts = game.show().facts
    assert [facts.get(f) for f in ("Ann.n", "Ann.sprint", "other")] == [None, 6, 2]
    game.do(enact(N, "test"))
    assert game.show().facts["Ann.n"] == 0


@pytest.mark.parametrize(("do", "falls"), [("last.kittens += 1", [8]), ("me.sprint += 1", [])])
def test_a_verb_that_reads_last_falls_as_a_hop_does(do, falls):
    game = under(new(f"phase = 3; do = '{do}'", ""), f"Ann: move small 1 1; {MOVED}; Ann: poke")
    assert game.impact(7).falls == falls
