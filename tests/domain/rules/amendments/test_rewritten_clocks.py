"""`penalty`, `colour`, `crown` and `gate`, written again as data, judge games as they do."""

import random
import re
from datetime import UTC, datetime, timedelta

import pytest
from amending import enact
from hypothesis import settings

from boardgamia.api import MalformedError, read_transcript
from boardgamia.domain.board import COLOURS, ISLANDS, SIZES
from boardgamia.referee.play.live import PlayOptions, play
from boardgamia.referee.play.options import options_for

TWINS = {"penalty": "nudge", "colour": "dye", "crown": "enthrone", "gate": "swing"}
REWRITTEN = '''
repeal = ["penalty", "colour", "crown", "gate"]
values.began = { of = "game", start = 0, hidden = true }
values.nudged = { of = "game", start = 0, hidden = true }

[[when]]
event = "turn"
do = "game.began = game.now"

[actions.nudge]
takes = []
require.early = "game.current != None and game.now - max(game.began, game.nudged) >= 24 * 60"
do = """
game.nudged = game.now
if game.current != None: game.current.sprint -= 1
"""

[actions.dye]
takes = ["square", "rolled-colour"]
limit = "day"
require.current = "game.current != me"
require.white = "square.colour == 'white'"
require.occupied = "not square.tokens"
do = "square.colour = colour"

[actions.enthrone]
phase = 5
takes = ["island"]
require.gate = "not island.open and any(t.square == island.gate for t in me.tokens)"
require.single = "not any(i.royal == me and i != island for i in game.islands)"
do = """
island.royal = me
for t in me.tokens:
    if t.square.island == island.name: t.position = squares_of(island)[0].number
"""

[actions.swing]
phase = 5
takes = ["island", "how: word"]
require.round = "game.round % 3 == 0"
require.royal = "island.royal == me"
do = "island.open = how == 'open'"
'''
RULES = {
    "penalty.early", "colour.current", "colour.white", "colour.occupied", "colour.daily",
    "crown.gate", "crown.single", "gate.round", "gate.royal",
}  # fmt: skip
MINUTES = (0, 0, 0, 1, 59, 60, 6 * 60, 24 * 60 - 1, 24 * 60)  # Between lines.


def as_twin(line):
    return re.sub(rf"(?<=: )({'|'.join(TWINS)})\b", lambda verb: TWINS[verb[0]], line)


def as_original(name):
    """A twin's verb or rule id, as the game's own."""
    verb, dot, id = name.replace("dye.limit", "dye.daily").partition(".")
    return {twin: own for own, twin in TWINS.items()}.get(verb, verb) + dot + id


def some_lines(pick, game):
    """A few lines of play, fair or foul, that crowd around the four verbs."""
    state, island = game.state(), pick.choice(list(ISLANDS))
    name, token = pick.choice(list(state.meeples)), pick.choice(SIZES)
    current, gate = state.current or name, ISLANDS[island].gate
    moves = [
        f"{current}: move {size} 1 1" for size in SIZES if f"move {size}" not in state.turn.used
    ]
    crown, swing = f"crown {island}", f"gate {island} {pick.choice(['open', 'closed'])}"
    return pick.choice([
        [f"{name}: penalty"], [f"{name}: penalty"], [f"{name}: {crown}"], [f"{name}: {swing}"],
        *[[f"{name}: colour {pick.choice([1, 3, *range(50, 56)])}"]] * 3,
        [*moves, f"set {current}.{token}.position {gate}", f"{current}: {crown}"],
        [*moves, f"set royal.{island} {current}", "set round 3", f"{current}: {swing}"],
        [f"{current}: end" if state.current else "round"], [f"{current}: end" if state.current else "round"],
        [f"{'un' * state.meeples[name].idle}idle {name}"], [f"rename {name} M{state.action}"],
        [f"set square.{pick.randint(50, 55)} {pick.choice(COLOURS)}"], [f"set royal.{island} none"],
        [f"revert {max(5, state.action - pick.randint(0, 4))}"],
    ])  # fmt: skip


def judged(game, line, terms):
    """The line as stored, and the rules that it broke and the actions that it felled."""
    text = play(game._log, [line], terms).text
    (entry,) = game._log.entries(game.actions - 1)
    fell = [event.action for event in entry.events if event.topic == "action.reverted.v1"]
    return text, (sorted(map(as_original, entry.foul.rules if entry.foul else ())), fell)


def standing(game):
    facts = {k: v for k, v in game.show().facts.items() if k not in ("began", "nudged")}
    turn = game.state().turn
    return facts, turn.phase, turn.last, [*map(as_original, turn.used)]


def on_offer(game, name, time):
    """What `legal` offers of the three verbs that have no word to leave open."""
    offers = set()
    for option in options_for(game.state(), name, time).actions:
        if (verb := as_original(option["verb"])) in ("penalty", "colour", "crown"):
            each = option.get("squares") or [option.get("square") or option.get("island")]
            offers |= {(verb, choice) for choice in each}
    # The Current Meeple's own `penalty` is legal, but left out of their list.
    return offers - {("penalty", None)} if name == game.state().current else offers


def compared(seed, actions):
    """Plays one game under each, and gives the verbs taken fairly and the rules broken."""
    pick, time, met = random.Random(seed), datetime(2025, 2, 1, tzinfo=UTC), set()
    terms = PlayOptions(force=True, chance=pick.randrange)
    joins = "".join(f"\n2025-02-01 join {name}" for name in ("Ann", "Bob", "Cy"))
    original = read_transcript(f"2025-02-01 note -- as ever{joins}")
    rewritten = read_transcript(f"2025-02-01 {enact(REWRITTEN, 'twins')}{joins}")
    while original.actions < actions:
        for line in some_lines(pick, original):
            time += timedelta(minutes=pick.choice(MINUTES))
            try:
                text, verdict = judged(original, f"{time.isoformat()} {line}", terms)
            except MalformedError:  # A ruling on what has fallen, or a round with all idle.
                continue
            assert judged(rewritten, as_twin(text), terms)[1] == verdict, text
            assert standing(rewritten) == standing(original), text
            met.update(verdict[0] or re.findall(r": (\w+)", text))
        name = pick.choice(list(original.state().meeples))
        assert on_offer(rewritten, name, time) == on_offer(original, name, time)
    return met


def test_a_short_game():
    assert compared(0, 40) & RULES


@pytest.mark.slow
def test_games_that_take_each_verb_fairly_and_break_each_of_their_rules():
    seeds = range(1, max(7, settings().max_examples // 5))
    assert set().union(*(compared(seed, 120) for seed in seeds)) >= {*TWINS, *RULES}


def test_check_finds_no_slip_in_them():
    assert read_transcript("").do(enact(REWRITTEN, "twins")).warnings == []
