"""Histories of games whose rules were amended. The amendments and pages are invented."""

from datetime import timedelta
from pathlib import Path

import pytest
from helpers import ROOT, run, run_json
from kept import Kept, said, written
from trackers import amended, styled, table

from boardgamia.api import MalformedError, read_transcript, reconstruct
from boardgamia.domain import facts
from boardgamia.domain.rules.amendments import choices
from boardgamia.domain.rules.enact import Enact
from boardgamia.domain.rules.ruleset import Ruleset
from boardgamia.referee.evidence.page.labels import LABELS, enacted_labels
from boardgamia.referee.evidence.page.layout import Layout
from boardgamia.referee.evidence.page.reader import PageReader
from boardgamia.referee.evidence.search import explain
from boardgamia.referee.load.text_files import BUNDLED

ENERGY = (ROOT / "tests" / "cases" / "amendments" / "energy.toml").read_text()
SHELLS = """
name = "shells"
values.shells = { of = "token", start = [] }
values.tide = { of = "game", start = 0 }
[actions.gather]
phase = 3
takes = ["token", "colour"]
do = "token.shells += [colour]"
[actions.surf]
phase = 3
takes = ["token", "dice"]
do = "travel(token, token.position + dice[0] * dice[1])"
[actions.pray]
takes = []
require.high = "game.tide >= 2"
do = "game.tide -= 2"
[[when]]
event = "round"
do = "game.tide += 2"
"""
ANN = "Ann: move small 1 1; Ann: move medium 1 1; Ann: move big 1 1"
BOB = ANN.replace("Ann", "Bob")
ROUND = f"{ANN}; Ann: end; {BOB}; Bob: end; round Bob=1 Ann=2"


@pytest.fixture(autouse=True)
def brief_accounts(monkeypatch):
    """These fouls are simple, and the search for a better account is most of their cost."""
    monkeypatch.setattr(explain, "FOUL_BUDGET", 2_000)


def enact(kept, text):
    """At the time of the next edit, from a file beside the referee's own lines."""
    action = Enact.of(text, kept.state.rules)
    Path("ours").mkdir(exist_ok=True)
    Path("ours", f"{action.name}.toml").write_text(text)
    with Path("ours/own.txt").open("a") as own:
        own.write(f"{kept.time:%Y-%m-%dT%H:%MZ} enact {action.name}.toml\n")
    kept.take(action)
    return kept


def game(text, *setup, render=amended):
    """Two revisions, after which Ann is Current and the amendment is enacted."""
    kept = Kept(render)
    kept.edit(
        "join Ann; join Bob",
        "set Ann.small.position 10; set Ann.medium.position 20; set Ann.big.position 30",
        "set Ann.small.kittens 3",
        "set Bob.small.position 40; set Bob.medium.position 60; set Bob.big.position 70",
        *setup,
    )
    kept.edit("round Ann=1 Bob=2")
    return enact(kept, text)


def heard(kept, rolls=True, **options):
    history, log = kept.save()
    return reconstruct(history, rolls=log if rolls else None, with_lines="ours/own.txt", **options)


@pytest.mark.parametrize("rolls", [True, False])
def test_an_energy_column_with_an_enacted_verb_a_changed_verb_and_a_round_trigger(rolls):
    kept = game(ENERGY)
    kept.edit(ANN)
    kept.edit("Ann: dash small")
    kept.edit("Ann: paint small 5 6 7; Ann: end")
    kept.edit(f"{BOB}; Bob: end; round Bob=1 Ann=2")
    result = heard(kept, rolls)
    assert (said(result), result.rolls, result.warnings) == (["legal"] * 4, [], [])
    assert written(result, 4) == ["Ann: dash small"]
    assert "Energy" in result.notes[0]
    shown = read_transcript(result.transcript).show().facts
    assert (shown["Ann.energy"], shown["Bob.energy"]) == (3 - 2 - 1 + 1, 3 + 1)


