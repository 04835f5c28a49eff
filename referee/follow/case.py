"""A followed game as it stands: what the report, the repair and the viewer are made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..evidence.reconstruction import Reconstruction, Reconstructor
from ..evidence.wiki.revision import Revision
from ..load.games import read_text
from ..storage.log import Log


@dataclass(frozen=True)
class Case:
    """`reconstructor` has judged every revision, and `result` is its own."""

    title: str
    reconstructor: Reconstructor
    result: Reconstruction
    latest: Revision  # The page as it stands.
    ongoing: Sequence[int] = ()  # The revisions of a sitting that may still be going on.
    authors: Mapping[str, str] = field(default_factory=dict)  # On a referee page, by line's place.

    @cached_property
    def log(self) -> Log:
        """The transcript read back, so that its digests are those of game.txt."""
        return read_text(self.result.transcript, "game.txt").log
