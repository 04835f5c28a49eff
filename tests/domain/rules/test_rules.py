"""Each rule id: a last line that breaks it and no other, and a near twin that breaks none."""

import pytest
from helpers import TABLE, last_verdict

from boardgamia.domain.rules.rulebook import articles
from boardgamia.domain.rules.ruleset import Ruleset

MOVED = "Ann: move big 1 1"
KITTEN = "set Ann.small.kittens 1"
KAHUNA = "set Ann.small.position 101"
GATE = "set Ann.small.position 100"
TIMED = "set order empty; 2025-02-18T09:00Z round Ann Bob"

# rule, what comes before, what breaks it, what just doesn't
EDGES = [
    ("turn.current", "", "Bob: move big 1 1", "Ann: move big 1 1"),
    ("turn.phase", "set square.1 purple", f"{MOVED}; Ann: adopt small", "Ann: adopt small"),
    ("turn.owed", "", "Ann: end", f"{MOVED}; Ann: end"),
    ("turn.owed", f"rule must-move all; {MOVED}; Ann: move small 1 1", "Ann: end", "Ann: move medium 1 1; Ann: end"),
    ("turn.owed", f"set square.3 silver; {MOVED}", "Ann: end", "Ann: rust big; Ann: end"),
    ("turn.owed", f"set square.3 green; {MOVED}", "Ann: end", "Ann: move small 1 3; Ann: end"),
    ("turn.once", MOVED, MOVED, "Ann: move small 1 1"),
    ("turn.once", f"{KAHUNA}; Ann: draw 1 1", "Ann: discard", "set Ann.big.position 200; Ann: discard"),
    ("turn.once", f"{KAHUNA}; set Ann.big.position 200; Ann: draw 1 1", "rule kahuna original; Ann: draw 1 1", "Ann: draw 1 1"),
    ("turn.island", "set square.101 purple; set square.100 purple", f"{KAHUNA}; Ann: adopt small", f"{GATE}; Ann: adopt small"),
    ("turn.island", f"set Ann.hand 1,1,1,1,1,1; {MOVED}", f"{GATE}; Ann: claim", f"{KAHUNA}; Ann: claim"),
    ("dice.faces", "", "Ann: move big 5 5", "Ann: move big 5 4"),
    ("dice.faces", "rule dice.blue-white 0/9", "Ann: move big 1 1", "Ann: move big 9 0"),
    ("dice.faces", KAHUNA, "Ann: draw 2 2", "Ann: draw 3 3"),
    ("adopt.purple", "", "set square.2 purple; Ann: adopt big", "set square.1 purple; Ann: adopt big"),
    ("kittens.cap", f"rule kitten-caps 1,2,3; set square.1 purple; {KITTEN}; set Ann.medium.kittens 1", "Ann: adopt small", "Ann: adopt medium"),
    ("kittens.cap", f"rule kitten-caps 1,2,3; set Ann.medium.kittens 2; {MOVED}", "Ann: give 2 medium small", "Ann: give 1 medium small"),
    ("retreat.gate", "", "set Ann.small.position 99; Ann: retreat small", f"{GATE}; Ann: retreat small"),
    ("move.sprint", "", f"{MOVED} sprint 7", f"{MOVED} sprint 6"),
    ("rust.colour", "", "set square.1 black; Ann: rust big", "set square.1 silver; Ann: rust big"),
    ("hand.full", KAHUNA, "set Ann.hand 1,1,1,1,1; Ann: draw 1 1", "set Ann.hand 1,1,1,1; Ann: draw 1 1"),
    ("hand.empty", KAHUNA, "rule kahuna original; Ann: discard", "Ann: discard"),
    ("hop.green", MOVED, "set square.1 green; Ann: hop", "set square.3 green; Ann: hop"),
    ("teleport.turquoise", MOVED, "set square.1 turquoise; Ann: teleport small", "set square.3 turquoise; Ann: teleport small"),
    ("teleport.target", f"set square.3 turquoise; {MOVED}", "Ann: teleport big", "Ann: teleport small"),
    ("teleport.target", f"set square.3 turquoise; {MOVED}", "set Ann.small.position 301; Ann: teleport small", "set Ann.small.position 300; Ann: teleport small"),
    ("give.square", f"{KITTEN}; {MOVED}", "Ann: give 1 small big", "Ann: give 1 small medium"),
    ("give.kittens", f"{KITTEN}; {MOVED}", "Ann: give 2 small medium", "Ann: give 1 small medium"),
    ("paint.kitten", f"{KITTEN}; {MOVED}", "Ann: paint big 7 8 9", "Ann: paint small 7 8 9"),
    ("paint.squares", f"{KITTEN}; {MOVED}", "Ann: paint small 7 8 101", "Ann: paint small 7 8 100"),
    ("paint.squares", f"{KITTEN}; {MOVED}", "Ann: paint small 7 8 8", "Ann: paint small 7 8 9"),
    ("paint.squares", f"{KITTEN}; {MOVED}", "Ann: paint small 7 8", "Ann: paint small 7 8 9"),
    ("paint.white", f"{KITTEN}; set square.9 red; {MOVED}", "Ann: paint small 7 8 9", "Ann: paint small 7 8 10"),
    ("paint.occupied", f"{KITTEN}; set Bob.big.position 9; {MOVED}", "Ann: paint small 7 8 9", "idle Bob; Ann: paint small 7 8 9"),
    ("cattack.square", f"{KITTEN}; {MOVED}", "Ann: cattack small Ann big", "Ann: cattack small Ann medium"),
    ("cattack.square", f"{KITTEN}; {MOVED}", "idle Bob; Ann: cattack small Bob big", "Ann: cattack small Bob big"),
    ("cattack.fewer", f"{KITTEN}; set Bob.big.kittens 1; {MOVED}", "Ann: cattack small Bob big", "Ann: cattack small Bob small"),
    ("mix.adjacent", f"set square.1 red; set square.20 turquoise; {MOVED}", "Ann: mix 1 20", "rule adjacency grid; Ann: mix 1 20"),
    ("mix.adjacent", f"set square.100 red; set square.101 yellow; set square.99 yellow; {MOVED}", "Ann: mix 100 101", "Ann: mix 100 99"),
    ("mix.colours", f"set square.7 red; {MOVED}", "set square.8 red; Ann: mix 7 8", "set square.8 yellow; Ann: mix 7 8"),
    ("claim.rank", f"{KAHUNA}; set royal-hand 1,1,3,5,8,4; {MOVED}", "set Ann.hand 8,5,4,3,1,1; Ann: claim", "set Ann.hand 8,6,4,3,1,1; Ann: claim"),
    ("claim.rank", f"{KAHUNA}; {MOVED}", "set Ann.hand 8,8,8,8,8; Ann: claim", "set Ann.hand 1,2,4,5,6,8; Ann: claim"),
    ("crown.gate", MOVED, "set Ann.small.position 99; Ann: crown kittens", f"{GATE}; Ann: crown kittens"),
    ("crown.gate", f"{GATE}; {MOVED}", "set gate.kittens open; Ann: crown kittens", "Ann: crown kittens"),
    ("crown.single", f"{GATE}; set royal.kahuna Ann; {MOVED}", "Ann: crown kittens", "rule one-crown off; Ann: crown kittens"),
    ("crown.worthy", f"rule crown-needs-worthy on; {GATE}; {MOVED}", "set Ann.small.kittens 3; Ann: crown kittens", "set Ann.small.kittens 4; Ann: crown kittens"),
    ("gate.round", f"set royal.kahuna Ann; {MOVED}", "set round 4; Ann: gate kahuna open", "set round 3; Ann: gate kahuna open"),
    ("gate.royal", f"set royal.kahuna Ann; set round 3; {MOVED}", "Ann: gate kittens open", "Ann: gate kahuna open"),
    ("round.early", "set order Bob", "round Ann Bob", "set order empty; round Ann Bob"),
    ("round.roster", "set order empty", "round Ann", "idle Bob; round Ann"),
    ("round.tie", "set order empty", "round Ann=7 Bob=7", "round Ann=7 Bob=8"),
    ("colour.current", "", "Ann: colour 9 red", "Bob: colour 9 red"),
    ("colour.white", "set square.9 red", "Bob: colour 9 red", "Bob: colour 8 red"),
    ("colour.occupied", "", "Bob: colour 1 red", "Bob: colour 2 red"),
    ("colour.daily", "2025-02-18T00:00Z Bob: colour 9 red", "2025-02-19T00:59+01:00 Bob: colour 8 red", "2025-02-19T00:00Z Bob: colour 8 red"),
    ("colour.daily", "2025-02-18 Bob: colour 9 red; 2025-02-19 Bob: colour 7 red", "2025-02-18 Bob: colour 8 red", "Bob: colour 8 red"),
    ("penalty.early", TIMED, "2025-02-19T08:59:59Z Bob: penalty", "2025-02-19T09:00Z Bob: penalty"),
    ("penalty.early", f"{TIMED}; 2025-02-20T09:00Z Bob: penalty", "2025-02-21T08:59Z Bob: penalty", "2025-02-21T09:00Z Bob: penalty"),
    ("penalty.early", "", "set order empty; Bob: penalty", "Bob: penalty"),
    ("meeple.idle", "idle Bob", "Bob: colour 9 red", "unidle Bob; Bob: colour 9 red"),
    ("tracker.mismatch", "set Ann.hand 1,2,3", "seen Ann.hand 1,2,4", "seen Ann.hand 3,2,1"),
]  # fmt: skip


