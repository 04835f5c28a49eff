"""Files that were dropped on the page, told apart by what they hold."""

import re
from collections.abc import Iterable
from pathlib import Path

from ...api import MalformedError, read_transcript

_EXPORT = re.compile(rb"\A\W*<\?xml|<mediawiki\b")
_TABLES = (".csv", ".tsv", ".html", ".htm")


class Dropped:
    """`own` are the referee's: referee.txt, layout.toml and amendments."""

    def __init__(self, folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
        self.exports, self.rolls, self.own, self.games = (list[Path]() for _ in range(4))
        for number, (name, data) in enumerate(files):
            # Each has a folder, since two may have one name.
            path = folder / str(number) / (re.sub(r"[/\0]|^\.+$", "_", name)[-80:] or "file")
            path.parent.mkdir(parents=True)
            path.write_bytes(data)
            self._kind(path, bytes(data[:400])).append(path)

    def _kind(self, path: Path, start: bytes) -> list[Path]:
        suffix = path.suffix.lower()
        if suffix == ".xml" or _EXPORT.search(start.replace(b"\0", b"")):
            return self.exports
        if suffix == ".toml" or path.name == "referee.txt":
            return self.own
        if suffix == ".jsonl":
            return self.games
        return self.rolls if suffix in _TABLES or _holds_rolls(path) else self.games


def _holds_rolls(path: Path) -> bool:
    try:
        read_transcript("").dice(path)
    except MalformedError:
        return False
    return True
