"""The Meeples' verbs, a file to a Phase, in the order of the Turn table.

To add one, declare it in its Phase's file, beside any `Tracked` value that it needs. Give each
a `format` that no release has yet: stored games then keep their meaning.
"""

from collections.abc import Iterator
from functools import cache

from ..meeple_action import MeepleAction
from ..tracked import Tracked
from . import outside, phase_1, phase_2, phase_3, phase_4, phase_5, phase_6
from .outside import Colour, Penalty
from .phase_1 import Adopt, Retreat
from .phase_2 import Discard, Draw, Move, Rust
from .phase_3 import Give, Hop, Paint, Teleport
from .phase_4 import Cattack, Mix
from .phase_5 import Claim, Crown, Gate
from .phase_6 import End

__all__ = [
    "Adopt", "Cattack", "Claim", "Colour", "Crown", "Discard", "Draw", "End", "Gate", "Give", "Hop",
    "Mix", "Move", "Paint", "Penalty", "Retreat", "Rust", "Teleport", "declared_actions",
    "declared_values",
]  # fmt: skip


def _declarations() -> Iterator[object]:
    for module in (phase_1, phase_2, phase_3, phase_4, phase_5, phase_6, outside):
        for found in vars(module).values():
            if isinstance(found, Tracked) or getattr(found, "__module__", "") == module.__name__:
                yield found


@cache
def declared_actions() -> tuple[type[MeepleAction], ...]:
    kinds = (found for found in _declarations() if isinstance(found, type))
    return tuple(
        k for k in kinds if issubclass(k, MeepleAction) and k.effects is not MeepleAction.effects
    )


def declared_values() -> tuple[Tracked, ...]:
    return tuple(dict.fromkeys(found for found in _declarations() if isinstance(found, Tracked)))
