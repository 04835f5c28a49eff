"""The players' own three amendments. Each expected value is worked out from its proposal."""

import json
from itertools import permutations

import pytest
from helpers import ROOT, TABLE, game_of, verdicts

from boardgamia.api import open_file

NAMES = ("land_grabbers", "a_study_in_cartography", "snakes")
# The round has begun, so Ann has only the starting 10 Energy.
LAND, MAPS, SNAKES = (f"{TABLE}; enact {name}" for name in NAMES)


def plays(*parts, breaks=(), facts=None):
    """Only the last line breaks rules, and it leaves those facts."""
    game = game_of(*parts)
    assert verdicts(game) == ([(game.actions, sorted(breaks), "open")] if breaks else [])
    holds(game, facts or {})


def holds(game, facts):
    shown = json.loads(json.dumps(game.show().facts))  # With lists for tuples.
    assert {fact: shown.get(fact, "white") for fact in facts} == facts


def offered(*parts):
    return [option["text"].removeprefix("Ann: ") for option in game_of(*parts).legal().actions if option["text"].startswith("Ann: ")]  # fmt: skip


# fmt: off
GAMES = [
    ("land_grabbers", 18, ["grab.alone"], {"Ann.small.position": 355, "Ann.small.land": ["yellow", "black"], "Bob.big.land": ["purple", "purple"]}),
    ("a_study_in_cartography", 30, ["survey.colour", "survey.energy", "survey.island"], {"path": ["turquoise", "magenta", "purple"], "Ann.map": ["turquoise", "magenta", "purple"], "Bob.map": ["turquoise", "magenta"], "Ann.big.position": 305, "Bob.big.position": 300, "Bob.medium.position": 230, "Ann.energy": 8, "Bob.energy": 0}),
    ("snakes", 13, ["snake.gate"], {"Ann.small.position": 30, "Bob.big.position": 15, "square.10": "turquoise", "square.35": "magenta", "square.100": "white", "Ann.energy": 10, "Bob.energy": 18}),
]

JAILED = "set Ann.small.position 350; set Ann.small.land green,black,green"
FAILED = f"{JAILED}; Ann: escape small 2 5"
MEETING = "set Ann.small.position 320; set Ann.small.land green,black; set Bob.big.land yellow,purple; set Bob.big.position 325"
ON_320 = "set Ann.small.position 320; Ann: move big 1 1"
LAND_CASES = [
    ("set square.311 yellow; Ann: move big 1 1; Ann: mix 310 311", ["mix.fixed"], {"square.310": "red", "square.311": "orange"}),
    ("Bob: colour 390 green", ["colour.white"], {"square.390": "red"}),
    (f"{JAILED}; Ann: move big 1 1", ["turn.owed"], {}),
    (f"{FAILED}; set Ann.big.position 350; Ann: move medium 1 1", ["turn.owed"], {}),
    (f"{JAILED}; Ann: escape small 4 4; Ann: move small 2 5", [], {"Ann.small.position": 357}),
    (f"{FAILED}; Ann: move small 2 5", ["move.stuck"], {"Ann.small.position": 357}),
    (f"{FAILED}; Ann: escape small 3 3", ["turn.once"], {}),
    (f"{FAILED}; rule must-move all; Ann: move medium 1 1; Ann: move big 1 1; Ann: end", [], {"Ann.small.position": 350}),
    (f"{FAILED}; Ann: move big 1 1; Ann: end; Bob: move big 1 1; Bob: end; round Ann Bob", [], {"Ann.small.stuck": False}),
    (f"{FAILED}; Ann: reroll small green 1 3; Ann: reroll small black 1 1; Ann: move small 1 1", [], {"Ann.small.land": ["green"], "Ann.small.position": 352}),
    (f"{FAILED}; Ann: reroll small green 1 3; Ann: move small 1 1", ["move.stuck"], {}),
    (f"{FAILED}; Ann: reroll small yellow 1 3", ["reroll.land"], {"Ann.small.land": ["green", "black", "green"]}),
    (f"{JAILED}; Ann: reroll small green 1 1", ["reroll.stuck"], {}),
    (f"{JAILED}; Ann: escape small 6 6", ["dice.faces"], {}),
    ("set Ann.small.position 349; Ann: escape small 1 3", ["escape.square"], {"Ann.small.stuck": False}),
    (f"{MEETING}; Ann: move small 2 3; Ann: swap Bob big green yellow", [], {"Ann.small.land": ["black", "yellow"], "Bob.big.land": ["purple", "green"]}),
    (f"{MEETING}; Ann: move small 1 3; Ann: swap Bob big green yellow", ["swap.shared"], {}),
    (f"{MEETING}; Ann: move small 2 3; Ann: swap Ann small green black", ["swap.shared"], {}),
    (f"{MEETING}; Ann: move small 2 3; Ann: swap Bob big yellow green", ["swap.given", "swap.taken"], {"Ann.small.land": ["green", "black"]}),
    (f"{MEETING}; set Ann.small.position 345; set Bob.big.position 350; Ann: move small 2 3; Ann: swap Bob big green yellow", ["swap.square"], {}),
    (f"{ON_320}; set square.320 green; Ann: grab small", [], {"Ann.small.land": ["green"], "square.320": "green"}),
    (f"{ON_320}; set square.320 green; set Ann.medium.position 320; Ann: grab small", ["grab.alone"], {}),
    (f"{ON_320}; Ann: grab small", ["grab.colour"], {"Ann.small.land": []}),
    (f"{ON_320}; set square.320 red; Ann: grab small", ["grab.colour"], {"Ann.small.land": []}),
    (f"{ON_320}; set square.3 green; Ann: grab big", ["turn.island"], {}),
]

