"""One pass through the live page in a second browser."""

import pytest
from firefox import firefox
from helpers import DEMO


@pytest.mark.slow
def test_firefox_steps_follows_and_recovers_a_lost_move(table):
    # Bob's small is on 62. With fair dice it may land on the orange 66, and owe `rust` before `end`.
    game = table.start("rule dice.red-silver 1/1", file=DEMO)
    key = table.store.issue_key(table.name, meeple="Bob")[1]
    with firefox() as browser:
        browser.ask("Navigate", url=f"{table.network.url}/games/{table.name}#42.")
        browser.click("//button[@aria-label='Next action']")
        browser.find("//*[@id='caption'][contains(., 'Ann painted 17, 22 and 23.')]")
        browser.find("//*[@data-square='22'][@data-colour='purple']")
        browser.ask("ElementSendKeys", id=browser.find("//*[@id='key']"), text=key)
        browser.click("//button[.='Sit down']")
        browser.click("//button[@aria-label='End']")
        table.network.once_posted = "502"
        browser.click("//button[.='move small']")
        browser.find("//*[@id='said'][contains(., 'Checking whether your move counted')]")
        table.network.restore()
        browser.find("//*[@id='said'][contains(., '#117 Bob rolled 1 and 1.')]")
        browser.find("//*[@id='where']/b[.='Action 117']")
        game.do("Bob: end")
        browser.find("//*[@id='where']/b[.='Action 118']")
        browser.find("//*[@id='connection'][.='live']")