@pytest.mark.slow
def test_a_foul_against_an_enacted_require_is_named_and_the_transcript_stands_alone():
    kept = game(ENERGY)
    kept.edit(f"{ANN}; Ann: dash small; Ann: end; {BOB}; Bob: end")
    kept.edit(f"round Ann=1 Bob=2; {ANN}; Ann: dash small; Ann: end")
    kept.edit(f"{BOB}; Bob: end; round Ann=1 Bob=2; {ANN}")
    kept.edit("Ann: dash medium")
    history, log = kept.save()
    shown = run(
        "reconstruct", history, "--rolls", log, "--with", "ours/own.txt", "-o", "game.txt", status=1
    )
    words = " ".join(shown.stdout.split())
    assert "dashed medium, but that is allowed only if the Meeple's energy is at least 2" in words
    assert "is 1 (dash.energy" in words
    assert "4 legal, 1 opening and 1 foul" in words
    Path("ours/energy.toml").unlink()
    assert run("audit", "game.txt", status=1).stdout.count("dash.energy") == 1


def test_a_new_column_is_compared_at_once():
    kept = game(ENERGY.partition("[actions")[0])
    kept.edit("set Bob.energy 9")
    result = heard(kept)
    assert (said(result), written(result, 3)) == (["foul"], ["seen Bob.energy 9"])


def test_a_column_that_is_added_later_is_taken_as_it_stands():
    kept = game(ENERGY, render=styled)
    kept.edit(ANN)
    kept.render = amended
    kept.edit("set Bob.energy 9")
    result = heard(kept)
    assert (said(result), written(result, 4)) == (["legal", "unchanged"], ["set Bob.energy 9"])


@pytest.mark.slow
def test_a_require_of_a_value_that_the_page_lacks_accuses_nobody():
    rest = '[actions.rest]\nphase = 5\ntakes = []\ndo = "me.energy += 2"\n'
    kept = game(ENERGY.replace("start = 3", "start = 0") + rest, render=styled)
    kept.edit(f"{ANN}; Ann: rest; Ann: end")
    kept.edit(f"{BOB}; Bob: end; round Ann=1 Bob=2; {ANN}; Ann: end")
    kept.edit(f"{BOB}; Bob: end; round Ann=1 Bob=2; {ANN}")
    kept.edit("Ann: dash small; Ann: paint small 5 6 7")
    result = heard(kept)
    assert set(said(result)) <= {"legal", "undecided"}
    assert result.notes[1].endswith("who has claimed and Energy.")


def test_a_list_on_a_token_a_game_value_and_a_verb_outside_the_turn():
    kept = game(SHELLS)
    kept.edit()
    kept.edit(f"{ANN}; Ann: gather small red; Ann: end")
    kept.edit(f"{BOB}; Bob: end; round Ann=1 Bob=2")
    kept.edit("Bob: pray", by="Bob")
    kept.edit(f"{ANN}; Ann: gather small green")
    result = heard(kept)
    assert said(result) == ["unchanged", "legal", "legal", "legal", "legal"]
    assert "Ann: gather small red" in written(result, 4)
    assert [line.partition(": ")[2] for line in written(result, 6)] == ["pray"]


def test_a_hand_that_an_enacted_verb_adds_to_may_be_written_in_any_order():
    rules = 'name = "ace"\n[actions.ace]\nphase = 4\ntakes = []\ndo = "me.hand += [1]"'
    kept = game(rules, "set Ann.hand 3,4")
    kept.edit(ANN, "Ann: paint small 5 6 7; Ann: ace; set Ann.hand 1,3,4")
    assert said(heard(kept, rolls=False)) == ["legal"]


def test_a_lists_order_counts():
    kept = game('name = "x"\nvalues.shells = { of = "token", start = [1, 2] }')
    kept.edit("set Ann.small.shells 2,1")
    assert written(heard(kept), 3) == ["seen Ann.small.shells 2,1"]


@pytest.mark.parametrize("comment", ["Surf, small", "surfing", ""])
def test_an_enacted_verb_uses_its_roll(comment):
    kept = game(SHELLS)
    kept.edit(ANN)
    kept.roll("Ann", comment, 3, 5)
    kept.edit("Ann: surf small 3 5")
    result = heard(kept)
    assert (said(result), result.rolls) == (["legal", "legal"], [])
    assert result.transcript.count("Ann: surf small 3 5 by Ann -- revision 4, roll #5") == 1
    Path("game.txt").write_text(result.transcript.replace("roll #5", ""))
    run("dice", "game.txt", "--rolls", "rolls.csv")


