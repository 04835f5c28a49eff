"""A long sequence held in a temporary file, to spare memory."""

import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import IO, Generic, TypeVar

from msgspec import msgpack

from ...domain.errors import StorageError

IN_MEMORY = 4 * 2**20  # Bytes. Past that it moves to a temporary file, which has no name.
PAGE = 1_000
Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Items that can be read any number of times, by one thread.

    All are taken at once, so whatever makes them has failed or finished before any is used.
    """

    def __init__(self, items: Iterable[Item], kind: type[Item]) -> None:
        self._kind = kind
        self._sizes: list[int] = []
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 (It lives as long as we do.)
        weakref.finalize(self, _discard, self._file)
        for page in pages(items, PAGE):
            self._write(msgpack.encode(page))

    def __bool__(self) -> bool:
        return bool(self._sizes)

    def __iter__(self) -> Iterator[Item]:
        offset = 0
        for size in self._sizes:
            self._file.seek(offset)
            offset += size
            yield from msgpack.decode(self._file.read(size), type=list[self._kind])  # type: ignore[name-defined]

    def _write(self, data: bytes) -> None:
        try:
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise StorageError(
                f"can't write a temporary file: {error.strerror}; is the disk full? "
                "$TMPDIR can name another folder for it"
            ) from None
        self._sizes.append(len(data))


def pages(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while page := list(islice(rest, size)):
        yield page


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # Closing tries again to write what a full disk refused.
        file.close()
