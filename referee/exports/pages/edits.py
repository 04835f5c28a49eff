"""What the viewer is told of a wiki page's edits, all of it already judged and in words."""

from msgspec import Struct


class ShownEdit(Struct, frozen=True):
    """`after` is the game's last action once it was saved. `rolls` pair an action with its roll."""

    revision: int
    verdict: str
    editor: str | None
    time: str | None
    diff: str | None
    message: str
    open: bool
    after: int
    actions: list[int]
    fouls: list[int]
    rolls: list[tuple[int, str]]


class ShownMatter(Struct, frozen=True):
    """Something that needs attention. `should` is what the page should say under `closing[0]`."""

    kind: str
    revision: int | None
    message: str
    closing: list[str]
    should: list[tuple[str, str, str]]  # A fact in words, its right value, and its present one.
    stands: bool  # It is a foul, and that line is known to change nothing.
    advice: str
    ongoing: bool


class Edits(Struct, frozen=True):
    edits: list[ShownEdit]
    matters: list[ShownMatter]
