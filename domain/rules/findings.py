"""A foul's stored words, reworded for a reader.

Digests cover the words that events store, so those never change. They quote conditions and facts
as code, and are put into English here, as they are shown.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from ..board import SIZES
from ..events.verdicts import Breach, FoulRecorded
from ..words import listed, stamp
from .amendments import released, wording
from .amendments.syntax import Mistake, parse_condition, unparse
from .ruleset import Ruleset
from .tracked import Fact, Tracked

_CONDITION = re.compile(
    r"""(?:the rule says "(?P<says>.*)", and )?(?P<source>.*?) """
    r"(?:doesn't hold(?:: (?P<values>.*))?|can't be worked out, as (?P<failure>.*))"
)
_REASON = re.compile(
    r"(?:^|(?<=; and ))(?P<reason>.+?) \((?P<rule>\w+\.[\w-]+)\)(?P<joint>; and |$)"
)
_ASSIGNMENT = re.compile(r"(The tracker showed|The referee set) (.+?\.[\w-]+|[\w-]+) (as|to) ")
_OWNED = re.compile(rf"(.+?)(?:\.({'|'.join(SIZES)}))?\.(\w+)")
_SPOKEN = {"True": "yes", "False": "no", "None": "none", "[]": "empty", "": "blank"}
_STANDARD = Ruleset()


def foul_text(foul: FoulRecorded) -> str:
    """`Ann dashed small, but that is allowed only if ... (dash.energy, enacted at action 40)`."""
    breaches = (
        Breach(b.rule, _reason(b.rule, b.reason), b.rests_on, b.enacted) if b.enacted else b
        for b in foul.breaches
    )
    return str(FoulRecorded(foul.round, deed_text(foul.deed), tuple(breaches)))


def fall_text(fell: str) -> str:
    """Why a ruling fells an action."""
    if read := re.fullmatch("(.+?)( would have been .*, when the tracker was read)", fell):
        return _subject(read[1]) + read[2]
    return _REASON.sub(
        lambda why: f"{_reason(why['rule'], why['reason'])} ({why['rule']}){why['joint']}", fell
    )


def deed_text(deed: str) -> str:
    """An action's deed, with the fact of a `set` or a `seen` in words."""
    if found := _ASSIGNMENT.match(deed):
        return f"{found[1]} {_subject(found[2])} {deed[found.start(3) :]}"
    return deed


def _subject(name: str) -> str:
    owned = _OWNED.fullmatch(name)
    if name in _STANDARD.of_the_game or not owned:
        fact = _STANDARD.of_the_game.get(name)
        return fact.subject() if fact and name != "round" else f"the {wording.label(name)}"
    owner, token, kind = owned.groups()
    if kind == "claimed":
        return f"{owner}'s claim to the Royal Hand"
    label = known.label if (known := _STANDARD.values.get(kind)) else wording.label(kind)
    tracked = Tracked(kind, "token" if token else "meeple", None, label, format=2)
    return Fact(tracked, owner, next((size for size in SIZES if size == token), None)).subject()


def _reason(rule: str, stored: str) -> str:
    """What `Requirement` stored, in words. Any other reason is in words already."""
    if found := _CONDITION.fullmatch(stored):
        with suppress(Mistake):
            return _unmet(rule, **found.groupdict(""))
    return stored


def _unmet(rule: str, says: str, source: str, values: str, failure: str) -> str:
    ours = released.SAYS.get((rule, source))
    says, needs, told = says or ours or "", source, []
    if "#" not in source:  # The stored source is on one line, where a comment has no end.
        held = dict(_values(parse_condition(source), values))
        flags = {part.rpartition(".")[2] for part in held if held[part] in ("True", "False")}
        needs = wording.condition(source, flags)
        if "game.now" in source:
            held = {part: _with_time(value) for part, value in held.items()}
        told = [pair for pair in held.items() if not (ours and pair[0] in released.UNTOLD)]
    if says:
        rule_is = f'the rule says "{says.removesuffix(".")}"'
    else:
        rule_is = f"that is allowed only if {needs}"
    if failure:
        return f"{rule_is}, which can't be judged, as {_failure(failure)}"
    if not says and len(told) == 1 and needs.startswith(f"{wording.condition(told[0][0])} is "):
        return f"{rule_is}, and it is {_value(told[0][1])}"
    return f"{rule_is}, and here {listed(_holding(*pair) for pair in told)}" if told else rule_is


def _values(tree: ast.expr, stored: str) -> Iterator[tuple[str, str]]:
    """Each part of the condition with its value, from `a is 1, b.c is [2, 3] and d is red`."""
    parts = {unparse(node) for node in ast.walk(tree) if isinstance(node, ast.expr)}
    either = "|".join(map(re.escape, sorted(parts, key=len, reverse=True)))
    pieces = re.split(f"(?:^|, | and )({either}) is ", stored)
    return zip(pieces[1::2], pieces[2::2], strict=True)


def _with_time(shown: str) -> str:
    """A number of eight digits, followed by the time that is so many minutes after 1970."""
    if not re.fullmatch("[0-9]{8}", shown):  # From 1989 to 2160.
        return shown
    return f"{shown} ({stamp(datetime.fromtimestamp(int(shown) * 60, UTC))})"


def _holding(part: str, value: str) -> str:
    if value in ("True", "False") and isinstance(node := parse_condition(part), ast.Attribute):
        return wording.condition(part if value == "True" else f"not {part}", {node.attr})
    return f"{wording.condition(part)} is {_value(value)}"


def _value(shown: str) -> str:
    return _SPOKEN.get(shown, shown)


def _failure(why: str) -> str:
    if found := re.fullmatch(r"(\S+) is (.*)(, which has no \w+)", why):
        with suppress(Mistake):
            return f"{wording.condition(found[1])} is {_value(found[2])}{found[3]}"
    return why
