"""The events that pass judgment on an action. None of them changes the state."""

from typing import ClassVar, Literal

from msgspec import Struct

from .base import Event, NewerEvent, Witness

Status = Literal["open", "upheld", "settled", "reverted", "amended", "overturned"]


class Breach(Struct, frozen=True, gc=False, omit_defaults=True):
    """One broken rule, with the values that broke it."""

    rule: str
    reason: str
    rests_on: str | None = None  # A key of `rulebook.READINGS`, if the verdict hangs on one.
    enacted: int | None = None  # The action that enacted the rule, if an amendment made it.

    def __str__(self) -> str:
        since = f", enacted at action {self.enacted}" if self.enacted else ""
        return f"{self.reason} ({self.rule}{since})"


class FoulRecorded(Witness, frozen=True, tag="foul.recorded.v1"):
    round: int
    deed: str
    breaches: tuple[Breach, ...]

    @property
    def format(self) -> int:
        return 2 if any(breach.enacted for breach in self.breaches) else 1

    @property
    def rules(self) -> list[str]:
        return sorted({breach.rule for breach in self.breaches})

    def __str__(self) -> str:
        reasons = "; and ".join(map(str, self.breaches))
        return f"{self.deed}, but {reasons}"


class Ruled(Witness, frozen=True):
    """A ruling gave an earlier action a new status."""

    action: int

    done: ClassVar[str]  # As in "action 7 is upheld".
    leaves: ClassVar[Status | None]  # The status that the action has afterwards.


class FoulUpheld(Ruled, frozen=True, tag="foul.upheld.v1"):
    done = leaves = "upheld"


class FoulSettled(Ruled, frozen=True, tag="foul.settled.v1"):
    done = leaves = "settled"


class ActionReverted(Ruled, frozen=True, tag="action.reverted.v1"):
    """`fell` says why, if the ruling didn't name this action itself."""

    fell: str | None

    done = leaves = "reverted"


class ActionAmended(Ruled, frozen=True, tag="action.amended.v1"):
    """What it became is in the `amend` that was taken."""

    done = leaves = "amended"


class RulingOverturned(Ruled, NewerEvent, frozen=True, tag="ruling.overturned.v1"):
    done = leaves = "overturned"


class ActionRestored(Ruled, NewerEvent, frozen=True, tag="action.restored.v1"):
    """The ruling on it was overturned, and it has its former `status`."""

    status: Status | None

    done = "restored"

    @property
    def leaves(self) -> Status | None:  # type: ignore[override]
        return self.status


class ActionInserted(Witness, NewerEvent, frozen=True, tag="action.inserted.v1"):
    """What was taken, just `after` that action, is in the `insert`."""

    after: int


class DebtFound(Witness, frozen=True, tag="debt.found.v1"):
    """After this ruling, an action that stays would have skipped a mandatory one."""

    action: int
    reason: str


class EffectFailed(Witness, NewerEvent, frozen=True, tag="effect.failed.v1"):
    """An amendment's `do` couldn't be worked out, and so did nothing."""

    reason: str


def substance(event: Event | None) -> object:
    """An event less its wording, which may improve without being a change of rules."""
    if isinstance(event, FoulRecorded):
        return event.rules
    if isinstance(event, ActionReverted | DebtFound):
        return type(event), event.action
    return event
