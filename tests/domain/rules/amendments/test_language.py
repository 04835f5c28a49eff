"""Values, expressions and statements."""

import pytest
from amending import under
from helpers import verdicts

VALUES = """
values.n = { of = "meeple", start = 3 }
values.bag = { of = "token", start = ["red", 2] }
values.lit = { of = "game", start = false }
"""
SCENE = "set Ann.big.position 7; set Ann.big.kittens 2; set square.7 red; join Cy; idle Cy"


def judged(condition):
    return under(
        f"{VALUES}[actions.try]\ntakes = []\nrequire.it = '''{condition}'''", SCENE, "Ann: try"
    )


def done(do, scene=SCENE):
    """The changes that it makes, and the warnings of play."""
    game = under(f"{VALUES}[actions.try]\ntakes = []\ndo = '''{do}'''", scene, "Ann: try")
    warnings = [warning for warning in game.warnings if "of the amendment: " not in warning]
    return {c.fact: c.to for c in game.diff(game.actions - 1).changes}, warnings


@pytest.mark.parametrize(
    "condition",
    [
        "1 + 2 * 3 - 7 // 2 == 4 and -7 % 3 == 2",
        "1 < 2 <= 2 != 3 and not 3 < 2 < 4",
        "[1] + [2, 'a'] == [1, 2, 'a'] and 'a' in ['a'] and 2 not in []",
        "[1, 2, 3][-1] == 3 and [1, 2, 3][1:] == [2, 3] and [1, 2][::-1] == [2, 1]",
        "(0 or 5) == 5 and (True or 1 // 0) and (1 if False else 2) == 2",
        "[a * b for a in [1, 2] for b in [3, 4] if b > 3] == [4, 8]",
        "any(6 // x == 6 for x in [1, 0]) and all([]) and not any([])",
        "[len([0]), min(4, 2), max([4, 2]), sum(range(4)), abs(-2)] == [1, 2, 4, 6, 2]",
        "sorted([2, 1]) == [1, 2] and sorted(['b', 'a']) == ['a', 'b']",
        "distinct([2, 1, 2]) == [2, 1] and without([1, 2, 1], 1) == [2, 1] == without([2, 1], 5)",
        "[len(squares_of('kahuna')), squares_of('kahuna')[0].number] == [100, 101]",
        "[me.name, me.sprint, me.hand, me.claimed, me.idle] == ['Ann', 6, [], False, False]",
        "me.tokens == [me.small, me.medium, me.big] and me.big.owner == me",
        "[me.big.size, me.big.position, me.big.kittens] == ['big', 7, 2]",
        "me.big.square == board[7] and board[7].colour == 'red' and board[7].island == 'kittens'",
        "board[0].colour == None and board[399].colour == 'white' and len(board) == 400",
        "[m.name for m in game.meeples] == ['Ann', 'Bob'] and len(board[1].tokens) == 5",
        "game.round == 1 and game.royal_hand == [] and last == None",
        "me.n == 3 and me.small.bag == ['red', 2] and not game.lit",
        "me.n == 3\n  and True",
    ],
)
def test_what_holds(condition):
    assert verdicts(judged(condition)) == []
    assert verdicts(judged(f"not ({condition})")) == [(11, ["try.it"], "open")]


@pytest.mark.parametrize(
    ("condition", "why"),
    [
        ("me.n > 3", "if the Meeple's n is more than 3, and it is 3 (try.it, enacted at action 5)"),
        ("len(me.big.bag) > me.n", "big's bag is 2 and the Meeple's n is 3 (try.it"),
        ("last.position >= 0", "there is no Last"),
        ("not last.position", "there is no Last"),
        ("me.hand[0] == 1", "[] has no [0]"),
        ("board[-1] != None", "the board has no [-1]"),
        ("board[400] != None", "the board has no [400]"),
        ("1 % 0 == 0", "divides by 0"),
        ("[1] * 2", "[1] is not a number"),
        ("'a' * 2", "a is not a number"),
        ("min([])", "an empty list"),
        ("99999 * 99999", "a number goes past 999,999,999"),
        ("range(1001)", "a list goes past 1,000 items"),
        ("all(True for a in board for b in board)", "too many steps"),
    ],
)
def test_a_condition_that_is_false_or_fails_says_why(condition, why):
    (finding,) = judged(condition).audit().findings
    assert why in finding.message


