"""Acting with a key, and what each kind of key may do."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ...domain import facts
from ...domain.errors import ConflictError, ForbiddenError, MalformedError
from ...domain.events.base import Value
from ...domain.events.taken import ActionTaken
from ...domain.rules.rounds import Round
from ...domain.state import State
from ...domain.transcript.writer import quoted
from ...projections.board import columns
from ...projections.names import Joiner, JoinersProjection, called
from ..query.projecting import project
from ..storage.keys import SECRET, Key, Role, filed
from ..storage.log import Log
from ..storage.records import Head
from .controls import Control, for_a_meeple, for_a_referee
from .live import PlayOptions, Receipt, play
from .options import aside_verbs

if TYPE_CHECKING:
    from .preview import Preview


class Seat(Struct, frozen=True):
    """Whose a key is. `written` is the holder's name as a line must spell it.

    `aside`, `sprint`, `hand` and `values` are of a Meeple's key: `aside` holds the verbs open to
    them now, outside the Turn, and `values` whatever else they hold, such as Energy, with its
    label. `advice` and `controls` say what the holder may do after that `action`.
    """

    holder: str
    role: Role
    written: str
    aside: list[str]
    sprint: int | None
    hand: tuple[int, ...] | None
    action: int = 0
    advice: str = ""
    controls: list[Control] = []
    turn: tuple[int, str | None] = (0, None)  # The round, and who is Current.
    values: list[tuple[str, Value]] = []


class KeyOwners:
    """Which Meeple each stored key is for, as the log stands when asked."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._known: tuple[Head, list[Joiner]] | None = None

    def holder_for(self, meeple: str) -> str:
        """What to store a key under, for the Meeple who has that name today."""
        joiner = called(meeple, self._joiners())
        if joiner is None:
            raise ConflictError(f"{meeple} has just been renamed or has left; no key was made")
        return filed(joiner.joined_as, joiner.nth)

    def shown(self, key: Key) -> Key:
        """The key under its holder's name of today."""
        joiner = self._find(key) if key.role == "meeple" else None
        return replace(key, holder=joiner.name) if joiner else key

    def meeple(self, key: Key) -> Joiner:
        """ForbiddenError unless they are in the game."""
        joiner = self._find(key)
        if joiner is None:
            raise ForbiddenError("this key's Meeple is not in the game; ask for a new key")
        if joiner.reverted:
            raise ForbiddenError(
                f"this key is {joiner.name}'s, whose `join` (action {joiner.joined}) was "
                "reverted; ask the referee for a new key"
            )
        return joiner

    def _find(self, key: Key) -> Joiner | None:
        return next((j for j in self._joiners() if filed(j.joined_as, j.nth) == key.holder), None)

    def _joiners(self) -> list[Joiner]:
        head = self._log.head()
        if self._known is None or self._known[0] != head:
            self._known = head, project(self._log, JoinersProjection())
        return self._known[1]


class Keyholder:
    """Someone who has shown a key to a game. Get one from `Store.keyholder`."""

    def __init__(self, key: Key, log: Log) -> None:
        self._key, self._log, self._owners = key, log, KeyOwners(log)

    @property
    def key(self) -> Key:
        return self._owners.shown(self._key)

    def seat(self) -> Seat:
        actions = len(self._log)
        holder, role = self._name(actions), self._key.role
        state, now, written = self._log.state(actions), datetime.now(UTC), quoted(holder)
        turn = state.round, state.current
        if role == "referee":
            advice, controls = for_a_referee(state, now)
            return Seat(holder, role, written, [], None, None, actions, advice, controls, turn)
        meeple, aside = state.meeples[holder], aside_verbs(state, holder, now)
        advice, controls = for_a_meeple(state, holder, now)
        return Seat(
            holder,
            role,
            written,
            aside,
            sprint=meeple.sprint,
            hand=meeple.hand,
            action=actions,
            advice=advice,
            controls=controls,
            turn=turn,
            values=_enacted_values(state, holder),
        )

    def do(
        self, line: str, *, force: bool = False, expect: int | None = None, key: str | None = None
    ) -> Receipt:
        """As `Game.do`, in the holder's name. Raises ForbiddenError for what they may not do."""
        return play(self._log, [line], self._options(line, force, expect, key))

    def preview(self, line: str) -> "Preview":
        """What `do` would make of the line, foul or not. Nothing is rolled or stored."""
        from .preview import preview

        return preview(self._log, line, self._options(line, False, None, None))

    def _options(self, line: str, force: bool, expect: int | None, key: str | None) -> PlayOptions:
        if SECRET.search(f"{line} {key}"):
            raise MalformedError("that holds a bearer key, which must never enter the public log")
        retry = None if key is None else self._scoped(key)
        if self._key.role == "meeple":
            self._owners.meeple(self._key)  # Or their line would be blamed for an unknown Meeple.

        def vet(taken: ActionTaken) -> ActionTaken:
            # Asked at each try, since a rename may win a race. A retry is of its first day.
            stored = self._log.retried(retry) if retry else None
            name = self._name(stored[0] if stored else len(self._log))
            return _signed(replace(self._key, holder=name), force, taken)

        return PlayOptions(force=force, expect=expect, key=retry, vet=vet, opens_files=False)

    def has_used(self, key: str) -> bool:
        """Whether the holder has stored an action under that retry key."""
        return bool(self._log.retried(self._scoped(key)))

    def _name(self, action: int) -> str:
        if self._key.role == "referee":
            return self._key.holder
        return self._owners.meeple(self._key).name_at(action)

    def _scoped(self, retry: str) -> str:
        """The retry key prefixed with its holder, so that nobody can spend another's."""
        name, _, nth = self._key.holder.partition("\t")
        return f"{self._key.role}{nth}:{name}:{retry}"


def hide_keys(text: str) -> str:
    """The text with stars for any key's secret, to be fit for a server's log."""
    return SECRET.sub("***", text)


def _enacted_values(state: State, meeple: str) -> list[tuple[str, Value]]:
    """The Meeple's values other than Sprint and Hand, each with its label."""
    return [
        (column.label, facts.read(state, f"{meeple}.{column.name}"))
        for column in columns(state)
        if column.of == "meeple" and column.name not in ("sprint", "hand")
    ]


def _signed(key: Key, force: bool, taken: ActionTaken) -> ActionTaken:
    """The action with its keyholder on it, or ForbiddenError."""
    if key.role != "referee" and (fault := _needs_a_referee(key.holder, force, taken)):
        raise ForbiddenError(f"only a referee's key may {fault}")
    return replace(taken, by=taken.by or key.holder, keyholder=key.holder)


def _needs_a_referee(meeple: str, force: bool, taken: ActionTaken) -> str | None:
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
