"""What must hold of any game, checked over seeded random play."""

import random
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import exported, verdicts
from hypothesis import given, settings
from wild import any_turn_line, seeds, wild_game, wild_play

from boardgamia.api import MalformedError, RefusedError, Store, read_transcript
from boardgamia.domain import facts
from boardgamia.domain.island import Island
from boardgamia.domain.meeple import Meeple
from boardgamia.domain.rules.legal import Legal
from boardgamia.domain.rulings.history import History
from boardgamia.domain.state import State, replay
from boardgamia.domain.transcript.reader import Reader
from boardgamia.domain.transcript.writer import quoted
from boardgamia.projections.narration import narrate
from boardgamia.referee.play import live
from boardgamia.referee.storage import snapshots
from boardgamia.referee.storage.log import MemoryLog


def wild(seed, actions=110, **options):
    return wild_game(read_transcript(""), seed, actions, **options)


@settings(max_examples=4)
@given(seeds)
def test_live_state_is_replay_is_snapshot_and_tail_even_after_reopening(seed):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(snapshots, "EVERY", 7)
        living = []
        take = live._take

        def watched(draft, *rest):
            taken = take(draft, *rest)
            living.append(draft.history.state.copy())
            return taken

        patch.setattr(live, "_take", watched)
        db = Path(folder, "games.db")
        with Store(db) as store:
            for _ in wild_play(store.new("g"), seed, 90):
                with Store(db) as reopened:
                    assert reopened.game("g").state() == living[-1]
            game = store.game("g")
            assert game._log.nearest_snapshot(90)[0].action == 84
            assert [state.copy() for _, state in replay(game._log.entries())] == living
            assert [game.state(at) for at in range(1, 91)] == living
            assert game.verify().ok


@given(seeds)
def test_exports_come_back_the_same(seed):
    game = wild(seed)
    jsonl = exported(game, "jsonl")
    again = read_transcript(jsonl)
    assert exported(again, "jsonl") == jsonl
    assert again.state() == game.state()

    retold = read_transcript(exported(game))
    assert verdicts(retold) == verdicts(game)
    assert retold.show() == game.show()
    assert exported(retold) == exported(game)

    assert read_transcript(exported(game, "position")).show().facts == game.show().facts


@given(seeds)
def test_each_aggregate_can_be_rebuilt_alone(seed):
    game = wild(seed)
    state, events = game.state(), [record.data for record in game.events()]
    assert {name: Meeple.replay(name, events) for name in state.meeples} == state.meeples
    assert {name: Island.replay(name, events) for name in state.islands} == state.islands


@settings(max_examples=5)
@given(seeds)
def test_events_name_every_fact_they_change_and_can_be_told(seed):
    state = State()
    for record in wild(seed).events():
        before = state.copy()
        state.apply(record.data)
        assert {name for name, _, _ in facts.differences(before, state)} <= set(
            state.facts_of(record.data)
        )
        assert narrate(record.data)


def offered(options, action):
    """Whether the menu, as a script would read it, holds the action."""
    for option in (option for option in options if option["verb"] == action.verb):
        fixed = {"token", "to", "victim", "victim_token", "island", "open"} & set(option)
        if any(option[key] != getattr(action, key) for key in fixed):
            continue
        match action.verb:
            case "move":
                return action.sprint <= option["max_sprint"]
            case "give":
                return action.kittens <= option["max_kittens"]
            case "paint":
                return len(set(action.squares) & set(option["squares"])) == option["pick"]
            case "mix" if sorted(action.squares) != sorted(option["squares"]):
                continue
        return True
    return False


def accepts(state, line):
    draft = live.PendingActions(MemoryLog(), 0)
    draft.history = History(opening=state)
    try:
        live._take(draft, [line], live.PlayOptions())
    except RefusedError:
        return False
    return True


@settings(max_examples=10)
@given(seeds)
def test_legal_offers_exactly_what_do_accepts(seed):
    game, pick = read_transcript(""), random.Random(seed)
    for _ in wild_play(game, seed, 100):
        state, options = game.state(), game.legal().actions
        if state.current is None:
            assert options == []
            continue
        assert all(accepts(state, option["text"]) for option in options)
        reader = Reader(state, None)
        for line in (any_turn_line(pick, quoted(state.current)) for _ in range(25)):
            action = reader.read(line).action
            assert offered(options, action) == accepts(state, line) == (action in Legal(state)), (
                line
            )


@given(seeds)
def test_a_turn_can_always_be_finished(seed):
    game, pick = read_transcript(""), random.Random(seed)
    for _ in wild_play(game, seed, 80):
        if game.actions % 6 or not (order := game.state().order):
            continue
        copy = type(game)(MemoryLog(game._log.entries(), game._log.links()), "copy")
        for _ in range(25):  # More than the Turn table allows.
            copy.do(pick.choice(copy.legal().actions)["text"])
            if copy.state().order != order:
                break
        assert copy.state().order == order[1:]


@given(seeds)
def test_impact_predicts_revert_and_the_past_stays_as_it_was(seed):
    game, pick = wild(seed, 90), random.Random(seed)
    for target in pick.sample(range(20, 91), 4):
        now = game.actions
        past = [state.copy() for _, state in replay(game._log.entries())]
        with suppress(MalformedError):
            impact = game.impact(target)
            game.do(f"revert {target}", force=True)
            assert game.diff(now).changes == impact.changes
            undone = [a.action for a in game.log().actions if a.ruling and a.ruling.action > now]
            assert undone == [target, *impact.falls]
            assert [game.state(at) for at in range(1, now + 1, 9)] == past[::9]


@given(seeds)
def test_a_revert_leaves_the_game_that_would_have_been_played_without_those_lines(seed):
    game, pick = wild(seed, 100, rulings=False), random.Random(seed)
    told = [action.text for action in game.log().actions]
    first = pick.randint(20, 90)
    game.do(f"revert {first}-{first + 2}", force=True)
    gone = {action.action for action in game.log().actions if action.status == "reverted"}
    without = read_transcript("\n".join(text for n, text in enumerate(told, 1) if n not in gone))
    assert (game.show().facts, game.show().turn) == (without.show().facts, without.show().turn)
    assert game.state().meeples == without.state().meeples
    assert game.state().last_penalty == without.state().last_penalty


@given(seeds)
def test_checkpoints_change_no_ruling(seed):
    transcript = exported(wild(seed, 150))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("boardgamia.domain.rulings.history.CHECKPOINT_EVERY", 5)
        often = exported(read_transcript(transcript), "jsonl")
    assert often == exported(read_transcript(transcript), "jsonl")
