"""The proof that a fact is out of reach: it catches plain slips, and never rules out legal play."""

from datetime import timedelta
from pathlib import Path

import pytest
from amending import COURT
from habits import BUNDLED, Habits, showing
from kept import Kept, said, written
from trackers import templated

from boardgamia.api import Legal, State, read_transcript, reconstruct
from boardgamia.domain import facts
from boardgamia.domain.board import COLOURS, SIZES
from boardgamia.domain.rules.decide import judge
from boardgamia.domain.rules.enact import Enact
from boardgamia.domain.rules.rounds import Round
from boardgamia.domain.rules.ruleset import Ruleset
from boardgamia.domain.rules.verbs import Colour, Penalty
from boardgamia.referee.evidence.search.goal import Goal
from boardgamia.referee.simulation.bots import RandomBot

OPENING = "join Ann; join Bob; join Cy; set round 1; set order Ann Bob Cy"
MOVES = "Ann: move small 1 1; Ann: move medium 1 1; Ann: move big 1 1"


def legal_states(seed, amendments, actions):
    """Each state of a legal game on a crowded board, all on one day."""
    kept = Habits(seed, amendments=amendments)
    pick, state = kept.pick, kept.state
    for name in state.meeples if seed % 2 else ():
        for token in SIZES:
            kept.do(f"set {name}.{token}.position {pick.choice([350, pick.randint(190, 399)])}")
    for square in pick.sample(range(201, 399), 120) if seed % 2 else ():
        kept.do(f"set square.{square} {pick.choice(COLOURS)}")
    for _ in range(actions):
        yield state.copy()
        if state.winners:
            return
        name = pick.choice(list(state.meeples))
        aside = pick.choice([Penalty(name), Colour(name, pick.randint(1, 130))])
        if pick.random() < 0.1 and not judge(state, aside, kept.time):
            kept.take(aside)
        else:
            kept.take(RandomBot().act(state, Legal(state), pick.randrange) if state.order else Round())  # fmt: skip


@pytest.mark.parametrize(
    "amendments", [(), BUNDLED, ("court.toml",)], ids=["plain", "amended", "court"]
)
@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 30))])  # fmt: skip
def test_legal_play_is_never_out_of_reach(seed, amendments):
    Path("court.toml").write_text(COURT)
    states = list(legal_states(seed, amendments, 60))
    for last in range(3, len(states), 3):
        page = facts.every_fact(states[last])
        for state in (states[last - back] for back in (1, 2, 3, 5, 8, 20) if back <= last):
            goal = Goal(page, state, frozenset())
            assert not goal.is_beyond(state, days=1)
            assert goal.lost(state, goal.misses(state, page), goal.turns_ahead(state)) == []


@pytest.mark.parametrize(
    ("shown", "beyond"),
    [
        ({"Ann.energy": 9}, True),
        ({"Ann.energy": 11}, True),
        ({"Ann.energy": 5, "square.60": "turquoise"}, False),
        ({"Bob.energy": 5}, True),
        ({"Ann.small.kittens": 1}, False),
        ({"Ann.small.kittens": 2}, True),
        ({"Ann.small.kittens": 1, "Ann.big.kittens": 1}, True),
        ({"royal-hand": (1, 1, 2, 4, 6, 8)}, True),
        ({"royal-hand": (4, 4, 4, 4, 4, 4)}, False),
        ({"Bob.big.position": 8}, True),
        ({"order": ("Cy", "Bob")}, True),
        ({f"square.{n}": "black" for n in range(2, 99)}, True),
    ],
)
def test_one_fact_can_prove_a_slip(shown, beyond):
    state = moment(f"enact snakes; {OPENING}; set royal-hand 3,3,3,3,3,1")
    page = facts.every_fact(showing(state, shown))
    assert Goal(page, state, frozenset()).is_beyond(state, days=1) == beyond


@pytest.mark.parametrize(
    ("do", "amounts"),
    [
        ("me.sprint -= 2", (-2,)),
        ("if game.round: me.sprint += 1 if me.hand else 3", (1, 3)),
        ("for m in game.meeples: m.sprint += 1", (1,)),
        ("for m in game.meeples: me.sprint += 1", None),
        ("me.sprint += game.round", None),
        ("me.sprint = 2", None),
    ],
)
def test_amounts_are_read_from_a_do_only_where_they_are_plain(do, amounts):
    text = f'name = "x"\n[actions.rest]\ntakes = []\ndo = "{do}"'
    rules = Enact.of(text, Ruleset()).laid_over(Ruleset(), 1)
    assert [reach.by for reach in rules.verbs["rest"].reaches] == [amounts]


def test_no_foul_is_put_in_a_bystanders_name():
    kept = Kept(templated)
    kept.edit(OPENING)
    kept.edit(MOVES)
    kept.edit("set Cy.big.position 8", by="Bob")
    result = reconstruct(kept.save()[0])
    assert (said(result), written(result, 3)) == (["foul"], ["seen Cy.big.position 8"])


def test_penalties_in_a_gap_are_a_day_apart():
    kept = Kept(templated)
    kept.edit(OPENING)
    kept.edit(f"{MOVES}; Ann: end")
    kept.edit(text="", hours=50)
    kept.edit("set Bob.sprint 4", by="Cy")
    result = reconstruct(kept.save()[0])
    game = read_transcript(result.transcript)
    first, second = (e.taken.time for e in game._log.entries() if e.taken.action.verb == "penalty")
    assert (said(result), game.audit().open) == (["unreadable", "legal"], 0)
    assert (first - kept.pages[1][0], second - first) == (timedelta(days=1),) * 2


def moment(lines):
    state = State()
    for entry in read_transcript(lines.replace("; ", "\n"))._log.entries():
        state.advance(entry)
    return state


@pytest.mark.parametrize(
    ("setup", "shown", "lost"),
    [
        ("set Ann.big.kittens 1", {"square.9": "purple", "Ann.big.kittens": 0}, []),
        ("set Ann.big.kittens 1", {"Bob.big.position": 0, "Ann.big.kittens": 0}, []),
        ("set Ann.big.kittens 1", {"Bob.big.position": 0}, ["Bob.big.position"]),
    ],
)
def test_a_paint_or_cattack_is_ruled_out_unless_a_kitten_was_spent(setup, shown, lost):
    state = moment(f"{OPENING}; set Bob.big.position 50; {setup}; {MOVES}")
    page = facts.every_fact(showing(state, shown))
    goal = Goal(page, state, frozenset())
    assert goal.lost(state, goal.misses(state, page), ()) == lost
