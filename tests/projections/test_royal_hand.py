"""The Royal Hand's history credits each claim and each roll to the action that made it."""

import pytest
from helpers import game_of

from boardgamia.domain.rulings.history import History

KAHUNA = "join Ann; set Ann.small.position 101; set Ann.medium.position 101"
DRAWS = f"{KAHUNA}; set Ann.big.position 101; rule must-move one; round Ann; Ann: move big 1 1"
DRAWN = f"{DRAWS}; Ann: draw 1 1; Ann: draw 2 3; Ann: draw 4 4"  # Actions 8, 9 and 10.


def told(*parts):
    held = game_of(*parts).royal_hand().history
    return [(h.action, h.meeple, [(r.action, r.numbers, r.cause) for r in h.rolls]) for h in held]


ROLLED = [(8, (1, 1), "play"), (9, (2, 3), "play"), (10, (4, 4), "play")]


@pytest.mark.parametrize(
    ("later", "action", "holder"),
    [
        ("Ann: end; insert 10 Ann: claim", 12, "Ann"),
        ("Ann: hop; amend 11 claim", 12, "Ann"),
        ("Ann: end; set Ann.hand 5; rename Ann Anne; insert 10 Anne: claim", 14, "Anne"),
        ("set Ann.hand 5; revert 11; Ann: claim", 13, "Ann"),
    ],
)
def test_a_claim_has_its_holder_and_rolls_whatever_rulings_led_to_it(later, action, holder):
    assert told(DRAWN, later) == [(action, holder, ROLLED)]


def test_only_the_amended_draw_is_credited_to_the_ruling():
    assert told(DRAWN, "amend 9 draw 3 3; Ann: claim") == [
        (12, "Ann", [ROLLED[0], (11, (3, 3), "ruling"), ROLLED[2]])
    ]


def test_an_inserted_claim_is_told_though_a_later_hand_has_replaced_it():
    held = game_of(DRAWN, "set royal-hand 8,8,8,8,8,8; insert 10 Ann: claim").royal_hand().history
    assert [(h.action, h.meeple, h.hand, h.won) for h in held] == [
        (11, None, (8,) * 6, False),
        (12, "Ann", (1, 1, 2, 3, 4, 4), True),
    ]


def test_a_ruled_claim_is_replayed_once_for_the_history_and_the_timeline(monkeypatch):
    game = game_of(DRAWN, "Ann: end -- once; insert 10 Ann: claim")
    [held] = game.royal_hand().history
    monkeypatch.delattr(History, "as_ruled")
    assert game.royal_hand().history == game.timeline().reigns == [held]
