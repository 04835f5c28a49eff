"""A lost connection never costs a roll. The cuts are made by a relay on loopback."""

import pytest
from helpers import TABLE
from tables import ON_KAHUNA
from viewing import in_view

pytestmark = pytest.mark.slow
DRAW = "[data-control='draw'] button"
CHECKING = "#said :text('Checking whether your move counted')"


@pytest.fixture
def ann(table, screen):
    """Ann may draw three times, so nothing but the page stops a second draw."""
    table.start(TABLE, ON_KAHUNA)
    table.sit(screen, meeple="Ann")
    return screen


def assert_drew_once(table, page):
    page.wait_for_selector("#said a:text-is('#8')")
    table.caught_up(page)
    first, second = table.game.show().facts["Ann.hand"]
    assert f"Ann rolled {first} and {second}." in page.inner_text("#said")
    assert "counted" in page.inner_text("#said")
    assert (table.game.actions, len(set(table.network.posts))) == (8, 1)


@pytest.mark.parametrize("fault", ["cut", "502", "hang"])
def test_a_second_click_finds_the_first_draw(table, ann, fault):
    table.network.once_posted = fault
    ann.click(DRAW)
    ann.wait_for_selector(CHECKING)
    assert in_view(ann, "#said")
    table.network.restore()
    ann.click(DRAW)
    assert_drew_once(table, ann)


def test_a_click_just_after_the_result_is_not_yet_another_draw(table, ann):
    table.network.once_posted = "cut"
    ann.click(DRAW)
    ann.wait_for_selector(CHECKING)
    table.network.restore()
    assert_drew_once(table, ann)
    ann.click(DRAW)
    ann.wait_for_selector("#said :text('already counted')")
    assert_drew_once(table, ann)
    table.use(ann, "draw")
    assert len(table.game.show().facts["Ann.hand"]) == 4


def test_a_reload_keeps_the_request(table, ann):
    table.network.once_posted = "hang"
    ann.click(DRAW)
    while not table.network.fault:
        ann.wait_for_timeout(20)
    table.network.restore()
    ann.reload()
    assert_drew_once(table, ann)
    assert ann.evaluate("[sessionStorage.length, localStorage.length]") == [1, 0]  # The key alone.


def test_a_request_that_never_arrived_is_sent_again(table, ann):
    table.network.fault, table.network.deaf = "cut", True
    ann.click(DRAW)
    ann.wait_for_selector(CHECKING)
    ann.wait_for_selector("#connection:text-is('reconnecting')")
    assert table.game.actions == 7
    table.network.restore()
    assert_drew_once(table, ann)
    ann.wait_for_selector("#connection:text-is('live')")


def test_one_that_never_arrived_does_not_land_in_a_game_that_has_moved_on(table, ann):
    table.network.fault, table.network.deaf = "cut", True
    ann.click(DRAW)
    ann.wait_for_selector(CHECKING)
    table.game.do("set Ann.hand 1,1")
    table.network.restore()
    ann.wait_for_selector("#said :text('did not count')")
    assert table.game.show().facts["Ann.hand"] == (1, 1)


def test_a_key_revoked_meanwhile_leaves_the_fate_unknown(table, ann):
    table.network.once_posted = "502"
    ann.click(DRAW)
    ann.wait_for_selector(CHECKING)
    table.store.revoke_key(table.store.keys(table.name)[0].id)
    table.network.restore()
    ann.wait_for_selector("#key")
    assert "isn't known whether your move counted" in ann.inner_text("#said")


@pytest.mark.parametrize("label", ["move small", "draw"])
def test_a_second_tap_on_the_same_spot_takes_no_other_action(table, ann, label):
    table.game.do("set Ann.hand 1,2,3,4")  # So this draw is the last, and `discard` is just below.
    table.caught_up(ann)
    table.network.once_posted = "cut"
    pressed = ann.locator(f"[data-control='{label}'] button")
    pressed.evaluate("(node) => node.scrollIntoView({ block: 'center' })")
    spot = pressed.bounding_box()
    pressed.click()
    ann.wait_for_selector(CHECKING)
    table.network.restore()
    ann.wait_for_selector("#said a:text-is('#9')")
    table.caught_up(ann)
    assert ann.get_by_role("button", name=label, disabled=True).bounding_box() == spot


