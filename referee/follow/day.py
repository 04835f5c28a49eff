"""A folder's evidence and its referee's lines, judged with the help of its cache."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from ...domain.notation.text import split_lines
from ..evidence.edits.own_lines import OwnLines
from ..evidence.page.layout import layout_of
from ..evidence.reconstruction import Reconstructor
from ..evidence.search.edit import PAUSE
from ..evidence.wiki.revision import Revision
from . import cache, checkpoints, folder, history
from .case import Case
from .evidence import Evidence, KeptRevision
from .pastes import RollLog


class Day:
    """`ruling` is one more of the referee's lines. `pastes` are those that are still needed."""

    def __init__(
        self,
        path: Path,
        evidence: Evidence,
        ruling: str | None,
        warnings: list[str],
        encoding: str | None,
        progress: Callable[[int, int], None],
    ) -> None:
        self._path, self._evidence, self._progress = path, evidence, progress
        warn = warnings.append
        lines, self._toml, load = folder.instructions(path, evidence.referee_page, warn, encoding)
        said = "\n".join(filter(None, [lines.text, ruling]))
        own = OwnLines(said, lines.origin, load, warn)
        layout = layout_of(*self._toml, own.rules)
        self._revisions = history.with_gaps(evidence.revisions, warn)
        times = [each.outline.time for each in self._revisions if each.outline.time]
        self._log = RollLog(evidence.pastes, times, warn)
        self.pastes = self._log.pastes
        self._begin = partial(Reconstructor, layout, self._log.rolls, own, warnings)
        judge = self._begin()
        self._rolls = judge.account.roller and judge.account.roller.rolls
        self._checkpoints = cache.read(path, self._rolls)
        self._judged = self._judge(self._revisions, judge)

    def case(self) -> Case:
        return self._case(self._judged, self._revisions)

    def case_with(self, text: str, editor: str | None) -> Case:
        """The case if that wikitext were saved now, by that editor or else the Current Meeple."""
        last = self._revisions[-1].outline
        id = max(each.outline.id for each in self._revisions) + 1
        time = last.time and max(last.time, datetime.now(UTC).replace(microsecond=0))
        editor = editor or self._judged.account.state.current
        tried = Revision(id, time, editor, "\n".join(split_lines(text)))
        revisions = [*self._revisions, KeptRevision.of(tried)]
        return self._case(self._judge(revisions, self._begin()), revisions)

    def warnings(self) -> Iterator[str]:
        """A page without Positions would otherwise pass for a game without fouls."""
        if "position" not in self._judged.reader.memory.kinds:
            yield (
                "no Positions were found on the page, so no move is checked; name each Token's "
                f'column under [labels] in {self._toml.origin}, as in "Canoe" = "Small"'
            )

    def save(self) -> None:
        cache.write(self._path, self._checkpoints, self._rolls)

    def _judge(self, revisions: Sequence[KeptRevision], judge: Reconstructor) -> Reconstructor:
        self._checkpoints = checkpoints.judge(judge, revisions, self._checkpoints, self._progress)
        judge.require_a_page(self._evidence.title or "the page", self._toml.origin)
        return judge

    def _case(self, judged: Reconstructor, revisions: Sequence[KeptRevision]) -> Case:
        latest, page = revisions[-1].whole(), self._evidence.referee_page
        ongoing: list[Revision] = []
        if latest.time and datetime.now(UTC) - latest.time <= PAUSE:
            *_, ongoing = judged.sittings(each.outline for each in revisions)
        return Case(
            self._evidence.title or self._path.resolve().name,
            judged,
            self._log.with_gaps_told(judged.result()),
            latest,
            [revision.id for revision in ongoing],
            page.authors_by_place() if page else {},
        )
