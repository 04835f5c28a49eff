"""No rules within the limits make `legal`, or opening a game, dear."""

from datetime import UTC, datetime

import msgspec
import pytest
from amending import enact, under
from helpers import game_of, verdicts

from boardgamia.domain.events.table import AmendmentEnacted
from boardgamia.domain.limits import ACTION_STEPS, ANSWER_STEPS, STEPS
from boardgamia.domain.rules.amendments import programs
from boardgamia.domain.rules.amendments.references import Run
from boardgamia.domain.rules.ruleset import Ruleset
from boardgamia.referee.play.controls import for_a_meeple, for_a_referee

NOW = datetime(2030, 1, 1, tzinfo=UTC)
DEAR = "len([n for n in range(1000) if n > 0]) > 0"
WIDE = 'takes = ["a: number", "b: number"]'


def crowded(rules, meeples=12):
    names = [f"m{n}" for n in range(meeples)]
    return game_of(*(f"join {n}" for n in names), f"round {' '.join(names)}", enact(rules, "big"))


def verbs(count, each):
    return "\n".join(f"[actions.v{n}]\n{each}" for n in range(count))


def size(answer):
    return len(msgspec.json.encode(answer))


def test_the_whole_answer_is_bounded_and_shared():
    game = crowded(verbs(10, WIDE) + '\n[actions.wave]\ntakes = ["colour"]')
    wide = [f"v{n}" for n in range(10)]
    legal, waiting = game.legal(), game.legal(meeple="m5")
    assert legal.cut == waiting.cut == wide
    assert [option["verb"] for option in legal.anytime].count("wave") == 11 * 10
    for answer in (legal, waiting):
        offered = [option["verb"] for option in answer.actions]
        assert offered.count("wave") == 10
        assert min(map(offered.count, wide)) > 100
        assert size(answer) < 1_000_000
    assert [o["token"] for o in legal.actions if o["verb"] == "move"] == ["small", "medium", "big"]
    assert len({option["actor"] for option in legal.anytime}) == 11
    for _, controls in (for_a_meeple(game.state(), "m5", NOW), for_a_referee(game.state())):
        assert size(controls) < 1_000_000
        assert {f"{verb} …" for verb in wide} <= {control.label for control in controls}


@pytest.mark.parametrize(
    ("rules", "verb"),
    [
        (verbs(30, f'{WIDE}\nrequire.r = "{DEAR} and a + b < 0"'), "v29"),
        (f'[actions.colour]\nwaive = ["colour.current"]\nrequire.r = "{DEAR}"', "colour"),
        (
            '[actions.move]\nwaive = ["turn.current", "move.sprint"]\n'
            f'require.r = "{DEAR} and sprint == 0"',
            "move",
        ),
    ],
    ids=["searches", "an aside", "the most Sprint"],
)
def test_the_steps_of_an_answer_are_bounded(monkeypatch, rules, verb):
    game, spent, spend = crowded(rules + "\n[actions.rust]\nphase = 1"), [], Run.spend
    game.do("rule must-move one", "m0: move small 1 1")
    monkeypatch.setattr(Run, "spend", lambda run, steps: (spent.append(steps), spend(run, steps)))
    legal = game.legal()
    # Each of its three servings may overdraw by one expression, and so may finding what is owed.
    assert ACTION_STEPS < sum(spent) < ANSWER_STEPS + 4 * STEPS
    assert verb in legal.cut
    assert "m0: end" in [option["text"] for option in legal.actions]


def test_a_debt_that_the_answer_has_no_room_for_is_still_owed():
    barren = verbs(30, f'{WIDE}\nphase = 1\nrequire.r = "{DEAR} and a + b < 0"')
    toll = 'takes = ["number"]\nphase = 1\nmandatory = true\nrequire.r = "number == 99"'
    game = under(f"{barren}\n[actions.toll]\n{toll}")
    legal = game.legal()
    assert (legal.owed, legal.actions, "toll" in legal.cut) == (["toll"], [], True)
    game.do("Ann: move small 1 1", force=True)
    assert verdicts(game) == [(6, ["turn.owed"], "open")]


def test_compiling_is_charged_alike_whether_or_not_it_is_cached():
    long = " or ".join(["me.sprint >= 0"] * 200)
    conditions = "".join(f'require.c{n} = "{long}"\n' for n in range(7))
    game = game_of("join Ann; round Ann")
    for n in range(9):
        game.do(enact(f"[actions.v{n}]\ntakes = []\nphase = 1\n{conditions}", f"a{n}"))
    legal = game.legal()
    assert 9 * 7 * len(long) * programs.COMPILING_STEPS > ANSWER_STEPS
    offered = [option["verb"] for option in legal.actions]
    assert ("v0" in offered, "v8" in offered, "v8" in legal.cut) == (True, False, True)
    assert game.legal() == legal


def test_no_later_phase_is_offered_while_a_debt_may_have_been_missed():
    barren = f'{WIDE}\nphase = 1\nmandatory = true\nrequire.r = "{DEAR} and a + b < 0"'
    game = under(verbs(4, barren))
    legal = game.legal()
    assert (legal.owed, legal.actions) == ([], [])
    assert {"v3", "move", "end"} <= set(legal.cut)
    assert "may owe something" in legal.advice
    game.do("Ann: move small 1 1")
    assert verdicts(game) == []


def test_only_the_expressions_in_force_are_compiled(monkeypatch):
    compiled = []
    for name in ("parse_condition", "parse_statements"):
        parse = getattr(programs, name)
        monkeypatch.setattr(
            programs, name, lambda s, parse=parse: (compiled.append(s), parse(s))[1]
        )
    texts = (
        f'name = "a{n}"\ndo = "board[{n}].colour = \'red\'"\nworthy.kahuna = "me.sprint == {n}"\n'
        f'actions.move.require.r = "sprint < {n}"\n'
        f'actions.nap = {{ takes = [], do = "me.sprint = {n}" }}\n'
        for n in range(1, 41)
    )
    state = game_of("join Ann; round Ann").state().copy()
    state.rules = Ruleset(
        enactments=tuple(AmendmentEnacted(f"a{n}", text, n) for n, text in enumerate(texts, 1))
    )
    for_a_referee(state)
    assert sorted(compiled) == ["sprint < 40"]


@pytest.mark.parametrize(
    "built_on",
    [
        'actions.move.require.r = "me.fish == 0"',
        'actions.move.do = "me.fish += 1"',
        'worthy.kahuna = "me.fish > 0"',
        'when = [{ event = "round", do = "for m in game.meeples: m.fish += 1" }]',
        'do = "for m in game.meeples: m.fish += 1"',
    ],
)
def test_a_revert_fells_an_amendment_built_on_it_even_if_since_replaced(built_on):
    replaced = 'actions.move.require.r = "True"\nworthy.kahuna = "True"'
    game = under(
        'values.fish = { of = "meeple", start = 0 }',
        enact(built_on, "second"),
        enact(replaced, "third"),
    )
    game.do("revert 5", force=True)
    assert [enactment.name for enactment in game.state().rules.enactments] == ["third"]
