"""The event that begins every action."""

from typing import Generic

from typing_extensions import TypeVar

from ..action import Action, Cause
from ..dice import Source
from .base import Event
from .table import Moment

Asked = TypeVar("Asked", bound=Action, default=Action, covariant=True)
"""A decoder needs the closed list of actions; code needs only what they have in common."""


class ActionTaken(Event, Generic[Asked], frozen=True, omit_defaults=True, tag="action.taken.v1"):
    """`source` says who made its roll, if it has one."""

    action: Asked
    time: Moment | None = None
    by: str | None = None
    note: str | None = None
    label: str | None = None
    source: Source = "reported"
    keyholder: str | None = None  # Whose key the server took it with, whatever `by` says.

    @property
    def cause(self) -> Cause:
        return self.action.cause

    @property
    def format(self) -> int:
        return self.action.format
