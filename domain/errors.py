"""Everything that can go wrong, by what the caller should do about it."""

from collections.abc import Iterable, Sequence

from .unicode import casefold, unescaped


class BoardgamiaError(Exception):
    """The base of every error that boardgamia raises on purpose."""


class MalformedError(BoardgamiaError):
    """Input that can't be read. An illegal action is not malformed: it is a foul."""


class NotFoundError(MalformedError):
    """No such game, database or file."""


class DamagedFileError(MalformedError):
    """An exported log that is not as it was written."""

    def __init__(self, origin: str, damage: "DamagedError") -> None:
        super().__init__(f"{origin}:{damage.event}: {damage}")
        self.damage = damage


class RefusedError(BoardgamiaError):
    """A well-formed request that the rules turn down. Nothing was stored."""

    def __init__(self, message: str, rules: Sequence[str] = (), falls: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.rules = tuple(rules)
        self.falls = tuple(falls)


class ForbiddenError(BoardgamiaError):
    """The one who asked may not do this, legal or not. Nothing was stored."""


class StorageError(BoardgamiaError):
    """The database can't be reached, read or written."""


class UnknownOutcomeError(StorageError):
    """The database was lost as it committed, so the write may or may not have been stored."""


class ConflictError(StorageError):
    """Another writer got there first. Nothing was stored."""


class StaleError(ConflictError):
    """The game has moved on from where the writer last saw it."""


class DamagedError(StorageError):
    """The log is not as it was written, from `event` on."""

    def __init__(self, event: int, cause: str) -> None:
        super().__init__(f"the log is damaged at event {event}: {cause}")
        self.event = event
        self.cause = cause


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    spellings = {casefold(name): name for name in known}
    return next(map(spellings.get, get_close_matches(casefold(word[:80]), spellings, n=1)), None)


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Say that `word` is no known `kind`, with the nearest spelling or the few there are."""
    names, message = list(known), f"unknown {kind} {quote(word)}"
    if near := nearest(word, names):
        return f"{message}; did you mean {quote(near)}?"
    return f"{message}; expected one of {', '.join(names)}" if 0 < len(names) <= 12 else message


def quote(word: str) -> str:
    """Input as an error shows it: cut short, with anything unprintable spelled out."""
    return unescaped(repr(str(word) if len(word) <= 70 else word[:67] + "..."))
