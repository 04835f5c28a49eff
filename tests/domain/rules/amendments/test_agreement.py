"""`legal` lists just what `do` takes, from any Meeple, however the verbs have been changed."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from amending import enact, under
from helpers import TABLE, game_of
from hypothesis import settings
from wild import any_turn_line, wild_play

from boardgamia.api import check, read_transcript
from boardgamia.domain.rules.decide import judge
from boardgamia.domain.rules.enact import Enact
from boardgamia.domain.rules.parameters import Amount, Squares
from boardgamia.domain.rules.ruleset import Ruleset
from boardgamia.domain.rules.verb import TURN_ARTICLES
from boardgamia.domain.transcript.reader import Reader
from boardgamia.domain.transcript.writer import quoted
from boardgamia.referee.play.controls import for_a_meeple
from boardgamia.referee.play.options import options_for

NOW = datetime(2030, 1, 1, tzinfo=UTC)
WAVE = """name = "wave"
[actions.wave]
phase = 2
takes = ["token"]
limit = "token"
island = "kittens"
require.low = "token.position < 50"
"""
WAVING = Enact.of(WAVE, Ruleset()).laid_over(Ruleset(), 1)
ANYONE_MOVES = 'actions.move.waive = ["turn.current"]'


def texts(options):
    return [option["text"] for option in options]


def test_a_penalty_with_a_phase_is_offered_only_when_it_is_due():
    game = game_of(
        "join Ann; rule must-move one; 2025-02-01T00:00Z round Ann",
        enact("actions.penalty.phase = 3", "late"),
        "Ann: move small 1 1",
    )
    assert "Ann: penalty" not in texts(game.legal("2025-02-01T23:59Z").actions)
    assert "Ann: penalty" in texts(game.legal("2025-02-02T00:00Z").actions)


def test_a_waiting_meeple_is_offered_a_move_that_waives_the_turn():
    game = under(ANYONE_MOVES, "Ann: move small 1 1; Bob: move small 1 1")
    moves = [f"Bob: move {token}" for token in ("small", "medium", "big")]
    assert [t for t in texts(game.legal(meeple="Bob").actions) if "move" in t] == moves
    assert texts(game.legal().anytime) == moves
    assert "Ann: move small" not in texts(game.legal().actions)


def test_an_idle_meeple_has_a_control_for_a_verb_that_waives_idleness():
    game = under('actions.penalty.waive = ["meeple.idle"]', "idle Bob")
    assert [c.label for c in for_a_meeple(game.state(), "Bob", NOW)[1]] == ["penalty"]


@pytest.mark.parametrize(("rule", "warned"), [("turn.current", True), ("turn.phase", False)])
def test_check_says_that_a_move_out_of_turn_has_no_limit(tmp_path, rule, warned):
    (path := tmp_path / "free.toml").write_text(f'name = "free"\nactions.move.waive = ["{rule}"]')
    (clause,) = check(path, game_of(TABLE).state()).turn[0].clauses
    assert ("with no limit" in clause.text) == warned


def any_changes(pick):
    verbs = [verb for verb in WAVING.verbs.values() if verb.name != "end"]
    lines = [f"repeal = {[pick.choice(verbs).name]}"]
    for verb in pick.sample(verbs, 9):
        rules = [*TURN_ARTICLES, *(condition.rule for condition in verb.declared)]
        waived = pick.sample(rules, pick.randint(0, 3)) + ["turn.current"] * pick.randint(0, 1)
        if verb.name == "mix":  # Without its own conditions it has too many choices to list.
            waived = [rule for rule in waived if rule in ("turn.current", "turn.phase")]
        lines.append(f"actions.{verb.name}.waive = {waived}")
        if pick.random() < 0.5:
            lines.append(f"actions.{verb.name}.phase = {pick.randint(1, 5)}")
    return "\n".join(lines)


def is_listed(action, verb, options):
    """Whether some option, with what it says may vary, stands for the action."""

    def fits(option, name, kind):
        value = getattr(action, name)
        if isinstance(kind, Amount):
            return value <= option[f"max_{name}"]
        if isinstance(kind, Squares):
            return set(value) <= set(option[name])
        if name == "square" and "squares" in option:
            return value in option["squares"]
        return kind.optional or option[name] in (value, list(value) if name == "squares" else value)

    return any(
        all(fits(option, name, kind) for name, kind in verb.parameters.items())
        for option in options
        if option["verb"] == verb.name
    )


@pytest.mark.parametrize("seed", range(max(3, settings().max_examples // 5)))
def test_legal_and_do_agree_under_any_change_to_any_verb(seed):
    game, pick, compared = read_transcript(""), random.Random(seed), 0
    for _ in wild_play(game, seed, 70, rulings=False):
        if game.actions >= 15 and not game.state().rules.enactments:
            game.do(enact(WAVE), enact(any_changes(pick), "changes"))
        if game.actions < 20 or game.actions % 5:
            continue
        state = game.state()
        time = (state.time or NOW) + timedelta(hours=pick.choice([0, 30]))
        reader = Reader(state, None)
        for name in state.meeples:
            legal, actor = options_for(state, name, time), quoted(name)
            assert not legal.cut
            for line in pick.sample(texts(legal.actions), min(40, len(legal.actions))):
                assert not judge(state, reader.read(line).action, time), line
            others = ["penalty", f"colour {pick.randint(1, 14)}", "wave small", "wave big"]
            tries = [any_turn_line(pick, actor) for _ in range(40)]
            for line in (*tries, *(f"{actor}: {other}" for other in others)):
                action = reader.read(line).action
                verb = state.rules.verbs[action.verb]
                is_an_aside = name == state.current and not (verb.listed or verb.amended)
                if not is_an_aside and not judge(state, action, time):
                    assert is_listed(action, verb, legal.actions), line
                    compared += 1
    assert compared
