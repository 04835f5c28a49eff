"""Every verb that a line can begin with."""

from functools import cache
from typing import Any, Union

from ..rules.amendments.enacted import Enacted
from ..rules.clerical import Idle, Join, Rule, Seen, Set, Unidle
from ..rules.enact import Enact
from ..rules.lines import Line
from ..rules.rounds import Round
from ..rules.ruleset import Ruleset
from ..rules.verbs import declared_actions
from ..rulings.actions import Amend, Revert, Settle, Uphold

SYNONYMS = {"color": "colour"}
LINES: dict[str, type[Line]] = {
    kind.verb: kind
    for kind in (Round, Join, Idle, Unidle, Rule, Enact, Set, Seen, Uphold, Settle, Revert, Amend)
}


def verbs(rules: Ruleset) -> list[str]:
    return [*rules.verbs, *LINES]


@cache
def any_action() -> Any:
    """The closed list of actions, as a type for a decoder."""
    plays: Any = Union[*declared_actions(), Enacted]
    return Union[plays, Amend[plays], *(kind for kind in LINES.values() if kind is not Amend)]
