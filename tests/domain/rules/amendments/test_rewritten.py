"""Five of the game's own verbs, written again as data, are the same verbs."""

import random
import re

import pytest
from amending import enact
from helpers import verdicts
from hypothesis import settings
from wild import NAMES, wild_game

from boardgamia.api import read_transcript
from boardgamia.domain.board import SIZES
from boardgamia.domain.rules.legal import Legal
from boardgamia.referee.play.live import PlayOptions, play

TWINS = {"adopt": "foster", "retreat": "flee", "rust": "age", "hop": "leap", "cattack": "pounce"}
ORIGINALS = {twin: verb for verb, twin in TWINS.items()}
REWRITTEN = '''
repeal = ["adopt", "retreat", "rust", "hop", "cattack"]

[actions.foster]
phase = 1
takes = ["token"]
island = "kittens"
require.purple = "token.square.colour == 'purple'"
do = """
token.kittens += 1
token.square.colour = 'white'
"""

[actions.flee]
phase = 1
takes = ["token"]
island = "kittens"
moves = "token"
require.gate = "token.position == 100"
do = "token.position = 90"

[actions.age]
phase = 2
takes = ["token"]
mandatory = true
require.colour = "token.square.colour in ['yellow', 'orange', 'silver']"
do = """
stages = ['yellow', 'orange', 'silver', 'black']
was = token.square.colour
for n in range(3):
    if was == stages[n]: token.square.colour = stages[n + 1]
"""

[actions.leap]
phase = 3
takes = []
island = "kittens"
mandatory = true
require.green = "last.square.colour == 'green' and last.square.island == 'kittens'"
do = """
if last != None and last.square.colour == 'green' and last.square.island == 'kittens':
    ahead = [s.number for s in board[last.position + 1:101] if s.colour == 'green']
    last.position = ahead[0] if ahead else 0
"""

[actions.pounce]
phase = 4
takes = ["token", "victim: any-token"]
island = "kittens"
require.square = "victim in token.square.tokens"
require.fewer = "victim.kittens < token.kittens"
do = """
token.kittens -= 1
victim.position = 0
"""
'''


def renamed(text, names):
    return re.sub(rf"\b({'|'.join(names)})\b", lambda word: names[word[0]], text)


def a_wild_game(seed):
    """Its lines. Now and then the Tokens are crowded on the colours that the five care about."""
    game, pick = read_transcript("rule must-move one"), random.Random(seed)
    terms = PlayOptions(force=True, chance=pick.randrange)
    play(game._log, [f"join {name}" for name in NAMES], terms)
    for length in range(30, 121, 30):
        wild_game(game, seed + length, length, rulings=False)
        for name in NAMES:
            token, at = pick.choice(SIZES), pick.choice([5, 5, 7, 100])
            colour = pick.choice(["green", "green", "purple", "yellow", "silver"])
            set_up = [f"set {name}.{token}.position {at}", f"set square.{at} {colour}"]
            play(game._log, [*set_up, f"set {name}.{token}.kittens {pick.randint(0, 3)}"], terms)
        play(game._log, [f"set order {name}", f"{name}: move {token} 0 0"], terms)
        own, other = pick.sample(SIZES, 2)
        five = [f"adopt {token}", f"retreat {token}", f"rust {token}", "hop"]
        for said in pick.sample([*five, f"cattack {own} {pick.choice(NAMES)} {other}"], 5):
            play(game._log, [f"{name}: {said}"], terms)
    return [a.text for a in game.log().actions if "kitten-caps" not in a.text]


def story(game):
    """After each action: the facts, the Turn, the rules that it broke, and what is legal."""
    broken = {finding.action: finding.rules for finding in game.audit().findings}
    for at in range(2, game.actions + 1):
        state = game.state(at)
        legal = sorted(
            renamed(" ".join(map(str, [a.verb, *a.words()])), ORIGINALS) for a in Legal(state)
        )
        turn = state.turn.phase, state.turn.last, renamed(str(state.turn.used), ORIGINALS)
        rules = sorted(renamed(rule, ORIGINALS) for rule in broken.get(at, []))
        yield game.show(at).facts, turn, rules, legal


@pytest.mark.parametrize("seed", range(max(1, settings().max_examples // 15)))
def test_the_same_verdicts_states_and_options(seed):
    told = a_wild_game(seed * 1000)
    original = read_transcript("\n".join(["set round 0", *told]))
    rewritten = read_transcript(enact(REWRITTEN, "twins") + "\n" + renamed("\n".join(told), TWINS))
    assert any(rule.split(".")[0] in ORIGINALS for _, rs, _ in verdicts(rewritten) for rule in rs)
    for line, theirs, ours in zip(told, story(original), story(rewritten), strict=True):
        assert ours == theirs, line
