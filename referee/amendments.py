"""Where the text of an amendment that a line names is found."""

from collections.abc import Callable
from pathlib import Path

from ..domain.errors import MalformedError, quote, unknown
from .plain import read_plain

BUNDLED = Path(__file__).resolve().parent.parent / "fixtures" / "amendments"


def loader(
    folder: Path | None, warn: Callable[[str], None], encoding: str | None = None
) -> Callable[[str], str]:
    """Finds a `.toml` file in that folder, or one of ours by name. With no folder, only ours."""

    def load(name: str) -> str:
        if not name.lower().endswith(".toml"):
            ours = {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}
            if found := ours.get(name.lower().replace("-", "_")):
                return found.read_text("utf-8")
            raise MalformedError(
                f"{unknown('amendment', name, ours)} (a file's name ends in .toml)"
            )
        if folder is None:
            raise MalformedError(
                f"{quote(name)} can't be opened from here; put its text between two lines of ``` "
                "after a bare `enact`"
            )
        return read_plain(folder / name, 1, warn, encoding)

    return load
