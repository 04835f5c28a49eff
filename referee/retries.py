"""Whether a stored action is the one that a retry asks for."""

from msgspec.structs import astuple, replace

from ..domain.action import Action
from ..domain.entry import Entry
from ..domain.events.taken import ActionTaken
from ..domain.rules.amendments.enacted import Enacted


def asks_for(asked: ActionTaken, entry: Entry) -> bool:
    """Whether the entry is this request, once stamped and rolled for."""
    done = entry.taken
    fields = zip(_arguments(asked.action), _arguments(done.action), strict=False)
    return (
        type(asked.action) is type(done.action)
        and asked.action.unrolled == (done.source == "here")
        and all(
            ours == theirs or (asked.action.unrolled and ours in (None, ()))
            for ours, theirs in fields
        )
        and done
        == replace(asked, action=done.action, time=asked.time or done.time, source=done.source)
    )


def _arguments(action: Action) -> tuple[object, ...]:
    if isinstance(action, Enacted):
        return action.meeple, action.name, *(value for _, _, value in action.arguments)
    return astuple(action)
