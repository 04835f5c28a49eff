"""Which revisions belong together: sittings, and the drafts that are passed over in them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from ..search.edit import PAUSE
from ..wiki.revision import Revision
from .account import Account, Judgment, ReadRevision
from .hearing import Hearing, Inquiry

LONGEST_CHANGE = 16  # Saves that one change may be spread over, unless it ends the sitting.
_PASSABLE = ("legal", "correction", "unchanged", "unreadable", "draft")


def sittings(revisions: Iterable[Revision]) -> Iterator[list[Revision]]:
    sitting: list[Revision] = []
    for revision in revisions:
        if sitting and not _continues(sitting[-1], revision):
            yield sitting
            sitting = []
        sitting.append(revision)
    if sitting:
        yield sitting


def _continues(last: Revision, revision: Revision) -> bool:
    if not (last.time and revision.time and last.editor) or revision.editor != last.editor:
        return False
    return revision.time - last.time <= PAUSE


class Sitting:
    """Judges a run of revisions by one editor. `_accounts[n]` is the account before the nth."""

    def __init__(self, inquiry: Inquiry, start: Account, revisions: Sequence[ReadRevision]) -> None:
        self._inquiry, self._revisions = inquiry, revisions
        self._accounts = [start]
        self._foul_began: int | None = None

    def judged(self) -> Account:
        while (at := len(self._accounts) - 1) < len(self._revisions):
            if self._revisions[at].page is None:
                self._accounts.append(self._passed_over(self._accounts[at], at))
            else:
                self._judge(at)
        return self._accounts[-1]

    def _judge(self, at: int) -> None:
        hearing, spans, clean = self._hearing(at, at), self._spans(at), self._accounts[at].weakness
        heard = cache(self._hearing)
        if spans and not hearing.is_plainly_legal() and not hearing.mends():
            for span in (span for span in spans if heard(*span).is_plainly_legal()):
                if (account := heard(*span).innocent()) and account.weakness <= clean:
                    self._adopt(account, *span)
                    return
        own = hearing.innocent()
        best = (own, at, at) if own else None
        unsure = at > 0 and self._verdict(at - 1) == "undecided"  # That may be this one's draft.
        for first, last in spans:
            if best and best[0].weakness <= clean:
                break
            if not (account := heard(first, last).innocent()):
                unsure |= heard(first, last).ran_out
            elif not best or account.weakness < best[0].weakness:
                best = account, first, last
        if best and (best[1] < at or best[2] > at):
            self._adopt(*best)
        else:
            self._adopt(*self._told_once(hearing, own or hearing.verdict(unsure), at))

    def _spans(self, at: int) -> list[tuple[int, int]]:
        """The runs of revisions that hold this one and may be one change, shortest first."""
        earliest = at
        while earliest and self._verdict(earliest - 1) in _PASSABLE:
            earliest -= 1
        pages = [self._accounts[0].page, *(revision.page for revision in self._revisions)]
        saves = [n for n in range(earliest, len(pages) - 1) if pages[n + 1] not in (None, pages[n])]
        if at not in saves:
            return []
        here, end = saves.index(at), len(saves) - 1
        spans = [
            (saves[first], saves[first + length])
            for length in range(1, min(LONGEST_CHANGE, end + 1))
            for first in range(min(here, end - length), max(0, here - length) - 1, -1)
        ]
        spans += [(at, saves[end]), (saves[0], saves[end])] * (end >= LONGEST_CHANGE)
        # A draft has no account of its own to begin from.
        return [span for span in spans if not span[0] or self._verdict(span[0] - 1) != "draft"]

    def _told_once(self, hearing: Hearing, account: Account, at: int) -> tuple[Account, int, int]:
        """Join this revision to a foul earlier in the sitting, if it is more of the same foul."""
        began, verdict = self._foul_began, account.judgment and account.judgment.verdict
        if began is not None and verdict in ("legal", "foul", "undecided"):
            since = self._revisions[began].place
            fouls = self._inquiry.transcript.of(self._accounts[at].readings.best).open_fouls(since)
            alters_it = hearing.changed <= {name for foul in fouls for name in foul.facts}
            if (alters_it and fouls) or verdict == "foul":
                whole = self._hearing(began, at).verdict()
                if alters_it or self._fouls(whole, since) < self._fouls(account, since):
                    return whole, began, at
        if verdict == "foul":
            self._foul_began = at
        return account, at, at

    def _fouls(self, account: Account, since: int) -> int:
        return len(self._inquiry.transcript.of(account.readings.best).open_fouls(since))

    def _hearing(self, first: int, last: int) -> Hearing:
        """The hearing of the last of these revisions, with the others passed over."""
        account = self._accounts[first]
        for at in range(first, last):
            account = self._passed_over(account, at)
        return Hearing(self._inquiry, account, self._revisions[last])

    def _adopt(self, account: Account, first: int, last: int) -> None:
        del self._accounts[first + 1 :]
        for at in range(first, last):
            self._accounts.append(self._passed_over(self._accounts[-1], at))
        self._accounts.append(account)

    def _passed_over(self, account: Account, at: int) -> Account:
        revision = self._revisions[at]
        previous = self._revisions[at - 1].page if at else account.page
        judgment = Judgment(revision.place, "draft", account.judgment, reason=revision.cause)
        if revision.page is None or revision.page == previous:
            judgment = replace(judgment, verdict="unchanged" if revision.page else "unreadable")
        in_gap = account.in_gap or revision.after_gap or revision.page is None
        return replace(account, judgment=judgment, in_gap=in_gap)

    def _verdict(self, at: int) -> str:
        judgment = self._accounts[at + 1].judgment
        assert judgment
        return judgment.verdict
