"""Playing on the live board, in real Chromium against a real server."""

from datetime import UTC, datetime, timedelta

import pytest
from amending import enact
from helpers import DEMO, TABLE
from tables import ON_KAHUNA
from viewing import in_view, scrolls_sideways

from boardgamia.domain.board import COLOURS
from boardgamia.referee.play.live import PlayOptions, play

pytestmark = pytest.mark.slow


def test_a_turn_is_played_in_a_browser_while_another_watches(table, tabs):
    game = table.start(
        "Bob: end; set Ann.big.kittens 2; set Ann.medium.position 12; rule dice.blue-white 1/1",
        file=DEMO,
    )
    page, watcher = tabs("phone"), tabs()
    watcher.goto(table.network.url)
    watcher.get_by_role("link", name=table.name, exact=True).click()
    table.sit(page, meeple="Ann")
    assert "Ann rolled 1 and 1. Ann's small goes from 12 to 16" in table.use(
        page, "move small", Sprint="2"
    )
    table.use(page, "give big medium", Kittens="2")
    table.use(page, "paint medium")
    assert not scrolls_sideways(page)
    table.use(page, "end")
    watcher.wait_for_selector(f"#where b:text-is('Action {game.actions}')")
    assert "Cy's Turn" in watcher.inner_text("#where")
    watcher.click("#marks [data-foul='43']")
    watcher.wait_for_selector("#impact :text('5 later actions would fall')")
    assert f"measured at action {game.actions}" in watcher.inner_text("#impact")
    key = page.evaluate("seat.key")
    assert not [url for url in page.asked if key in url or not url.startswith(table.network.url)]
    assert [action.text.split(" ", 1)[1] for action in game.log(after=119).actions] == [
        "Ann: move small 1 1 sprint 2 by Ann", "Ann: give 2 big medium by Ann",
        "Ann: paint medium 1 2 3 by Ann", "Ann: end by Ann",
    ]  # fmt: skip


def test_the_controls_never_take_an_action_that_was_not_chosen(table, screen):
    game = table.start(TABLE)
    table.sit(screen, meeple="Ann")
    screen.fill("[data-control='move big'] input", "3")
    game.do("Bob: colour 70 red")
    table.caught_up(screen)
    screen.keyboard.press("Enter")
    screen.wait_for_selector("#said a:text-is('#6')")
    table.caught_up(screen)
    screen.dblclick("[data-control='move small'] button", delay=400)
    screen.wait_for_selector("#said a:text-is('#7')")
    table.caught_up(screen)
    moves = [action.text.split(": ")[1].split() for action in game.log(after=5).actions]
    assert [(words[1], "sprint" in words) for words in moves] == [("big", True), ("small", False)]


def test_holding_enter_draws_once(table, screen):
    game = table.start(TABLE, ON_KAHUNA)
    table.sit(screen, meeple="Ann")
    screen.focus("[data-control='draw'] button")
    screen.keyboard.down("Enter")
    screen.wait_for_selector("#said a:text-is('#8')")
    for _ in range(4):
        table.caught_up(screen)
        screen.keyboard.down("Enter")  # Without an `up`, this is the key repeating.
    assert (game.actions, len(table.network.posts)) == (8, 1)


def test_a_slow_double_tap_draws_once(table, screen):
    game = table.start(TABLE, ON_KAHUNA)
    table.sit(screen, meeple="Ann")
    table.tap_twice(screen, "[data-control='draw'] button")
    assert (game.actions, len(table.network.posts)) == (8, 1)


def test_a_receipt_does_not_outlive_a_ruling_on_its_action(table, screen):
    game = table.start(TABLE)
    table.sit(screen, meeple="Ann")
    table.use(screen, "move small")
    game.do("revert 5")
    screen.wait_for_selector("#said :text('Reverted by action 6')")


def test_a_receipt_gives_the_roll_even_a_white_one(table, screen):
    game = table.start(TABLE)
    play(game._log, ["Bob: colour 70"], PlayOptions(chance=lambda _: COLOURS.index("white")))
    game.do("revert 5")  # Its roll is kept for the retake.
    table.sit(screen, meeple="Bob")
    assert "Bob rolled white." in table.use(screen, "colour", Square="71")
    assert in_view(screen, "#said")


