"""Verbs as an amendment makes, changes and repeals them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...board import ISLAND_OF, IslandName
from ...events.base import Event
from ...events.taken import ActionTaken
from ...events.verdicts import EffectFailed
from ...meeple import Meeple
from ...table import Table
from ..articles import Article, Condition, Why
from ..parameters import Amount, Parameter, Squares
from ..play import Limit, MeepleAction
from ..reach import Reach
from ..verb import Verb
from .choices import Choices, gathered
from .enacted import HIGHEST_NUMBER, KIND_OF, PARAMETERS, Enacted, PlacedDice, Type, key_of, thing
from .limits import ACTION_STEPS, MAX_AT_ONCE
from .programs import Script, Test
from .syntax import Mistake
from .things import Failure, Run, of_the_actor

Takes = Mapping[str, str]
"""The type of each argument, by the name that expressions know it by."""


def takes_of(verb: Verb) -> Takes:
    if verb.takes is not None:
        return verb.takes
    seen = {"token": "token", "sprint": "number", "square": "square", "squares": "squares"}
    return {name: type for name, type in seen.items() if name in verb.parameters}


def scope(takes: Takes) -> dict[str, str | None]:
    kinds = KIND_OF | {"squares": "[square]"}
    return {"me": "meeple", "last": "token", **{name: kinds.get(t) for name, t in takes.items()}}


def _names(takes: Takes, action: MeepleAction, state: Table) -> dict[str, Any]:
    names = of_the_actor(state, action.meeple)
    for name, type in takes.items():
        names[name] = thing(type, getattr(action, key_of(name)), action.meeple)
    return names


def new_verb(
    name: str, takes: Mapping[str, Type], needs: IslandName | None, limit: Limit, moves: str | None
) -> Verb:
    """With no Phase, conditions or effects as yet."""
    parameters: dict[str, Parameter] = {}
    for place, (argument, type) in enumerate(takes.items()):
        after = sum(1 + (t == "any-token") for t in list(takes.values())[place:] if t != "dice")
        parameters[key_of(argument)] = PlacedDice(after) if type == "dice" else PARAMETERS[type]
    shape = list(zip(parameters, takes.values(), strict=True))

    def make(actor: str, /, **given: Any) -> Enacted:
        return Enacted(actor, name, tuple([(key, type, given.get(key)) for key, type in shape]))

    def flaw(action: Any) -> str | None:
        fits = [argument[:2] for argument in action.arguments] == shape
        return None if fits else f"{name} takes other arguments under the rules in force"

    def use(action: Any) -> str:
        return str(action.use()) if limit == "token" else name

    def over_limit(action: Any, state: Table, me: Meeple) -> Why:
        return (
            f"this Turn has already had its '{use(action)}'"
            if use(action) in state.turn.used
            else None
        )

    return Verb(
        name, make, parameters, None, True, needs, limit, False, moves and key_of(moves), (),
        lambda *_: [], over_limit, reaches=(), flaw=flaw, use=use, takes=takes, amended=True,
    )  # fmt: skip


class Requirement:
    """The check of a condition that an amendment wrote."""

    def __init__(self, test: Test, takes: Takes) -> None:
        self.test, self._takes = test, takes

    def __call__(self, action: MeepleAction, state: Table, me: Meeple) -> Why:
        return self.test.why_not(state, _names(self._takes, action, state))


def requiring(verb: Verb, id: str, test: Test, basis: str, action: int) -> Verb:
    rule, check = f"{verb.name}.{id}", Requirement(test, takes_of(verb))
    condition = Condition(rule, Article(test.source, (basis,)), check, enacted=action)
    if any(old.rule == rule for old in verb.declared):
        verb = _loosened(verb)
        declared = tuple(condition if old.rule == rule else old for old in verb.declared)
    else:
        declared = (*verb.declared, condition)
    reads_last, waived = verb.reads_last or "last" in test.uses, verb.waived - {rule}
    return replace(verb, declared=declared, reads_last=reads_last, waived=waived, amended=True)


def doing(verb: Verb, script: Script, action: int) -> Verb:
    earlier, takes = verb.effects, takes_of(verb)
    if (layers := getattr(earlier, "layers", 0) + 1) > MAX_AT_ONCE:
        raise Mistake(f"a verb has at most {MAX_AT_ONCE} `do`s, from all its amendments")

    def effects(asked: Any, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        events = earlier(asked, state, me, taken)
        run = Run(state.after(events) if events else state, _names(takes, asked, state))
        return events + performed(script, run, f"the `do` of {verb.name}", action)

    vars(effects)["layers"] = layers
    reaches = None if verb.reaches is None else (*verb.reaches, *script.reaches)
    return replace(
        verb, effects=effects, reaches=reaches, reads_last=verb.reads_last or "last" in script.uses
    )


def performed(script: Script, run: Run, what: str, action: int) -> list[Event]:
    try:
        return script.run(run)
    except Failure as failure:
        return [EffectFailed(f"{what}, enacted at action {action}, does nothing, as {failure}")]


def waiving(verb: Verb, rules: Sequence[str]) -> Verb:
    return replace(_loosened(verb), waived=verb.waived.union(rules))


def repealed(verb: Verb, basis: str, action: int) -> Verb:
    article = Article("A repealed action can't be taken.", (basis,))
    condition = Condition(
        "rule.repealed", article, lambda *_: f"{verb.name} is repealed", enacted=action
    )
    declared = tuple(old for old in verb.declared if old.rule != condition.rule)
    return replace(verb, declared=(condition, *declared), repealed=True, amended=True)


def _loosened(verb: Verb) -> Verb:
    """Without the shortcuts that rest on its own conditions."""
    parameters = dict(verb.parameters)
    for name, kind in verb.free.items():
        if isinstance(kind, Amount):
            parameters[name] = replace(
                kind, most=lambda *given, was=kind.most: max(was(*given), HIGHEST_NUMBER)
            )
        elif isinstance(kind, Squares):
            parameters[name] = replace(kind, pool=lambda _: list(ISLAND_OF))
    reaches = verb.reaches and tuple(Reach(reach.kind) for reach in verb.reaches)
    return replace(
        verb, parameters=parameters, narrowed=MeepleAction.narrowed, reaches=reaches, amended=True
    )


def finished(verb: Verb) -> Verb:
    """With candidates that suit what it has become."""
    if verb.repealed:
        return replace(verb, narrowed=lambda *_: ())
    tests = [c.check.test for c in verb.conditions if isinstance(c.check, Requirement)]
    if verb.takes is not None:
        return replace(verb, narrowed=Choices(verb, tests))
    if not verb.amended:
        return verb
    own = [c.check for c in verb.conditions if not isinstance(c.check, Requirement)]
    takes = takes_of(verb)

    def candidates(state: Table, me: Meeple) -> list[MeepleAction]:
        search = Run(state, {}, ACTION_STEPS)

        def allows(way: MeepleAction) -> bool:
            return not any(check(way, state, me) for check in own) and all(
                search.steps >= 0 and test.holds_within(search, _names(takes, way, state))
                for test in tests
            )

        firsts = (
            next(filter(allows, _ways(verb, action, state, me)), None)
            for action in verb.candidates(state, me)
        )
        return gathered(filter(None, firsts), search)

    return replace(verb, narrowed=candidates)


def _ways(verb: Verb, action: MeepleAction, state: Table, me: Meeple) -> Iterator[MeepleAction]:
    """To fill in what is free, since an amended condition may bar the usual first choice."""
    yield action
    for name, kind in verb.free.items():
        if isinstance(kind, Amount):
            for amount in range(kind.lowest, min(kind.most(action, state, me), HIGHEST_NUMBER) + 1):
                yield action.having(**{name: amount})
        elif isinstance(kind, Squares):
            pool = kind.pool(state)
            for start in range(len(pool)):
                yield action.having(**{name: tuple(pool[start : start + kind.pick])})
