"""What a player would write but not mean is caught before it is enacted, and nothing else is."""

import json
from itertools import permutations
from pathlib import Path

import pytest
from amending import BAZAAR, ENERGY, SEQUEL, enact, under
from helpers import TABLE, exported, lines, run, verdicts

from boardgamia import api
from boardgamia.api import MalformedError, read_transcript

HEAD = """name = "trial"
values.fish = { of = "meeple", start = 2 }
values.lucky = { of = "meeple", start = false }
values.bag = { of = "token", start = [] }
[actions.cast]
takes = ["token", "colour", "number", "dice"]
"""
LINE = HEAD.count("\n") + 1


def written(key, source):
    Path("trial.toml").write_text(f"{HEAD}{key} = {json.dumps(source)}\n")
    return "trial.toml"


def refusal(file, state=None):
    with pytest.raises(MalformedError) as caught:
        api.check(file, state)
    return str(caught.value)


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ("token.square != 350", "can't be false: token.square is a Square, and 350 is a number; did you mean token.square.number != 350?"),
        ("me != 'Ann'", "did you mean me.name != 'Ann'?"),
        ("'Ann' == me", "did you mean 'Ann' == me.name?"),
        ("token == 'big'", "did you mean token.size == 'big'?"),
        ("token.square == 'red'", "did you mean token.square.colour == 'red'?"),
        ("token.square == 'kahuna'", "did you mean token.square.island == 'kahuna'?"),
        ("token.square in [310, 330]", "did you mean token.square.number in [310, 330]?"),
        ("me in token.square.tokens", "did you mean me in [x.owner for x in token.square.tokens]?"),
        ("me.hand == 6", "did you mean 6 in me.hand?"),
        ("me.hand != 0", "did you mean len(me.hand) != 0?"),
        ("colour == ['red', 'black']", "did you mean colour in ['red', 'black']?"),
        ("me.fish == '3'", "did you mean me.fish == 3?"),
        ("me.lucky == 'yes'", "did you mean me.lucky == True?"),
        ("me.hand == None", "me.hand is never None; did you mean me.hand == []?"),
        ("'red' in me.hand", "can't be true"),
        ("token in token.bag", "can't be true"),
        ("colour == 'gren'", "unknown colour 'gren'; did you mean 'green'?"),
        ("colour in ['red', 'blak']", "did you mean 'black'?"),
        ("token.position == 400", "can't be true: token.position is from 0 to 399"),
        ("token.position in [350, 450]", "token.position is from 0 to 399"),
        ("number > 99", "can't be true: number is from 0 to 99"),
        ("me.fish >= 0", "can't be false: me.fish is never below 0; did you mean me.fish > 0?"),
        ("token.owner == token.owner", "both sides are the same"),
        ("token.square > 50", "did you mean token.square.number?"),
        ("me.hand >= 3", "did you mean len(me.hand)?"),
        ("colour in 'red'", "did you mean colour == 'red'?"),
        ("colour == 'red' or 'black'", "did you mean colour in ['red', 'black']?"),
        ("colour != 'red' and 'black'", "did you mean colour not in ['red', 'black']?"),
        ("token.position == 310 or 330", "did you mean token.position in [310, 330]?"),
        ("colour == ('red' or 'black')", "'red' is text, not a test"),
        ("3 or 4 in me.hand", "did you mean 4 in me.hand or 3 in me.hand?"),
        ("me.lucky and colour in ['red'] or 'black'", "did you mean colour in ['red', 'black']?"),
        ("last == 'none'", "did you mean last == None?"),
        ("me.tokens in token.square.tokens", "any(x in token.square.tokens for x in me.tokens)?"),
        ("not 'red'", "'red' is text, not a test"),
        ("any(t.size for t in me.tokens)", "t.size is text, not a test"),
        ("sum(me.tokens) > 3", "sum needs numbers"),
        ("len(me.fish) > 3", "len needs a list, but me.fish is a number"),
        ("sorted(me.hand).kittens > 0", "which has no kittens"),
        ("board[400].tokens", "board has no [400]; it runs from [0] to [399]"),
        ("board[token].tokens", "did you mean token.position?"),
    ],
)  # fmt: skip
def test_a_slip_in_a_condition(test, said):
    told = refusal(written("require.it", test))
    assert told.startswith(f"trial.toml:{LINE}: ")
    assert said in told
    assert told.count("trial.toml:") == 1


