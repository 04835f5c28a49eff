"""A live page is sent what changed, and ends up as a fresh one would be."""

import httpx
import pytest
from helpers import DEMO, TABLE, lines
from viewing import assert_agrees

slow = pytest.mark.slow
LISTS = ("#tally", "#findings", "#rulings", "#holdings", "#reigns", "#whose", "#race", "#marks", "#now", "#rules-since")  # fmt: skip
EVERY_KIND = (
    "Bob: end; Ann: claim; join Di; rename Cy Cyrus; revert 43; set royal.kahuna Cyrus; enact snakes;"
    "insert 118 Di: colour 300 red; overturn 120; rename Cyrus Dirk; set royal.kittens none; uphold 106;"
    "set order empty; round Ann Bob Dirk Di; join Ed; revert 130; Bob: move big 1 1 -- revision 9, dice assumed"
)


def ask(table, event, head, **more):
    query = {"event": event, "head": head, **more}
    return httpx.get(f"{table.network.url}/games/{table.name}/news", params=query, trust_env=False, timeout=30)  # fmt: skip


def test_news_holds_only_what_is_new(table):
    game = table.start(file=DEMO)
    seen = game.head()
    assert ask(table, seen.event, seen.digest).json() == {}
    game.do("Bob: move small 1 1")
    news = ask(table, seen.event, seen.digest, wait="true").json()
    assert set(news) == {"head", "events", "after", "steps", "sentences", "laps"}
    assert (news["after"], news["sentences"]) == (115, ["Bob moved small by 1+1."])
    assert ask(table, seen.event, "0" * 64).status_code == 409
    assert ask(table, 10**6, seen.digest).status_code == 409
    assert ask(table, seen.event, "nonsense").status_code == 400


@slow
def test_a_page_that_followed_is_the_page_that_is_opened_afresh(table, screen, page):
    game = table.start(file=DEMO)
    table.watch(screen)
    for line in lines(EVERY_KIND):
        game.do(line, force=True)
        table.caught_up(screen)
        assert_agrees(screen, game, game.actions)
    table.watch(page)
    assert [screen.inner_html(part) for part in LISTS] == [page.inner_html(part) for part in LISTS]
    screen.evaluate("viewer.go(119)")
    game.do("note -- a reader of the past stays there")
    table.caught_up(screen)
    assert_agrees(screen, game, 119)


@slow
def test_an_action_sends_a_seated_player_under_five_kilobytes(table, screen):
    game = table.start(file=DEMO)
    table.sit(screen, meeple="Bob")
    table.network.replies.clear()
    game.do("Bob: move small 1 1")
    table.caught_up(screen)
    assert 0 < sum(size for _, size in table.network.replies) < 5_000


@slow
@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_eight_tabs_share_six_connections(table, tabs, size):
    game = table.start(TABLE)
    pages = [tabs(size) for _ in range(8)]
    for page in pages[:-1]:
        table.watch(page)
    table.sit(pages[-1], meeple="Ann")
    table.use(pages[-1], "move small")
    for page in pages:
        page.wait_for_selector(f"#where b:text-is('Action {game.actions}')", timeout=9_000)


@slow
def test_a_hung_connection_is_not_called_live(table, screen):
    game = table.start(TABLE)
    table.watch(screen)
    table.network.fault = "hang"
    game.do("Ann: move small")
    screen.wait_for_selector("#connection:text-is('reconnecting')")
    table.network.restore()
    table.caught_up(screen)


@slow
def test_a_hidden_tab_holds_no_connection_and_catches_up_when_it_is_shown(table, screen):
    def hide(hidden):  # Playwright keeps every tab visible.
        return screen.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
              return byId("connection").textContent;
            }""",
            hidden,
        )

    game = table.start(TABLE)
    table.sit(screen, meeple="Bob")
    hide(True)
    screen.wait_for_selector("#connection:text-is('live')")
    assert not screen.evaluate("news.listen()")  # It would be true of a request that was held.
    game.do("Ann: move small 1 1", "Ann: end")
    assert hide(False) == "connecting"
    table.caught_up(screen)
    assert "Bob rolled" in table.use(screen, "move big")


@slow
def test_a_game_that_is_deleted_says_so(table, page):
    table.start(TABLE)
    table.watch(page)
    table.store.delete(table.name)
    page.wait_for_selector("#said :text('has been deleted')")
    assert page.inner_text("#connection") == "stopped"