def test_an_enacted_verbs_roll_may_be_missing_or_passed_over():
    kept = game(SHELLS)
    kept.edit(f"{ANN}; Ann: surf small 3 5")
    assert [(p.roll, p.problem) for p in heard(kept).rolls] == [(None, "missing")]
    kept.edit(f"Ann: end; {BOB}")
    kept.roll("Bob", "surf small", 1, 1)
    kept.roll("Bob", "surf small", 3, 5)
    kept.edit("Bob: surf small 3 5")
    assert [(p.roll, p.problem) for p in heard(kept).rolls[1:]] == [("8", "unused")]


@pytest.mark.parametrize("rolls", [True, False])
@pytest.mark.parametrize(
    ("rules", "play"),
    [
        ('[[when]]\nevent = "move"\ndo = "token.owner.small.kittens = token.position"', "Ann: move big 3 5"),
        ('[[when]]\nevent = "recolour"\ndo = "for m in game.meeples: m.sprint += 1"', "Bob: colour 5 red"),
        ('[[when]]\nevent = "recolour"\ndo = "board[5].colour = \'white\'"', f"{ANN}; Ann: paint small 5 6 7"),
        ('[[when]]\nevent = "round"\ndo = "for m in game.meeples: m.sprint += 1"', ROUND),
        ('[actions.colour]\ndo = "me.sprint += 1"', "Bob: colour 5 red"),
        ('[actions.move]\ndo = "me.hand = [7]"', f"{ANN}; Ann: end"),
        ('[actions.move]\ndo = "me.small.kittens = sprint"', "Ann: move big 1 3 sprint 4; Ann: move small 1 3 sprint 2"),
        ('[actions.back]\nphase = 1\ntakes = ["token"]\ndo = "token.position -= 40"', "Ann: back big"),
        ('[actions.leap]\ntakes = ["token"]\ndo = "travel(token, token.position + 50)"', "Bob: leap big"),
        ('[actions.crown]\nwaive = ["crown.gate"]', f"{ANN}; Ann: crown kahuna"),
        ('[actions.move]\nwaive = ["turn.current"]', "Bob: move big 3 5"),
        ('[actions.move]\nwaive = ["turn.phase"]\nmandatory = false\n[actions.paint]\nrequire.still = "last == None"', "Ann: paint small 5 6 7; Ann: move small 1 3"),
        ('[actions.point]\nphase = 3\ntakes = ["token"]\nmoves = "token"', f"{ANN}; Ann: point small; Ann: hop"),
        ('[actions.warp]\ntakes = ["token", "square"]\nrequire.far = "square.number == 77"\ndo = "token.position = square.number"', "Bob: warp small 77"),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_play_that_only_an_amendment_allows_is_not_accused(rules, play, rolls):
    kept = game(f'name = "odd"\n{rules}', "set square.12 green" * ("hop" in play))
    kept.edit(play)
    assert not any(entry.foul for entry in kept.history.entries)
    assert said(heard(kept, rolls)) == ["legal"]


@pytest.mark.parametrize(("steps", "verdict"), [(100_000, "legal"), (50, "undecided")])
def test_play_beyond_the_steps_of_a_verbs_search_is_not_accused(monkeypatch, steps, verdict):
    monkeypatch.setattr(choices, "ACTION_STEPS", steps)
    kept = game(
        'name = "odd"\n[actions.bless]\nphase = 3\ntakes = ["square"]\n'
        'require.far = "square.number == 77"\ndo = "me.sprint += 1"'
    )
    kept.edit(ANN)
    kept.edit("Ann: bless 77")
    assert not any(entry.foul for entry in kept.history.entries)
    assert said(heard(kept)) == ["legal", verdict]


@pytest.mark.parametrize(
    ("takes", "first", "whose"),
    [("token", "", "own"), ("any-token", "", "any"), ("token", "it = game.meeples[0].big\\n", "any")],
)  # fmt: skip
def test_a_do_reaches_only_the_actors_token_if_it_can_be_no_other(takes, first, whose):
    text = f'name = "x"\n[actions.pet]\ntakes = ["it: {takes}"]\ndo = "{first}it.kittens += 1"'
    rules = Enact.of(text, Ruleset()).laid_over(Ruleset(), 1)
    assert [reach.whose for reach in rules.verbs["pet"].reaches] == [whose]


def test_a_column_before_its_enactment_is_reported_and_not_read():
    def early(state):
        shown = table("! Meeple !! Energy", "| Ann || soon", "| Bob || ?")
        return amended(state) if state.rules.enactments else f"{styled(state)}\n{shown}"

    kept = game(ENERGY, render=early)
    kept.edit("set Ann.energy 5")
    result = heard(kept)
    assert [edit.verdict for edit in result.revisions] == ["opening", "legal", "legal"]
    assert written(result, 3) == ["set Ann.energy 5"]
    assert [w[:48] for w in result.warnings] == ["revision 1 shows Energy before it is enacted, so"]


def test_a_column_that_is_never_enacted_is_listed_as_ignored():
    kept = game(SHELLS.replace('"token", start = []', '"meeple", start = []').split("[actions")[0])
    kept.edit()
    assert reconstruct(kept.save()[0]).notes[-1].startswith("Columns ignored: ")
    assert "'Shells'" in reconstruct(kept.save()[0]).notes[-1]


def test_a_layout_may_give_an_enacted_value_another_label():
    kept = game(
        ENERGY.partition("[actions")[0],
        render=lambda state: amended(state).replace("Energy", "Power"),
    )
    kept.edit("set Bob.energy 9")
    Path("layout.toml").write_text('[labels]\n"Power" = "Energy"')
    assert written(heard(kept, layout="layout.toml"), 3) == ["seen Bob.energy 9"]


def test_an_amendment_may_be_inline_or_ours_and_come_before_the_opening():
    kept = Kept(amended)
    kept.take(Enact.of(ENERGY, Ruleset()))
    kept.edit("join Ann; set Ann.energy 7")
    kept.edit("set Ann.energy 1")
    Path("own.txt").write_text(
        "2025-02-18T10:00Z set Ann.energy 1\n"
        + f"2025-02-01T00:00Z enact\n```\n{ENERGY}```\n2025-02-01T00:00Z set Ann.energy 7\n"
        + "2030-01-01T00:00Z enact land_grabbers\n"
    )
    found = run_json("reconstruct", kept.save()[0], "--with", "own.txt")
    assert [edit["verdict"] for edit in found["revisions"]] == ["opening", "legal"]
    assert read_transcript(found["transcript"]).show().facts["Ann.energy"] == 1


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (
            'enact\n```\nname = "x"\nrepeal = ["hopp"]\n```',
            "own.txt:1: line 2 of the amendment: .*hop",
        ),
        ('enact\n```\nname = "x"', "own.txt:1: .*never closed"),
        ("enact gone.toml", "gone.toml"),
        ("enact land_grabers", "own.txt:1: .*land_grabbers"),
    ],
)
def test_a_bad_enact_is_refused_with_its_place(lines, cause):
    Path("own.txt").write_text(f"2025-02-01T00:00Z {lines}\n")
    kept = Kept(styled)
    kept.edit("join Ann")
    with pytest.raises(MalformedError, match=cause):
        reconstruct(kept.save()[0], with_lines="own.txt")