@pytest.mark.parametrize(
    ("do", "said"),
    [
        ("me.hand += 6", "did you mean [6]?"),
        ("me.hand = 6", "did you mean me.hand = [6]?"),
        ("me.hand -= [6]", "did you mean without(me.hand, 6)?"),
        ("me.hand += ['red']", "holds a list of numbers, so it can't hold text"),
        ("me.hand = [1, 2, 3, 4, 5, 6, 7]", "at most 6 numbers"),
        ("token.bag += [token.square]", "can't hold a Square"),
        ("token.bag += ['Two words']", "not a single word"),
        ("token.bag = without(token.bag, token)", "nothing to drop"),
        ("token.bag = 'empty'", "did you mean token.bag = []?"),
        ("me.fish += dice", "did you mean sum(dice)?"),
        ("travel(token, -5)", "did you mean token.position - 5?"),
        ("fish += 1", "did you mean me.fish?"),
        ("me.lucky = 1", "did you mean me.lucky = True?"),
        ("me.lucky += 1", "can't go up or down"),
        ("me.fish = me.lucky", "did you mean me.fish = 1 if me.lucky else 0?"),
        ("me.fish = None", "holds a number"),
        ("me.fish = -1", "never below 0"),
        ("me.fish = dice", "holds a number, but dice is a list"),
        ("me.fish = dice[2]", "dice has no [2]"),
        ("me.fish = me.fish // 0", "divides by 0"),
        ("token.position = 400", "token.position is from 0 to 399"),
        ("token.position = last.square", "did you mean token.position = last.square.number?"),
        ("token.square.colour = 'red' if me.lucky else 'blue'", "unknown colour 'blue'"),
        ("token.square.colour = None", "holds a colour, but this is None"),
        ("token.square.colour = token.size", "holds a colour, but token.size is a size"),
        ("travel(token, 400)", "a Position is from 0 to 399"),
        ("travel(me, 4)", "travel needs a Token, but me is a Meeple"),
        ("for n in [300, 400]: board[n].colour = 'red'", "board has no [400]"),
        ("for n in 3: me.fish += 1", "did you mean range(3)?"),
        ("fish = 3", "did you mean me.fish?"),
        ("fish = 3\nme.sprint = fish", "not the value fish"),
        ("sprint = 3", "set and never read, so this changes nothing; did you mean me.sprint?"),
        ("n = 0\nfor t in me.tokens: n += 1", "the local n is set and never read"),
        ("number += 1", "the local number is set and never read"),
        ("x = 1\nif me.lucky: x = [1]\nme.fish = x", "x is a list of numbers or a number"),
        ("x = 1\nfor t in me.tokens:\n  me.fish = x\n  x = t", "x is a Token or a number"),
    ],
)  # fmt: skip
def test_a_slip_in_a_do(do, said):
    told = refusal(written("do", do))
    assert told.startswith(f"trial.toml:{LINE}: ")
    assert said in told
    assert told.count("trial.toml:") == 1


