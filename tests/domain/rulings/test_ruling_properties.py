"""What must hold of any ruling, on seeded games full of fouls and earlier rulings."""

import os
import random
from contextlib import suppress

import pytest
from amending import amended_game, enact
from helpers import exported, game_of
from wild import any_ruling, wild_game

from boardgamia.api import MalformedError, RefusedError, read_transcript
from boardgamia.domain.rules.rounds import Round
from boardgamia.domain.rulings.history import History
from boardgamia.referee.play.live import PlayOptions, play

SEEDS = range(int(os.environ.get("BOARDGAMIA_EXAMPLES", "5")))


def standing(game):
    """Every fact and rule, the Turn's record, the clocks and the held dice."""
    state = game.state()
    state.action, state.time, state.now, state.held = 0, None, None, frozenset(state.held)
    for holder in (state, *state.meeples.values()):
        holder.values = {}  # One that is back at its start is the same fact as one never assigned.
    return state, game.show().facts


def statuses(game, until):
    return [action.status for action in game.log(limit=until).actions]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_ruling_is_predicted_leaves_the_past_alone_and_can_be_overturned(seed):
    game, pick = amended_game(seed), random.Random(seed)
    made = 0
    while made < 6:
        line, until = any_ruling(pick, game), game.actions
        try:
            impact = game.impact(ruling=line)
        except MalformedError:
            continue
        made += 1
        past = pick.randint(0, until)
        before, were, earlier = standing(game), statuses(game, until), game.show(past)
        game.do(line, force=True)
        assert game.diff(until).changes == impact.changes
        logged = game.log().actions
        fell = [a.action for a in logged if a.ruling and a.ruling.action > until and a.ruling.fell]
        assert fell == sorted(impact.falls)
        assert game.show(past) == earlier
        if not line.startswith("overturn"):
            game.do(f"overturn {until + 1}", force=True)
            assert standing(game) == before, line
            assert statuses(game, until) == were, line
    assert game.verify().problems == []
    assert read_transcript(exported(game)).show().facts == game.show().facts
    assert read_transcript(exported(game, "jsonl")).head() == game.head()


def legal_game(seed, actions):
    game, pick = game_of("join Ann; join Bob; set square.1 purple"), random.Random(seed)
    while game.actions < actions:
        options = game.legal().actions
        line = pick.choice(options)["text"] if options else "round"
        play(game._log, [line], PlayOptions(chance=pick.randrange))
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_an_action_that_is_left_out_and_inserted_later_gives_the_same_game(seed):
    game = legal_game(seed, 45)
    told = [action.text.partition(" ")[2] for action in game.log(after=3).actions]
    opening = ["join Ann", "join Bob", "set square.1 purple"]
    for place in random.Random(seed).sample(range(len(told)), 8):
        late = game_of(*opening, *told[:place], *told[place + 1 :])
        ruling = f"insert {place + 3} {told[place]}"
        reasons = late.impact(ruling=ruling).reasons
        if any("Token last moved" in reason.reason for reason in reasons):
            continue  # A hop or teleport was legal without it, for another Last.
        late.do(ruling)
        assert late.show().facts == game.show().facts, ruling
        assert late.state().turn.used == game.state().turn.used


TOSS = """name = "toss"
actions.toss = { phase = 2, takes = ["one: dice", "two: dice"], do = "me.sprint = one[0]" }
"""


def meddling(pick, game):
    target, name = max(6, game.actions - pick.randint(0, 7)), pick.choice(["Ann", "Bob"])
    return pick.choice([
        f"revert {target}", f"revert {target}", f"revert {target}-{game.actions}", "revert 5",
        f"overturn {target}", f"overturn {game.actions}", f"amend 5 set round {pick.randint(0, 9)}",
        f"amend {target} move big 1 1", f"amend {target} discard", f"insert {target} {name}: end",
        f"insert {target} round Ann Bob", f"set round {pick.randint(0, 9)}",
        f"rename {name} {name}ie", f"rename {name}ie {name}",
    ])  # fmt: skip


@pytest.mark.parametrize("seed", SEEDS)
def test_no_sequence_of_rulings_is_a_reroll(seed):
    """Each of these can be taken once a round, so each Meeple has one roll for it in each."""
    game = game_of("join Ann; join Bob; rule must-move one; set Ann.big.position 101; set round 5")
    game.do(enact(TOSS))
    pick, first = random.Random(seed), {}
    for _ in range(90):
        state = game.state()
        verb = pick.choice(["move small", "move small", "draw", "toss", "end", "end"])
        line = f"{state.current}: {verb}" if state.current else "round"
        with suppress(MalformedError, RefusedError):
            if pick.random() < 0.4:
                game.do(meddling(pick, game), force=True)
                continue
            played = History(game._log.entries()).as_ruled()
            rounds = sum(isinstance(entry.taken.action, Round) for entry, _ in played)
            play(game._log, [line], PlayOptions(chance=pick.randrange))
            for roll in next(game._log.entries(game.actions - 1)).taken.action.rolls():
                occasion = rounds, roll.meeple[:3], roll.purpose
                assert first.setdefault(occasion, roll.numbers) == roll.numbers, occasion
    assert game.verify().problems == []


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_checkpoints_that_a_ruling_leaves_in_place_are_still_true(seed, monkeypatch):
    monkeypatch.setattr("boardgamia.domain.rulings.history.CHECKPOINT_EVERY", 3)
    entries = list(wild_game(game_of(), seed, 160)._log.entries())
    history = History()
    for entry in entries:  # Each was decided by a history that had no checkpoints.
        history.add(again := history.decide(entry.taken))
        assert again == entry
