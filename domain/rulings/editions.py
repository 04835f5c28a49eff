"""Editions of the referee's own rules. An old one stays, to check what it judged."""

from ..action import Action
from ..dice import HeldRoll
from ..errors import MalformedError
from ..events.base import Event
from ..events.table import RollHeld, TurnBegan
from ..rules.enact import Enact
from .fallout import Fallout, order_differs
from .rolls import holding


class SecondFallout(Fallout):
    """An `overturn` fells each `enact` that it replays; held dice keep their round's old number."""

    edition = 2

    def _named(self, action: Action) -> set[str]:
        return {action.name} if isinstance(action, Enact) else action.named()

    def roll_events(self) -> list[Event]:
        held = self._rolls.after_ruling(lambda roll: (roll.action, roll.meeple))
        return holding(self._now.held, held)


class FirstFallout(SecondFallout):
    """Any change of order that is left out fells every later Turn; dice are held for one Turn."""

    edition = 1
    _held: tuple[HeldRoll, ...] = ()

    def _is_over(self) -> bool:
        return not self._held and super()._is_over()

    def _take(self, events: list[Event]) -> None:
        super()._take(events)
        if any(type(event) is TurnBegan for event in events):
            self._held = ()

    def _leave_out(self, number: int, action: Action, changed_order: bool) -> None:
        super()._leave_out(number, action, changed_order)
        if changed_order:
            self._turns_fall = self._turns_fall or order_differs(number)
        if (taken := self.script.entries[number - 1].taken).source == "here":
            self._held += tuple(taken.action.rolls())

    def _is_out_of_step(self) -> bool:
        return False

    def roll_events(self) -> list[Event]:
        return [RollHeld(roll) for roll in self._held]


EDITIONS = {kind.edition: kind for kind in (FirstFallout, SecondFallout, Fallout)}
LATEST = max(EDITIONS)


def edition(number: int) -> type[Fallout]:
    if number not in EDITIONS:
        raise MalformedError(
            f"it was judged by edition {number} of the rules, and this version of boardgamia "
            f"knows up to edition {LATEST}; upgrade boardgamia"
        )
    return EDITIONS[number]