def test_the_same_line_in_a_later_turn_is_a_new_action(table, ann):
    table.network.once_posted = "cut"
    ann.click(DRAW)
    ann.wait_for_selector(CHECKING)
    table.network.restore()
    assert_drew_once(table, ann)
    table.game.do("set order Bob Ann", "set order Ann")
    table.caught_up(ann)
    ann.evaluate("outbox.recovered.at -= 60_000")
    if ann.is_visible("#more-controls"):  # On a small phone, the receipt leaves no room for it.
        ann.click("#more-controls")
    assert "Ann rolled" in table.use(ann, "draw")


def test_controls_that_are_behind_the_game_say_so(table, ann):
    ann.route("**/seat", lambda route: route.abort())
    table.game.do("set order Bob")
    ann.wait_for_selector("#options.behind")
    ann.unroute("**/seat")
    ann.wait_for_selector('#options:not(.behind) :text("Bob\'s Turn")')


def test_a_move_that_was_reverted_meanwhile_is_told_so_and_can_be_retaken(table, ann):
    table.network.once_posted = "cut"
    ann.click(DRAW)
    ann.wait_for_selector(CHECKING)
    table.game.do("revert 8")
    table.network.restore()
    ann.wait_for_selector("#said :text('Reverted by action 9')")
    table.caught_up(ann)
    assert "Ann rolled" in table.use(ann, "draw")


def stop_checking(table, page):
    page.click(DRAW)
    page.click("#said button:text-is('Stop checking')")
    page.wait_for_selector("#options[aria-busy='false']")
    assert "isn't known whether your move counted" in page.inner_text("#said")


@pytest.mark.parametrize("label", ["draw", "move small", None])
def test_a_draw_that_counted_is_told_so_after_stop_checking(table, ann, label):
    table.network.once_posted = "cut"
    stop_checking(table, ann)
    if label:
        pressed = ann.locator(f"[data-control='{label}'] button")
        pressed.evaluate("uncover")  # On a phone, the warning makes the dock reach past the middle.
        pressed.click()
        ann.wait_for_selector(CHECKING)
    table.network.restore()
    ann.wait_for_selector("#said a:text-is('#8')")
    table.caught_up(ann)
    first, second = table.game.show().facts["Ann.hand"]
    said = ann.inner_text("#said")
    assert "move counted, once" in said
    assert f"Ann rolled {first} and {second}." in said
    assert (table.game.actions, ann.evaluate("localStorage.length")) == (8, 0)


def test_a_draw_that_never_arrived_is_not_taken_after_stop_checking(table, ann):
    table.network.fault, table.network.deaf = "cut", True
    stop_checking(table, ann)
    table.network.restore()
    ann.reload()
    assert "Ann's small goes from 101" in table.use(ann, "move small")
    assert (table.game.actions, table.game.show().facts["Ann.hand"]) == (8, ())
    assert ann.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("arrived", [True, False])
def test_a_request_outlives_its_tab_and_waits_for_its_own_holder(table, tabs, arrived):
    table.start(TABLE, ON_KAHUNA)
    closed, page = tabs(), tabs()
    table.sit(closed, meeple="Ann")
    table.network.fault, table.network.deaf = "cut", not arrived
    closed.click(DRAW)
    closed.wait_for_selector(CHECKING)
    assert closed.evaluate("seat.key") not in closed.evaluate("JSON.stringify(localStorage)")
    closed.close()
    table.network.restore()
    table.watch(page)
    assert "Enter Ann's key to find out" in page.inner_text("#said")
    table.sit(page, referee="Rex")
    table.caught_up(page)
    assert table.game.actions == 7 + arrived
    page.click("#leave")
    table.sit(page, meeple="Ann")
    assert_drew_once(table, page)
