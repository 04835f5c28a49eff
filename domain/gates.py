"""Gates, Worthiness and crowns."""

from .board import ISLAND_OF, ISLANDS, LAST_SQUARE, IslandName
from .meeple import Meeple
from .state import State

WORTHY_KITTENS = 4


def worthy(meeple: Meeple, island: IslandName) -> bool:
    if island == "kittens":
        on_gate = meeple.tokens_at(ISLANDS[island].gate)
        return sum(meeple.kittens[token] for token in on_gate) >= WORTHY_KITTENS
    return island == "kahuna" and meeple.claimed


def landing(state: State, meeple: Meeple, origin: int, target: int, halt: bool) -> int:
    """Where a Token that makes for `target` comes to rest."""
    if ISLAND_OF.get(target, "") == ISLAND_OF.get(origin):
        return target
    for island, (_, _, gate) in ISLANDS.items():
        if target <= gate:
            return target
        if origin <= gate and not state.islands[island].gate_open:
            passes = not halt and gate in meeple.positions.values() and worthy(meeple, island)
            if not passes:
                return gate
    return LAST_SQUARE


def barring_crowns(state: State, meeple: str, island: IslandName) -> list[IslandName]:
    """The crowns that keep this Meeple from taking that Island's as well."""
    if state.settings["one-crown"] == "off":
        return []
    return [other for other in state.crowns(meeple) if other != island]
