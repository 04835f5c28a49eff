"""A game with lines added to it that are not yet stored."""

from itertools import chain, islice
from pathlib import Path

from ..domain.errors import MalformedError
from ..domain.events.taken import ActionTaken
from ..domain.notation.reader import Reader
from ..domain.notation.text import split_lines
from ..domain.rulings.history import History
from ..projections.labels import LabelProjection
from .amendments import loader
from .projecting import project
from .storage.log import Log


class Scratchpad:
    """It starts from the state. Only a ruling makes it read the whole past."""

    def __init__(self, log: Log, actions: int, folder: Path | None = None) -> None:
        self._folder = folder
        self._log, self._stored = log, actions
        self._whole = False
        self.history = History(opening=log.state(actions))

    def read(self, line: str) -> tuple[ActionTaken, list[str]]:
        """The action, and what in its line may have been misread."""
        guesses: list[str] = []
        load = loader(self._folder, guesses.append) if self._folder else None
        reader = Reader(self.history.state, lambda target: self._recall().amender(target), load)
        taken = reader.read("\n".join(split_lines(line.strip())))
        if taken is None:
            raise MalformedError("it holds no action")
        return taken, guesses + reader.doubts

    def prepare(self, taken: ActionTaken) -> History:
        """A history that holds enough to decide this action."""
        if taken.label:
            number = project(self._log, LabelProjection(taken.label))
            if number and number <= self._stored:  # A later one is a racer's: the append loses.
                raise MalformedError(f"the label @{taken.label} is already on action {number}")
        return self._recall() if taken.cause == "ruling" else self.history

    def _recall(self) -> History:
        if not self._whole:
            stored = islice(self._log.entries(), self._stored)
            self.history, self._whole = History(chain(stored, self.history.entries)), True
        return self.history
