"""How a game is won: the test that an amendment gives, and the fact `winners`."""

from typing import NamedTuple

from ...events.base import Event
from ...limits import ACTION_STEPS
from ...notation.arguments import winners_value
from ...table import Table
from ...words import listed
from ..articles import Condition, RuleText
from ..tracked import Tracked
from .programs import Test
from .references import MeepleRef, Run

WINNERS = Tracked("winners", "game", (), "Winners", winners_value, holds="meeple", format=2)


class Victory(NamedTuple):
    """The test in force, and the action that enacted it."""

    test: Test
    action: int

    def found(self, state: Table) -> list[Event]:
        """The event that names all who pass the test, if any do. They share a budget of steps."""
        payer = Run(state, {}, ACTION_STEPS)
        winners = tuple(
            meeple.name
            for meeple in state.active()
            if payer.steps >= 0 and self.test.holds_within(payer, {"me": MeepleRef(meeple.name)})
        )
        return [WINNERS.changed(state, None, winners)] if winners else []

    @property
    def game_over(self) -> Condition:
        text = "Once the game is won, no Meeple acts and no round begins."
        article = RuleText(text, (f"E:{self.action}",))
        return Condition("game.over", article, has_won, enacted=self.action)


def has_won(winners: tuple[str, ...]) -> str:
    """`Ann and Bob have won`."""
    return f"{listed(winners)} {'has' if len(winners) == 1 else 'have'} won"