ON_BLACK = "set Ann.small.position 230; set square.230 black; set square.280 red; set square.50 red"
LANDED = "set Ann.small.position 205; set square.210 purple; Ann: move small 2 3"
BESIDE_BOB = "set Ann.small.position 250; set Ann.medium.position 250; set Bob.big.position 250; set Ann.big.position 245; set Ann.map purple,purple; set Bob.map magenta; Ann: move big 2 3"
MAP_CASES = [
    ("Bob: colour 250 purple; Bob: colour 9 green; Bob: colour 7 turquoise", [], {"path": ["purple", "turquoise"]}),
    ("set Ann.small.kittens 1; Ann: move big 1 1; Ann: paint small 10 11 12", [], {"path": ["purple"] * 3}),
    ("set square.8 red; set square.9 turquoise; Ann: move big 1 1; Ann: mix 8 9", [], {"square.8": "purple", "path": []}),
    (f"{ON_BLACK}; Ann: tunnel small 280", [], {"Ann.small.position": 280, "Ann.energy": 5}),
    (f"{ON_BLACK}; Ann: tunnel small 280; Ann: surface small 230", [], {"Ann.small.position": 230, "Ann.energy": 0}),
    (f"{ON_BLACK}; Ann: tunnel small 280; set Ann.small.position 230; Ann: tunnel small 280", ["turn.once"], {}),
    (f"{ON_BLACK}; set Ann.big.position 230; Ann: tunnel small 280; Ann: tunnel big 280", [], {"Ann.big.position": 280}),
    (f"{ON_BLACK}; Ann: tunnel small 50", ["tunnel.red"], {}),
    (f"{ON_BLACK}; Ann: surface small 280", ["surface.black", "surface.red"], {}),
    (f"{ON_BLACK}; set Ann.energy 4; Ann: tunnel small 280", ["tunnel.energy"], {"Ann.energy": 0}),
    (f"set Ann.map magenta; {LANDED}; Ann: survey", [], {"Ann.map": ["magenta", "purple"], "Ann.energy": 3}),
    (f"set Ann.energy 6; {LANDED}; Ann: survey", ["survey.energy"], {}),
    (f"{LANDED}; set square.210 green; Ann: survey", ["survey.colour"], {"Ann.map": []}),
    (f"{BESIDE_BOB}; Ann: copy big Bob magenta 1", [], {"Ann.map": ["magenta", "purple", "purple"], "Ann.energy": 5, "Bob.map": ["magenta"]}),
    (f"{BESIDE_BOB}; Ann: copy medium Bob magenta 2", [], {"Ann.map": ["purple", "magenta", "purple"], "Ann.energy": 3}),
    (f"{BESIDE_BOB}; Ann: copy small Bob magenta 3", [], {"Ann.map": ["purple", "purple", "magenta"], "Ann.energy": 1}),
    (f"{BESIDE_BOB}; Ann: copy big Bob magenta 1; Ann: copy big Bob magenta 1", ["turn.once"], {}),
    (f"{BESIDE_BOB}; Ann: copy big Bob magenta 1; Ann: copy medium Bob magenta 1", ["copy.energy"], {}),
    (f"{BESIDE_BOB}; Ann: copy big Bob turquoise 4", ["copy.colour", "copy.place"], {}),
    (f"{BESIDE_BOB}; Ann: copy big Ann purple 1", ["copy.shared"], {}),
    (f"{BESIDE_BOB}; set Bob.big.position 251; Ann: copy big Bob magenta 1", ["copy.shared"], {}),
]

