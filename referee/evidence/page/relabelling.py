"""Facts whose label went in the edit in which an unknown one came, and how to read them again."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ....domain.board import COLOURS, ISLANDS, SIZES
from ....domain.errors import quote
from ....domain.events.base import Value
from ....domain.notation.names import fold
from ....domain.words import listed, spoken
from .found import LayoutLine, Unknown, Unread
from .labels import IGNORED, Label, is_empty
from .layout import Layout
from .markup.templates import NOTHING, SQUARE, arguments
from .names import bare, named

_MOST_NAMED = 6
_MOST_COMPARED = 100


def text_for(meeple: str | None, unknown: Sequence[Unknown]) -> str:
    """What those unknown parts hold: in that Meeple's row, if they have one there."""
    texts: list[str] = []
    for each in unknown:
        own = [text for row, text in each.texts if meeple and _is(row, meeple)]
        texts += own or (text for _, text in each.texts)
    return " | ".join(texts)


def _is(row: str, meeple: str) -> bool:
    return fold(bare(row)) == fold(bare(meeple))


def problem(
    gone: Mapping[str, Mapping[str, Value]],
    came: Sequence[Unknown],
    layout: Layout,
    names: tuple[str, ...],
) -> Unread:
    """The cause to warn of. `gone` holds each column's last values by Meeple, or under ""."""
    titles = list(dict.fromkeys(each.title for each in came))
    meanings = list(dict.fromkeys(_meaning(column, layout) for column in gone))
    cause = (
        f"{listed(meanings[:_MOST_NAMED])} can no longer be found, and "
        f"{listed(map(quote, titles[:_MOST_NAMED]))} came in the same edit"
    )
    meeples = {name for values in gone.values() for name in values if name}
    mend = key_lines(came, meeples) or _Guess(gone, layout, names).lines(came)
    return Unread("", cause, mend)


def likely_templates(unknown: Sequence[Unknown], layout: Layout) -> Iterator[Unread]:
    """The unknown templates whose first arguments look like a label or a Square, and its value."""
    for each in unknown:
        if each.kind != "template" or layout.shows(each.title):
            continue
        given = arguments(each.texts[0][1].strip("{}"))
        first, second = given.get("1", ""), given.get("2", "")
        if first.isdigit() and second.lower() in COLOURS:
            shows = SQUARE
        elif second and layout.label("game", layout.words(first)):
            shows = "{1}: {2}"
        else:
            continue
        cause = f"the template {quote(each.title)} seems to hold facts, and is not read"
        yield Unread("", cause, (LayoutLine("templates", each.title, shows),))


def key_lines(unknown: Sequence[Unknown], meeples: set[str]) -> tuple[LayoutLine, ...]:
    """A line for each column that holds the Meeples' names."""
    return tuple(
        LayoutLine("labels", each.title, "Meeple")
        for each in unknown
        if each.kind == "column"
        and each.texts
        and all(row == text for row, text in each.texts)
        and any(_is(text, meeple) for _, text in each.texts for meeple in meeples)
    )


class _Guess(NamedTuple):
    """The layout lines for what came, as the columns that are `gone` suggest them."""

    gone: Mapping[str, Mapping[str, Value]]
    layout: Layout
    names: tuple[str, ...]

    def lines(self, came: Sequence[Unknown]) -> tuple[LayoutLine, ...]:
        """If some column is not found again, they say that the rest of what came is no fact."""
        islands = dict.fromkeys(c for column in self.gone if (c := _island(column)))
        rows = (each.title for each in came if each.kind == "island")
        meant = dict(zip(rows, map(str.title, islands), strict=False))
        labels = [each for each in came if each.kind in ("column", "label")][:_MOST_COMPARED]
        meant |= self._paired(labels)
        calls = (e for e in came if e.kind == "template" and not self.layout.shows(e.title))
        shown: dict[str, str] = {}
        for each in calls:
            shown[each.title] = shown.get(each.title) or self._shows(each)
        lost = {_meaning(column, self.layout) for column in self.gone} - {*meant.values()}
        # Squares are never given up, and a template that is read may hold any of the lost.
        if lost and "Squares" not in lost and not any(shown.values()):
            meant = {each.title: IGNORED for each in labels} | meant
            shown = dict.fromkeys(shown, NOTHING)
        return (
            *(LayoutLine("labels", *line) for line in meant.items()),
            *(LayoutLine("templates", *line) for line in shown.items() if line[1]),
        )

    def _paired(self, labels: Sequence[Unknown]) -> dict[str, str]:
        """Pairs each column with the likest label that reads as it, or else the next in order."""
        pairs = [(c, each) for c in self.gone for each in labels if self._reads_as(c, each)]
        pairs.sort(key=lambda pair: -_likeness(self.gone[pair[0]], pair[1]))
        paired: dict[str, str] = {}
        for column, each in pairs:
            meaning = _meaning(column, self.layout)
            if meaning not in paired.values():
                paired.setdefault(each.title, meaning)
        return paired

    def _shows(self, template: Unknown) -> str:
        """What it must show for its arguments to be read as facts that went; or else ""."""
        given = arguments(template.texts[0][1].strip("{}"))
        if f"square.{next(iter(given.values()), '')}" in self.gone:
            return SQUARE
        paired = self._paired([Unknown("label", n, (("", text),)) for n, text in given.items()])
        if "2" in paired and "1" not in paired:
            return "{1}: {2}"
        return "<br>".join(f"{meaning}: {{{name}}}" for name, meaning in paired.items())

    def _reads_as(self, column: str, unknown: Unknown) -> bool:
        """Whether most of its filled cells read as the column, or else both are empty."""
        label, before = _label(column, self.layout), self.gone[column]
        if not label or (unknown.kind == "label" and "" not in before):
            return False
        if not (texts := [text for _, text in unknown.texts if not is_empty(text)]):
            return not any(before.values())
        if label.fact in ("order", "royal"):
            values: list[Value | Unread] = [named(text, self.names, "") for text in texts]
        else:
            values = [label.value(text, "") for text in texts]
        return 2 * sum(not isinstance(v, Unread) or bool(v.mend) for v in values) > len(values)


def _likeness(values: Mapping[str, Value], unknown: Unknown) -> int:
    return sum(
        text.casefold() == spoken(value).casefold() and (not meeple or _is(row, meeple))
        for row, text in unknown.texts
        for meeple, value in values.items()
    )


def _island(column: str) -> str | None:
    first, _, last = column.partition(".")
    return last if last in ISLANDS and first not in SIZES else None


def _label(column: str, layout: Layout) -> Label | None:
    first, _, last = column.partition(".")
    fact = last if first in SIZES else first
    return next((label for label in layout.known if label.fact == fact), None)


def _meaning(column: str, layout: Layout) -> str:
    """The words that are read as that column."""
    first, label = column.partition(".")[0], _label(column, layout)
    return (
        f"{first * (first in SIZES)} {label.spellings[0]}".strip().title() if label else "Squares"
    )
