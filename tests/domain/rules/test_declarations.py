"""What follows from declaring a verb or a value once."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from helpers import DEMO, ROOT, TABLE, exported, game_of, lines, resealed
from hypothesis import given, settings
from wild import seeds, wild_play

from boardgamia.api import Island, Legal, events, open_file, read_transcript
from boardgamia.domain.rules.parameters import SquarePair

MOVED = "Ann: move big 1 1"
E = events
MOVE = (
    E.DiceRolled("Ann", (3, 5), "reported"),
    E.TokenMoved("Ann", "big", 1, 11),
    E.SprintChanged("Ann", 4),
)
KAHUNA, KITTEN = "set Ann.small.position 101", "set Ann.big.kittens 1"
EVENTS = {
    "adopt big": ("set square.1 purple", [E.KittenAdopted("Ann", "big", 1), E.SquareRecoloured("kittens", 1, "purple", "white"), E.TurnAdvanced(1, "adopt", None)]),
    "retreat big": ("set Ann.big.position 100", [E.TokenMoved("Ann", "big", 100, 90), E.TurnAdvanced(1, "retreat", "big")]),
    "move big 3 5 sprint 2": ("", [*MOVE, E.TurnAdvanced(2, "move big", "big")]),
    "rust big": ("set square.1 yellow", [E.SquareRecoloured("kittens", 1, "yellow", "orange"), E.TurnAdvanced(2, "rust", None)]),
    "draw 3 5": (KAHUNA, [MOVE[0], E.HandDrawn("Ann", (3, 5)), E.TurnAdvanced(2, "draw", None)]),
    "discard": (KAHUNA, [E.HandReset("Ann"), E.TurnAdvanced(2, "discard", None)]),
    "hop": (f"set square.3 green; {MOVED}", [E.TokenMoved("Ann", "big", 3, 0), E.TurnAdvanced(3, "hop", "big")]),
    "teleport small": (f"set square.3 turquoise; {MOVED}", [E.TokenMoved("Ann", "big", 3, 1), E.TurnAdvanced(3, "teleport", "big")]),
    "give 1 small medium": (f"set Ann.small.kittens 3; {MOVED}", [E.KittensTransferred("Ann", 1, "small", 2, "medium", 1), E.TurnAdvanced(3, "give", "big")]),
    "paint big 7 8 9": (f"{KITTEN}; {MOVED}", [E.KittenSpent("Ann", "big", 0), *(E.SquareRecoloured("kittens", s, "white", "purple") for s in (7, 8, 9)), E.TurnAdvanced(3, "paint", "big")]),
    "cattack big Bob big": (f"{KITTEN}; set Bob.big.position 3; {MOVED}", [E.KittenSpent("Ann", "big", 0), E.TokenMoved("Bob", "big", 3, 0), E.TurnAdvanced(4, "cattack", "big")]),
    "mix 7 8": (f"set square.7 red; set square.8 yellow; {MOVED}", [E.SquareRecoloured("kittens", 7, "red", "orange"), E.SquareRecoloured("kittens", 8, "yellow", "orange"), E.TurnAdvanced(4, "mix", "big")]),
    "claim": (f"{KAHUNA}; set Ann.hand 1,1,1,1,1,1; {MOVED}", [E.RoyalHandClaimed((1,) * 6, "Ann"), E.WorthinessChanged("Ann", True), E.TurnAdvanced(5, "claim", "big")]),
    "crown kahuna": (f"set Ann.small.position 200; {MOVED}", [E.RoyalChanged("kahuna", "Ann"), E.TokenMoved("Ann", "small", 200, 101), E.TurnAdvanced(5, "crown", "big")]),
    "gate kahuna open": (f"set royal.kahuna Ann; set round 3; {MOVED}", [E.GateSet("kahuna", True), E.TurnAdvanced(5, "gate", "big")]),
    "end": (MOVED, [E.OrderChanged(("Bob",)), E.TurnBegan("Bob", None)]),
    "colour 9 red": ("set order Bob", [E.ColourRolled("Ann", "red", "reported"), E.SquareRecoloured("kittens", 9, "white", "red")]),
    "penalty": ("set order Bob", [E.PenaltyClockSet(None), E.SprintChanged("Bob", 5)]),
}  # fmt: skip


@pytest.mark.parametrize("phrase", EVENTS)
def test_each_verb_gives_exactly_its_events(phrase):
    before, expected = EVENTS[phrase]
    game = game_of(TABLE, before, f"Ann: {phrase}")
    assert [r.data for r in game.events() if r.action == game.actions][1:] == expected


def test_no_verb_of_the_first_format_is_left_out_above():
    first = {name for name, verb in game_of("").state().rules.verbs.items() if verb.format == 1}
    assert {phrase.split()[0] for phrase in EVENTS} == first


@settings(max_examples=6)
@given(seeds)
def test_narrowing_drops_no_legal_action(seed):
    game, near = read_transcript(""), [(a, b) for a in range(1, 31) for b in range(a + 1, 31)]
    for _ in wild_play(game, seed, 90):
        if game.actions % 3 or not (state := game.state()).order:
            continue
        me = state.meeples[state.current]
        for verb in (verb for verb in state.rules.verbs.values() if verb.listed):
            # Random play colours only the first 30 Squares.
            few = {n: near for n, kind in verb.parameters.items() if isinstance(kind, SquarePair)}
            legal = {a for a in verb.every_action(state, me.name, few) if verb.allows(a, state, me)}
            assert legal <= set(verb.candidates(state, me))


def test_the_legal_actions_have_a_length_a_truth_and_a_repr():
    legal = Legal(game_of(TABLE).state())
    assert (len(legal), bool(legal), repr(legal)) == (
        3,
        True,
        "<Legal move small, move medium, move big>",
    )
    assert not Legal(game_of("").state())


def test_the_options_are_json_at_every_point():
    game = open_file(DEMO)
    verbs = {o["verb"] for at in range(116) for o in msgspec.to_builtins(game.legal(at))["actions"]}
    assert "cattack" in verbs


def test_an_aggregate_is_rebuilt_alone_at_any_point():
    game = open_file(DEMO)
    for at in (43, "round:2", "event:150", None):
        assert game.meeple("bob", at) == game.state(at).meeples["Bob"]
        assert game.island("The Island of Kittens", at) == game.state(at).islands["kittens"]
    with pytest.raises(TypeError, match="each record's data"):
        Island.replay("kittens", game.events())


def test_an_unknown_edition_says_to_upgrade():
    later = resealed(exported(game_of(TABLE), "jsonl").replace('"rules":1', '"rules":99'))
    assert "upgrade boardgamia" in read_transcript(later).verify().problems[0].message


RALLY = """

