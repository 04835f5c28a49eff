"""Actions as canonical lines, which read back as the same actions."""

import re
from collections.abc import Callable

from ..action import Action, Name
from ..board import SIZES
from ..events.taken import ActionTaken
from ..notation.text import FENCE
from ..rules.amendments.names import LINE_WORDS
from ..rules.enact import Enact
from ..rules.verbs import declared_actions
from ..unicode import with_stand_ins
from ..words import stamp

_BARE = re.compile(r"[^\W\d_]\w*(?:[-']\w+)*")
_KEYWORDS = frozenset((  # A name like one of these is quoted. Adding one would change transcripts.
    "by", "dice", "empty", "none", "sprint", "halt", "token", *SIZES,
    *(word for word in LINE_WORDS if word not in ("enacted", "color")),
    *(kind.verb for kind in declared_actions() if kind.format == 1),
))  # fmt: skip


def quoted(name: str) -> str:
    if _BARE.fullmatch(with_stand_ins(name)) and name.lower() not in _KEYWORDS:
        return str(name)
    return '"' + name.replace('"', '""') + '"'


def transcribed(taken: ActionTaken) -> str:
    """An action's text in a transcript: its line, and for `enact` the amendment below it."""
    if isinstance(enact := taken.action, Enact):
        return f"{line(taken, enact.verb)}\n{FENCE}\n{enact.text}{FENCE}"
    return line(taken)


def line(taken: ActionTaken, said: str | None = None) -> str:
    """The whole line: label, time, action, `by` and note."""
    parts = (
        taken.label and f"@{taken.label}",
        stamp(taken.time) if taken.time else None,
        said or text(taken.action),
        taken.by and f"by {quoted(taken.by)}",
        taken.note and f"-- {taken.note}",
    )
    return " ".join(filter(None, parts))


def text(action: Action, called: Callable[[str], str] = str) -> str:
    """The action alone: `Ann: move small 3 5`. `called` may give its Meeples other names."""
    said = phrase(action, called)
    return said if action.actor is None else f"{quoted(called(action.actor))}: {said}"


def phrase(action: Action, called: Callable[[str], str] = str) -> str:
    return " ".join([action.verb, *(word(value, called) for value in action.words())])


def word(value: object, called: Callable[[str], str] = str) -> str:
    """One word of a line. A tuple is joined without spaces."""
    if type(value) is tuple:
        return "".join(word(piece, called) for piece in value)
    return quoted(called(value)) if type(value) is Name else str(value)
