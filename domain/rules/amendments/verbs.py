"""Verbs as an amendment makes, changes and repeals them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...board import ISLAND_OF, IslandName
from ...events.base import Event
from ...events.table import ColourRolled, DiceRolled
from ...events.taken import ActionTaken
from ...events.verdicts import EffectFailed
from ...limits import ACTION_STEPS, MAX_AT_ONCE
from ...meeple import Meeple
from ...table import Table
from ..allowance import OutOfSteps
from ..articles import Condition, RuleText, Why
from ..meeple_action import Limit, MeepleAction
from ..parameters import Amount, ColourDie, Die, Parameter, Squares
from ..reach import Reach
from ..verb import Verb, binds, charge_a_try
from .choices import Choices
from .enacted import HIGHEST_NUMBER, KIND_OF, Enacted, Type, is_rolled, key_of, parameter, thing
from .expressions import ITS_ISLAND
from .programs import Procedure, Test
from .references import Failure, Run, of_the_actor
from .syntax import Mistake

Takes = Mapping[str, str]
"""The type of each argument, by the name that expressions know it by."""
_WHO_AND_WHEN = frozenset(["turn.current", "turn.phase", "turn.owed", "meeple.idle"])


def takes_of(verb: Verb) -> Takes:
    if verb.takes is not None:
        return verb.takes
    seen = {"token": "token", "sprint": "number", "square": "square", "squares": "squares"}
    takes = {name: type for name, type in seen.items() if name in verb.parameters}
    return takes | {ITS_ISLAND: "its-island"} if "island" in verb.parameters else takes


def scope(takes: Takes) -> dict[str, str | None]:
    kinds = KIND_OF | {"squares": "[square]", "its-island": "island"}
    return {"me": "meeple", "last": "token", **{name: kinds.get(t) for name, t in takes.items()}}


def _names(takes: Takes, action: MeepleAction, state: Table) -> dict[str, Any]:
    names = of_the_actor(state, action.meeple)
    for name, type in takes.items():
        key = "island" if name == ITS_ISLAND else key_of(name)
        names[name] = thing(type, getattr(action, key), action.meeple)
    return names


def new_verb(
    name: str, takes: Mapping[str, Type], needs: IslandName | None, limit: Limit, moves: str | None
) -> Verb:
    """A verb that an amendment defines, with no Phase, conditions or effects as yet."""
    parameters: dict[str, Parameter] = {}
    for place, (argument, type) in enumerate(takes.items()):
        later = list(takes.values())[place + 1 :]
        after = sum(1 + (t == "any-token") for t in later if not is_rolled(t))
        parameters[key_of(argument)] = parameter(type, after)
    shape = [(key_of(argument).removeprefix("_"), type) for argument, type in takes.items()]

    def make(actor: str, /, **given: Any) -> Enacted:
        return Enacted(actor, name, tuple([(k, t, given.get(key_of(k))) for k, t in shape]))

    def flaw(action: Any) -> str | None:
        fits = isinstance(action, Enacted) and [given[:2] for given in action.arguments] == shape
        return None if fits else f"{name} takes other arguments under the rules in force"

    def use(action: Any) -> str:
        return str(action.use()) if limit == "token" else name

    def over_limit(action: Any, state: Table, me: Meeple) -> Why:
        used = use(action)
        return f"this Turn has already had its '{used}'" if used in state.turn.used else None

    def effects(action: Any, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        """Its single rolls. `decide` records any verb's pairs of dice."""
        events: list[Event] = []
        for key, kind in parameters.items():
            if isinstance(kind, Die):
                events.append(DiceRolled(me.name, (getattr(action, key),), taken.source))
            elif isinstance(kind, ColourDie):
                events.append(ColourRolled(me.name, getattr(action, key), taken.source))
        return events

    return Verb(
        name, make, parameters, None, True, needs, limit, False, moves and key_of(moves), (),
        effects, over_limit, format=2, own_reaches=(), flaw=flaw, use=use,
        takes=takes, amended=True,
    )  # fmt: skip


class Requirement:
    """The check of a condition that an amendment wrote."""

    def __init__(self, test: Test, takes: Takes, says: str | None = None) -> None:
        self.test, self._takes, self.says = test, takes, says

    def __call__(self, action: MeepleAction, state: Table, me: Meeple) -> Why:
        why = self.test.why_not(state, _names(self._takes, action, state))
        return f'the rule says "{self.says}", and {why}' if why and self.says else why


def requiring(
    verb: Verb, id: str, test: Test, basis: str, action: int, says: str | None = None
) -> Verb:
    rule, check = f"{verb.name}.{id}", Requirement(test, takes_of(verb), says)
    condition = Condition(rule, RuleText(test.source, (basis,)), check, enacted=action)
    if any(old.rule == rule for old in verb.declared):
        verb = _loosened(verb)
        declared = tuple(condition if old.rule == rule else old for old in verb.declared)
    else:
        declared = (*verb.declared, condition)
    tests, waived = (*verb.tests, test), verb.waived - {rule}
    return replace(verb, declared=declared, tests=tests, waived=waived, amended=True)


def of_every_verb(id: str, test: Test, action: int, says: str | None) -> Condition:
    article = RuleText(test.source, (f"E:{action}",))
    return Condition(f"every.{id}", article, Requirement(test, {}, says), enacted=action)


