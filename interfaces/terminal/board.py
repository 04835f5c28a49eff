"""The board drawn in 80 columns: four Islands, then the Meeples."""

from collections.abc import Iterator

from rich.text import Text

from ...domain.board import ISLANDS, SIZES, SPIRIT, Colour, IslandName
from ...domain.hands import describe, rank
from ...domain.meeple import Meeple
from ...domain.state import State
from ...domain.words import commas, listed
from ...projections.board import LETTERS, amended_rules, gate_caption, initials, rows
from .output import WIDTH, Part, console, draw, styled, table

CROWN = "\u265b"
PAIRS: list[tuple[IslandName, ...]] = [("kittens", "kahuna"), ("forbidden", "hellapagos")]
ISLAND_WIDTH = 39
STYLES: dict[Colour, str] = {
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


def show_board(state: State, brief: bool = False) -> None:
    """`brief` leaves out the legend, the notes, and any pair of Islands that holds no Token."""
    marks = initials(state.meeples)
    draw(_wrapped(*_heading(state)))
    for pair in PAIRS:
        if brief and not any(m.is_on(name) for m in state.meeples.values() for name in pair):
            continue
        left, right = (list(_island(state, name, marks)) for name in pair)
        draw([Text(), *(west + Text(" ") + east for west, east in zip(left, right, strict=True))])
    draw([Text()] if brief else [Text(), *_legend(), Text()])
    if state.meeples:
        headings = ["", "Meeple", *SIZES, "Sprint", "Hand"]
        table(headings, (_row(state, meeple, marks) for meeple in state.meeples.values()), [5])
        draw([Text()])
    for parts in () if brief else _notes(state):
        draw(_wrapped(*parts))


def _wrapped(*parts: Part) -> list[Text]:
    return list(styled(*parts).wrap(console(), WIDTH))


def _heading(state: State) -> list[Part]:
    parts: list[Part] = [(f"After action {state.action}, round {state.round}. ", "bold")]
    if state.current is None:
        return [*parts, "Nobody is Current."]
    turn = state.turn
    parts += [(f"{state.current}'s Turn", "bold"), f", Phase {turn.phase}"]
    parts += [f"; used: {', '.join(turn.used)}"] if turn.used else []
    parts += [f"; Last: {turn.last}"] if turn.last else []
    return [*parts, f". Then {listed(state.order[1:])}." if state.order[1:] else "."]


def _island(state: State, name: IslandName, marks: dict[str, str]) -> Iterator[Text]:
    shore, island = ISLANDS[name], state.islands[name]
    royal: Part = (f"{CROWN} Royal: {island.royal}", "bold yellow") if island.royal else "No Royal"
    lines = [
        styled("    ", (shore.heading, "bold"), f", {gate_caption(state, name)}"),
        styled("    ", royal),
    ]
    for row in rows(name):
        squares = [square for square in row if square]
        cells = [_cell(state, square, marks) if square else "   " for square in row]
        lines.append(styled((f"{squares[0]:>3} ", "dim"), *cells, (f" {squares[-1]}", "dim")))
    for line in lines:
        line.truncate(ISLAND_WIDTH, overflow="ellipsis", pad=True)
        yield line


def _cell(state: State, square: int, marks: dict[str, str]) -> Part:
    colour = state.colour(square) or "white"
    here = [(marks[m.name], token) for m in state.active() for token in m.tokens_at(square)]
    style, content = STYLES[colour], "  "
    if here:
        owners = {mark for mark, _ in here}
        amount = here[0][1][0] if len(here) == 1 else str(len(here)) if len(here) < 10 else "+"
        content = (owners.pop() if len(owners) == 1 else "*") + amount
        style = f"bold {style.replace('grey50', 'black')}"
    for name, shore in ISLANDS.items():
        if square == shore.gate and not here:
            content = "[]" if state.islands[name].gate_open else "##"
    return LETTERS[colour] + content, style


def _legend() -> list[Text]:
    key = [
        part
        for c, style in STYLES.items()
        if c != "white"
        for part in ((LETTERS[c], style), f"={c} ")
    ]
    return [
        *_wrapped(*key),
        styled(
            ("As: A's small Token   A2: two of A's   *3: three, of several   ## [] Gate", "dim")
        ),
    ]


def _row(state: State, meeple: Meeple, marks: dict[str, str]) -> list[Part]:
    tokens = [
        f"{meeple.positions[token]}" + (f" +{holds}K" if (holds := meeple.kittens[token]) else "")
        for token in SIZES
    ]
    name = meeple.name + f" {CROWN}" * len(state.crowns(meeple.name)) + " (idle)" * meeple.idle
    hand = commas(meeple.hand) or "-"
    if (ranked := rank(meeple.hand, state.settings["other-number"])).rank:
        hand += f" {ranked.name}"
    style = "bold" if meeple.name == state.current else "dim" if meeple.idle else ""
    return [(marks[meeple.name], "bold"), (name, style), *tokens, str(meeple.sprint), hand]


def _notes(state: State) -> Iterator[list[Part]]:
    meeples = state.meeples.values()
    if any(any(meeple.kittens.values()) for meeple in meeples):
        yield [("+2K: the Token holds 2 Kittens.", "dim")]
    yield [("Royal Hand: ", "bold"), describe(state.royal_hand, state.settings["other-number"])]
    if claimed := [meeple.name for meeple in meeples if meeple.claimed]:
        yield [("Worthy of the Kahuna Gate: ", "bold"), listed(claimed)]
    if lost := [f"{m.name}'s {token}" for m in meeples for token in m.tokens_at(SPIRIT)]:
        yield [("On Spirit Island (0): ", "bold"), listed(lost)]
    if amended := [f"{k} {v}" for k, v in amended_rules(state)]:
        yield [("Rules amended: ", "bold"), "; ".join(amended)]
    if state.all_crowned:
        yield [("All four Islands have a Royal: the endgame begins.", "bold yellow")]
