"""The values that amendments add, as amounts that can be summed and compared."""

from ...domain.board import SIZES
from ...domain.rules.ruleset import Ruleset
from ...domain.rules.tracked import Tracked
from ...domain.state import State


def new_values(rules: Ruleset) -> list[Tracked]:
    """The game's own are kept in fields, and so have a `get`."""
    return [value for value in rules.values.values() if value.get is None]


def amounts(state: State, value: Tracked, meeples: list[str]) -> list[int]:
    """One for each holder. A list counts as its length, and true as 1."""
    owners = [None] if value.of == "game" else meeples
    tokens = SIZES if value.of == "token" else (None,)
    held = (value.read(state, owner, token) for owner in owners for token in tokens)
    return [len(one) if type(one) is tuple else int(one) for one in held]