@pytest.mark.parametrize(
    ("key", "source"),
    [("require.it", test) for test in (
        "True", "False", "last", "last != None and last != token", "last is None",
        "token.square.colour == None", "token.square.colour", "not token.square.tokens",
        "token.square.colour not in ['white', None]", "me.lucky == 1", "me.fish == True",
        "token.bag[0] == 'red' or token.bag[0] > 3", "colour in token.bag", "3 in token.bag",
        "token.bag == me.hand", "me.hand != []", "0 <= number <= 5", "number >= 0 and number < 4",
        "token.position >= 301 and token.position <= 399", "me.fish - 3 >= 0",
        "token.position + 20 <= 399", "sum(t.kittens > 0 for t in me.tokens) >= 2",
        "token.square.island != 'spirit'", "me.tokens[-1] == token",
        "all(c in ['red', 'black'] for c in [colour, 'red'])", "sorted(token.bag) == ['red']",
    )] + [("do", do) for do in (
        "me.fish -= 500", "token.position += 400", "me.hand = token.bag", "me.fish = token.bag[0]",
        "token.square.colour = token.bag[0]", "token.square.colour = last.square.colour",
        "token.bag += [colour, number, token.size]", "me.lucky = last and last.position > 3",
        "me.fish = me.lucky and 3 or 0", "me.fish += me.lucky",
        "me.fish = me.sprint and number > 1 and 3 or 5", "travel(last or token, 5)",
        "token.square.colour = me.lucky and 'red' or 'black'",
        "token.square.colour = last.square.colour or 'white'",
        "for fish in range(3): me.sprint += 1", "cost = 3\nif cost > 2: me.fish -= cost",
        "x = 1\nme.fish = x\nx = [x]\nme.hand = x", "position = 5\ntravel(token, position)",
        "best = None\nfor t in me.tokens:\n  if best == None or t.position > best.position: best = t\ntravel(best, 9)",
        "seen = []\nfor t in me.tokens:\n  if t.square not in seen: seen += [t.square]\nme.fish = len(seen)",
        "n = None\nfor t in me.tokens:\n  if n != None: t.position = n\n  n = t.position",
        "it = token\nit.kittens += 1", "if number < 50: me.fish = 1\nelif number <= 99: me.fish = 2",
    )],
)  # fmt: skip
def test_what_is_sound_passes(key, source):
    assert api.check(written(key, source)).warnings == []


NEWER = """name = "newer"
values.title = { of = "meeple", start = "" }
values.rival = { of = "meeple", holds = "meeple" }
values.club = { of = "game", holds = "meeple", start = [] }
actions.vow.takes = ["word", "island", "die 6", "rolled-colour"]
"""


@pytest.mark.parametrize(
    ("key", "slip", "said", "sound"),
    [
        ("victory", "me.title == 'King'", "did you mean 'king'?", "me.title == 'king'"),
        ("victory", "me.title != None", "me.title != ''?", "me.title and me.rival != None"),
        ("victory", "me.name in game.club", "me in game.club?", "me in game.club + game.winners"),
        ("victory", "islands['kahuna'].royal == me.name", "royal == me?", "islands['kahuna'].royal == me"),
        ("every.require.it", "game.current == 'Ann'", "game.current.name", "game.current in [None, me]"),
        ("every.require.it", "game.order[0] == 1", "is a Meeple", "game.order[0] == me or game.now > 9"),
        ("actions.vow.require.it", "island == 'kahuna'", "island.name ==", "island.name == word"),
        ("actions.vow.require.it", "last.square.island == island", "== island.name?", "last.square in squares_of(island)"),
        ("actions.vow.require.it", "island.gate == 100", "island.gate.number", "island.gate == last.square"),
        ("actions.vow.do", "if die == 7: me.title = word", "from 1 to 6", "if die == 6: me.title = word"),
        ("actions.vow.do", "me.dice = colour", "holds a Dice Type", "me.dice = word\nme.title = colour"),
        ("actions.vow.do", "me.rival = me.name", "me.rival = me?", "me.rival = None\nme.title = ''"),
        ("actions.vow.do", "game.club += me", "[me]?", "game.club += [me.rival]"),
        ("actions.crown.do", "island.open = 'open'", "True or False", "island.open = island.royal == me"),
        ("[[when]]\nevent = 'royal'\ndo", "if was == 'Ann': island.royal = was", "was.name", "if was != None: island.royal = was"),
        ("[[when]]\nevent = 'turn'\ndo", "title = 'x'", "me.title?", "me.title = 'x'"),
    ],
)  # fmt: skip
def test_the_newer_words_have_types_too(key, slip, said, sound):
    Path("slip.toml").write_text(f"{NEWER}{key} = {json.dumps(slip)}")
    Path("sound.toml").write_text(f"{NEWER}{key} = {json.dumps(sound)}")
    assert said in refusal("slip.toml")
    assert api.check("sound.toml").warnings == []


def test_loops_made_to_tangle_the_checker_are_refused():
    first = "".join(f"a{n}={n or 'me'}\n" for n in range(130))
    handed_on = "".join(f" a{n}=0 or 0 or a{n - 1}\n" for n in range(129, 0, -1))
    do = f"{first}for n in board:\n{handed_on}"
    assert "too tangled" in refusal(written("do", do))


