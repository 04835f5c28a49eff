"""Meeples' names: what they may hold, and when two spellings are one name."""

from collections.abc import Iterable, Iterator

from ..errors import MalformedError, quote, unknown
from ..limits import MAX_NAME
from ..unicode import casefold, is_printable, normalize

_JOINERS = str.maketrans("", "", "\u200c\u200d")  # Not printable, but Persian and emoji need them.
_APOSTROPHES = str.maketrans("\u2018\u2019", "''")


def fold(name: str) -> str:
    if name.isascii():
        return name.lower()
    folded = normalize("NFKC", casefold(normalize("NFKC", name)))
    return folded.translate(_APOSTROPHES)


def checked(name: str) -> str:
    name = normalize("NFC", str(name))
    visible = name.translate(_JOINERS)
    if not visible.strip() or len(name) > MAX_NAME:
        raise MalformedError(f"a name holds 1-{MAX_NAME} characters, unlike {quote(name)}")
    if not is_printable(visible):
        raise MalformedError(f"the name {quote(name)} holds a character that can't be printed")
    return name


class Roster:
    """The Meeples who have joined, by any spelling."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names = {fold(name): name for name in names}

    def __iter__(self) -> Iterator[str]:
        return iter(self._names.values())

    def __len__(self) -> int:
        return len(self._names)

    def spelling(self, name: str) -> str:
        """As whoever has that name spells it; as given, if nobody has."""
        return self._names.get(fold(name), name)

    def add(self, name: str) -> str:
        """The spelling that this name has, from now on."""
        return self._names.setdefault(fold(name), name)

    def find(self, word: str) -> str | None:
        if name := self._names.get(word.lower()) or self._names.get(key := fold(word)):
            return name
        # `join J.R.` lost its last dot, as the full stop of its line.
        spellings = (
            key.removesuffix("'s"),
            key.removesuffix("'"),
            key.removesuffix("."),
            key + ".",
        )
        return next(filter(None, map(self._names.get, spellings)), None)

    def name(self, word: str) -> str:
        if name := self.find(word):
            return name
        message = unknown("Meeple", word, self._names.values())
        raise MalformedError(message if self._names else f"{message}; nobody has joined yet")
