"""What each action can change under the rules in force, with all that amendments have added."""

from collections.abc import Iterable
from typing import NamedTuple

from ....domain.action import Action
from ....domain.board import ISLAND_OF
from ....domain.facts import correction
from ....domain.rules.amendments.triggers import fired, occasions
from ....domain.rules.reach import Reach, Use
from ....domain.rules.rounds import ROUND_REACHES
from ....domain.rules.ruleset import Ruleset
from ....domain.rules.tracked import Fact
from ....domain.rules.verb import Verb
from ....domain.state import State

_FIRED_BY = {"move": "position", "recolour": "square", "royal": "royal"}
_STANDARD = Ruleset()


class Reaches(NamedTuple):
    """`by_verb` has `round` too, and None for a verb that may change anything.

    `amended` are the kinds of fact that players can change in some way that an amendment gave.
    """

    by_verb: dict[str, tuple[Reach, ...] | None]
    amended: frozenset[str]
    early: tuple[Use, ...]  # What can move a Token before its owner's Phase 1 is over.
    by_kind: dict[str, list[tuple[str, Reach]]]  # Filled in by `of_verbs`.

    @classmethod
    def under(cls, rules: Ruleset) -> "Reaches":
        own = {name: _with_triggers(verb, rules) for name, verb in rules.verbs.items()}
        added = (set(own[name] or ()) - set(_as_declared(rules.verbs[name])) for name in own)
        amended = frozenset(reach.kind for reaches in added for reach in reaches)
        for name in (name for name in own if rules.verbs[name].moves):
            own[name] = own[name] and tuple(r._replace(makes_last=True) for r in own[name] or ())
        own["round"] = (*ROUND_REACHES, *_triggered(rules, "round"), *_triggered(rules, "turn"))
        # A verb's `only_if` takes it that Squares change only as the first rules have them.
        blur = "square" in amended or any(map(_recolours_anew, rules.verbs.values()))
        changing = {reach.kind for reaches in own.values() for reach in reaches or ()}
        fixed = set() if None in own.values() else rules.of_the_game.keys() - changing
        scripts = [script for verb in rules.verbs.values() for script in verb.scripts]
        scripts += (trigger.script for trigger in rules.triggers)
        signed = not any(reach.kind == "royal" for each in scripts for reach in each.reaches())
        winning = (Reach("winners"),) if rules.victory else ()
        for name, reaches in own.items():
            if reaches is not None:
                trusted = (_trusted(reach, blur, fixed) for reach in reaches)
                own[name] = (*(r if signed else r._replace(sign=None) for r in trusted), *winning)
        return cls(own, amended, tuple(map(Use, _early(rules, own))), {})

    def to(self, fact: Fact, verb: str) -> list[Reach]:
        reaches = self.by_verb.get(verb, ROUND_REACHES)
        return (
            [Reach(fact.kind)] if reaches is None else [r for r in reaches if r.kind == fact.kind]
        )

    def of_verbs(self, fact: Fact) -> list[tuple[str, Reach]]:
        """Each verb's reaches to that kind of fact."""
        if fact.kind not in self.by_kind:
            verbs = (verb for verb in self.by_verb if verb != "round")
            self.by_kind[fact.kind] = [(v, reach) for v in verbs for reach in self.to(fact, v)]
        return self.by_kind[fact.kind]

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
    reaches = [reach for script in scripts for reach in script.reaches()]
    if event in ("round", "turn"):
        return [
            Reach(r.kind, step=r.step, by=r.by, appends=r.appends, most=r.most) for r in reaches
        ]
    # These fire once for each Square, Token or Island, so amounts say nothing.
    return [
        Reach(
            r.kind,
            step=r.step,
            appends=r.appends,
            among=r.among,
            most=0 if r.argument == "square" else None,
        )
        for r in reaches
    ]


def _as_declared(verb: Verb) -> tuple[Reach, ...]:
    """What its class says that it can change. An enacted verb has no class of its own."""
    return getattr(verb.make, "reaches", None) or ()


def _with_triggers(verb: Verb, rules: Ruleset) -> tuple[Reach, ...] | None:
    if verb.reaches is None:
        return None
    kinds = {reach.kind for reach in verb.reaches}
    events = [event for event, kind in _FIRED_BY.items() if kind in kinds]
    events += ["turn"] * (verb.name == "end")  # Which stands for the Current Meeple's `idle` too.
    own = [*verb.reaches]
    moved = {reach.argument for reach in own if reach.kind == "position"}
    if verb.moves and verb.takes and verb.moves not in moved:
        own.append(Reach("position", "own", lambda at: [at]))  # It becomes Last where it stands.
    return (*own, *(reach for event in events for reach in _triggered(rules, event)))


def _recolours_anew(verb: Verb) -> bool:
    """Whether it is a built-in verb that colours Squares, and is not original or in its Phase."""
    if not any(reach.kind == "square" for reach in _as_declared(verb)):
        return False
    return not verb.is_original or verb.phase != _STANDARD.verbs[verb.name].phase


def _trusted(reach: Reach, blur: bool, fixed: set[str]) -> Reach:
    """The reach without what it can't rely on. No play changes the `fixed` facts."""
    if isinstance(reach.among, str) and reach.among not in fixed:
        reach = reach._replace(among=None)
    return reach._replace(only_if=None) if blur and reach.kind == "square" else reach


def _early(rules: Ruleset, by_verb: dict[str, tuple[Reach, ...] | None]) -> Iterable[Reach]:
    loose = "turn.phase" in rules.verbs["adopt"].waived
    for name, reaches in by_verb.items():
        verb = rules.verbs.get(name)
        soon = loose or not verb or verb.phase in (None, 1) or verb.waived
        for reach in (Reach("position"),) if reaches is None else reaches:
            if reach.kind == "position" and (soon or reach.whose == "any"):
                yield reach