def test_every_slip_is_told_with_its_own_line():
    do = 'do = """\nme.fish += 1\nme.hand += 6\n"""\n'
    when = "[[when]]\nevent = 'recolour'\ndo = \"if was == 'whte': square.colour = was\"\n"
    Path("t.toml").write_text(f"{HEAD}{do}[worthy]\nkahuna = \"me != 'Ann'\"\n{when}")
    places = [line.partition(": ")[0] for line in refusal("t.toml").splitlines()[:-1]]
    assert places == [f"t.toml:{LINE + below}" for below in (2, 5, 8)]


@pytest.mark.parametrize(
    "texts",
    [
        (ENERGY, BAZAAR, SEQUEL),
        ("a_study_in_cartography", "international_law", "nobility"),
        *permutations(["snakes", "land_grabbers", "a_study_in_cartography"]),
    ],
    ids=range(8),
)
def test_the_bundled_ones_and_our_examples_pass(texts):
    game = read_transcript("")
    assert (
        game.do(*(enact(text) if "=" in text else f"enact {text}" for text in texts)).warnings == []
    )


FIRST = 'repeal = ["retreat"]\nvalues.on = { of = "game", start = 0, shared = true }'
LISTED = {
    "actions.move.require.it = 'token.square != 350'": "token.square.number != 350",
    "actions.move.require.it = \"me != 'Ann'\"": "me.name != 'Ann'",
    "actions.colour.require.it = \"square.colour == 'red' or 'black'\"": "in ['red', 'black']",
    "actions.move.do = 'me.hand += 6'": "[6]",
    "actions.move.do = 'token.position = 400'": "from 0 to 399",
    "actions.move.do = 'on = 3'": "game.on",
    "actions.move.do = 'fish = 3'": "never read",
    "actions.retreat.do = 'me.sprint = 1'": 'restore = ["retreat"]',
    "values.on = { of = 'game', start = false, shared = true }": "start = 0",
}


@pytest.mark.parametrize("toml", LISTED)
def test_a_slip_is_refused_unless_forced_and_is_a_warning_in_a_file(toml, monkeypatch):
    monkeypatch.setenv("BOARDGAMIA_DB", "games.db")
    Path("first.toml").write_text(f'name = "first"\n{FIRST}')
    Path("slip.toml").write_text(f'name = "slip"\n{toml}')

    def tells(*command, place="slip.toml:2: ", status=0):
        said = " ".join(run(*command, status=status).stderr.split())
        return place in said and LISTED[toml] in said

    run("new", "g")
    run("do", "g", *lines(TABLE), "enact first.toml")
    assert tells("check", "slip.toml", "--game", "g", status=2)
    assert tells("do", "g", "enact slip.toml", status=2)
    assert tells("do", "g", "--force", "enact slip.toml")
    Path("g.jsonl").write_text(run("export", "g", "--format", "jsonl").stdout)
    assert tells("audit", "g.jsonl", place="g.jsonl: action 6: line 2 of the amendment: ")
    Path("g.txt").write_text("enact first.toml\nenact slip.toml")
    assert tells("audit", "g.txt", place="g.txt:2: slip.toml:2: ")
    options = "--games 1 --rounds 1 --jobs 1 --enact first.toml --propose slip.toml"
    assert tells("simulate", *options.split())


def test_a_slip_changes_no_verdict():
    game = under("actions.move.require.it = 'token.square == 1'", "Ann: move big 1 1")
    assert verdicts(game) == [(6, ["move.it"], "open")]
    assert read_transcript(exported(game, "jsonl")).verify().problems == []


def test_audit_lists_each_do_that_failed():
    game = under("actions.move.do = 'me.sprint = me.hand[0]'", "Ann: move big 1 1")
    Path("g.jsonl").write_text(exported(game, "jsonl"))
    message = "the `do` of move, enacted at action 5, does nothing, as [] has no [0]"
    assert json.loads(run("audit", "g.jsonl", "--json").stdout)["failed"] == [
        {"action": 6, "message": message}
    ]
    assert f"FAILED Action 6: {message}." in " ".join(run("audit", "g.jsonl").stdout.split())
