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
from ..rulings.actions import RULINGS
from ..rulings.script import Rewording

SYNONYMS = {"color": "colour"}
_OTHERS: list[type[Line]] = [Round, Join, Idle, Unidle, Rename, Rule, Enact, Set, Seen, Note]
LINES: dict[str, type[Line]] = {kind.verb: kind for kind in (*_OTHERS, *RULINGS)}


def verbs(rules: Ruleset) -> list[str]:
    return [*rules.verbs, *LINES]


@cache
def any_action() -> Any:
    """The closed list of actions, as a type for a decoder."""
    plays: Any = Union[*declared_actions(), Enacted]
    kinds: list[Any] = [*LINES.values()]
    lines = (k[Union[plays, *k.holds]] if issubclass(k, Rewording) else k for k in kinds)
    return Union[plays, *lines]
