"""One run of `follow`: new evidence in, and the verdicts and the folder's files out."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from msgspec.structs import asdict, replace

from ...domain.errors import ConflictError, MalformedError
from ...projections.changes import Change
from ..evidence.dice.log import MAX_MB
from ..evidence.reconstruction import Reconstruction
from ..evidence.wiki import history as histories
from ..evidence.wiki.wiki_api import Answer, Fetch
from ..load.text_files import File, read_plain
from . import evidence, folder, history
from .authors import authored
from .day import Day
from .latest import Latest, latest
from .matters import Matter, matters
from .pastes import Paste
from .referee_page import refreshed
from .repair import repair
from .report import report
from .viewer import viewer

MOST_CONFLICTS = 10  # With other runs, before giving up.


class Followed(Reconstruction, frozen=True, kw_only=True):
    """`new` are the revisions whose verdict no earlier run gave, and `tried` is the one tried.

    `unheard` are the notes and warnings that no earlier run gave. `by_hand` are the changes of
    pending rulings for which the page has no cell. `latest` is left out of the command's JSON.
    """

    title: str
    new: list[int]
    tried: int | None
    matters: list[Matter]
    by_hand: list[Change]
    unheard: list[str]
    latest: Latest


def follow(
    path: File,
    *sources: File,
    page: str | None = None,
    referee_page: str | None = None,
    rolls: File | None = None,
    trying: File | None = None,
    editor: str | None = None,
    ruling: str | None = None,
    encoding: str | None = None,
    fetch: Fetch | None = None,
    offline: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Followed:
    """Bring the game in the folder at `path` up to date, and rewrite its files.

    `sources` are as for `reconstruct`, and are needed only once. Nothing is kept if it is `trying`
    a file of wikitext, as saved now by `editor`, or a `ruling`. `fetch` answers for an address.
    `progress` is told how many revisions have been judged, and how many there are to judge.
    `offline` judges what the folder has, and asks its wiki nothing.
    """
    if editor and not trying:
        raise MalformedError("--as names the editor of the edit that is tried; give --try too")
    if histories.ADDRESS.match(os.fspath(path)):
        raise MalformedError("name a folder for the game first, and then the wiki's address")
    path, names, warnings = Path(path), [os.fspath(each) for each in sources], list[str]()
    folder.check(path)
    wiki = names.pop() if len(names) == 1 and histories.ADDRESS.match(names[0]) else None
    warn = warnings.append
    given = history.packed(histories.unchecked(names, page, warn, encoding)) if names else []
    pastes = [Paste(Path(rolls).name, read_plain(rolls, MAX_MB, warn, encoding))] if rolls else []
    tried = read_plain(trying, histories.MAX_PAGE_BYTES >> 20, warn, encoding) if trying else None

    def run() -> Followed:
        said, old = warnings.copy(), evidence.read(path)
        new = history.with_files(old, given, said.append) if given else old
        if not offline and (address := wiki or old.wiki):
            way = fetch or _download
            new = history.with_wiki(new, address, None if given else page, way, said.append)
            ruled = refreshed(old.referee_page, referee_page, address, way, said.append)
            new = replace(new, referee_page=ruled)
        elif referee_page:
            raise MalformedError("--referee-page needs the address of the wiki's api.php")
        if not new.revisions:
            raise MalformedError(
                f"{path} follows no game yet; give the address of the wiki's api.php with "
                "--page, or a file from its Special:Export page"
            )
        new = replace(new, pastes=new.pastes + pastes)
        day = Day(path, new, ruling, said, encoding, progress or (lambda *_: None))
        case = day.case() if tried is None else day.case_with(tried, editor)
        open_matters, repaired = matters(case), repair(case)
        by_hand = repaired.by_hand if repaired else []
        self_clearing = filter(None, (line.warning for line in authored(case)))
        warned = [*case.result.warnings, *day.warnings(), *self_clearing]
        result = replace(case.result, warnings=warned)
        verdicts: dict[int, str] = {edit.revision: edit.verdict for edit in result.revisions}
        remarks = {crc32(text.encode()): text for text in (*result.notes, *result.warnings)}
        if keeps := tried is None and ruling is None:
            files = {
                folder.GAME: result.transcript,
                folder.VIEWER: viewer(case, open_matters),
                folder.REPORT: report(case, open_matters, by_hand),
                folder.REPAIR: repaired.text if repaired else None,
            }
            new = replace(new, pastes=day.pastes, told=verdicts, warned=frozenset(remarks))
            folder.make(path)
            with evidence.replacing(path, old, new):
                folder.write(path, files)
                day.save()
        return Followed(
            **asdict(result),
            title=case.title,
            new=[id for id, verdict in verdicts.items() if old.told.get(id) != verdict],
            tried=None if tried is None else case.latest.id,
            matters=open_matters,
            by_hand=by_hand,
            unheard=[text for checksum, text in remarks.items() if checksum not in old.warned],
            latest=latest(case, by_hand, keeps),
        )

    for _ in range(MOST_CONFLICTS):
        with suppress(ConflictError):
            return run()
    return run()


def _download(address: str) -> Answer:
    from ..evidence.wiki.download import download  # A browser has no sockets.

    return download(address)
