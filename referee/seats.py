"""Acting with a key, and what each kind of key may do."""

from datetime import UTC, datetime
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ..domain.errors import ForbiddenError, MalformedError
from ..domain.events.taken import ActionTaken
from ..domain.notation.writer import quoted
from ..domain.rules.legal import asides, free_actions
from ..domain.rules.rounds import Round
from .live import Receipt, Terms, play
from .storage.keys import SECRET, Key, Role
from .storage.log import Log


class Seat(Struct, frozen=True):
    """Whose a key is. `written` is the holder's name as a line must spell it.

    The rest is of a Meeple's key: `aside` holds the verbs open to them now, outside the Turn.
    """

    holder: str
    role: Role
    written: str
    aside: list[str]
    sprint: int | None
    hand: tuple[int, ...] | None


class Keyholder:
    """Someone who has shown a key to a game. Get one from `Store.keyholder`."""

    def __init__(self, key: Key, log: Log) -> None:
        self.key = key
        self._log = log

    def seat(self) -> Seat:
        holder, role = self.key.holder, self.key.role
        if role == "referee":
            return Seat(holder, role, quoted(holder), [], None, None)
        state = self._log.state(len(self._log))
        meeple, aside = state.meeples[holder], asides(state, holder, datetime.now(UTC))
        aside += dict.fromkeys(action.verb for action in free_actions(state, holder))
        return Seat(holder, role, quoted(holder), aside, meeple.sprint, meeple.hand)

    def do(
        self, line: str, *, force: bool = False, expect: int | None = None, key: str | None = None
    ) -> Receipt:
        """As `Game.do`, in the holder's name. Raises ForbiddenError for what they may not do."""
        if SECRET.search(f"{line} {key}"):
            raise MalformedError("that holds a bearer key, which must never enter the public log")
        retry = None if key is None else self._own(key)
        vet = partial(_signed, self.key, force)
        return play(
            self._log,
            [line],
            Terms(force=force, expect=expect, key=retry, vet=vet, opens_files=False),
        )

    def has_used(self, key: str) -> bool:
        """Whether the holder has stored an action under that retry key."""
        return bool(self._log.retried(self._own(key)))

    def _own(self, retry: str) -> str:
        return f"{self.key.role}:{self.key.holder}:{retry}"  # So nobody can spend another's.


def hide_keys(text: str) -> str:
    """The text with stars for any key's secret, to be fit for a server's log."""
    return SECRET.sub("***", text)


def _signed(key: Key, force: bool, taken: ActionTaken) -> ActionTaken:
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