def test_sprint_typed_in_another_row_is_kept_and_the_hand_is_labelled(table, screen):
    game = table.start(TABLE, ON_KAHUNA, "rule dice.blue-white 2/5")
    table.sit(screen, meeple="Ann")
    assert "Hand empty" in screen.inner_text("#options")
    screen.fill("[data-control='move big'] input", "3")
    assert "Ann rolled 2 and 5." in table.use(screen, "draw")
    table.use(screen, "move small", Sprint="1")
    assert screen.text_content("#options .holding") == "Sprint 5 · Hand 25"
    table.use(screen, "move big")
    assert game.show().facts["Ann.big.position"] == 103 + 2 + 5 + 3


@pytest.mark.parametrize("sideways", [False, True])
def test_end_stays_in_view_beside_any_control(table, screen, sideways):
    if sideways:
        screen.set_viewport_size({"width": 740, "height": 360})
    kittens = (f"set Ann.{size}.kittens 2" for size in ("small", "medium", "big"))
    table.start(TABLE, "Ann: move small 1 1; set Ann.small.position 1", *kittens)
    table.sit(screen, meeple="Ann")
    others = screen.locator("#options .choices form").all()
    assert len(others) > 12
    for control in others:
        control.evaluate("(form) => form.scrollIntoView({ block: 'center' })")
        assert in_view(screen, "[data-control='end']")
    assert not scrolls_sideways(screen)
    table.use(screen, "end")
    assert in_view(screen, "#options .advice")


def test_actions_that_the_foot_of_the_window_hides_are_named(table, tabs):
    page = tabs("phone")
    game = table.start(TABLE, ON_KAHUNA)
    table.sit(page, meeple="Ann")
    for size in ("small", "medium", "big"):
        table.use(page, f"move {size}")
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_selector("#more-controls:text-is('↓ Below: draw, discard')")
    assert not in_view(page, "[data-control='draw']")
    page.tap("#more-controls")
    page.wait_for_selector("#more-controls", state="hidden")
    assert in_view(page, "[data-control='draw']")
    assert game.actions == 10


def test_a_penalty_is_offered_once_its_time_has_come(table, screen):
    game = table.start("join Ann; join Bob")
    table.sit(screen, meeple="Bob")
    began = datetime.now(UTC) - timedelta(hours=24) + timedelta(seconds=8)
    game.do(f"{began:%Y-%m-%dT%H:%M:%SZ} round Ann Bob")
    table.caught_up(screen)
    assert screen.locator("[data-control]").evaluate_all("all => all.map(f => f.dataset.control)") == ["colour"]  # fmt: skip
    assert "Ann's Sprint is 5" in table.use(screen, "penalty")


def test_an_idle_player_is_told_so(table, screen):
    game = table.start(TABLE)
    table.sit(screen, meeple="Bob")
    game.do("idle Bob")
    screen.wait_for_selector("#options :text('You are idle')")
    assert screen.locator("[data-control]").count() == 0


def test_nothing_is_played_from_the_past_and_an_old_message_goes(table, screen):
    game = table.start(TABLE)
    table.sit(screen, meeple="Ann")
    screen.click("[data-step='action-']")
    screen.click("[data-control='move small'] button")
    screen.wait_for_selector("#said :text('looking at the past')")
    assert (game.actions, screen.inner_text("#where b")) == (4, "Action 4")
    assert "#" not in screen.url
    game.do("Bob: colour 70")
    screen.evaluate("latestMessage.at -= 60_000")
    screen.wait_for_selector("#said:empty", state="attached")


def test_a_wrong_key_is_named(table, page):
    table.start(TABLE)
    table.watch(page)
    page.fill("#key", "guess")
    page.keyboard.press("Enter")
    page.wait_for_selector("#said :text('unknown or revoked')")
    assert page.is_visible("#key")


def test_a_word_is_typed_and_a_die_is_rolled_for_the_player(table, screen):
    game = table.start(TABLE)
    verbs = """
        actions.vow = {takes = ["motto: word", "die 6"], limit = "day"}
        actions.name = {phase = 1, takes = ["island", "title: word", "token"]}
    """
    game.do(enact(verbs, "words"))
    table.sit(screen, meeple="Ann")
    assert "Ann rolled " in table.use(screen, "vow", motto="by")
    assert screen.is_disabled("[name='Ann: vow'] button")
    table.use(screen, "name", "kahuna", "big", title="Home")
    vowed, named = (action.text.split(": ")[1] for action in game.log(after=5).actions)
    assert (vowed[:9], named) == ('vow "by" ', "name kahuna home big by Ann")
