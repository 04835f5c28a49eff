"""How a page differs from the one before: what changed, what is new, and what can't be read."""

from collections import Counter
from collections.abc import Container

from ....domain import facts
from ....domain.board import ISLAND_OF
from ....domain.events.base import Value
from ....domain.state import State
from ....domain.words import listed
from ..page.reader import Page
from ..search.edit import Edit
from ..search.explain import may_need_a_claim
from .account import Account


class PageChange:
    """Sorts a page's facts into those that play must explain and those that are simply taken.

    `values_before` are the tracked values that were in force at the page before.
    """

    def __init__(self, account: Account, page: Page, values_before: Container[str]) -> None:
        self._account, self._page, state = account, page, account.state
        was = account.page or Page((), frozenset(), {})
        known = was.facts | _just_enacted(state, page, was, values_before)
        appeared = [name for name in page.facts if name not in known]
        columns = {_column(state, name) for name in known} if appeared else set()
        gone = {name: self._last_read(name) for name in appeared}

        self.returning = [name for name, since in gone.items() if since]
        """The facts that can be read again, after a time when they couldn't."""
        self.last_read = min(filter(None, gone.values()), key=_place, default=None)
        """The account at the last page that showed all of those."""
        self.new = {
            name: page.facts[name]
            for name, since in gone.items()
            if not since and (name in was.unread or _column(state, name) not in columns)
        }
        """What no earlier page has shown, and so can't have been changed wrongly."""
        self.wanted = {name: v for name, v in page.facts.items() if name not in self.new}
        """The facts that play must lead to."""
        self.facts = {
            name
            for name, value in self.wanted.items() - known.items()
            if not facts.exists(state, name)
            or not facts.agree(name, value, known.get(name, facts.read(state, name)))
        }
        """Those of `wanted` that changed."""
        self.unread = [name for name, text in page.unread.items() if was.unread.get(name) != text]
        """The facts that can't be read, and whose cells changed."""

        self.still_unread = {
            key: since
            for key, since in account.last_read.items()
            if not any(key in (name, _column(state, name)) for name in self.returning)
        }
        """`Account.last_read` after this page."""
        if missing := was.facts.keys() - page.facts.keys():
            shown = {_column(state, name) for name in page.facts}
            for name in missing:
                if name in page.unread or _column(state, name) not in shown:
                    key = name if name in page.unread else _column(state, name)
                    self.still_unread.setdefault(key, account)

    def _last_read(self, name: str) -> Account | None:
        last_read = self._account.last_read
        return last_read.get(name) or last_read.get(_column(self._account.state, name))

    def hidden_cause(self, edit: Edit) -> str | None:
        """Why the edit isn't accused, if a fact that can't be read could explain it."""
        state = self._account.state
        changed = [state.rules.fact(name) for name in self.facts]
        # A Turn that the edit only begins counts if some fact of that Meeple's changes.
        turns = Counter(edit.goal.turns_ahead(state)) - Counter((edit.goal.order or ())[:1])
        players = {state.current, *turns}
        players.update(fact.owner for fact in changed)
        places = [fact.owner for fact in changed if fact.kind == "square"]
        for name in (name for name in self.facts if state.rules.fact(name).kind == "position"):
            places += [self.wanted[name], facts.exists(state, name) and facts.read(state, name)]
        islands, lost = set(map(ISLAND_OF.get, places)), edit.goal.out_of_reach(state)

        def matters(name: str) -> bool:
            fact = state.rules.fact(name)
            if fact.kind == "dice" and lost:
                return False  # What is out of reach is so with any faces.
            if fact.kind == "claimed" and not may_need_a_claim(state, fact.owner, self.wanted):
                return False
            if fact.kind == "square":
                return ISLAND_OF[fact.owner] in islands
            return fact.tracked.of not in ("meeple", "token") or fact.owner in players

        causes = [name for name in self._page.unread if matters(name)]
        return f"may hang on {listed(causes[:5])}, which can't be read" if causes else None


def _just_enacted(state: State, page: Page, was: Page, before: Container[str]) -> dict[str, Value]:
    """The facts that are new since that page. No play has touched them, so they are known."""
    new = {kind for kind in state.rules.values if kind not in before} - was.early
    names = (name for name in page.facts if state.rules.fact(name).kind in new) if new else ()
    return {name: facts.read(state, name) for name in names if facts.exists(state, name)}


def _column(state: State, name: str) -> object:
    """A fact, whichever Meeple's it is."""
    if name in state.rules.of_the_game:
        return name
    fact = state.rules.fact(name)
    return fact.kind, fact.token


def _place(account: Account) -> int:
    return account.judgment.place if account.judgment else 0
