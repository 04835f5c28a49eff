"""What many games add up to."""

from msgspec import Struct

from ...domain.board import IslandName
from .measures import Measure


class Origin(Struct, frozen=True):
    """Where in a real game the bots took over, and which Islands had a Royal by then."""

    game: str
    action: int
    round: int
    mid_round: bool
    crowned: list[IslandName]


class Results(Struct, frozen=True):
    """`games` is the number played under each rule set; `actions` counts all of their lines.

    `enacted` and `proposed` name amendments. `stuck` counts the games given up, by the verb that
    kept a Turn from ending. `replaced` has the base's value of each setting in `compare`.
    `unused` are the proposal's new verbs that no bot used.
    """

    games: int
    actions: int
    interrupted: bool
    seed: int
    rounds: int
    seats: dict[str, str]
    rules: dict[str, str]
    compare: dict[str, str] | None
    measures: list[Measure]
    enacted: list[str] = []
    proposed: list[str] = []
    stuck: dict[str, int] = {}
    warnings: list[str] = []
    replaced: dict[str, str] = {}
    unused: list[str] = []
    start: Origin | None = None