def read(name, of, start, page):
    text = f'name = "x"\nvalues.{name} = {{ of = "{of}", start = {start} }}'
    rules = Enact.of(text, Ruleset()).laid_over(Ruleset(), 1)
    return PageReader(Layout(known=(*LABELS, *enacted_labels(rules)))).read(page)


@pytest.mark.parametrize(
    ("name", "of", "start", "head", "cell", "fact", "value"),
    [
        ("land", "token", "[]", "Small Token's Land", "Red, green<br>blue", "small.land", ("red", "green", "blue")),
        ("map", "meeple", "[]", "MAPS", "-", "map", ()),
        ("lucky", "meeple", "false", "Lucky", "Yes", "lucky", True),
        ("points", "token", "0", "Small Points", "4", "small.points", 4),
        ("big_fish", "meeple", "0", "Big Fish", "4", "big_fish", 4),
        ("hands", "meeple", "0", "Hands", "4", "hands", 4),
    ],
)  # fmt: skip
def test_a_column_is_read_by_its_values_name_and_type(name, of, start, head, cell, fact, value):
    page = table(f"! Name !! Small !! {head}", f"| Ann || 9 || {cell}")
    assert read(name, of, start, page).facts == {"Ann.small.position": 9, f"Ann.{fact}": value}


def test_a_cell_of_the_wrong_type_is_unread():
    page = read("energy", "meeple", "0", table("! Name !! Energy", "| Ann || 3/5"))
    assert (page.facts, page.unread) == ({}, {"Ann.energy": "3/5"})


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(BUNDLED.glob("*.toml")), ids=lambda path: path.stem)
def test_legal_play_under_each_of_our_amendments_is_never_accused(path):
    kept = Kept(amended, 1).crowd(3).play(3)
    if path.stem == "international_law":
        kept = enact(kept, (BUNDLED / "a_study_in_cartography.toml").read_text())
    kept = enact(kept, path.read_text())
    result = heard(kept.play(12, cut=0.6), rolls=False)
    assert set(said(result)) <= {"legal", "unchanged", "undecided"}
    assert said(result).count("legal") >= 10
    shown = read_transcript(result.transcript).show().facts
    enacted = [name for name in shown if kept.state.rules.fact(name).tracked.get is None]
    assert enacted
    assert [shown[name] for name in enacted] == [facts.read(kept.state, name) for name in enacted]