MOVED = "Ann: move big 1 1"
SNAKE_CASES = [
    ("set square.1 turquoise; Ann: climb small", [], {"Ann.small.position": 21, "Ann.energy": 7}),
    ("set square.1 turquoise; set Ann.energy 2; Ann: climb small", ["climb.energy"], {}),
    ("Ann: climb small", ["climb.turquoise"], {}),
    ("set square.90 turquoise; set Ann.small.position 90; Ann: climb small", [], {"Ann.small.position": 100}),
    ("set square.379 turquoise; set Ann.small.position 379; Ann: climb small", [], {"Ann.small.position": 399}),
    ("set square.380 turquoise; set Ann.small.position 380; Ann: climb small", ["climb.board"], {}),
    ("set square.110 magenta; set Ann.small.position 110; Ann: slide small", [], {"Ann.small.position": 90, "Ann.energy": 10}),
    (f"{MOVED}; set square.3 magenta; Ann: slide big", [], {"Ann.big.position": 0}),
    (f"{MOVED}; set square.1 magenta; Ann: slide small; Ann: end", ["turn.owed"], {}),
    (f"{MOVED}; set square.1 magenta; Ann: slide small; Ann: slide medium; Ann: end", [], {}),
    (f"{MOVED}; Ann: ladder 9; Ann: snake 9", [], {"square.9": "magenta", "Ann.energy": 3}),
    (f"{MOVED}; Ann: snake 9; Ann: ladder 9", [], {"square.9": "turquoise", "Ann.energy": 3}),
    (f"{MOVED}; Ann: ladder 3", ["ladder.empty"], {}),
    (f"{MOVED}; set square.9 green; Ann: snake 9", ["snake.colour"], {}),
    (f"{MOVED}; set Ann.energy 4; Ann: ladder 9", ["ladder.energy"], {}),
    (f"{MOVED}; Ann: ladder 399", ["ladder.gate"], {"square.399": "white"}),
    ("Bob: colour 200 green", ["colour.gate"], {"square.200": "white"}),
    (f"{MOVED}; set Ann.small.kittens 1; Ann: paint small 98 99 100", ["paint.gate"], {"square.99": "purple", "square.100": "white"}),
]
# fmt: on


@pytest.mark.parametrize(("name", "foul", "rules", "facts"), GAMES, ids=NAMES)
def test_its_invented_game(name, foul, rules, facts):
    game = open_file(ROOT / "fixtures" / "amendments" / f"{name}.txt")
    assert verdicts(game) == [(foul, rules, "open")]
    holds(game, facts)


@pytest.mark.parametrize(("lines", "breaks", "facts"), LAND_CASES)
def test_land_grabbers(lines, breaks, facts):
    plays(LAND, lines, breaks=breaks, facts=facts)


