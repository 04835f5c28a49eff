"""The repair: the players' own page, with only the wrong cells changed."""

import random
from collections import Counter
from pathlib import Path

import pytest
from amending import COURT, under
from edits import table
from following import case_of, read_layout
from habits import BUNDLED, Habits, showing
from helpers import ROOT
from kept import Kept
from msgspec.structs import replace
from odd_trackers import LAYOUT, across, merged, ours, tagged
from trackers import amended, styled, templated

from boardgamia.api import Legal, MalformedError
from boardgamia.domain import facts
from boardgamia.domain.board import COLOURS
from boardgamia.domain.dice import DICE_TYPES
from boardgamia.domain.rules.decide import judge
from boardgamia.domain.rules.verbs import Colour, Move
from boardgamia.projections.changes import Change
from boardgamia.referee.evidence.page.reader import PageReader
from boardgamia.referee.follow.cells.draft import Proofreader
from boardgamia.referee.follow.repair import repair, rewritten
from boardgamia.referee.simulation.bots import RandomBot

RENDERERS = [templated, styled, ours, across, tagged, merged]


def seeded(quick, slow):
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.slow) for n in range(quick, slow))]


@pytest.fixture(autouse=True)
def _layout_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("layout.toml").write_text(LAYOUT)


def draft_of(text, layout=None, **more):
    reader = PageReader(layout := layout or read_layout("layout.toml"))
    reader.read(text)
    return Proofreader(reader, layout, **more).read(text)


def judged(kept, lines, **files):
    return case_of(*kept.save(), lines, "layout.toml", **files)


def assert_repaired(before, text, right, layout=None, **more):
    """It reads as the right page does, and keeps every line that the right page keeps."""
    read, meant = (draft_of(page, layout, **more).page for page in (text, right))
    assert not read.unread
    assert read.idle == meant.idle or not meant.idle
    assert [n for n, v in meant.facts.items() if not facts.agree(n, read.facts.get(n, 0), v)] == []
    lines = [Counter(page.split("\n")) for page in (before, right, text)]
    assert (lines[0] & lines[1]) - lines[2] == Counter()


def any_value(pick, state, fact):
    names = [meeple.name for meeple in state.active()]
    hand = tuple(pick.choices(range(1, 9), k=pick.choice([0, 1, 2, 4, 6])))
    return pick.choice({
        "round": [1, 2, 30], "order": [tuple(pick.sample(names, pick.randint(0, len(names))))],
        "hand": [hand], "royal-hand": [hand], "gate": ["open", "closed"], "royal": [None, *names],
        "square": [*COLOURS, *["white"] * 4], "sprint": range(7), "dice": DICE_TYPES,
        "claimed": [True, False], "position": [0, 6, pick.randint(1, 399)], "kittens": [0, 0, 1, 6],
    }[state.rules.fact(fact).kind])  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("render", RENDERERS)
