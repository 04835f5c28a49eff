"""What a receipt and a page say of an action."""

from helpers import TABLE, game_of


def told(game, line):
    return game.do(line).actions[0]


def test_a_round_is_told_in_the_order_of_play():
    game = game_of("join Ann; join Bob; join Cy")
    assert told(game, "round Ann=900 Bob=5 Cy=70").sentence == "A round began, in the order Bob, Cy and Ann."  # fmt: skip


def test_an_enacted_verb_that_rolls_is_not_said_to_have_worked():
    game = game_of(TABLE)
    game.do("enact land_grabbers", "set Ann.small.position 350")
    failed = told(game, "Ann: escape small 1 3")
    assert failed.sentence == "Ann used escape small 1 3."
    assert failed.rolls == ["Ann rolled 1 and 3"]


def test_a_long_list_is_told_by_its_length_and_its_end():
    game = game_of(TABLE)
    game.do("enact a_study_in_cartography", f"set path {','.join(['red'] * 98)},green")
    assert (
        "Path is 100 long, ending red, green, purple" in told(game, "Bob: colour 70 purple").outcome
    )
