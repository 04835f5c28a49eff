"""Rulings as they are asked for. What they do depends on history: see `domain.history`."""

from ..words import listed
from .base import Action
from .colours import Colour, Mix, Rust
from .kahuna import Claim, Discard, Draw
from .kittens import Adopt, Cattack, Give, Paint
from .movement import Hop, Move, Retreat, Teleport
from .rounds import End, Penalty
from .royalty import Crown, Gate

Reference = int | str | tuple[int, int]
"""An earlier action by number or by label, or a range of them."""

AnyTurnAction = (
    Adopt | Retreat | Move | Rust | Draw | Discard | Hop | Teleport
    | Give | Paint | Cattack | Mix | Claim | Crown | Gate | End
)  # fmt: skip
AnyMeepleAction = AnyTurnAction | Colour | Penalty


def spelled(reference: Reference) -> str:
    if isinstance(reference, tuple):
        return f"{reference[0]}-{reference[1]}"
    return f"@{reference}" if isinstance(reference, str) else str(reference)


class Ruling(Action, frozen=True):
    targets: tuple[Reference, ...]

    def deed(self) -> str:
        return f"A ruling was made to {self.verb} {listed(map(spelled, self.targets))}"


class Uphold(Ruling, frozen=True):
    pass


class Settle(Ruling, frozen=True):
    pass


class Revert(Ruling, frozen=True):
    pass


class Amend(Ruling, frozen=True):
    """One target, whose Meeple is treated as having done `instead`."""

    instead: AnyMeepleAction


# For hot loops: `isinstance` is slow to say no to a Struct.
RULINGS = frozenset(kind.verb for kind in Ruling.__subclasses__())