@pytest.mark.parametrize("seed", range(8))
def test_any_values_can_be_written_in_any_layout(render, seed):
    pick = random.Random(seed)
    state = Kept(render, seed).crowd(pick.randint(2, 5)).play(8).state
    for _ in range(2):  # The second is written over whatever the first has put there.
        draft = draft_of(render(state))
        others = [fact for fact in draft.page.facts if not fact.startswith("square.")]
        chosen = pick.sample(others, len(others) // 2) + [f"square.{pick.randint(1, 120)}" for _ in range(8)]  # fmt: skip
        wanted = {fact: any_value(pick, state, fact) for fact in chosen}
        state = showing(state, wanted)
        text = rewritten(draft, wanted).text
        assert_repaired(draft.text, text, render(state))


def fouled(kept):
    """Saves a foul. Returns a ruling on it of each kind, which may not all be possible."""
    pick, state = kept.pick, kept.state
    while not (state.order[1:] and isinstance(move := RandomBot().act(state, Legal(state), pick.randrange), Move)):  # fmt: skip
        kept.play(1, cut=1)
    kept.edit()
    me, last, token = state.meeples[state.current], state.order[-1], move.token
    colours = (Colour(last, square, "black") for square in range(1, 130))
    square = next((c.square for c in colours if not judge(state, c, kept.time)), 1)
    if pick.random() < 0.3:
        foul, instead = kept.edit(f"{last}: move {token}", by=last), f"{last}: colour {square} red"
    else:
        kept.take(move)
        fact, wrong = pick.choice([
            (f"{me.name}.{token}.position", (me.positions[token] + 50) % 399),
            (f"{last}.sprint", 9), (f"{me.name}.{token}.kittens", 19), ("square.360", "red"),
        ])  # fmt: skip
        instead = f"seen {fact} {facts.read(state, fact)}"
        foul = kept.edit(f"seen {fact} {wrong}", by=me.name)
    late = f"{last}: colour {square} black"
    return [f"amend revision:{foul} {instead}", f"insert revision:{foul} {late}", f"revert revision:{foul}"]  # fmt: skip


@pytest.mark.parametrize("seed", seeded(1, 36))
def test_the_repair_is_the_ruled_state_and_a_correction(seed):
    kept = Kept(RENDERERS[seed % len(RENDERERS)], seed).crowd(3)
    kept.edit("round")
    rulings = fouled(kept.play(kept.pick.randint(0, 3)))
    kept.play(kept.pick.randint(0, 3))
    try:
        case = judged(kept, ruling := rulings[seed // len(RENDERERS) % 3])
    except MalformedError:  # Not every foul can be amended, nor a colour inserted in every edit.
        case = judged(kept, ruling := rulings[-1])
    made, shown = repair(case), case.reconstructor.account.page.facts
    if not case.result.pending:
        pytest.skip("the ruling changes nothing on the page")

    ruled = {c.fact: c.to for c in case.result.pending[0].changes if c.fact in shown}
    assert_repaired(case.latest.text, made.text, kept.render(showing(kept.state, ruled)))
    assert made.by_hand == [c for c in case.result.pending[0].changes if c.fact not in shown]
    kept.edit(by="Kay", text=made.text)
    case = judged(kept, ruling)
    assert (case.result.revisions[-1].verdict, repair(case)) == ("correction", None)


def test_a_foul_move_is_taken_back_with_all_that_was_built_on_it():
    kept = table(render=styled)
    before = kept.pages[-1][2]
    foul = kept.edit("Bob: move big 3 5 sprint 2", by="Bob")
    made = repair(judged(kept, f"revert revision:{foul}"))
    assert (made.text, made.by_hand) == (before, [])


def test_an_inserted_colour_leaves_an_unsigned_one_of_that_day_to_another_meeple():
    kept = table()
    kept.edit("Cy: colour 5 red", by="Kay")
    transcript = case_of(kept.save()[0]).result.transcript
    guessed = transcript.splitlines()[-1].split()[1]
    ruling = f"insert revision:3 {guessed} colour 7 black"
    kept.edit(by="Kay", text=repair(case_of(kept.save()[0], lines=ruling)).text)
    result = case_of(kept.save()[0], lines=ruling).result
    assert [edit.verdict for edit in result.revisions[2:]] == ["legal", "correction"]
    assert f"{guessed} colour 5 red" not in result.transcript


def test_there_is_no_repair_without_a_pending_ruling():
    kept = table()
    kept.edit("seen Ann.sprint 9")
    assert repair(judged(kept, "")) is None


def test_later_rulings_follow_earlier_ones():
    kept = table()
    before = kept.pages[-1][2]
    kept.edit("seen Cy.sprint 9")
    kept.edit("seen Cy.sprint 11")
    assert repair(judged(kept, "revert revision:4\nrevert revision:3")).text == before


def test_the_page_may_still_use_a_former_name():
    kept = table()
    before = kept.pages[-1][2]
    kept.edit("seen Cy.sprint 9; seen royal.kahuna Cy")
    case = judged(kept, "2025-02-18T10:30 rename Cy Cyril\nrevert revision:3")
    assert case.result.pending[0].changes[-1].fact == "Cyril.sprint"
    assert (repair(case).text, repair(case).by_hand) == (before, [])


def test_a_page_that_cannot_be_read_is_left_for_the_user():
    kept = table()
    kept.edit("seen Cy.sprint 9")
    kept.edit(text="Back soon")
    made = repair(judged(kept, "revert revision:3"))
    assert (made.text, made.by_hand) == (None, [Change("Cy.sprint", 9, 6)])


def test_a_change_with_no_cell_is_listed_and_the_rest_are_made():
    kept = table()
    kept.edit("seen Cy.sprint 9; seen Cy.hand 1,2")
    kept.edit(text=merged(kept.state))  # It has no Hands.
    made = repair(judged(kept, "revert revision:3"))
    assert made.text == merged(kept.state).replace("|Cy||9|", "|Cy||6|")
    assert made.by_hand == [Change("Cy.hand", (1, 2), ())]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_enacted_values_are_written(seed):
    game = Habits(seed, amendments=BUNDLED)
    before, rules = game.state.copy(), game.state.rules
    layout = read_layout(None, rules)
    draft = draft_of(amended(before), layout, rules=rules)
    changes = facts.differences(before, game.keep(25).state)
    wanted = {name: to for name, _, to in changes if name in draft.page.facts and to is not None}
    wanted |= {n: (4, 9) if v == () else v + 1 for n, v in draft.page.facts.items() if rules.fact(n).tracked.get is None and type(v) is not bool and (v == () or type(v) is int)}  # fmt: skip
    wanted = {n: v for n, v in wanted.items() if rules.fact(n).kind not in ("order", "royal")}
    text = rewritten(draft, wanted).text
    assert_repaired(draft.text, text, amended(showing(before, wanted)), layout, rules=rules)


def test_text_and_meeple_values_are_written():
    state = under(COURT.partition("\n")[2], "set patron Ann; set Ann.friends Bob").state()
    wanted = {
        "patron": "Bob", "Ann.friends": (), "Bob.friends": ("Ann", "Bob"), "winners": ("Bob",),
        "Ann.big.mood": "", "Bob.small.mood": "vain",
    }  # fmt: skip
    layout, rules = read_layout(None, state.rules), state.rules
    draft = draft_of(amended(state), layout, rules=rules)
    right = amended(showing(state, wanted))
    assert_repaired(draft.text, rewritten(draft, wanted).text, right, layout, rules=rules)


@pytest.mark.slow
@pytest.mark.parametrize(
    "folder", sorted((ROOT / "tests/cases/wiki").iterdir()), ids=lambda f: f.name
)
def test_the_last_page_of_each_case_takes_any_values(folder):
    case = case_of(folder / "history.xml", layout=next(folder.glob("layout.toml"), None))
    layout = case.reconstructor.layout
    draft, pick = draft_of(case.latest.text, layout), random.Random(folder.name)
    chosen = pick.sample(sorted(draft.page.facts), min(40, len(draft.page.facts)))
    chosen += [fact for fact in draft.page.facts if not fact.startswith("square.")]
    wanted = {fact: any_value(pick, case.reconstructor.account.state, fact) for fact in chosen}
    page = draft_of(rewritten(draft, wanted).text, layout).page
    assert page.fingerprint == replace(draft.page, facts=draft.page.facts | wanted).fingerprint
