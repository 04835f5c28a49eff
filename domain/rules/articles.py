"""A rule id with its text and what it rests on, and the conditions that are written beside it.

A basis is `T` (the two enacted texts), `A:name` (another enacted proposal), `D` (our decision) or
`E:N` (the amendment that this game enacted at action N).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

from ..events.verdicts import Breach

Why = str | tuple[str, str | None] | None
"""None if a condition holds. Else the values that break it, and perhaps what that rests on."""
Check = TypeVar("Check", bound=Callable[..., Why])

GATES = "A:you_shall_not_pass"
ROUNDS = "A:round_and_round1"
CLOCK = "A:the_clock_is_ticking"
COLOURING = "A:a_colorful_game_board A:horse_of_a_different_color"
ROYALS = "A:meepistocracy"


class RuleText(NamedTuple):
    text: str
    basis: tuple[str, ...]
    setting: str | None = None


def article(text: str, basis: str = "T", setting: str | None = None) -> RuleText:
    return RuleText(text, tuple(basis.split()), setting)


@dataclass(frozen=True, slots=True)
class Condition:
    """A `timed` one is also given the action's time."""

    rule: str
    article: RuleText
    check: Callable[..., Why]
    timed: bool = False
    enacted: int | None = None

    def breach(self, why: str | tuple[str, str | None]) -> Breach:
        reason, rests_on = (why, None) if isinstance(why, str) else why
        return Breach(self.rule, reason, rests_on, self.enacted)


def rule(
    id: str, text: str, basis: str = "T", setting: str | None = None, *, timed: bool = False
) -> Callable[[Check], Check]:
    """Make a method of an action one of its conditions. They are judged in the order written."""

    def mark(check: Check) -> Check:
        vars(check)["condition"] = Condition(id, article(text, basis, setting), check, timed)
        return check

    return mark


@cache
def conditions_of(kind: type[Any]) -> tuple[Condition, ...]:
    members = {name: m for base in reversed(kind.__mro__) for name, m in vars(base).items()}
    marked = (getattr(member, "condition", None) for member in members.values())
    return tuple(condition for condition in marked if isinstance(condition, Condition))
