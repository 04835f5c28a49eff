"""The public Python API. What is not listed here and in docs/python.md may change."""

from importlib import import_module
from typing import TYPE_CHECKING

from .domain import events
from .domain.errors import (
    BoardgamiaError,
    ConflictError,
    DamagedError,
    DamagedFileError,
    ForbiddenError,
    MalformedError,
    NotFoundError,
    RefusedError,
    StaleError,
    StorageError,
    UnknownOutcomeError,
    unknown,
)
from .domain.island import Island
from .domain.meeple import Meeple
from .domain.notation.arguments import hand_of
from .domain.notation.text import inert
from .domain.rules.legal import Legal
from .domain.state import State
from .domain.words import counted, listed, spoken
from .projections.audit import Audit, RulingNote
from .projections.board import Board, IslandView
from .projections.changes import Blame, Diff
from .projections.journal import LoggedAction
from .projections.projection import Past, Projection
from .projections.reigns import Reigns
from .projections.royal_hand import RoyalHandHistory
from .projections.rulings import Late
from .projections.timeline import Timeline
from .referee.extras import importing
from .referee.game import Game, open_file, read_transcript
from .referee.play.keyholder import Keyholder, Seat, hide_keys
from .referee.play.live import Receipt
from .referee.play.options import Options
from .referee.review.impact import Impact
from .referee.review.rehearing import Rehearing
from .referee.review.verify import Verification, verification_of
from .referee.storage.records import Record
from .referee.store import Listing, Store

# These are slow to load and most callers never need them, so each is imported on first use.
_LATER = {
    ".referee.evidence.dice.check": ("DiceReport",),
    ".referee.evidence.reconstruction": ("Reconstruction", "reconstruct"),
    ".referee.evidence.wiki.wiki_api": ("Answer",),
    ".referee.follow.following": ("Followed", "follow"),
    ".referee.exports": ("Format",),
    ".referee.writing": ("check_output", "write_file"),
    ".referee.exports.pages.page": ("index_page", "live_viewer"),
    ".referee.exports.pages.report": ("report_page",),
    ".referee.review.in_force": (
        "Article",
        "Checked",
        "Clause",
        "Rulebook",
        "check",
        "rank",
        "rules",
    ),
    ".referee.play.preview": ("Preview",),
    ".referee.simulation.bots": ("Bot",),
    ".referee.simulation.odds": ("Odds", "odds"),
    ".referee.simulation.report": ("Report",),
    ".referee.simulation.run": ("simulate",),
}
if TYPE_CHECKING:
    from .referee.evidence.dice.check import DiceReport
    from .referee.evidence.reconstruction import Reconstruction, reconstruct
    from .referee.evidence.wiki.wiki_api import Answer
    from .referee.exports import Format
    from .referee.exports.pages.page import index_page, live_viewer
    from .referee.exports.pages.report import report_page
    from .referee.follow.following import Followed, follow
    from .referee.play.preview import Preview
    from .referee.review.in_force import Article, Checked, Clause, Rulebook, check, rank, rules
    from .referee.simulation.bots import Bot
    from .referee.simulation.odds import Odds, odds
    from .referee.simulation.report import Report
    from .referee.simulation.run import simulate
    from .referee.writing import check_output, write_file
else:

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                return getattr(import_module(module, __package__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Answer",
    "Article",
    "Audit",
    "Blame",
    "Board",
    "BoardgamiaError",
    "Bot",
    "Checked",
    "Clause",
    "ConflictError",
    "DamagedError",
    "DamagedFileError",
    "DiceReport",
    "Diff",
    "Followed",
    "ForbiddenError",
    "Format",
    "Game",
    "Impact",
    "Island",
    "IslandView",
    "Keyholder",
    "Late",
    "Legal",
    "Listing",
    "LoggedAction",
    "MalformedError",
    "Meeple",
    "NotFoundError",
    "Odds",
    "Options",
    "Past",
    "Preview",
    "Projection",
    "Receipt",
    "Reconstruction",
    "Record",
    "RefusedError",
    "Rehearing",
    "Reigns",
    "Report",
    "RoyalHandHistory",
    "Rulebook",
    "RulingNote",
    "Seat",
    "StaleError",
    "State",
    "StorageError",
    "Store",
    "Timeline",
    "UnknownOutcomeError",
    "Verification",
    "check",
    "check_output",
    "counted",
    "events",
    "follow",
    "hand_of",
    "hide_keys",
    "importing",
    "index_page",
    "inert",
    "listed",
    "live_viewer",
    "odds",
    "open_file",
    "rank",
    "read_transcript",
    "reconstruct",
    "report_page",
    "rules",
    "simulate",
    "spoken",
    "unknown",
    "verification_of",
    "write_file",
]