PEARLS = """
name = "pearls"
values.pearls = { of = "meeple", start = 0 }
values.flags = { of = "meeple", start = [] }
[actions.dive]
phase = 3
takes = ["die 1000"]
do = "me.pearls += die"
[actions.dye]
takes = ["square", "rolled-colour"]
require.near = "square.number < 20"
do = "square.colour = colour; me.pearls += 1"
[actions.hoist]
phase = 3
takes = ["word"]
do = "me.flags += [word]"
[actions.beg]
phase = 1
takes = []
limit = "day"
mandatory = true
require.rich = "me.pearls >= 1000"
do = "me.pearls += 5000"
"""


@pytest.mark.parametrize(
    ("line", "comment", "result"),
    [
        ("Ann: dive 17", "dive", 17),
        ("Ann: dive 617", "Diving in: dive DICE1000", 617),
        ("Ann: dive 17", "", 17),
        ("Bob: dye 5 red", "dye Square 5", "red"),
        ("Bob: dye 5 white", "dye 5 COLOUR", "white"),
    ],
)
def test_a_single_roll_is_used_by_reconstruct_and_matched_by_dice(line, comment, result):
    kept = game(PEARLS)
    kept.edit(ANN)
    kept.roll(line[:3], comment, result)
    kept.edit(line, by=line[:3])
    found = heard(kept)
    assert (said(found), found.rolls, written(found, 4)) == (["legal", "legal"], [], [line])
    assert "revision 4, roll #5" in found.transcript
    Path("game.txt").write_text(found.transcript.replace("roll #5", ""))
    run("dice", "game.txt", "--rolls", "rolls.csv")


def test_a_die_may_be_missing_or_rolled_again():
    kept = game(PEARLS)
    kept.edit(f"{ANN}; Ann: dive 9")
    assert [(p.roll, p.problem) for p in heard(kept).rolls] == [(None, "missing")]
    kept.edit(f"Ann: end; {BOB}")
    kept.roll("Bob", "dive", 2)
    kept.roll("Bob", "dive", 900)
    kept.edit("Bob: dive 900")
    (again,) = heard(kept).rolls[1:]
    assert (again.roll, again.problem) == ("8", "unused")
    assert "dive 2 -- roll #8" in again.remedy


def test_a_word_is_read_from_the_page():
    kept = game(PEARLS)
    kept.edit(ANN)
    kept.edit("Ann: hoist jolly")
    assert written(heard(kept), 4) == ["Ann: hoist jolly"]


