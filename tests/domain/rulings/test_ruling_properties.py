"""What must hold of any ruling, on seeded games full of fouls and earlier rulings."""

import os
import random
from contextlib import suppress

import pytest
from helpers import exported, game_of
from wild import any_ruling, wild_game

from boardgamia.api import MalformedError, read_transcript
from boardgamia.domain.rulings.history import History
from boardgamia.referee.live import Terms, play

SEEDS = range(int(os.environ.get("BOARDGAMIA_EXAMPLES", "5")))


def standing(game):
    """Every fact, the Turn's record, the clocks and the held dice."""
    state = game.state()
    state.action, state.time, state.held = 0, None, frozenset(state.held)
    return state


def statuses(game, until):
    return [action.status for action in game.log(limit=until).actions]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_ruling_is_predicted_leaves_the_past_alone_and_can_be_overturned(seed):
    game, pick = wild_game(game_of(), seed, 90), random.Random(seed)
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
        play(game._log, [line], Terms(chance=pick.randrange))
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


@pytest.mark.parametrize("seed", SEEDS)
def test_no_sequence_of_rulings_is_a_reroll(seed):
    game, pick = game_of("join Ann; join Bob; rule must-move one"), random.Random(seed)
    first = {}
    for _ in range(70):
        state = game.state()
        if game.actions > 4 and pick.random() < 0.35:
            verb, target = pick.choice(["revert", "revert", "overturn"]), game.actions
            with suppress(MalformedError):
                game.do(f"{verb} {max(4, target - pick.randint(0, 5))}", force=True)
            continue
        line = f"{state.current}: {'end' if state.turn.used else 'move small'}"
        line = line if state.current else "round"
        said = play(game._log, [line], Terms(force=True, chance=pick.randrange)).text
        rolled = said.partition(" ")[2]
        assert first.setdefault((state.round, line), rolled) == rolled


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_checkpoints_that_a_ruling_leaves_in_place_are_still_true(seed, monkeypatch):
    monkeypatch.setattr("boardgamia.domain.rulings.history.CHECKPOINT_EVERY", 3)
    entries = list(wild_game(game_of(), seed, 160)._log.entries())
    history = History()
    for entry in entries:  # Each was decided by a history that had no checkpoints.
        history.add(again := history.decide(entry.taken))
        assert again == entry
