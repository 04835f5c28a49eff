"""The four Islands, two abreast, with the Tokens on them and a key."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from ...api import Board, IslandView
from .output import WIDTH, Part, draw, styled, width, wrapped

if TYPE_CHECKING:
    from rich.text import Text

CROWN = "\u265b"
ISLAND_WIDTH = 39
SQUARE_WIDTH = 3
RAISED = {2: "\u00b2", 3: "\u00b3"}  # A plain digit could be read as part of a mark.
STYLES = {
    "white": "grey50 on grey93",
    "red": "bright_white on red3",
    "green": "bright_white on green4",
    "silver": "black on grey66",
    "yellow": "black on yellow1",
    "turquoise": "black on turquoise2",
    "magenta": "black on hot_pink",
    "orange": "black on dark_orange",
    "purple": "bright_white on purple3",
    "black": "bright_white on grey7",
}

TokensAt = dict[int, list[tuple[str, str]]]
"""The Tokens on each Square, as their Meeple's mark and their size."""


def show_islands(board: Board, brief: bool) -> None:
    """Draw the Islands. `brief` leaves out the key, and any pair that holds no Token."""
    islands, tokens_at = board.islands(), _tokens_at(board)
    for pair in zip(islands[::2], islands[1::2], strict=True):
        squares = (square for island in pair for row in island.rows for square in row)
        if brief and tokens_at.keys().isdisjoint(squares):
            continue
        left, right = (_island(board, island, tokens_at) for island in pair)
        draw([styled(), *(west + " " + east for west, east in zip(left, right, strict=True))])
    if not brief:
        draw([styled(), *_key(board), *_legend(board)])
    draw(_covered(board, tokens_at))


def _playing(board: Board) -> dict[str, str]:
    """Each active Meeple's mark. An idle one's Tokens aren't drawn."""
    return {name: mark for name, mark in board.meeples().items() if not board.facts[f"{name}.idle"]}


def _tokens_at(board: Board) -> TokensAt:
    tokens_at: TokensAt = {}
    for (name, mark), token in product(_playing(board).items(), board.tokens):
        square = board.facts[f"{name}.{token}.position"]
        if square and isinstance(square, int):
            tokens_at.setdefault(square, []).append((mark, token))
    return tokens_at


def _island(board: Board, island: IslandView, tokens_at: TokensAt) -> Iterator["Text"]:
    royal, gate = board.facts[f"royal.{island.name}"], board.facts[f"gate.{island.name}"]
    lines = [
        styled("    ", (island.heading, "bold"), f", Gate {island.gate} {gate}"),
        styled("    ", _royal(str(royal)) if royal else "No Royal"),
    ]
    signs = {island.gate: "[]" if gate == "open" else "##"}
    for row in island.rows:
        squares = [square for square in row if square]
        cells = (_cell(board, n, tokens_at, signs.get(n, "  ")) if n else ["   "] for n in row)
        parts = (part for cell in cells for part in cell)
        lines.append(styled((f"{squares[0]:>3} ", "dim"), *parts, (f" {squares[-1]}", "dim")))
    for line in lines:
        line.truncate(ISLAND_WIDTH, overflow="ellipsis", pad=True)
        yield line


def _royal(name: str) -> Part:
    """The Royal's line, shortened before styling so that it keeps any direction mark."""
    from rich.text import Text

    line = Text(f"{CROWN} Royal: {name}")
    line.truncate(ISLAND_WIDTH - 4, overflow="ellipsis")
    return line.plain, "bold yellow"


def _cell(board: Board, square: int, tokens_at: TokensAt, if_empty: str) -> list[Part]:
    colour = str(board.facts[f"square.{square}"])
    letter, style = board.letters[colour], STYLES[colour]
    if not (here := tokens_at.get(square)):
        return [(letter + if_empty, style)]
    owner, amount = _sign(here)
    style = f"bold {style.replace('grey50', 'black')}"
    return [(letter * (width(owner) == 1) + owner, style), (amount, style)]


def _sign(here: list[tuple[str, str]]) -> tuple[str, str]:
    """Whose the Tokens on a Square are, in one or two columns, and which or how many in one."""
    mark, size = here[0]
    if all(other == mark for other, _ in here) and 0 < width(mark) < SQUARE_WIDTH:
        return mark, RAISED.get(len(here), size[0])
    return "*", str(len(here)) if len(here) < 10 else "+"


def _key(board: Board) -> Iterator["Text"]:
    """Lines that say whose each mark is, broken between Meeples."""
    line = styled()
    for name, mark in _playing(board).items():
        entry = styled((mark, "bold"), "=", name)
        entry.truncate(WIDTH, overflow="ellipsis")
        if line and line.cell_len + entry.cell_len > WIDTH:
            yield line
            line = styled()
        line += entry + "  "
    if line:
        yield line


def _legend(board: Board) -> Iterator["Text"]:
    pairs = (((board.letters[colour], style), f"={colour} ") for colour, style in STYLES.items())
    yield from wrapped(*(part for pair in pairs for part in pair), "##=closed Gate []=open Gate")
    mark = next(iter(_playing(board).values()), "A")
    sizes = (mark, "s ", mark, "m ", mark, "b: small, medium, big Token   ")
    several = (mark, f"{RAISED[2]} ", mark, f"{RAISED[3]}: two, three of one Meeple's")
    yield from wrapped(*((text, "dim") for text in (*sizes, *several)))
    yield from wrapped(("*4: four Tokens   *+: ten or more   The table below says whose.", "dim"))


def _covered(board: Board, tokens_at: TokensAt) -> list["Text"]:
    """A line naming the colours that a mark of two columns hides."""
    hidden = [
        f"{square} {colour}"
        for square, here in sorted(tokens_at.items())
        if (colour := board.facts[f"square.{square}"]) != "white" and width(_sign(here)[0]) > 1
    ]
    return wrapped((f"Under Tokens: {', '.join(hidden)}", "dim")) if hidden else []
