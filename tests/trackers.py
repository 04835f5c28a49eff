"""Two invented tracking pages, as players might keep them: `State -> wikitext`."""

from boardgamia.domain.board import ISLANDS, SIZES
from boardgamia.domain.facts import read
from boardgamia.domain.words import spoken
from boardgamia.projections.board import rows
from boardgamia.referee.exports.wiki import plain

CODES = {"red": "#F00", "silver": "#c0c0c0", "orange": "rgb(255, 165, 0)", "black": "#000"}


def table(*lines):
    """A table from its rows, each already in wikitext."""
    return '{| class="wikitable"\n|-\n' + "\n|-\n".join(lines) + "\n|}"


def _row(*cells):
    return "| " + " || ".join(map(str, cells))


def _numbers(hand, between=", "):
    return between.join(map(str, hand))


def templated(state):
    """Squares by template. An idle Meeple has no row; dice and `claimed` are not tracked."""
    meeples = state.active()
    order = ", ".join(f"'''{plain(n)}'''" if n == state.current else plain(n) for n in state.order)
    parts = [
        "{{gamestate|Isles of BoardGamia}}\n<!-- Round: keep it up to date -->",
        table(f"! Round\n| {state.round}", f"! Turn order\n| {order}"),
        table(
            '! rowspan=2 | Player\n! colspan="3" | Position\n! rowspan=2 | Sprint\n! rowspan=2 | Motto',
            "! Small<br/>Token !! Medium<br/>Token !! Big<br/>Token",
            *(_row(f"[[User:Someone|{plain(m.name)}]]", *(m.positions[t] for t in SIZES), m.sprint, "''onward''") for m in meeples),
        ),
    ]  # fmt: skip
    for name, span in ISLANDS.items():
        parts += [
            f"=={span.heading}==",
            f"* Royal: {plain(state.islands[name].royal or 'None')}",
            f"* Gate: '''{read(state, f'gate.{name}').title()}'''",
        ]
        if name == "kittens":
            head = "! rowspan=2 | Meeple !! colspan=3 | Kittens", "! Big !! Medium !! Small"
            body = ([plain(m.name.lower()), *(m.kittens[t] for t in SIZES[::-1])] for m in meeples)
            parts.append(table(*head, *("\n".join(map(_row, cells)) for cells in body)))
        if name == "kahuna":
            hands = (_row(plain(m.name), _numbers(m.hand)) for m in meeples)
            parts += [f"* Royal Hand: [{_numbers(state.royal_hand)}]", table("! Meeple !! Hand", *hands)]  # fmt: skip
        drawn = ([f"{{{{Square|{n}|{state.colour(n).title()}}}}}" for n in row if n] for row in rows(name))  # fmt: skip
        parts.append(table(*map("\n".join, drawn)))
    return "\n".join(parts)


def styled(state):
    """Squares by background. An idle Meeple's row says so; only `claimed` is not tracked."""
    tokens = " !! ".join(f"{t.upper()} !! {t} kittens" for t in SIZES)
    islands = (
        _row(span.title, read(state, f"gate.{name}"), plain(state.islands[name].royal or "-"))
        for name, span in ISLANDS.items()
    )
    parts = [
        f"'''Rounds:''' {state.round}<br>",
        f"'''Turn Order''': {' → '.join(map(plain, state.order)) or '-'}<br>",
        f"'''Royal hand:''' {_numbers(state.royal_hand, ' ') or 'None'}",
        table(f"! Name !! Dice !! Hand !! {tokens} !! Sprint", *map(_wide, state.meeples.values())),
        table("! Island !! Gate !! Royal", *islands),
        "== The board ==",
    ]
    for name in ISLANDS:
        parts.append(table(*(_row(*(_painted(state, n) for n in row if n)) for row in rows(name))))
    return "\n".join(parts)


def amended(state):
    """`styled`, with a section for each enacted value."""
    parts, names = [styled(state)], list(state.meeples)
    for value in (value for value in state.rules.values.values() if value.get is None):
        if value.of == "game":
            parts.append(f"'''{value.label}:''' {spoken(value.read(state))}")
            continue
        tokens = SIZES if value.of == "token" else [None]
        head = " !! ".join(token or value.label for token in tokens)
        body = (_row(plain(n), *(spoken(value.read(state, n, t)) for t in tokens)) for n in names)
        parts += [f"== {value.label} ==", table(f"! Meeple !! {head}", *body)]
    return "\n".join(parts)


def _wide(meeple):
    name = f'style="text-align:left" | {plain(meeple.name)}' + " ''(idle)''" * meeple.idle
    tokens = (n for t in SIZES for n in (meeple.positions[t], meeple.kittens[t] or "-"))
    dice = meeple.dice.title().replace("-", "/")
    return _row(name, dice, _numbers(meeple.hand, " ") or "-", *tokens, meeple.sprint)


def _painted(state, square):
    colour = state.colour(square)
    style = f'style="background-color: {CODES.get(colour, colour)};" | '
    return f"{style * (colour != 'white')}{square}"
