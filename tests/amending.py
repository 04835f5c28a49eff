"""Games under amendments that a test writes for itself."""

import random
from contextlib import suppress

from helpers import ROOT, TABLE, lines
from wild import NAMES, wild_play

from boardgamia.api import MalformedError, read_transcript
from boardgamia.domain.board import COLOURS, ISLANDS, SIZES
from boardgamia.referee.play.live import PlayOptions, play

ENERGY = (ROOT / "tests" / "cases" / "amendments" / "energy.toml").read_text()
# Every type of argument and value, and every key that the example above lacks.
BAZAAR = '''name = "bazaar"
values.coins = { of = "game", start = 5 }
values.cargo = { of = "token", start = ["tea", 2] }
values.lucky = { of = "meeple", start = false }
worthy.kittens = "me.lucky"
every.require.light = "me.small.kittens < 4"

[actions.load]
phase = 2
takes = ["token", "colour"]
limit = "token"
island = "kittens"
require.match = "token.square.colour == colour"
do = "token.cargo = token.cargo[-3:] + [colour]"

[actions.gamble]
phase = 4
takes = ["dice", "stake: number"]
limit = "none"
require.stake = "0 < stake <= min(game.coins, 3)"
do = """
game.coins -= stake
me.lucky = dice[0] > dice[1]
"""

[actions.shove]
phase = 3
takes = ["victim: any-token"]
mandatory = true
require.near = "victim.owner != me and victim.square == last.square"
do = "travel(victim, victim.position + 3)"

[actions.bleach]
phase = 5
takes = ["square"]
require.dyed = "square.colour == 'red'"
do = "square.colour = 'white'"

[actions.tip]
takes = ["meeple"]
do = "meeple.sprint += 1"

[actions.beg]
phase = 1
takes = ["die 4", "island"]
limit = "day"
mandatory = true
require.poor = "game.coins < 6 and not island.open"
do = "game.coins += die"

[actions.splash]
takes = ["rolled-colour", "token"]
limit = "week"
do = "token.square.colour = colour"

[actions.label]
takes = ["token", "word"]
require.fit = "word != 'junk'"
do = "token.cargo = [word]"

[actions.move]
require.rested = "sprint <= 2 + len(token.cargo)"

[actions.adopt]
phase = 3
waive = ["turn.once"]

[[when]]
event = "move"
do = "if token.position < was: game.coins += 1"

[[when]]
event = "recolour"
do = "for token in square.tokens: token.cargo = without(token.cargo, was)"
'''
SEQUEL = """name = "sequel"
repeal = ["bleach", "bazaar.when.1"]
restore = ["retreat"]
actions.load.require.energy = "me.energy > 0"
actions.dash = { phase = 4, takes = ["number"], require.few = "number < 2", do = "me.energy += 1" }
"""
# The clock, Islands, text and Meeple values, the later triggers, and a victory.
COURT = '''name = "court"
victory = "me.favour >= 6 and game.patron != me"
values.favour = { of = "meeple", start = 0, label = "Royal favour" }
values.mood = { of = "token", start = "calm" }
values.patron = { of = "game", holds = "meeple" }
values.friends = { of = "meeple", holds = "meeple", start = [] }
values.began = { of = "meeple", start = 0, hidden = true }
actions.crown.do = "island.open = True"

[actions.flatter]
phase = 2
takes = ["meeple"]
require.other = "meeple != game.current and meeple in game.order"
do = """
me.friends = me.friends[-2:] + [meeple]
me.dice = meeple.dice
game.patron = meeple
"""

[actions.usurp]
phase = 5
takes = ["token"]
require.vain = "token.mood == 'calm'"
do = """
token.mood = 'vain'
islands[token.square.island].royal = me
"""

[[when]]
event = "turn"
do = """
me.favour += 1
me.began = game.now
"""

[[when]]
event = "royal"
do = """
game.patron = was
island.royal.favour += 2
"""
'''


def enact(toml, name=None):
    """The lines that enact it, under that name if it has none of its own."""
    return "enact\n```\n" + (f'name = "{name}"\n' if name else "") + f"{toml.rstrip()}\n```"


def under(toml, *parts):
    """Ann is Current, action 5 enacts it, and those lines or further enactments follow."""
    after = [line for part in parts for line in ([part] if "```" in part else lines(part))]
    return read_transcript("\n".join([*lines(TABLE), enact(toml, "test"), *after]))


def any_enacted_line(pick, name):
    """An action of the amendments above, with no regard for the rules."""
    token, other = pick.choice(SIZES), pick.choice(NAMES)
    return f"{name}: " + pick.choice([
        f"dash {token}", f"dash {pick.randint(0, 3)}", f"load {token} {pick.choice(COLOURS)}",
        f"load {token} white", f"gamble {pick.randint(0, 4)}", f"shove {other} {token}",
        f"bleach {pick.randint(1, 14)}", f"beg {pick.choice(list(ISLANDS))}", f"splash {token}",
        f"flatter {other}", f"usurp {token}",
    ])  # fmt: skip


def amended_play(game, seed, actions, rulings=True):
    """As `wild_play`, with those amendments enacted along the way. Yields after each action."""
    pick = random.Random(seed)
    terms = PlayOptions(force=True, chance=pick.randrange)
    due = {20: ENERGY, 30: BAZAAR, 40: COURT, 65: SEQUEL}
    for _ in wild_play(game, seed, actions, rulings):
        yield
        name, token = pick.choice(NAMES), pick.choice(SIZES)
        if due and game.actions >= min(due):
            line = enact(due.pop(min(due)))
        elif pick.random() < 0.25:
            line = pick.choice([
                any_enacted_line(pick, name), any_enacted_line(pick, name), f"{name}: tip Ann",
                f"set round {pick.randint(0, 9)}", pick.choice([f"rename {name} Zed", f"rename Zed {name}"]),
                f"rename Zed {name}", f"set {name}.energy 7", f"seen {name}.lucky yes", "set coins 9",
                f"{name}: label {token} tea",
                f"set {name}.{token}.cargo {pick.choice(['empty', 'red,7'])}",
                f"set patron {name}", f"seen {name}.friends Ann {name}", f"set {name}.{token}.mood empty",
                f"set {name}.favour 5", pick.choice([f"set winners {name}", "seen winners empty"]),
            ])  # fmt: skip
        else:
            continue
        with suppress(MalformedError):
            play(game._log, [line], terms)
            yield


def amended_game(seed, actions=90, **options):
    game = read_transcript("")
    for _ in amended_play(game, seed, actions, **options):
        pass
    return game
