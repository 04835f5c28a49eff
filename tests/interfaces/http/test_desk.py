"""The referee's desk confirms exactly what it previewed."""

from pathlib import Path

import pytest
from helpers import DEMO, ROOT, TABLE, lines
from served import API, act, issued, serving
from viewing import in_view, press, scrolls_sideways

pytestmark = pytest.mark.slow
FAIR = (ROOT / "tests" / "interfaces" / "fair.toml").read_text("utf-8")
PAINTED = "set Ann.small.kittens 1; Ann: move small 1 1; set Bob.big.position 22; Ann: paint small 21 22 23"
"""After TABLE, action 8 is a foul."""


def desk_for(page, action):
    page.evaluate(f"viewer.go({action})")
    press(page, "#caption .details")
    press(page, "#sheet .tools button")
    page.wait_for_selector("#desk .remedies button")
    return page.locator("#desk .remedies button").all_inner_texts()


def preview(page, remedy=None, line=None):
    if remedy:
        press(page, f"#desk button:text-is('{remedy}')")
    if line:
        page.fill("#desk [required]", line)
    press(page, "#desk > button")
    page.wait_for_selector("#preview .decision, #preview > .verdict")
    assert not scrolls_sideways(page)
    return page.inner_text("#preview")


def confirm(table, page):
    before = table.game.actions
    press(page, "#preview .decision .primary")
    page.wait_for_selector(f"#said a:text-is('#{before + 1}')")
    page.wait_for_selector("#inspector", state="hidden")
    table.caught_up(page)
    return table.game.log(after=before).actions[0].text.split(" ", 1)[1]


def status(game, action):
    return game.log(after=action - 1, limit=1).actions[0].status


def test_every_ruling_is_made_from_its_action(table, screen):
    game = table.start(file=DEMO)
    table.sit(screen, referee="Rex")
    press(screen, "#findings [data-foul='43']")
    press(screen, "#sheet .tools button")
    assert "5 later actions would fall" in preview(screen, "revert")
    screen.get_by_label("Why").fill("voted 2-1")
    assert screen.inner_text("#preview") == ""  # It was of another line.
    assert "measured at action 115" in preview(screen)
    assert confirm(table, screen) == "revert 43 by Rex -- voted 2-1"
    assert [status(game, n) for n in (43, 46, 63, 81, 102, 114)] == ["reverted"] * 6

    assert desk_for(screen, 116) == ["insert", "overturn"]
    preview(screen, "overturn")
    assert (confirm(table, screen), status(game, 43)) == ("overturn 116 by Rex", "open")

    for action, remedy, left in ((43, "uphold", "upheld"), (106, "settle", "settled")):
        assert desk_for(screen, action) == ["uphold", "settle", "revert", "amend", "insert"]
        assert "No fact would change" in preview(screen, remedy)
        confirm(table, screen)
        assert status(game, action) == left

    assert desk_for(screen, 115) == ["revert", "amend", "insert"]
    press(screen, "#desk button:text-is('amend')")
    assert screen.input_value("#desk [required]") == "amend 115 move big 3 3"
    assert "can't come from" in preview(screen, line="amend 115 move big 9 9")
    assert "Bob.big.position 28 → 29" in preview(screen, line="amend 115 move big 3 4")
    confirm(table, screen)
    desk_for(screen, 115)
    assert "square.300 white → red" in preview(screen, "insert", "insert 115 Cy: colour 300 red")
    confirm(table, screen)
    assert (game.show().facts["Bob.big.position"], game.show().facts["square.300"]) == (29, "red")


def test_a_stale_preview_cannot_be_confirmed(table, screen):
    game = table.start(TABLE, PAINTED)
    table.sit(screen, referee="Rex")
    desk_for(screen, 8)
    assert "no later action would fall" in preview(screen, "revert")
    game.do("Ann: end", "Bob: adopt big", "Bob: move big 1 1", "Bob: paint big 31 32 33")
    screen.wait_for_selector("#preview :text('no longer holds')")
    assert screen.locator("#preview .primary").count() == 0
    press(screen, "#preview button:text-is('Preview again')")
    screen.wait_for_selector("#preview .primary:text('let 2 later actions fall')")
    confirm(table, screen)
    assert [status(game, n) for n in (8, 10, 11, 12)] == ["reverted", "reverted", None, "reverted"]


def test_nor_can_one_that_the_page_has_not_heard_is_stale(table, screen):
    game = table.start(TABLE, PAINTED)
    table.sit(screen, referee="Rex")
    desk_for(screen, 8)
    preview(screen, "revert")
    screen.evaluate("() => { window.add = viewer.add; viewer.add = () => {}; }")
    game.do("Ann: end", "Bob: adopt big")
    press(screen, "#preview .primary")
    screen.wait_for_selector("#said :text('moved on')")
    screen.evaluate("() => { viewer.add = window.add; }")
    screen.wait_for_selector("#preview :text('no longer holds')")
    assert game.actions == 10


def test_a_fouls_impact_says_when_it_is_out_of_date(table, screen):
    game = table.start(TABLE, PAINTED)
    table.watch(screen)
    press(screen, "#findings [data-foul='8']")
    screen.wait_for_selector("#impact :text('no later action would fall')")
    game.do("Ann: end", "Bob: adopt big")
    press(screen, "#impact .warning button")
    screen.wait_for_selector("#impact :text('1 later action would fall')")
    assert "measured at action 10" in screen.inner_text("#impact")


def test_a_ruling_on_the_wrong_number_is_warned_of_before_and_after(table, screen):
    table.start(TABLE, PAINTED)
    table.sit(screen, referee="Rex")
    press(screen, "button:text('Enter a line')")
    assert "uphold does nothing to action 6" in preview(screen, line="uphold 6")
    confirm(table, screen)
    assert "uphold does nothing to action 6" in screen.inner_text("#said")
    assert in_view(screen, "#said")


