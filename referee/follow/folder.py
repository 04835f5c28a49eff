"""The files of a followed game that people read and write."""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ...domain.errors import MalformedError
from ...domain.notation.text import numbered_lines
from ..evidence.reconstruction import MAX_LAYOUT_MB, MAX_LINES_MB
from ..load.text_files import loader, read_plain
from ..writing import write_file
from . import cache, evidence
from .referee_page import RefereePage

LINES, LAYOUT = "referee.txt", "layout.toml"
GAME, VIEWER, REPORT, REPAIR = "game.txt", "index.html", "report.wiki", "repair.wiki"
_STARTERS = {
    LINES: """\
# The referee's own lines. This file is yours, and is never rewritten.
# A ruling names an edit by its revision. Take the # off a line like one of these:
#
# revert revision:17 -- CfJ passed 4-1
# uphold revision:36 by Kay
# amend revision:24 paint big 18 20 23
# accept revision:32 -- it carried out the CfJ
# accept roll:54
#
# A change of the rules needs the time at which it took effect:
#
# 2025-02-20T18:00Z enact snakes
# 2025-02-21T09:00Z rule one-crown off
""",
    LAYOUT: """\
# How your page differs from what is read by default. This file is yours, and is never rewritten.
# When a cell can't be read, the warning gives the lines to paste here. They look like these:
#
# [labels]
# "Stamina" = "Sprint"
#
# [templates]
# pill = "{1}: {2}"
#
# [backgrounds]
# "#c9f" = "purple"
#
# [editors]
# "Ann the Bold" = "Ann"
""",
}


class OwnText(NamedTuple):
    text: str
    origin: str


class Instructions(NamedTuple):
    """What the referee has written. `load` reads an amendment that the lines name."""

    lines: OwnText
    layout: OwnText
    load: Callable[[str], str]


def instructions(
    folder: Path, page: RefereePage | None, warn: Callable[[str], None], encoding: str | None
) -> Instructions:
    """From the folder, or else from the referee's page, which can name no file."""

    def own(name: str, most_mb: int) -> OwnText:
        exists = (folder / name).exists()
        return OwnText(read_plain(folder / name, most_mb, warn, encoding) if exists else "", name)

    lines, layout = own(LINES, MAX_LINES_MB), own(LAYOUT, MAX_LAYOUT_MB)
    if page is None:
        return Instructions(lines, layout, loader(folder, warn, encoding))
    blocks = page.read(warn)
    for file in [lines, layout] if blocks.layout.strip() else [lines]:
        if any(numbered_lines(file.text)):
            warn(f"{file.origin} is not read, since {page.title} on the wiki takes its place")
    if blocks.layout.strip():
        layout = OwnText(blocks.layout, page.title)
    return Instructions(OwnText(blocks.lines, page.title), layout, loader(None, warn))


def check(folder: Path) -> None:
    """Refuse a place where writing would destroy something that isn't ours."""
    if folder.exists() and not folder.is_dir():
        raise MalformedError(
            f"{folder} is a file; name a folder for the game, and then its history"
        )
    if not any((folder / name).exists() for name in (evidence.FILE, LINES)):
        made = (GAME, VIEWER, REPORT, REPAIR, cache.FILE)
        for name in (name for name in made if (folder / name).exists()):
            raise MalformedError(f"{folder} has a {name} that would be lost; name a new folder")


def make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MalformedError(f"can't make the folder {folder}: {error.strerror}") from None


def write(folder: Path, files: Mapping[str, str | None]) -> None:
    """Replace those files, and delete each that has no text. No other run may be writing."""
    for draft in folder.glob(".boardgamia-*"):  # From a run that was killed.
        shutil.rmtree(draft, ignore_errors=True)
    starters = {name: text for name, text in _STARTERS.items() if not (folder / name).exists()}
    for name, text in {**starters, **files}.items():
        if text is None:
            (folder / name).unlink(missing_ok=True)
        else:
            write_file(folder / name, [text])
