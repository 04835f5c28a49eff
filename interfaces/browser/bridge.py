"""What the worker asks of Python: open a game, add rolls, and try an edit or a ruling."""

import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from msgspec import Struct, json

from ... import api
from ...api import Answer, BoardgamiaError, Followed, Game, MalformedError
from . import results
from .answers import Answers, UnansweredError
from .dropped import Dropped
from .results import Result
from .wording import for_a_page, kind_of

DEMO = Path(__file__).resolve().parents[2] / "fixtures" / "wiki"
KEPT = ("evidence.sqlite", "cache")  # The rest of a folder is made from these.
PASTED = "pasted rolls.tsv"

Files = Sequence[tuple[str, bytes]]


class Request(Struct, frozen=True):
    ask: str
    wiki: str = ""
    page: str = ""
    referee: str | None = None
    rolls: str | None = None
    text: str = ""
    editor: str | None = None
    line: str = ""
    opens: bool = False  # The page shows no game, so rolls alone have none to join.


class _Following(Struct, frozen=True):
    folder: Path
    link: Request | None  # None for an export.
    result: Followed


class Bridge:
    """One game is open at a time, and stays so until another has been read without error.

    `progress` is told a stage, how much of it is done, and how much there is.
    """

    def __init__(self, home: Path, progress: Callable[[str, int, int], None]) -> None:
        self._home, self._progress = home, progress
        self._open: _Following | Game | None = None
        self._answers = Answers()
        self._judged = 0

    def ask(self, request: str, files: Files = (), kept: Files = ()) -> str:
        """JSON in and out: a `result`, an `error`, or the address that is `wanted` first.

        `kept` is what `kept()` gave for this page of this wiki, now or on an earlier visit.
        """
        try:
            reply = {"result": self._result(json.decode(request, type=Request), files, kept)}
        except UnansweredError as unanswered:
            return json.encode({"wanted": unanswered.address}).decode()
        except BoardgamiaError as error:
            reply = {"error": {"kind": kind_of(error), "message": for_a_page(str(error))}}
        finally:
            self._tidy()
        return json.encode(reply).decode()

    def forget_answers(self) -> None:
        """End a request, so that the next asks the wiki afresh."""
        self._answers = Answers()

    def answer(self, address: str, status: int, body: bytes, retry_after: str) -> str | None:
        """Take the answer for an address that was wanted. Returns another to fetch, if any."""
        following = self._answers.add(address, Answer(status, bytes(body), retry_after))
        self._progress("fetching", self._answers.revisions, 0)
        return following

    def kept(self) -> Files:
        """The files of the open game's folder that a later visit needs."""
        paths = (self._following().folder / name for name in KEPT)
        return [(path.name, path.read_bytes()) for path in paths if path.exists()]

    def _result(self, request: Request, files: Files, kept: Files) -> Result:
        if request.ask == "try":
            return self._try(request.text, request.editor)
        if request.ask == "ruling":
            return self._ruling(request.line.strip())
        if request.opens:
            self._open = None
        if request.ask == "demo":
            files = [(name, (DEMO / name).read_bytes()) for name in ("history.xml", "rolls.csv")]
        pasted = request.text if request.ask == "rolls" else request.rolls
        pastes = [(PASTED, pasted.encode())] if pasted and pasted.strip() else []
        dropped, self._judged = Dropped(self._home / "given", [*files, *pastes]), 0
        if request.ask == "wiki":
            return self._wiki(request, dropped.rolls, kept)
        if dropped.games:
            return self._game(dropped)
        if dropped.exports:
            own = [(path.name, path.read_bytes()) for path in dropped.own]
            return self._follow(self._folder(own), None, dropped.exports, dropped.rolls)
        if dropped.own:
            raise MalformedError(f"drop {dropped.own[0].name} together with the page's export")
        return self._add_rolls(dropped.rolls, kept) | {"isAdded": True}

    def _wiki(self, request: Request, rolls: list[Path], kept: Files) -> Result:
        if not request.wiki.lower().startswith(("http://", "https://")):
            raise MalformedError("a wiki's address must begin with https:// or http://")

        def follow(files: Files) -> Result:
            options = {"page": request.page, "referee_page": request.referee or ""}
            folder, fetch = self._folder(files), self._answers.replay()
            return self._follow(folder, request, [request.wiki], rolls, fetch=fetch, **options)

        try:
            return follow([(name, data) for name, data in kept if name in KEPT])
        except BoardgamiaError as error:
            if not (kept and _is_outgrown(error, request)):
                raise
        result = follow([])
        result["warnings"].append(
            "what this browser kept no longer fits the page, which was read afresh; "
            "paste any rolls again"
        )
        return result

    def _add_rolls(self, rolls: list[Path], kept: Files) -> Result:
        if not rolls:
            raise MalformedError("that is empty; paste the Dice Roller's table, or drop a file")
        if isinstance(self._open, Game):
            return results.of_game(self._open, rolls)
        if self._open is None:
            raise MalformedError("these are rolls; open the game first, or drop its export too")
        if self._open.link:  # Another tab may have added to the folder, or changed its referee.
            return self._wiki(self._open.link, rolls, kept)
        copy = self._folder([(p.name, p.read_bytes()) for p in self._open.folder.iterdir()])
        return self._follow(copy, None, [], rolls)

    def _game(self, dropped: Dropped) -> Result:
        path, *others = [*dropped.games, *dropped.exports]
        if others:
            raise MalformedError(
                f"{path.name} is neither an export nor rolls, so it can't be read with "
                f"{others[0].name}; drop a transcript or a log alone"
            )
        for amendment in dropped.own:
            shutil.copy(amendment, path.parent)
        game = api.open_file(path)
        result = results.of_game(game, dropped.rolls)
        self._open = game
        return result

    def _follow(
        self,
        folder: Path,
        link: Request | None,
        sources: Sequence[str | Path],
        rolls: Sequence[Path],
        **options: Any,
    ) -> Result:
        first, others = next(iter(rolls), None), rolls[1:]
        result = api.follow(folder, *sources, rolls=first, progress=self._tell, **options)
        new = set(result.new)
        for more in others:
            result = api.follow(folder, rolls=more, offline=True, progress=self._tell)
            new.update(result.new)
        self._open = _Following(folder, link, result)
        run = {"wiki": link and link.wiki, "new": sorted(new), "judged": self._judged}
        return results.of_folder(folder, result) | run

    def _try(self, text: str, editor: str | None) -> Result:
        folder = self._following().folder
        edit = folder / "your edit"
        edit.write_bytes(text.encode())
        return results.of_edit(api.follow(folder, trying=edit, editor=editor, offline=True))

    def _ruling(self, line: str) -> Result:
        if not line:
            raise MalformedError("write a ruling, such as `revert revision:6`")
        following = self._following()
        try:
            after = api.follow(following.folder, ruling=line, offline=True)
        except MalformedError as error:  # Its place among the referee's lines is made up.
            raise MalformedError(re.sub(r"^.*?:\d+: ", "", str(error))) from None
        return results.of_ruling(line, following.result, after)

    def _following(self) -> _Following:
        if not isinstance(self._open, _Following):
            raise MalformedError("this needs a game's wiki page or its export; open one first")
        return self._open

    def _tell(self, done: int, total: int) -> None:
        self._judged = max(self._judged, total)
        self._progress("judging" if done < total else "writing", done, total)

    def _folder(self, files: Files) -> Path:
        folder = Path(mkdtemp(prefix="game-", dir=self._home))
        for name, data in files:
            (folder / name).write_bytes(data)
        return folder

    def _tidy(self) -> None:
        """A browser's files are in its memory, so only the open game's are left."""
        for folder in self._home.iterdir():
            if not (isinstance(self._open, _Following) and folder == self._open.folder):
                shutil.rmtree(folder)


def _is_outgrown(error: BoardgamiaError, link: Request) -> bool:
    """Whether the kept folder may be the cause: it is damaged, or its page was made anew."""
    causes = (f"has no page {link.page!r}", "is another page", "is damaged")
    return any(cause in str(error) for cause in causes)
