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
from .domain.rules.legal import Legal
from .domain.state import State
from .referee.evidence.reconstruction import reconstruct
from .referee.files import open_file, read_transcript
from .referee.game import Game
from .referee.simulation.bots import Bot
from .referee.simulation.odds import odds
from .referee.simulation.run import simulate
from .referee.storage.records import Record
from .referee.store import Store

__all__ = [
    "BoardgamiaError",
    "Bot",
    "ConflictError",
    "DamagedError",
    "Game",
    "Legal",
    "MalformedError",
    "NotFoundError",
    "Record",
    "RefusedError",
    "State",
    "StorageError",
    "Store",
    "odds",
    "open_file",
    "rank",
    "read_transcript",
    "reconstruct",
    "simulate",
]