def test_a_daily_duty_is_not_owed_again_that_day():
    kept = game(PEARLS)
    kept.edit("set Ann.pearls 0")
    kept.roll("Ann", "dive", 1000)
    kept.edit(f"{ANN}; Ann: dive 1000; Ann: end")
    kept.edit(f"{BOB}; Bob: end; round Ann=1 Bob=2")
    kept.edit(f"Ann: beg; {ANN}; Ann: end")
    kept.edit(f"{BOB}; Bob: end; round Ann=1 Bob=2")
    kept.edit(f"{ANN}; Ann: end")
    result = heard(kept)
    assert said(result) == ["unchanged", *["legal"] * 5]
    assert result.transcript.count("Ann: beg") == 1


COURT = """name = "court"
victory = "me.favour >= 3"
values.favour = { of = "meeple", start = 0, label = "Royal Standing" }
values.mood = { of = "token", start = "calm" }
values.patron = { of = "game", holds = "meeple" }
values.friends = { of = "meeple", holds = "meeple", start = [] }
values.began = { of = "meeple", start = 0, hidden = true }
[actions.flatter]
phase = 3
takes = ["meeple"]
do = "me.friends += [meeple, meeple]; game.patron = meeple; me.big.mood = ''"
[actions.usurp]
phase = 5
takes = []
do = "islands['kahuna'].royal = me"
[[when]]
event = "turn"
do = "me.favour += 1; me.began = game.now"
[[when]]
event = "royal"
do = "island.open = True; island.royal.favour += 2"
"""


def test_text_meeples_the_later_triggers_and_a_win_are_read_and_followed():
    kept = game(COURT)
    kept.edit(f"{ANN}; Ann: flatter Bob; Ann: end")
    kept.edit("rename Bob Rob")
    kept.edit(BOB.replace("Bob", "Rob") + "; Rob: usurp")
    result = heard(kept)
    assert said(result) == ["legal"] * 3
    assert "Began" not in result.notes[0]
    shown = read_transcript(result.transcript).show().facts
    assert [shown[name] for name in ("winners", "patron", "Ann.friends", "Ann.big.mood")] == [
        ("Rob",), "Rob", ("Rob", "Rob"), "",
    ]  # fmt: skip


def test_a_turn_that_an_idling_begins_fires_its_trigger():
    kept = game(COURT)
    kept.edit()
    kept.edit("idle Ann")
    result = heard(kept)
    assert (said(result)[1:], written(result, 4)) == (["legal"], ["idle Ann"])
    assert read_transcript(result.transcript).show().facts["Bob.favour"] == 1


def test_meeples_that_no_play_gives_are_seen():
    kept = game(COURT.partition("[actions")[0])
    kept.edit("set Ann.friends Bob Ann")
    assert written(heard(kept), 3) == ["seen Ann.friends Bob Ann"]


def test_the_clock_allows_an_action_and_time_alone_gives_a_win():
    kept = game(
        """name = "clock"
do = "game.since = game.now"
victory = "game.now - game.since > 600 and me.sprint > 6"
values.since = { of = "game", start = 0, hidden = true }
actions.wake = { phase = 1, takes = [], require.late = "game.now - game.since > 60", do = "me.sprint += 1" }"""
    )
    kept.edit()
    kept.time += timedelta(hours=2)
    kept.edit("Ann: wake")
    kept.time += timedelta(hours=10)
    kept.edit("note -- time passes")
    result = heard(kept)
    assert said(result)[1:] == ["legal", "legal"]
    assert read_transcript(result.transcript).state().winners == ("Ann",)


@pytest.mark.slow
def test_a_daily_verb_that_the_page_credits_to_nobody_is_a_foul_once_all_have_used_it():
    toml = """name = "dyeing"
    values.tide = { of = "game", start = 0 }
    [actions.dye]
    takes = ["square", "rolled-colour"]
    limit = "day"
    do = "square.colour = colour"
    [actions.pray]
    takes = []
    limit = "day"
    do = "game.tide += 1"
    """
    kept = game(toml)
    kept.edit()
    kept.roll("Bob", "dye 350", "red")
    kept.edit("Bob: dye 350 red; Bob: pray", by="Ann")
    kept.roll("Ann", "dye 351", "green")
    kept.edit("Ann: dye 351 green; Ann: pray", by="Ann")
    kept.edit("Ann: pray", by="Ann")
    assert said(heard(kept))[1:] == ["legal", "legal", "foul"]