@pytest.mark.parametrize(
    ("do", "changes"),
    [
        ("me.n += 2\nme.sprint = me.n", {"Ann.n": 5, "Ann.sprint": 5}),
        ("me.n -= 9\nme.n += 1", {"Ann.n": 1}),
        ("x = 0 - 9\nme.n = x + 10", {"Ann.n": 1}),
        ("me.n += 1\nme.n -= 1", {}),
        ("me.big.position = 999", {"Ann.big.position": 399}),
        ("travel(me.big, 999)", {"Ann.big.position": 100}),
        ("travel(me.big, -5)", {"Ann.big.position": 0}),
        ("me.big.position = 100\ntravel(me.big, 105)", {"Ann.big.position": 100}),
        (
            "me.big.position = 100\nme.big.kittens = 4\ntravel(me.big, 105)",
            {"Ann.big.position": 105, "Ann.big.kittens": 4},
        ),
        ("x = me.big.bag\nx += [1]\nme.small.bag = x", {"Ann.small.bag": ("red", 2, 1)}),
        ("me.big.bag = me.big.bag[::-1]", {"Ann.big.bag": (2, "red")}),
        ("me.hand = [1, 2]\ngame.royal_hand = [3, 4]", {"Ann.hand": (1, 2), "royal-hand": (3, 4)}),
        ("me.claimed = True\ngame.lit = True", {"Ann.claimed": True, "lit": True}),
        ("board[0].colour = 'red'\nboard[7].colour = 'white'", {"square.7": "white"}),
        ("for m in game.meeples: m.n = 0", {"Ann.n": 0, "Bob.n": 0}),
        ("if me.n > 3: me.n = 1\nelif me.n > 2: me.n = 9\nelse: me.n = 2", {"Ann.n": 9}),
        ("x = 1\ny = [x for x in [5]]\nme.n = x", {"Ann.n": 1}),
    ],
)
def test_what_a_do_changes(do, changes):
    assert done(do) == (changes, [])


@pytest.mark.parametrize(
    ("do", "why"),
    [
        ("last.position = 1", "there is no Last"),
        ("travel(last, 1)", "there is no Last"),
        ("me.n = True", "n can't be True"),
        ("game.lit = 1", "lit can't be 1"),
        ("me.big.bag = ['two words']", "bag can't be [two words]"),
        ("me.big.bag = ['empty']", "bag can't be [empty]"),
        ("me.big.bag = [[1]]", "bag can't be [[1]]"),
        ("me.hand = range(7)", "hand can't be"),
        ("board[3].colour = me.name", "can't be Ann"),
        ("if False: x = 1\nme.n = x", "x has no value yet"),
        ("for a in board:\n for b in board: x = 1", "it takes too many steps"),
    ],
)
def test_a_do_that_fails_does_nothing_and_warns(do, why):
    changes, (warning,) = done(f"me.sprint = 0\n{do}")
    assert changes == {}
    assert why in warning


def test_a_value_is_a_fact_like_any_other():
    game = under(
        VALUES,
        "join Cy; set Ann.n 4; set Bob.big.bag empty; set lit yes",
        "seen Cy.small.bag red,2; seen Cy.small.bag 2,red",
    )
    facts = game.show().facts
    assert [facts[f] for f in ("Ann.n", "Cy.n", "Bob.big.bag", "lit")] == [4, 3, (), True]
    assert [action for action, _, _ in verdicts(game)] == [11]
    assert "Ann.n" not in game.show(4).facts
    assert [change.action for change in game.blame("Ann.n").changes] == [7]
    assert game.blame("Cy.n").changes == []
