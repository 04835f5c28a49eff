"""Gates, Worthiness and crowns."""

from ..board import ISLANDS, LAST_SQUARE, IslandName
from ..meeple import Meeple
from ..table import Table

WORTHY_KITTENS = 4
# From each Position. The last Gate is left out: nothing passes it, open or closed.
GATES_AHEAD = [
    [(island, span.gate) for island, span in ISLANDS.items() if at <= span.gate < LAST_SQUARE]
    for at in range(LAST_SQUARE + 1)
]


def worthy_by_default(meeple: Meeple, island: IslandName) -> bool:
    if island == "kittens":
        on_gate = meeple.tokens_at(ISLANDS[island].gate)
        return sum(meeple.kittens[token] for token in on_gate) >= WORTHY_KITTENS
    return island == "kahuna" and meeple.claimed


def landing(state: Table, meeple: Meeple, origin: int, target: int, halt: bool) -> int:
    """Where a Token that makes for `target` comes to rest."""
    for island, gate in GATES_AHEAD[origin]:
        if target <= gate:
            return target
        if not state.islands[island].gate_open:
            passes = (
                not halt
                and gate in meeple.positions.values()
                and state.rules.worthy(state, meeple, island)
            )
            if not passes:
                return gate
    return min(target, LAST_SQUARE)


def barring_crowns(state: Table, meeple: str, island: IslandName) -> list[IslandName]:
    """The crowns that keep this Meeple from taking that Island's as well."""
    if state.settings["one-crown"] == "off":
        return []
    return [other for other in state.crowns(meeple) if other != island]
