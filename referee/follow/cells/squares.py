"""A Square in another colour: by its word, its background or both, as the page has the others."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from ....domain.board import COLOURS
from ...evidence.page.found import Unread
from ...exports.wiki import PAINTS
from . import colour_lists
from .draft import Draft, Shown
from .places import MOST_TRIED
from .source import Span, at, cased

_CODE = r"#\w+|rgba?\([^()]*\)|[^\W\d][\w-]*"
_BACKGROUND = re.compile(
    rf"""(?:background(?:-color)? *: *(?:no-repeat )?|bgcolor *= *(?P<quote>["']?))"""
    rf"(?P<code>{_CODE}|\w+)(?:(?P=quote)| *(?:!important)?;?)",
    re.I,
)
_INK = re.compile(r";? *(?<![\w-])color *: *[^;\"'|>]+", re.I)
_STYLE = re.compile(r"""(?i)style *= *["']?""")
_LEAD = r"(?:<br */?>|[ \n:.,(|-]|(?<=\|)[\w ]+=)*$"


class Square(NamedTuple):
    """Where it stands: its `cell` or template, and in that its number and whatever colours it."""

    page: Draft
    cell: Span
    number: Span
    drawn: bool  # By a template.
    background: re.Match[str] | None
    word: Span | None


def rewritings(draft: Draft, fact: str, shown: Shown, colour: str) -> Iterator[str]:
    yield from colour_lists.rewritings(draft, int(fact.partition(".")[2]), shown, colour)
    for square in _places(draft, fact, shown):
        same = _example(draft.saved, {colour})
        model = same or _example(draft.saved, {*COLOURS} - {"white"})
        if colour == "white" and not (same and (same.background or same.word)):
            yield _cleared(draft, square)
        for like, same_colour in ((model, same), (None, None)):  # Failing theirs, the plainest way.
            if square.background or square.word:
                yield _repainted(draft, square, colour, same_colour)
            yield _painted(draft, square, colour, like, same_colour)


def _places(draft: Draft, fact: str, shown: Shown) -> Iterator[Square]:
    numbers = draft.find(rf"(?<![\w#])0*{fact.partition('.')[2]}(?!\w)")
    for number in numbers[:MOST_TRIED]:
        template = _template(draft, number)
        cell = template or draft.cell(number)
        if cell and fact in draft.read_from(number):
            name = draft[cell][2:].partition("|")[0]
            drawn = bool(template) and draft.layout.shows(name) not in (None, "{1}")
            cell = cell if drawn else draft.cell(number) or cell
            yield Square(draft, cell, number, drawn, *_colouring(draft, cell, number, fact, shown))


def _colouring(
    draft: Draft, cell: Span, number: Span, fact: str, shown: Shown
) -> tuple[re.Match[str] | None, Span | None]:
    """Its background and word: not one that is painted over, nor a Meeple who is called Red."""

    def counts(span: Span) -> bool:
        return fact in draft.read_from(span, "green" if shown == "red" else "red")

    said = shown.text if isinstance(shown, Unread) else None
    words = draft.find(_CODE, cell)
    words = [w for w in words if draft[w] == said or draft.layout.colour(draft[w]) == shown]
    word = next(filter(counts, words), None)
    paints = [*_BACKGROUND.finditer(draft.seen, cell.start, number.start)]
    return next((p for p in reversed(paints) if word or counts(Span(*p.span("code")))), None), word


def _template(draft: Draft, number: Span) -> Span | None:
    start, end = draft.seen.rfind("{{", 0, number.start), draft.seen.find("}}", number.end)
    is_inside = start >= 0 and end > 0 and "}}" not in draft.seen[start : number.start]
    return Span(start, end + 2) if is_inside else None


def _example(draft: Draft, colours: Container[str]) -> Square | None:
    """A Square of one of those colours. Small numbers stand for much else, so it is a late one."""
    squares = [(fact, colour) for fact, colour in draft.alike("square") if colour in colours]
    return next((s for each in squares[:-4:-1] for s in _places(draft, *each)), None)


def _code(draft: Draft, colour: str, same: Square | None, like: str) -> str:
    """The colour as a background: as the page has it, or its layout, or else as CSS does."""
    if same and same.background:
        return same.background["code"]
    codes = (code for code, name in draft.layout.backgrounds.items() if name.lower() == colour)
    code = next(codes, cased(colour, like))
    return f"#{code}" if re.fullmatch("[0-9a-fA-F]{6}", code) else code


def _word(draft: Draft, colour: str, same: Square | None, like: str) -> str:
    if same and same.word:
        return same.page[same.word]
    return cased(colour, like) if like.lower() in COLOURS else _code(draft, colour, same, like)


def _ink(square: Square) -> re.Match[str] | None:
    return _INK.search(square.page.seen, square.cell.start, square.number.start)


def _ink_for(colour: str, same: Square | None, model: Square | None) -> str:
    """The colour of text that goes with a background, if the page sets one."""
    if same:
        return ink[0].lstrip("; ") if (ink := _ink(same)) else ""
    return f"color:{PAINTS[colour][1]}" if model and _ink(model) and colour in PAINTS else ""


def _repainted(draft: Draft, square: Square, colour: str, same: Square | None) -> str:
    edits = []
    if square.word:
        edits.append((square.word, _word(draft, colour, same, draft[square.word])))
    if paint := square.background:
        code, ink = _code(draft, colour, same, paint["code"]), _ink_for(colour, same, square)
        if old := _ink(square):
            lead = old[0][: len(old[0]) - len(old[0].lstrip("; "))]
            edits.append((Span(*old.span()), ink and lead + ink))
        elif ink and paint["quote"] is None:
            code += f";{ink}"
        edits.append((Span(*paint.span("code")), code))
    return draft.put_all(edits)


def _cleared(draft: Draft, square: Square) -> str:
    """Without its colour, and without the attribute or argument that held nothing else."""
    head = draft[Span(square.cell.start, square.number.start)]
    if paint := square.background:
        head = _INK.sub("", re.sub(f"(?: (?=(?i:bg)))?{re.escape(paint[0])}", "", head, count=1))
        head = re.sub(r"""(?i) ?style *= *(?:"[ ;]*"|'[ ;]*'|(?=[\s|>]))""", "", head)
        head = re.sub(r"^(\n[ \t]*\||\|\|) *\|(?!\|)", r"\1", re.sub(" +>", ">", head))
    edits = [(Span(square.cell.start, square.number.start), head)]
    if square.word and square.word.start > square.number.start:
        edits.append((_worded(draft, square, square.word), ""))
    return draft.put_all(edits)


def _worded(draft: Draft, square: Square, word: Span) -> Span:
    """The colour's word, with what leads to it and encloses it."""
    start, end = draft.dressed(word)
    lead = re.compile(_LEAD).search(draft.seen, square.number.end, max(start, square.number.end))
    assert lead
    closes = "(" in lead[0] and draft.text.startswith(")", end)
    return draft.dressed(Span(lead.start(), end + closes))


def _painted(
    draft: Draft, square: Square, colour: str, model: Square | None, same: Square | None
) -> str:
    """With a colour where it had none, given as the model's is."""
    edits = []
    after = at(draft.dressed(square.number).end)
    if square.drawn:  # Any empty argument gives way.
        after = next(iter(draft.find(r"\|[ -]*(?=\}\})", square.cell)), after)
    if model and model.word and model.word.start > model.number.start:
        whole, like = _worded(model.page, model, model.word), model.page[model.word]
        word = _word(draft, colour, same, like)
        edits.append((after, model.page[whole].replace(like, word)))
    elif square.drawn:
        edits.append((after, f"|{colour}"))
    if not edits or (model and model.background):
        edits.append(_background(draft, square, colour, model, same))
    return draft.put_all(edits)


def _background(
    draft: Draft, square: Square, colour: str, model: Square | None, same: Square | None
) -> tuple[Span, str]:
    like = model and model.background
    code = _code(draft, colour, same, like["code"] if like else "")
    paint = like[0].replace(like["code"], code) if like else f"background:{code}"
    head = Span(square.cell.start, square.number.start)
    tag = draft.seen.find("<", head.start + 1, head.end)
    own = head.end if tag < 0 else tag  # Where the cell's own attributes end, at the latest.
    attribute = paint
    if not paint.lower().startswith("bgcolor"):
        ink = _ink_for(colour, same, model)
        paint = f"{paint.rstrip(';')};{ink}" if ink else paint
        attribute = f'style="{paint}"'
        if styles := [*_STYLE.finditer(draft.seen, head.start, own)]:  # The last counts.
            return at(styles[-1].end()), paint.rstrip(";") + ";"
    mark = re.compile(r"(?i)<t[dh]|\s*[|!]+").match(draft.text, head.start)
    end = mark.end() if mark else head.start
    has_attributes = draft.text[head.start] == "<" or "|" in draft.words[end : head.end]
    return at(end), f" {attribute}" + " |" * (not has_attributes)
