"""Phase 6: the end of the Turn."""

from collections.abc import Sequence
from typing import Self

from ...events.base import Event
from ...events.taken import ActionTaken
from ...meeple import Meeple
from ...table import Table
from ..meeple_action import Format1Action
from ..reach import Reach
from .common import leave_order


class End(Format1Action, frozen=True):
    phase = 6
    limit = "none"
    reaches = (Reach("order"),)

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        return leave_order(state, me.name, taken.time)

    def deed(self) -> str:
        return f"{self.meeple} ended their Turn"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        return [cls(me.name)]