@pytest.mark.parametrize(("lines", "breaks", "facts"), MAP_CASES)
def test_a_study_in_cartography(lines, breaks, facts):
    plays(MAPS, lines, breaks=breaks, facts=facts)


@pytest.mark.parametrize(("lines", "breaks", "facts"), SNAKE_CASES)
def test_snakes(lines, breaks, facts):
    plays(SNAKES, lines, breaks=breaks, facts=facts)


def test_enactment_colours_the_squares_that_cannot_change():
    red = {f"square.{n}": "red" for n in (310, 330, 350, 370, 390)}
    white = {f"square.{n}": "white" for n in (100, 200, 300, 399)}
    before = [f"set {square} green" for square in red | white]
    plays(*before, "enact land_grabbers; enact snakes", facts=red | white)


def test_a_stuck_token_is_offered_a_reroll_for_each_colour_and_no_move():
    assert offered(LAND, JAILED) == ["escape small"]
    expected = {"reroll small green", "reroll small black", "move medium", "move big"}
    assert set(offered(LAND, FAILED)) == expected


@pytest.mark.parametrize(
    ("big", "breaks"),
    [
        ("green,black,yellow", []),
        ("green,black,green,yellow,purple", []),
        ("green,black,green", ["crown.worthy"]),
    ],
)
def test_three_colours_on_each_token_are_worthy_of_gate_399(big, breaks):
    lands = [f"set Ann.{size}.land silver,orange,purple" for size in ("small", "medium")]
    at_the_gate = "rule crown-needs-worthy on; set Ann.big.position 399; Ann: move small 1 1"
    crown = f"set Ann.big.land {big}; Ann: crown hellapagos"
    plays(LAND, *lands, at_the_gate, crown, breaks=breaks)


@pytest.mark.parametrize(
    ("map", "reaches"),
    [
        ("purple,magenta,turquoise", 305),
        ("turquoise,purple,purple", 305),
        ("purple,magenta,turquoise,purple,purple", 305),
        ("purple,magenta", 300),  # Too short.
        ("purple,turquoise,purple", 300),  # With a gap.
        ("turquoise,magenta,purple", 300),  # Backwards.
        ("purple,magenta,turquoise,magenta", 300),  # Only its start is in the Path.
    ],
)
def test_a_map_that_is_a_run_of_the_path_passes_gate_300(map, reaches):
    path = "set path purple,magenta,turquoise,purple,purple"
    move = f"set Ann.map {map}; set Ann.big.position 300; Ann: move big 2 3"
    plays(MAPS, path, move, facts={"Ann.big.position": reaches})


def test_a_map_is_found_at_the_end_of_a_very_long_path():
    path = f"set path {','.join(['purple'] * 990)},magenta,turquoise"
    move = "set Ann.map purple,magenta,turquoise; set Ann.big.position 300; Ann: move big 2 3"
    plays(MAPS, path, move, facts={"Ann.big.position": 305})


@pytest.mark.parametrize("names", list(permutations(NAMES)), ids="+".join)
def test_all_three_play_alike_in_any_order(names):
    enacted = "; ".join(f"enact {name}" for name in names)
    turn = f"round Ann Bob; {MOVED}; Ann: ladder 9; Ann: snake 12; Bob: colour 300 purple"
    facts = {"path": ["turquoise", "magenta"], "square.300": "white", "square.350": "red"}
    plays(
        "join Ann; join Bob; rule must-move one", enacted, turn,
        breaks=["colour.gate"], facts=facts | {"Ann.energy": 8, "Bob.energy": 15},
    )  # fmt: skip


def test_a_reverted_amendment_goes_alone_and_its_values_keep_their_history():
    game = game_of("join Ann; enact land_grabbers; enact snakes; set Ann.small.land green")
    told = "; ".join(game.do("revert 2", force=True).actions[0].outcome)
    assert "land_grabbers is no longer in force" in told
    assert "snakes" not in told
    assert [change.to for change in game.blame("Ann.small.land").changes] == [("green",), None]
