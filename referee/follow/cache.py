"""The checkpoints as a file, which is thrown away if it is damaged or from other code."""

import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..evidence.edits.account import Judgment
from ..evidence.search.goal import Goal
from ..evidence.search.readings import Trail
from .checkpoints import Checkpoints

FILE = "cache"
_ROOT = Path(__file__).resolve().parents[2]
_JUDGES = ("domain", "projections", "referee/evidence", "referee/follow")
_OURS = ("boardgamia.domain.", "boardgamia.referee.evidence.")


def read(folder: Path, log: object) -> Checkpoints:
    """`log` takes the place of the whole list of rolls, which grows from one run to the next."""
    with suppress(OSError, pickle.UnpicklingError):
        data = (folder / FILE).read_bytes()
        if data[:32] == _seal(data[32:]):
            unpickler = _Unpickler(io.BytesIO(data[32:]), log)
            checkpoints: Checkpoints = unpickler.load()[-1]
            return checkpoints
    return {}


def write(folder: Path, checkpoints: Checkpoints, log: object) -> None:
    """A cache that is half written, or can't be written, only makes the next run slower."""
    file = io.BytesIO()
    with suppress(OSError, RecursionError):
        (folder / FILE).unlink(missing_ok=True)
        _Pickler(file, log).dump([*_links(checkpoints), checkpoints])
        (folder / FILE).write_bytes(_seal(file.getvalue()) + file.getvalue())


def _links(checkpoints: Checkpoints) -> Iterator[object]:
    """Every link of the long chains, oldest first, so that pickle never has to go down one."""
    seen: set[int] = set()
    accounts = [checkpoint.account for checkpoint in checkpoints.values()]
    ends: list[Trail | Judgment | None] = [r.trail for a in accounts for r in a.readings.found]
    for link in (*ends, *(account.judgment for account in accounts)):
        chain = []
        while link and id(link) not in seen:
            seen.add(id(link))
            chain.append(link)
            link = link.before
        yield from reversed(chain)


def _seal(data: bytes) -> bytes:
    return sha256(_code() + data).digest()


@cache
def _code() -> bytes:
    sources = sorted(path for folder in _JUDGES for path in (_ROOT / folder).rglob("*.py"))
    return sha256(b"".join([sys.version.encode(), *map(Path.read_bytes, sources)])).digest()


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, log: object) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._log = log

    def persistent_id(self, value: object) -> str | None:
        return "log" if value is self._log and value is not None else None


class _Unpickler(pickle.Unpickler):
    """Folders are passed around, so it makes nothing but plain records and times."""

    def __init__(self, file: io.BytesIO, log: object) -> None:
        super().__init__(file)
        self._log = log

    def persistent_load(self, _: object) -> object:
        return self._log

    def find_class(self, module: str, name: str) -> Any:
        if module == "datetime" or module.startswith(_OURS):
            found = super().find_class(module, name) if "." not in name else None
            if isinstance(found, type) and (
                found.__module__ == "datetime" or issubclass(found, Struct | tuple | Goal)
            ):
                return found
        raise pickle.UnpicklingError(f"{module}.{name}")
