"""Taking one action over HTTP."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus
from threading import Lock
from typing import Annotated

import msgspec
from litestar.datastructures import Headers
from litestar.exceptions import HTTPException
from msgspec import Meta, Struct
from msgspec.structs import replace

from ...domain.errors import ForbiddenError, MalformedError, StaleError
from ...domain.notation.writer import quoted
from ...domain.rules.legal import asides
from ...referee.game import Game
from ...referee.live import Receipt, Terms, play
from ...referee.storage.keys import SECRET, Key, Keys, Role
from ...referee.store import Store
from .access import signed

MAX_BODY = 16 * 1024
MAX_TAGS = 100
IDEMPOTENCY_KEY = r'^(?:"([!-~]{1,120})"|(?!""$)[!-~]{1,120})$'
_TAG = r'(?:(?:W/)?"[0-9]{1,9}"|[0-9]{1,9})'
IF_MATCH = rf"^(?:\*|{_TAG}(?:[ \t]*,[ \t,]*{_TAG}){{0,{MAX_TAGS - 1}}})$"


class Submission(Struct, frozen=True, forbid_unknown_fields=True):
    """One line of a transcript. `force` stores a foul, or a ruling that makes others fall."""

    line: Annotated[str, Meta(min_length=1, examples=["Ann: move small sprint 2"])]
    force: bool = False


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


class Desk:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._keys = Keys(store._database)
        # The database is what makes a race safe. This only spares our own threads from racing.
        self._queues: defaultdict[str, Lock] = defaultdict(Lock)

    def key(self, game: str, headers: Mapping[str, str]) -> Key:
        scheme, _, secret = headers.get("authorization", "").partition(" ")
        key = self._keys.opened_by(secret.strip()) if scheme.lower() == "bearer" else None
        if key is None:
            detail = "this needs `Authorization: Bearer KEY`, with a key that isn't revoked"
            raise HTTPException(status_code=HTTPStatus.UNAUTHORIZED, detail=detail)
        if key.game != game:
            raise ForbiddenError("that key is for another game")
        return key

    def seat(self, game: str, headers: Mapping[str, str]) -> Seat:
        key = self.key(game, headers)
        if key.role == "referee":
            return Seat(key.holder, key.role, quoted(key.holder), [], None, None)
        state = self._store.game(game).state()
        meeple, aside = state.meeples[key.holder], asides(state, key.holder, datetime.now(UTC))
        return Seat(key.holder, key.role, quoted(key.holder), aside, meeple.sprint, meeple.hand)

    def take(self, key: Key, headers: Headers, body: bytes) -> Receipt:
        try:
            submission = msgspec.json.decode(body, type=Submission)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise MalformedError(f'the body must be JSON, as {{"line": "..."}}: {error}') from None
        retry = headers.get("idempotency-key")
        if SECRET.search(f"{submission.line} {retry}"):
            raise MalformedError("that holds a bearer key, which must never enter the public log")
        *earlier, last = _expected(", ".join(headers.getall("if-match", ["*"])))
        game = self._store.game(key.game)
        terms = Terms(
            force=submission.force,
            key=None if retry is None else _retry_key(game, key, retry),
            vet=partial(signed, key, submission.force),
        )
        with self._queues[key.game]:
            for count in earlier:  # Lowest first, since a game only grows.
                with suppress(StaleError):
                    return play(game._log, [submission.line], replace(terms, expect=count))
            return play(game._log, [submission.line], replace(terms, expect=last))


def _retry_key(game: Game, key: Key, header: str) -> str:
    found = re.fullmatch(IDEMPOTENCY_KEY, header)
    if found is None:
        raise MalformedError("Idempotency-Key takes 1-120 ASCII characters, without spaces")
    owner = f"{key.role}:{key.holder}:"  # So nobody can spend another's.
    # A database may hold a key with its quotes, and a retry must find that too.
    if found[1] is None or game._log.retried(owner + header):
        return owner + header
    return owner + re.sub(r'\\(["\\])', r"\1", found[1])


def _expected(header: str) -> Sequence[int | None]:
    """The counts of actions that If-Match allows, lowest first. None allows any."""
    if not re.fullmatch(IF_MATCH, header.strip(" \t,")):
        raise MalformedError(
            f'If-Match takes up to {MAX_TAGS} ETags, each a count of actions, as "41" or "41", "42"'
        )
    counts = sorted({int(count) for count in re.findall("[0-9]+", header)})
    return counts or [None]
