"""One class a verb, each with its own conditions and effects."""

from typing import get_args

from .base import Action, MeepleAction, TokenAction, TurnAction
from .clerical import Idle, Join, Rule, Seen, Set, Unidle
from .colours import Colour, Mix, Rust
from .kahuna import Claim, Discard, Draw
from .kittens import Adopt, Cattack, Give, Paint
from .movement import Hop, Move, Retreat, Teleport
from .rounds import End, Penalty, Round
from .royalty import Crown, Gate
from .rulings import Amend, AnyMeepleAction, AnyTurnAction, Revert, Ruling, Settle, Uphold

AnyAction = (
    AnyMeepleAction | Round | Join | Idle | Unidle | Rule | Set | Seen
    | Uphold | Settle | Revert | Amend
)  # fmt: skip

TURN_TABLE: tuple[type[TurnAction], ...] = get_args(AnyTurnAction)  # In Phase order.
VERBS: dict[str, type[Action]] = {kind.verb: kind for kind in get_args(AnyAction)}

__all__ = [
    "TURN_TABLE", "VERBS", "Action", "Adopt", "Amend", "AnyAction", "AnyMeepleAction", "Cattack",
    "Claim", "Colour", "Crown", "Discard", "Draw", "End", "Gate", "Give", "Hop", "Idle", "Join",
    "MeepleAction", "Mix", "Move", "Paint", "Penalty", "Retreat", "Revert", "Round", "Rule",
    "Ruling", "Rust", "Seen", "Set", "Settle", "Teleport", "TokenAction", "TurnAction", "Unidle",
    "Uphold",
]  # fmt: skip
