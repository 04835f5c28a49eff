"""What each kind of key may do."""

from msgspec.structs import replace

from ...domain.actions import Round
from ...domain.entry import ActionTaken
from ...domain.errors import ForbiddenError
from ...referee.storage.keys import Key


def signed(key: Key, force: bool, taken: ActionTaken) -> ActionTaken:
    """The action with its keyholder on it, or ForbiddenError."""
    if key.role != "referee" and (fault := _overreach(key.holder, force, taken)):
        raise ForbiddenError(f"only a referee's key may {fault}")
    return replace(taken, by=taken.by or key.holder, keyholder=key.holder)


def _overreach(meeple: str, force: bool, taken: ActionTaken) -> str | None:
    action = taken.action
    if isinstance(action, Round):
        if not action.unrolled:
            return "give a round's order; send `round` alone"
    elif action.actor is None:
        return f"use `{action.verb}`"
    elif action.actor != meeple:
        return f"act for {action.actor}; this key is {meeple}'s"
    elif action.rolls():
        return "give a roll; leave it out, and it is rolled here"
    if taken.time is not None:
        return "give a time"
    if taken.by is not None:
        return "give `by`"
    return "force a foul" if force else None