def _governed(verb: Verb, every: Collection[Condition]) -> Verb:
    """The verb under the conditions of `[every]`, which spare only `end`."""
    if not every or verb.name == "end":
        return verb
    tests = (*verb.tests, *_tests_of(every))
    return replace(verb, declared=(*verb.declared, *every), tests=tests, amended=True)


def _tests_of(conditions: Iterable[Condition]) -> list[Test]:
    return [c.check.test for c in conditions if isinstance(c.check, Requirement)]


def doing(verb: Verb, script: Procedure, action: int) -> Verb:
    earlier, takes = verb.effects, takes_of(verb)
    if len(verb.scripts) >= MAX_AT_ONCE:
        raise Mistake(f"a verb has at most {MAX_AT_ONCE} `do`s, from all its amendments")

    def effects(asked: Any, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        events = earlier(asked, state, me, taken)
        run = Run(state.after(events) if events else state, _names(takes, asked, state))
        return events + performed(script, run, f"the `do` of {verb.name}", action)

    return replace(verb, effects=effects, scripts=(*verb.scripts, script))


def performed(script: Procedure, run: Run, what: str, action: int) -> list[Event]:
    try:
        return script.run(run)
    except Failure as failure:
        return [EffectFailed(f"{what}, enacted at action {action}, does nothing, as {failure}")]


def waiving(verb: Verb, rules: Sequence[str]) -> Verb:
    # With nothing free, its shortcuts rest only on its own conditions, and `mix` is slow without.
    keeps_shortcuts = not verb.free and _WHO_AND_WHEN.issuperset(rules)
    loose = _loosened(verb)
    narrowed = verb.narrowed if keeps_shortcuts else loose.narrowed
    return replace(loose, narrowed=narrowed, waived=verb.waived.union(rules))


def repealed(verb: Verb, basis: str, action: int) -> Verb:
    article = RuleText("A repealed action can't be taken.", (basis,))
    condition = Condition(
        "rule.repealed", article, lambda *_: f"{verb.name} is repealed", enacted=action
    )
    declared = tuple(old for old in verb.declared if old.rule != condition.rule)
    return replace(verb, declared=(condition, *declared), repealed=True, amended=True)


def restored(verb: Verb) -> Verb:
    declared = tuple(old for old in verb.declared if old.rule != "rule.repealed")
    amended = verb.takes is not None or bool(verb.tests or verb.waived)
    return replace(verb, declared=declared, repealed=False, amended=amended)


def _loosened(verb: Verb) -> Verb:
    """The verb without the search shortcuts that assume its original conditions."""
    parameters = dict(verb.parameters)
    for name, kind in verb.free.items():
        if isinstance(kind, Amount):
            parameters[name] = replace(
                kind, most=lambda *given, was=kind.most: max(was(*given), HIGHEST_NUMBER)
            )
        elif isinstance(kind, Squares):
            parameters[name] = replace(kind, pool=lambda _: list(ISLAND_OF))
    reaches = verb.own_reaches and tuple(Reach(reach.kind) for reach in verb.own_reaches)
    return replace(
        verb,
        parameters=parameters,
        narrowed=MeepleAction.narrowed,
        own_reaches=reaches,
        amended=True,
    )


def finished(verb: Verb, every: Collection[Condition]) -> Verb:
    """The verb under `[every]`, with a search for legal actions that suits its amendments."""
    verb = _governed(verb, every)
    if verb.repealed:
        return replace(verb, narrowed=lambda *_: ())
    if not verb.amended:
        return verb
    if verb.takes is not None:
        return replace(verb, search=Choices(verb, _tests_of(verb.conditions)))
    general = _tests_of(c for c in verb.conditions if c in every)
    tests = _tests_of(c for c in verb.conditions if c not in every)
    return replace(verb, search=partial(_search, verb, general, tests))


def _search(
    verb: Verb, general: Sequence[Test], tests: Sequence[Test], state: Table, me: Meeple
) -> Iterator[MeepleAction]:
    """For one of the game's own verbs: the first legal way to take each candidate.

    The `general` tests read no argument, so they are asked once.
    """
    if not all(test.holds(Run(state, of_the_actor(state, me.name))) for test in general):
        return
    search, takes = Run(state, {}, ACTION_STEPS), takes_of(verb)
    own = [
        condition.check
        for condition in verb.conditions
        if not isinstance(condition.check, Requirement) and binds(condition, state, me)
    ]

    def allows(way: MeepleAction) -> bool:
        charge_a_try(state)
        return not any(check(way, state, me) for check in own) and all(
            search.steps >= 0 and test.holds_within(search, _names(takes, way, state))
            for test in tests
        )

    few = verb.narrowed(state, me)
    for action in verb.every_action(state, me.name) if few is None else few:
        if way := next(filter(allows, _ways(verb, action, state, me)), None):
            yield way
        if search.steps < 0:
            raise OutOfSteps


def _ways(verb: Verb, action: MeepleAction, state: Table, me: Meeple) -> Iterator[MeepleAction]:
    """The action with each choice of its free arguments, since an amendment may bar the first."""
    yield action
    for name, kind in verb.free.items():
        if isinstance(kind, Amount):
            for amount in range(kind.lowest, min(kind.most(action, state, me), HIGHEST_NUMBER) + 1):
                yield action.having(**{name: amount})
        elif isinstance(kind, Squares):
            pool = kind.pool(state)
            for start in range(len(pool)):
                yield action.having(**{name: tuple(pool[start : start + kind.pick])})
