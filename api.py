"""The public Python API. What is not listed here and in docs/python.md may change."""

from .domain.errors import (
    BoardgamiaError,
    ConflictError,
    DamagedError,
    MalformedError,
    NotFoundError,
    RefusedError,
    StorageError,
)
from .domain.hands import rank
from .domain.state import State
from .referee.files import open_file, read_transcript
from .referee.game import Game
from .referee.store import Store
from .store.records import Record

__all__ = [
    "BoardgamiaError",
    "ConflictError",
    "DamagedError",
    "Game",
    "MalformedError",
    "NotFoundError",
    "Record",
    "RefusedError",
    "State",
    "StorageError",
    "Store",
    "open_file",
    "rank",
    "read_transcript",
]