from ...events.meeple import SprintChanged
from ..tracked import Tracked

ENERGY = Tracked("energy", "meeple", 3, "Energy", format=3)


class Rally(MeepleAction, frozen=True):
    phase = 3
    format = 3

    @rule("rally.energy", "A rally costs 1 Energy.")
    def has_energy(self, state, me):
        return None if ENERGY.read(state, me.name) else "they have no Energy"

    def effects(self, state, me, taken):
        left = max(0, ENERGY.read(state, me.name) - 1)
        return [ENERGY.changed(state, me.name, left), SprintChanged(me.name, me.sprint + 2)]
"""
USE = """
import json, sys
from boardgamia.api import Store, read_transcript, simulate
game = Store("g.db").new("g")
game.do(*sys.argv[1:])
found = {"form": [o["form"] for o in game.legal().actions if o["verb"] == "rally"]}
game.do("Ann: rally", "set Ann.energy 0", "Ann: rally", force=True)
found["fouls"] = [finding.rules for finding in game.audit().findings]
found["exports"] = {f: "".join(game.export(f, 6)) for f in ("transcript", "position", "jsonl", "wiki", "csv", "html")}
found["again"] = [read_transcript(found["exports"][f]).show().facts["Ann.energy"] for f in ("transcript", "position", "jsonl")]
game.do("revert 6-8")
found["blame"] = [change.to for change in game.blame("Ann.energy").changes]
found["sprint"], found["sound"] = game.show().facts["Ann.sprint"], game.verify().ok
reports = (simulate(1, rounds=9, bots=[bot]) for bot in ("random", "greedy"))
found["bots"] = [m.base.value > 0 for r in reports for m in r.measures if m.id == "verb.rally"]
print(json.dumps(found))
"""


def test_a_verb_and_its_value_declared_in_one_file_work_everywhere():
    package = Path("copy/boardgamia")
    for part in ("domain", "projections", "referee"):
        shutil.copytree(ROOT / part, package / part)
    shutil.copy(ROOT / "api.py", package)
    (package / "__init__.py").touch()
    with (package / "domain/rules/verbs/phase_3.py").open("a") as file:
        file.write("\nfrom ..meeple_action import MeepleAction" + RALLY)
    command = [sys.executable, "-c", USE, *lines(TABLE, MOVED)]
    found = json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": "copy"}))
    exports = found.pop("exports")
    assert found == {
        "form": [["rally"]],  # The page draws a control from this.
        "fouls": [["rally.energy", "turn.once"]],
        "again": [2, 2, 2],
        "blame": [2, 0, 3],
        "sprint": 6,
        "sound": True,
        "bots": [True, True],
    }
    assert "!! Energy" in exports["wiki"]
    assert "Ann's energy is 2" in exports["csv"]
    assert '"label":"Energy"' in exports["html"]
