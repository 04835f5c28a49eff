"""The live board, in real Chromium against a real server."""

import pytest
from helpers import TABLE, lines
from served import API, issued, serving

from boardgamia.api import Store


def test_a_turn_is_played_in_a_browser_while_another_watches(demo, page, browser):
    demo.do(
        "Bob: end",
        "set Ann.big.kittens 2",
        "set Ann.medium.position 12",
        "rule dice.blue-white 1/1",
    )
    key, watcher = issued("meeple", "Ann"), browser.new_page()
    with serving() as client:
        watcher.goto(f"{client.base_url}/games/g")
        page.goto(str(client.base_url))
        page.get_by_role("link", name="g", exact=True).click()
        page.fill("#key", key)
        page.get_by_role("button", name="Sit down").click()

        def use(label, **fields):
            form = page.locator("#options[aria-busy=false] form, #options:not([aria-busy]) form")
            form = form.filter(has=page.get_by_role("button", name=label, exact=True))
            for name, value in fields.items():
                form.get_by_label(name).fill(value)
            before = demo.actions
            form.get_by_role("button").click()
            page.wait_for_selector(f"#where b:text-is('Action {before + 1}')")

        use("move small", Sprint="2")
        use("give big medium", Kittens="2")
        use("paint medium")
        use("end")
        watcher.wait_for_selector(f"#where b:text-is('Action {demo.actions}')")
        assert "Cy's Turn" in watcher.inner_text("#where")
        page.click("#marks [data-foul='43']")
        page.wait_for_selector("#impact :text('5 later actions would fall')")
        assert not [
            url for url in page.asked if key in url or not url.startswith(str(client.base_url))
        ]
        for tab in (page, watcher):
            tab.goto("about:blank")
    assert [action.text.split(" ", 1)[1] for action in demo.log(after=119).actions] == [
        "Ann: move small 1 1 sprint 2 by Ann", "Ann: give 2 big medium by Ann",
        "Ann: paint medium 1 2 3 by Ann", "Ann: end by Ann",
    ]  # fmt: skip


@pytest.mark.slow
def test_the_controls_never_take_an_action_that_was_not_chosen(page):
    with Store("t.db") as store, pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOARDGAMIA_DB", "t.db")
        game = store.new("g")
        game.do(*lines(TABLE))
        key = issued("meeple", "Ann")
        with serving() as client:
            assert client.get("/games/nope").status_code == 404
            bob = {"authorization": f"Bearer {issued('meeple', 'Bob')}"}
            assert client.get(f"{API}/seat", headers=bob).json()["aside"] == ["colour"]
            page.goto(f"{client.base_url}/games/g")
            page.fill("#key", key)
            page.keyboard.press("Enter")
            page.fill("[data-control='move big'] input", "3")
            game.do("Bob: colour 70 red")
            page.wait_for_function("live.tag === '\"5\"'")
            page.keyboard.press("Enter")
            page.wait_for_function("live.tag === '\"6\"' && byId('options').ariaBusy === 'false'")
            page.dblclick("[data-control='move small'] button", delay=400)
            page.wait_for_function("live.tag !== '\"6\"' && byId('options').ariaBusy === 'false'")
            page.goto("about:blank")
        moves = [action.text.split(": ")[1].split() for action in game.log(after=5).actions]
    assert [(words[1], "sprint" in words) for words in moves] == [("big", True), ("small", False)]
