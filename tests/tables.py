"""A live page in a real browser, against a real server."""

import itertools

from helpers import lines

ON_KAHUNA = "set Ann.small.position 101; set Ann.medium.position 102; set Ann.big.position 103"
_NUMBERS = itertools.count(1)


class Table:
    def __init__(self, store, network):
        self.store, self.network = store, network
        self.name = f"game-{next(_NUMBERS)}"
        self.game = None

    def start(self, *told, file=None):
        """The server's rolls are real. On a board with colours, fix them with `rule dice.TYPE 1/1`."""
        self.game = self.store.import_file(file, self.name) if file else self.store.new(self.name)
        if told:
            self.game.do(*lines(*told), force=True)
        return self.game

    def watch(self, page, url=None):
        page.goto(f"{url or self.network.url}/games/{self.name}")
        page.wait_for_selector("#connection:text-is('live')")

    def sit(self, page, url=None, **holder):
        self.watch(page, url)
        page.fill("#key", self.store.issue_key(self.name, **holder)[1])
        page.keyboard.press("Enter")
        page.wait_for_selector("#options h2")

    def caught_up(self, page):
        """Waits until the page, and any seat on it, is at the game's last action."""
        last = self.game.actions
        page.wait_for_function(
            f"viewer.game.last === {last} && (seat.shown?.action ?? {last}) === {last}"
            " && byId('options').ariaBusy !== 'true'"
        )

    def tap_twice(self, page, selector):
        """The second comes once the first is answered. The page's timers wait, so it is never late."""
        before = self.game.actions
        page.locator(selector).evaluate("(node) => node.scrollIntoView({ block: 'center' })")
        box = page.locator(selector).bounding_box()
        spot = box["x"] + 30, box["y"] + box["height"] / 2
        page.evaluate(
            """() => {
              const set = setTimeout;
              window.setTimeout = (then, ms) => (ms === SECOND_TAP_SECONDS * 1000 ? 0 : set(then, ms));
            }"""
        )
        page.mouse.click(*spot)
        page.wait_for_selector(f"#said a:text-is('#{before + 1}')")
        self.caught_up(page)
        page.mouse.click(*spot)
        self.caught_up(page)

    def use(self, page, label, *choices, **fields):
        """Fills in a control, presses it, and gives what the page then says."""
        form, before = page.locator(f"[data-control='{label}']"), self.game.actions
        for place, choice in enumerate(choices):
            form.locator("select").nth(place).select_option(choice)
        for name, value in fields.items():
            form.get_by_label(name).fill(value)
        form.get_by_role("button").click()
        page.wait_for_selector(f"#said a:text-is('#{before + 1}')")
        self.caught_up(page)
        return page.inner_text("#said")
