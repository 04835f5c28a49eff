"""Every verb that a line can begin with."""

from functools import cache
from typing import Any, Union

from ..rules.amendments.enacted import Enacted
from ..rules.clerical import Idle, Join, Note, Rename, Rule, Seen, Set, Unidle
from ..rules.enact import Enact
from ..rules.lines import Line
from ..rules.rounds import Round
from ..rules.ruleset import Ruleset
from ..rules.verbs import declared_actions
from ..rulings.actions import AMENDABLE, INSERTABLE, Amend, Insert, Overturn, Revert, Settle, Uphold

SYNONYMS = {"color": "colour"}
LINES: dict[str, type[Line]] = {
    kind.verb: kind
    for kind in (
        *(Round, Join, Idle, Unidle, Rename, Rule, Enact, Set, Seen, Note),
        *(Uphold, Settle, Revert, Amend, Insert, Overturn),
    )
}


def verbs(rules: Ruleset) -> list[str]:
    return [*rules.verbs, *LINES]


@cache
def any_action() -> Any:
    """The closed list of actions, as a type for a decoder."""
    plays: Any = Union[*declared_actions(), Enacted]
    instead: Any = Union[plays, *AMENDABLE]
    late: Any = Union[plays, *INSERTABLE]
    lines = (kind for kind in LINES.values() if kind not in (Amend, Insert))
    return Union[plays, Amend[instead], Insert[late], *lines]
