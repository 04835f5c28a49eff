"""Actions as canonical lines, which read back as the same actions."""

import re

from .. import actions, facts
from ..actions import VERBS, Action
from ..actions.rulings import spelled
from ..board import SIZES
from ..entry import ActionTaken
from ..words import commas, stamp

_BARE = re.compile(r"[^\W\d_]\w*(?:[-']\w+)*")
_KEYWORDS = frozenset(("by", "dice", "empty", "none", "sprint", "halt", "token", *SIZES, *VERBS))


def quoted(name: str) -> str:
    if _BARE.fullmatch(name) and name.lower() not in _KEYWORDS:
        return name
    return '"' + name.replace('"', '""') + '"'


def line(taken: ActionTaken) -> str:
    """The whole line: label, time, action, `by` and note."""
    parts = (
        taken.label and f"@{taken.label}",
        stamp(taken.time) if taken.time else None,
        text(taken.action),
        taken.by and f"by {quoted(taken.by)}",
        taken.note and f"-- {taken.note}",
    )
    return " ".join(filter(None, parts))


def text(action: Action) -> str:
    """The action alone: `Ann: move small 3 5`."""
    return phrase(action) if action.actor is None else f"{quoted(action.actor)}: {phrase(action)}"


def phrase(action: Action) -> str:
    return " ".join([action.verb, *(str(word) for word in _arguments(action) if word is not None)])


def _arguments(action: Action) -> list[object]:
    match action:
        case actions.Move():
            sprint = f"sprint {action.sprint}" if action.sprint else None
            return [action.token, *(action.dice or ()), sprint, "halt" if action.halt else None]
        case (
            actions.End() | actions.Hop() | actions.Discard() | actions.Claim() | actions.Penalty()
        ):
            return []
        case actions.Adopt() | actions.Retreat() | actions.Rust():
            return [action.token]
        case actions.Draw():
            return [*(action.dice or ())]
        case actions.Teleport():
            return [action.to, "halt" if action.halt else None]
        case actions.Give():
            return [action.kittens, action.token, action.to]
        case actions.Paint():
            return [action.token, *action.squares]
        case actions.Cattack():
            return [action.token, quoted(action.victim), action.victim_token]
        case actions.Mix():
            return [*action.squares]
        case actions.Crown():
            return [action.island]
        case actions.Gate():
            return [action.island, "open" if action.open else "closed"]
        case actions.Colour():
            return [action.square, action.colour]
        case actions.Round():
            rolls = [f"{quoted(name)}={number}" for name, number in action.pairs()]
            return [*(rolls or map(quoted, action.meeples))]
        case actions.Join():
            dice = None if action == actions.Join(action.name) else f"dice {action.dice}"
            return [quoted(action.name), dice]
        case actions.Idle() | actions.Unidle():
            return [quoted(action.name)]
        case actions.Rule():
            return [action.setting, action.value]
        case actions.Set():
            return [_fact(action.fact), _value(action.fact, action.value)]
        case actions.Amend():
            return [spelled(action.targets[0]), phrase(action.instead)]
        case actions.Ruling():
            return [*map(spelled, action.targets)]
    raise NotImplementedError(f"no notation for {action.verb}")


def _fact(name: str) -> str:
    if name in facts.OF_THE_GAME:
        return name
    owner = facts.parse(name).owner
    return quoted(owner) + name.removeprefix(owner)


def _value(name: str, value: facts.Value) -> str:
    kind = facts.parse(name).kind
    if value and kind == "order":
        return " ".join(map(quoted, facts.names(value)))
    if value and kind == "royal":
        return quoted(str(value))
    return commas(value) if value and isinstance(value, tuple) else facts.spoken(value)
