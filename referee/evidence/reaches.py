"""What each action can change under the rules in force, with all that amendments have added."""

from typing import NamedTuple

from ...domain.action import Action
from ...domain.board import ISLAND_OF
from ...domain.facts import correction
from ...domain.rules.amendments.triggers import fired, occasions
from ...domain.rules.reach import Reach
from ...domain.rules.rounds import ROUND_REACHES
from ...domain.rules.ruleset import Ruleset
from ...domain.rules.tracked import Fact
from ...domain.rules.verb import Verb
from ...domain.state import State

_FIRED_BY = {"move": "position", "recolour": "square"}
_STANDARD = Ruleset()


class Reaches(NamedTuple):
    """`by_verb` has `round` too, and None for a verb that may change anything.

    `amended` are the kinds of fact that players can change in some way that an amendment gave.
    """

    by_verb: dict[str, tuple[Reach, ...] | None]
    amended: frozenset[str]

    @classmethod
    def under(cls, rules: Ruleset) -> "Reaches":
        own = {name: _with_triggers(verb, rules) for name, verb in rules.verbs.items()}
        added = (set(own[name] or ()) - set(_as_declared(name)) for name in own)
        amended = frozenset(reach.kind for reaches in added for reach in reaches)
        # The game's own verbs take it that only they choose Last, move it or colour its Square.
        if amended & {"position", "square"} or any(map(_upsets_last, rules.verbs.values())):
            own = {name: reaches and tuple(map(_blurred, reaches)) for name, reaches in own.items()}
        return cls(own | {"round": (*ROUND_REACHES, *_triggered(rules, "round"))}, amended)

    def to(self, fact: Fact, verb: str) -> list[Reach]:
        reaches = self.by_verb.get(verb, ROUND_REACHES)
        return (
            [Reach(fact.kind)] if reaches is None else [r for r in reaches if r.kind == fact.kind]
        )

    def may_change(self, state: State, action: Action, name: str) -> bool:
        """Whether the action, with any dice and amounts, could change that fact."""
        fact = state.rules.fact(name)
        return any(
            (reach.whose in ("any", "current") or fact.owner == action.actor)
            and (reach.whose != "token" or fact.token == getattr(action, "token", None))
            for reach in self.to(fact, action.verb)
        )


def turned_back(state: State) -> list[int]:
    """The Squares whose colour a trigger restores, so that no page shows what was done to them."""
    if not any(reach.kind == "square" for reach in _triggered(state.rules, "recolour")):
        return []

    def is_restored(square: int) -> bool:
        was = state.colour(square)
        done = [correction(state, f"square.{square}", "red" if was == "purple" else "purple")]
        done += fired(state.rules.triggers, state, done, occasions(state, done))
        return state.after(done).colour(square) == was

    return list(filter(is_restored, ISLAND_OF))


def _triggered(rules: Ruleset, event: str) -> list[Reach]:
    """A trigger has no actor, so it may reach anyone's."""
    scripts = (trigger.script for trigger in rules.triggers if trigger.event == event)
    return [Reach(reach.kind) for script in scripts for reach in script.reaches]


def is_as_declared(verb: Verb) -> bool:
    """Whether no amendment has made it, or changed its conditions or what it can reach."""
    return not verb.amended and (verb.reaches or ()) == _as_declared(verb.name)


def _as_declared(name: str) -> tuple[Reach, ...]:
    return (name in _STANDARD.verbs and _STANDARD.verbs[name].reaches) or ()


def _with_triggers(verb: Verb, rules: Ruleset) -> tuple[Reach, ...] | None:
    if verb.reaches is None:
        return None
    kinds = {reach.kind for reach in verb.reaches}
    events = (event for event, kind in _FIRED_BY.items() if kind in kinds)
    return (*verb.reaches, *(reach for event in events for reach in _triggered(rules, event)))


def _upsets_last(verb: Verb) -> bool:
    if verb.takes is not None:
        return bool(verb.moves)
    return verb.phase not in (None, _STANDARD.verbs[verb.name].phase) or bool(verb.waived)


def _blurred(reach: Reach) -> Reach:
    return reach._replace(whose="own" if reach.whose == "last" else reach.whose, only_if=None)
