"""More invented tracking pages, each with other habits: `State -> wikitext`."""

from itertools import groupby

from trackers import table

from boardgamia.domain.board import COLOURS, ISLANDS, SIZES
from boardgamia.domain.facts import read
from boardgamia.domain.words import counted
from boardgamia.projections.board import rows
from boardgamia.referee.exports.wiki import tables

CODES = {colour: f"#a{n}b{n}c{n}" for n, colour in enumerate(COLOURS) if colour != "white"}
LAYOUT = '[templates]\npill = "{1}: {2}"\ndie = "{1}"\n[backgrounds]\n' + "".join(
    f'"{code}" = "{colour}"\n' for colour, code in CODES.items()
)


def ours(state):
    return "".join(tables(state))


def _listed(items, between, nothing):
    return between.join(map(str, items)) or nothing


def across(state):
    """Names across the top, Kittens beside Positions, facts shown twice, and lists by colour."""
    meeples = state.meeples.values()

    def row(label, cell):
        return f"! {label}\n" + "\n".join(f"| {cell(meeple)}".rstrip() for meeple in meeples)

    def token(size):
        def cell(meeple):
            kittens = meeple.kittens[size]
            return f"'''{meeple.positions[size]}'''" + f" ({counted(kittens, 'kitten')})" * bool(kittens)  # fmt: skip

        return row(size.title(), cell)

    order = "".join(f"\n# [[User:{name}|{name}]]" for name in state.order) or "\n# nobody"
    parts = [
        f"We are in round {state.round}.\n\n; Round: {state.round} <!-- was 1, 2, 3 -->",
        f"Turn order:{order}\n",
        table(
            row("Player", lambda m: f"[[User:{m.name}]]" + " [inactive]" * m.idle),
            *map(token, SIZES),
            row("Sprint", lambda m: f"<s>6</s> {m.sprint}/6<ref>Of 6.</ref>"),
            row("Hand", lambda m: _listed(sorted(m.hand), "-", "")),
        ),
    ]
    for name, span in ISLANDS.items():
        royal = state.islands[name].royal
        parts += [
            f"== {span.heading} ==",
            f"Gate: {read(state, f'gate.{name}').upper()} \u2022 Royal: {royal or 'vacant'}",
        ]
        for colour in (colour for colour in COLOURS if colour != "white"):
            squares = (n for n in span.squares if n and state.colour(n) == colour)
            parts.append(f"* '''{colour.title()} Squares:''' {_listed(squares, ', ', 'none')}")
    return "\n".join(parts)


def tagged(state):
    """HTML tables, templates that the layout names, and the wiki's own codes for colours."""

    def html(*body):
        return "<table>\n" + "".join(f"<tr>{''.join(row)}</tr>\n" for row in body) + "</table>"

    def row(meeple):
        hand = _listed((f"{{{{die|{n}}}}}" for n in meeple.hand), "", "&mdash;")
        tokens = (n for t in SIZES for n in (meeple.positions[t] or "Spirit", meeple.kittens[t] or ""))  # fmt: skip
        status, claimed = "Idle" if meeple.idle else "Active", "Y" if meeple.claimed else "N"
        dice = meeple.dice.replace("-", " and ")
        cells = (meeple.name, status, 6, *tokens, meeple.sprint, hand, dice, claimed)
        return (f"<td>{cell}</td>" for cell in cells)

    def square(n):
        code = CODES.get(state.colour(n))
        return f'<td bgcolor="{code}" align=center>{n}</td>' if code else f"<td align=center>{n}</td>"  # fmt: skip

    tokens = (title for t in SIZES for title in (t, f"{t} Kittens"))
    titles = ("Meeple", "Status", "Age", *tokens, "Sprint", "Hand", "Dice", "Claimed")
    order = _listed((f"{n}. {{{{u|{name}}}}}" for n, name in enumerate(state.order, 1)), ", ", "-")
    return "\n".join([
        f"{{{{pill|Round|{state.round}}}}}{{{{pill|Royal Hand|{_listed(state.royal_hand, ' ', '-')}}}}}",
        f"<p>Order of play: {order}</p>",
        html((f"<th>{title}</th>" for title in titles), *map(row, state.meeples.values())),
        *(html(*((square(n) for n in row if n) for row in rows(name))) for name in ISLANDS),
    ])  # fmt: skip


def merged(state):
    """Equal neighbours share a cell, and Squares have their colour in words."""

    def cell(span, same):
        return "||" + f"{span}={len(same)}|" * (len(same) > 1) + str(same[0])

    meeples = state.active()
    sprints = [[*same] for _, same in groupby(meeple.sprint for meeple in meeples)]
    tall = [cell("rowspan", s) * (not n) for s in sprints for n in range(len(s))]

    def row(meeple, sprint):
        kittens = ([*same] for _, same in groupby(meeple.kittens[t] for t in SIZES))
        wide = "".join(cell("colspan", same) for same in kittens)
        return f"|{meeple.name}{sprint}{wide}" + "".join(f"||{meeple.positions[t]}" for t in SIZES)

    def square(n):
        return f"{n} (''{state.colour(n).title()}'')".removesuffix(" (''White'')")

    head = "!rowspan=2|Name!!rowspan=2|Sprint!!colspan=3|Kittens!!colspan=3|Position"
    order = _listed(state.order, " > ", "n/a")
    return "\n".join([
        table("! Round !! Turn order", f"| {state.round} || {order}"),
        table(head, "!S!!M!!B!!S!!M!!B", *map(row, meeples, tall)),
        *(table(*("| " + " || ".join(square(n) for n in row if n) for row in rows(name))) for name in ISLANDS),
    ])  # fmt: skip
