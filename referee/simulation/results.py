"""A simulation's figures."""

from msgspec import Struct

from ...domain.board import IslandName
from .leaders import Leaders, Solo
from .measures import Measure


class Origin(Struct, frozen=True):
    """Where in a real game the bots took over, and which Islands had a Royal by then."""

    game: str
    action: int
    round: int
    mid_round: bool
    crowned: list[IslandName]


class Failure(Struct, frozen=True):
    """A `do` that failed in so many games, in play or in a bot's trial, and `why` it first did."""

    what: str
    games: int
    why: str


class Results(Struct, frozen=True):
    """A simulation's figures. `games` counts one rule set's; `actions` counts every line.

    `seats` gives each Meeple's bot. `enacted` and `proposed` name amendments. `stuck` counts the
    games given up, by the verb that kept a Turn from ending. `replaced` has the base's value of
    each setting in `compare`. `unused` are the proposal's new verbs that no bot used, and
    `optional` those that a bot may choose.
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
    leaders: Leaders | None = None
    solo: Solo | None = None
    optional: list[str] = []
    failed: list[Failure] = []
