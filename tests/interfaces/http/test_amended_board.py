"""Amendments over HTTP and on the live board."""

from pathlib import Path

import pytest
from helpers import ROOT, TABLE, lines
from served import act, issued, serving

from boardgamia.api import Store

FAIR = (ROOT / "tests" / "interfaces" / "fair.toml").read_text("utf-8")


@pytest.mark.slow
def test_a_referee_enacts_text_and_players_use_its_verbs(page, monkeypatch):
    monkeypatch.setenv("BOARDGAMIA_DB", "t.db")
    Path("fair.toml").write_text(FAIR)
    with Store() as store:
        game = store.new("g")
        game.do(*lines(TABLE), "Ann: move small 1 1")
        referee, ann, bob = issued("referee", "Rex"), *(issued("meeple", n) for n in ("Ann", "Bob"))

        def sit(key):
            page.fill("#key", key)
            page.keyboard.press("Enter")

        def use(label, *choices):
            form, before = page.locator(f"[data-control='{label}']"), game.actions
            for place, choice in enumerate(choices):
                form.locator("select").nth(place).select_option(choice)
            form.get_by_role("button").click()
            page.wait_for_function(
                f"live.tag === '\"{before + 1}\"' && byId('options').ariaBusy === 'false'"
            )

        with serving() as client:
            assert act(client, ann, f"enact\n```\n{FAIR}```").status_code == 403
            for line in ("enact fair.toml", "enact snakes", "amend 5 enact fair.toml"):
                assert act(client, referee, line).status_code == 400
            assert game.actions == 5

            page.goto(f"{client.base_url}/games/g")
            sit(referee)
            page.get_by_label("An amendment").fill(FAIR + "# Past 16 KiB. " * 1200)
            use("Enact")
            assert "<img src=x" in page.text_content("#now pre")
            page.get_by_role("button", name="Leave").click()

            sit(ann)
            page.wait_for_selector("[data-control='dye']")
            assert page.locator("#options form").count() < 20
            use("bid", "Bob big", "42")
            use("dye", "77", "green")
            page.get_by_role("button", name="Leave").click()

            sit(bob)
            use("cheer Bob")
            assert page.inner_text("#meeples [data-fact='pot']") == "Pot 42"
            assert page.inner_text("#meeples [data-fact='Bob.lucky']") == "Lucky yes"
            page.goto("about:blank")
        assert game.show().facts["square.77"] == "green"