def test_every_rule_has_an_edge():
    assert {rule for rule, *_ in EDGES} == set(articles(Ruleset()))


@pytest.mark.parametrize(("rule", "before", "foul", "fair"), EDGES, ids=[edge[0] for edge in EDGES])
def test_the_rule_is_broken_and_just_not(rule, before, foul, fair):
    assert last_verdict(TABLE, before, foul) == [rule]
    assert last_verdict(TABLE, before, fair) == []


@pytest.mark.parametrize(
    ("played", "rules"),
    [
        ("Ann: draw 1 1", ["turn.island", "turn.once"]),
        ("Bob: draw 1 1", ["turn.current", "turn.island"]),
        (f"set square.3 green; set Bob.big.position 3; {MOVED}; Bob: hop", ["hop.green", "turn.current"]),
        ("idle Bob; Bob: move big 1 1", ["meeple.idle", "turn.current"]),
        ("Ann: end; Bob: end; Ann: end", ["turn.current"]),
        # A foul by the Current Meeple moves the Phase on, and counts toward the limit.
        ("Ann: mix 7 8; Ann: move big 1 1", ["turn.phase"]),
        ("Ann: move big 7 7; Ann: move big 1 1", ["turn.once"]),
        # A foul by anyone else leaves the Turn's record alone.
        (f"Bob: mix 7 8; Bob: move big 1 1; {MOVED}", []),
        (f"set square.1 yellow; Ann: rust big; {MOVED}; Ann: end", []),
        (f"set square.3 green; set square.9 green; {MOVED}; Ann: hop; Ann: end", []),
        (f"{MOVED}; set order Ann Bob; {MOVED}", ["turn.once"]),
        (f"{MOVED}; set order Ann; {MOVED}", []),
        (f"{MOVED}; idle Bob; {MOVED}", ["turn.once"]),
        ("rule kahuna original; set Bob.big.position 101; set Bob.hand 1,1,1,1,1,1; Bob: claim", []),
    ],
)  # fmt: skip
def test_rules_together(played, rules):
    assert last_verdict(TABLE, played) == rules
