"""What each action changes, legal or foul, and nothing else."""

import pytest
from helpers import TABLE, game_of

from boardgamia.domain.board import ISLAND_OF, adjacent, grid_cell

WORTHY = "set Ann.small.position 100; set Ann.small.kittens 4; set Ann.big.position 98"
BIG = "Ann.big.position"

EFFECTS = {
    "a move adds both dice and Sprint": ("", "Ann: move big 3 5 sprint 2", {BIG: 11, "Ann.sprint": 4}),
    "Sprint stops at 0": ("", "Ann: move big 1 1 sprint 9", {BIG: 12, "Ann.sprint": 0}),
    "a closed Gate stops a Token, and Sprint is still spent": (f"set {BIG} 98", "Ann: move big 3 5 sprint 1", {BIG: 100, "Ann.sprint": 5}),
    "a Token on a closed Gate stays": (f"set {BIG} 100", "Ann: move big 3 5", {}),
    "an open Gate stops nothing, halt or no": (f"set {BIG} 98; set gate.kittens open", "Ann: move big 3 5 halt", {BIG: 106}),
    "the Worthy pass with any Token": (WORTHY, "Ann: move big 3 5", {BIG: 106}),
    "the Worthy may halt": (WORTHY, "Ann: move big 3 5 halt", {BIG: 100}),
    "Kittens on the Gate count together": (f"{WORTHY}; set Ann.small.kittens 2; set Ann.medium.kittens 2; set Ann.medium.position 100", "Ann: move big 3 5", {BIG: 106}),
    "Kittens off the Gate don't count": (f"{WORTHY}; set Ann.small.kittens 3; set Ann.big.kittens 5", "Ann: move big 3 5", {BIG: 100}),
    "a claimer passes the Kahuna Gate from on it": (f"set Ann.claimed yes; set {BIG} 200", "Ann: move big 1 1", {BIG: 202}),
    "but not without a Token on it": (f"set Ann.claimed yes; set {BIG} 199", "Ann: move big 1 1", {BIG: 200}),
    "nobody is Worthy of Forbidden": (f"set Ann.claimed yes; set Ann.big.kittens 9; set {BIG} 300", "Ann: move big 1 1", {}),
    "nothing passes 399": (f"set gate.hellapagos open; set {BIG} 398", "Ann: move big 4 8", {BIG: 399}),
    "retreat": (f"set {BIG} 100", "Ann: retreat big", {BIG: 90}),
    "adopt": ("set square.1 purple", "Ann: adopt big", {"Ann.big.kittens": 1, "square.1": "white"}),
    "adopt on Spirit Island colours nothing": (f"set {BIG} 0", "Ann: adopt big", {"Ann.big.kittens": 1}),
    "yellow rusts": ("set square.1 yellow", "Ann: rust big", {"square.1": "orange"}),
    "orange rusts": ("set square.1 orange", "Ann: rust big", {"square.1": "silver"}),
    "silver rusts": ("set square.1 silver", "Ann: rust big", {"square.1": "black"}),
    "red doesn't rust": ("set square.1 red", "Ann: rust big", {}),
    "draw keeps the order written": ("set Ann.hand 2", "Ann: draw 8 1", {"Ann.hand": (2, 8, 1)}),
    "no draw passes six": ("set Ann.hand 1,1,1,1,1", "Ann: draw 8 1", {}),
    "discard": ("set Ann.hand 2", "Ann: discard", {"Ann.hand": ()}),
    "hop to the next green": ("set square.3 green; set square.50 green; set square.9 green; Ann: move big 1 1", "Ann: hop", {BIG: 9}),
    "hop off the last green": ("set square.3 green; set square.2 green; set square.101 green; Ann: move big 1 1", "Ann: hop", {BIG: 0}),
    "no hop off green": ("set square.9 green; Ann: move big 1 1", "Ann: hop", {}),
    "a Token held by a Gate is Last": (f"set {BIG} 100; set square.100 green; Ann: move big 1 1", "Ann: hop", {BIG: 0}),
    "teleport stops at the first Gate that holds": (f"{WORTHY}; set Ann.medium.position 250; Ann: move big 1 1 halt", "Ann: teleport medium", {BIG: 200}),
    "teleport back is never blocked": (f"set {BIG} 250; Ann: move big 1 1", "Ann: teleport small", {BIG: 1}),
    "no teleport without Last": (f"set {BIG} 50", "Ann: teleport big", {}),
    "give": ("set Ann.big.kittens 3", "Ann: give 2 big small", {"Ann.big.kittens": 1, "Ann.small.kittens": 2}),
    "an empty Token still delivers": ("", "Ann: give 2 big small", {"Ann.small.kittens": 2}),
    "paint": ("set Ann.big.kittens 1", "Ann: paint big 7 8 9", {"Ann.big.kittens": 0, "square.7": "purple", "square.8": "purple", "square.9": "purple"}),
    "the victim keeps its Kittens": ("set Ann.big.kittens 2; set Bob.big.kittens 1", "Ann: cattack big Bob big", {"Ann.big.kittens": 1, "Bob.big.position": 0}),
    "red and yellow": ("set square.7 red; set square.8 yellow", "Ann: mix 8 7", {"square.7": "orange", "square.8": "orange"}),
    "yellow and turquoise, even apart": ("set square.7 turquoise; set square.9 yellow", "Ann: mix 7 9", {"square.7": "green", "square.9": "green"}),
    "turquoise and red": ("set square.7 red; set square.8 turquoise", "Ann: mix 7 8", {"square.7": "purple", "square.8": "purple"}),
    "claim": ("set Ann.hand 2,1,1,1,1,1", "Ann: claim", {"royal-hand": (2, 1, 1, 1, 1, 1), "Ann.claimed": True}),
    "the original claim crowns": ("rule kahuna original; set Ann.claimed yes", "Ann: claim", {"royal.kahuna": "Ann"}),
    "unless one-crown bars it": ("rule kahuna original; set Ann.claimed yes; set royal.kittens Ann", "Ann: claim", {}),
    "a crown sends back the Tokens on that Island": (f"set {BIG} 200; set Ann.small.position 150; set Ann.medium.position 50", "Ann: crown kahuna", {"royal.kahuna": "Ann", BIG: 101, "Ann.small.position": 101}),
    "gate": ("", "Ann: gate kahuna open", {"gate.kahuna": "open"}),
    "end, from anywhere in the order": ("", "Bob: end", {"order": ("Ann",)}),
    "lowest roll first, and Sprint restored": ("set Ann.sprint 1", "round Ann=9 Bob=3", {"round": 2, "order": ("Bob", "Ann"), "Ann.sprint": 6}),
    "ties as listed": ("", "round Bob=3 Ann=3", {"round": 2, "order": ("Bob", "Ann")}),
    "the idle are left out of a round": ("set Bob.sprint 1; idle Bob", "round Bob Ann", {"round": 2}),
    "colour": ("", "Bob: colour 9 black", {"square.9": "black"}),
    "penalty": ("", "Bob: penalty", {"Ann.sprint": 5}),
    "penalty stops at 0": ("set Ann.sprint 0", "Bob: penalty", {}),
    "idle": ("set royal.kittens Ann", "idle Ann", {"Ann.idle": True, "order": ("Bob",)}),
    "the unidled wait for the next round": ("idle Bob", "unidle Bob", {"Bob.idle": False}),
    "the tracker's value stands": ("", f"seen {BIG} 7", {BIG: 7}),
    "a Hand seen in another order is left": ("set Ann.hand 1,2", "seen Ann.hand 2,1", {}),
}  # fmt: skip


@pytest.mark.parametrize(("before", "line", "changes"), EFFECTS.values(), ids=EFFECTS)
def test_effect(before, line, changes):
    game = game_of(TABLE, before, line)
    assert {change.fact: change.to for change in game.diff(game.actions - 1).changes} == changes


def test_grid_neighbours_are_the_squares_that_share_an_edge():
    assert [s for s in ISLAND_OF if adjacent(15, s, "grid")] == [6, 14, 16, 26]
    assert [s for s in ISLAND_OF if adjacent(1, s, "grid")] == [2, 20]
    for one in ISLAND_OF:
        for other in range(one, min(one + 21, 400)):
            (r, c), (r2, c2) = grid_cell(one), grid_cell(other)
            touch = ISLAND_OF[one] == ISLAND_OF[other] and abs(r - r2) + abs(c - c2) == 1
            assert adjacent(other, one, "grid") == touch
