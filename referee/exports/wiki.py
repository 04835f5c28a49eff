"""MediaWiki tables of the board and the Meeples, for the tracking page."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from ...domain.board import ISLANDS, SIZES, SPIRIT, IslandName
from ...domain.events.base import Value
from ...domain.facts import meeples_in
from ...domain.hands import describe
from ...domain.meeple import Meeple
from ...domain.rules.tracked import Tracked
from ...domain.state import State
from ...domain.words import counted, spoken
from ...projections.board import amended_rules, gate_caption, hidden, rows

PAINTS = {  # Background, then text.
    "red": ("#c8372d", "#fff"),
    "green": ("#2e7d45", "#fff"),
    "silver": ("#b4bac2", "#000"),
    "yellow": ("#f5d63d", "#000"),
    "turquoise": ("#43d1c6", "#000"),
    "magenta": ("#f07ad0", "#000"),
    "orange": ("#f59532", "#000"),
    "purple": ("#7442c8", "#fff"),
    "black": ("#15161a", "#fff"),
}


def plain(text: str) -> str:
    """Players' text with every mark that wikitext could act on as a character reference."""
    active = r"[!-'*+/:-@\[-`{-~]|(?<=ISBN) |(?<=RFC) |(?<=PMID) |^-|-(?=[-{}])"
    return re.sub(active, lambda found: f"&#{ord(found[0])};", text)


def meeple_name(name: str) -> str:
    """A name as wikitext. A right-to-left one is isolated, or it would reverse its list."""
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name)
    return f"<bdi>{plain(name)}</bdi>" if right_to_left else plain(name)


def tables(state: State) -> Iterator[str]:
    reading = state.settings["other-number"]
    summary = [
        ["Round", str(state.round)],
        ["Turn order", spoken(tuple(map(meeple_name, state.order)))],
        ["Royal Hand", describe(state.royal_hand, reading)],
        ["On Spirit Island (0)", "<br>".join(_tokens(state, SPIRIT)) or "nobody"],
        *([plain(v.label), _cell(v, v.read(state))] for v in _shown(state, "game") if v.column),
        *([f"Rule {k}", v] for k, v in amended_rules(state)),
        *([["Endgame", "All four Islands have a Royal"]] if state.all_crowned else []),
    ]
    yield from _table(f"After action {state.action}", [], summary)
    headings = ["Meeple", *map(str.capitalize, SIZES)]
    headings += [_heading(value) for value in _shown(state, "meeple")]
    headings += [
        f"{t.capitalize()} {plain(v.label)}"
        for v in _shown(state, "token")
        if v.column
        for t in SIZES
    ]
    yield from _table("Meeples", headings, (_meeple(state, m) for m in state.meeples.values()))
    for name, span in ISLANDS.items():
        island = state.islands[name]
        royal = f"Royal: {meeple_name(island.royal)}" if island.royal else "no Royal"
        caption = f"{span.heading} ({gate_caption(state, name)}; {royal})"
        yield from _table(caption, [], _squares(state, name))


def _table(caption: str, headings: list[str], body: Iterable[list[str]]) -> Iterator[str]:
    yield f'{{| class="wikitable"\n|+ {caption}\n'
    if headings:
        yield f"|-\n! {' !! '.join(headings)}\n"
    yield from (f"|-\n| {' || '.join(row)}\n" for row in body)
    yield "|}\n\n"


def _shown(state: State, of: str) -> list[Tracked]:
    values, left_out = state.rules.values.values(), hidden(state.rules)
    return [v for v in values if v.of == of and not v.only_by and v.name not in left_out]


def _heading(value: Tracked) -> str:
    return "Dice" if value.name == "dice" else plain(value.label)


def _cell(value: Tracked, held: Value) -> str:
    if value.holds and held:
        return ", ".join(map(meeple_name, meeples_in(held)))
    return plain(spoken(held))


def _meeple(state: State, meeple: Meeple) -> list[str]:
    row = [meeple_name(meeple.name) + " (idle)" * meeple.idle]
    row += [f"{meeple.positions[t]} ({counted(meeple.kittens[t], 'Kitten')})" for t in SIZES]
    for value in _shown(state, "meeple"):
        held = value.read(state, meeple.name)
        ranked = value.name == "hand"
        row.append(describe(held, state.settings["other-number"]) if ranked else _cell(value, held))
    columns = (value for value in _shown(state, "token") if value.column)
    return row + [_cell(v, v.read(state, meeple.name, t)) for v in columns for t in SIZES]


def _squares(state: State, island: IslandName) -> Iterator[list[str]]:
    for row in rows(island):
        yield [_square(state, square) if square else "" for square in row]


def _tokens(state: State, at: int) -> list[str]:
    return [f"'''{meeple_name(m.name)}''' {t}" for m in state.active() for t in m.tokens_at(at)]


def _square(state: State, square: int) -> str:
    colour = state.colour(square)
    tokens = _tokens(state, square)
    if colour not in PAINTS:
        return "<br>".join([str(square), *tokens])
    background, text = PAINTS[colour]
    content = "<br>".join([f"{square} {colour}", *tokens])
    return f'style="background:{background};color:{text}" | {content}'