def test_a_double_tap_on_confirm_leaves_the_receipt_and_the_present(table, screen):
    table.start(TABLE, PAINTED)
    table.sit(screen, referee="Rex")
    desk_for(screen, 8)
    preview(screen, "uphold")
    table.tap_twice(screen, "#preview .primary")
    assert in_view(screen, "#said [data-receipt='9']")
    assert (screen.inner_text("#where b"), "#" in screen.url) == ("Action 9", False)


def test_a_foul_is_confirmed_as_one(table, screen):
    game = table.start(TABLE)
    table.sit(screen, referee="Rex")
    press(screen, "button:text('Enter a line')")
    assert "Confirm, as a foul" in preview(screen, line="Bob: move big")
    confirm(table, screen)
    assert game.audit().findings[0].rules == ["turn.current"]


def test_an_amendment_is_previewed_and_players_use_its_verbs(table, screen):
    game = table.start(TABLE, "Ann: move small 1 1")
    table.sit(screen, referee="Rex")
    press(screen, "button:text('Enact an amendment')")
    assert "line 1" in preview(screen, line="name = ")
    assert "pot none → 0" in preview(screen, line=f"```toml\n{FAIR}```\n")
    shown = preview(screen, line=FAIR + "# Past 16 KiB. " * 1200)
    assert ["bid" in shown, "pot none → 0" in shown, game.actions] == [True, True, 5]
    confirm(table, screen)
    assert "<img src=x" in screen.text_content("#now pre")
    screen.get_by_role("button", name="Leave").click()

    table.sit(screen, meeple="Ann")
    assert screen.locator("#options form").count() < 20
    table.use(screen, "bid", "Bob big", "42")
    table.use(screen, "dye", "77", "green")
    screen.get_by_role("button", name="Leave").click()

    table.sit(screen, meeple="Bob")
    assert screen.text_content("#options .values") == "Lucky no"
    table.use(screen, "cheer Bob")
    assert screen.text_content("#options .values") == "Lucky yes"
    assert screen.inner_text("#meeples [data-fact='pot']") == "Pot 42"
    assert screen.inner_text("#meeples [data-fact='Bob.lucky']") == "Lucky yes"
    assert game.show().facts["square.77"] == "green"


def test_only_a_referee_enacts_and_only_from_text(demo):
    Path("fair.toml").write_text(FAIR)
    referee, ann = issued("referee", "Rex"), issued("meeple", "Ann")
    with serving() as client:
        assert act(client, ann, f"enact\n```\n{FAIR}```").status_code == 403
        for line in lines("enact fair.toml; enact snakes; amend 5 enact fair.toml"):
            assert act(client, referee, line).status_code == 400
            tried = client.post(f"{API}/preview", json={"line": line}, headers={"authorization": f"Bearer {referee}"})  # fmt: skip
            assert tried.status_code == 400
    assert demo.actions == 115


def test_nothing_moves_or_is_lost_while_a_referee_reads(table, screen):
    game = table.start(TABLE, PAINTED)
    table.sit(screen, referee="Rex")
    press(screen, "#caption .details")
    game.do("Ann: end")
    table.caught_up(screen)
    press(screen, "#sheet button:text-is('Rule on action 8…')")
    preview(screen, "revert")
    press(screen, "#preview [data-fact='square.22']")
    screen.press("#desk [required]", "Escape")
    assert confirm(table, screen) == "revert 8 by Rex"


def test_sprint_typed_for_one_meeple_is_not_kept_for_the_next(table, page):
    table.start(TABLE, "Ann: move small 1 1")
    table.sit(page, referee="Rex")
    page.fill("[data-control='Ann: move big'] input", "3")
    table.use(page, "Ann: end")
    assert page.input_value("[data-control='Bob: move big'] input") == "0"


def test_the_referees_own_press_makes_a_preview_stale(table, page):
    table.start(TABLE, PAINTED)
    table.sit(page, referee="Rex")
    desk_for(page, 8)
    preview(page, "revert")
    page.press("[data-control='Ann: end'] button", "Enter")
    page.wait_for_selector("#said a:text-is('#9')")
    table.caught_up(page)
    assert "moved on since action 8" in page.inner_text("#preview .decision")
    assert [page.locator(f"#preview .{kind}").count() for kind in ("stale", "primary")] == [1, 0]


def test_a_hung_confirm_is_checked_and_counts_once(table, tabs):
    game, page = table.start(TABLE, PAINTED), tabs("phone")
    table.sit(page, referee="Rex")
    desk_for(page, 8)
    preview(page, "revert")
    table.network.once_posted = "hang"
    press(page, "#preview .primary")
    page.wait_for_selector("#said :text('Checking whether')")
    assert in_view(page, "#said")
    table.network.restore()
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_selector("#said a:text-is('#9')")
    page.wait_for_selector("#inspector", state="hidden")
    assert (game.actions, status(game, 8)) == (9, "reverted")


def test_an_empty_game_has_no_action_to_rule_on(table, page):
    table.start()
    table.sit(page, referee="Rex")
    page.click("button:text('Rule on this action')")
    assert "no action to rule on yet" in page.inner_text("#said")
    assert page.is_hidden("#inspector")


def test_a_deleted_game_leaves_nothing_to_press(table, page):
    table.start(TABLE, PAINTED)
    table.sit(page, referee="Rex")
    desk_for(page, 8)
    preview(page, "revert")
    table.store.delete(table.name)
    page.wait_for_selector("#said :text('has been deleted')")
    assert page.locator(":is(#seat, #sheet) :is(button, input):visible").count() == 0
