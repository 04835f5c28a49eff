"""A list with other items, and the players' own marks around and between them."""

import re
from collections.abc import Sequence
from itertools import count, pairwise

from .places import Place
from .source import ASIDE, Source, Span

_HOLDER = re.compile(
    r"(?:\[\[(?:[^\[\]|\n]*[|:])?|\[(?:https?:)?//\S+ |\{\{[^{}|\n]*\||<nowiki>|<bdi>) *$"
)
_HOLDER_END = re.compile(r" *(?:\]\]?|\}\}|</nowiki>|</bdi>)")
_ROLLED = re.compile(r" ?\([0-9]+\)")
_REMARK = re.compile(r"(?i) ?\([^()\n]*\)| *(?:[\u2b05\u2605\u25c0\u2190*]\ufe0f?)(?= *[,\n])")
_COUNTER = re.compile(r"(?<![\w#])[0-9]+(?=[.)] )")


def item(source: Source, span: Span) -> Span:
    """With the link or template that holds nothing else."""
    opening = _HOLDER.search(source.seen, max(0, span.start - 200), span.start)
    closing = opening and _HOLDER_END.match(source.seen, span.end)
    return Span(opening.start(), closing.end()) if opening and closing else span


def own_part(source: Source, span: Span) -> Span:
    """What goes with an item to another place in the list, such as a roll for the turn order."""
    held = item(source, span)
    rolled = _ROLLED.match(source.seen, held.end)
    return Span(held.start, rolled.end()) if rolled else held


def _slot(source: Source, span: Span, is_name: bool) -> Span:
    """With what stays in that place of the list, such as the bold of whoever is Current."""
    slot = source.dressed(own_part(source, span))
    remark = _REMARK.match(source.seen, slot.end) if is_name else None
    return source.dressed(Span(slot.start, remark.end())) if remark else slot


def separator(source: Source, place: Place, is_name: bool = False) -> str | None:
    """What parts the items of that list, if it shows."""
    slots = [_slot(source, span, is_name) for span in place[:2]]
    if slots[1:]:
        between = source.seen[slots[0].end : slots[1].start]
        parts = re.split(f"{ASIDE}+", between)
        return between if len(parts) == 1 else parts[-1] if parts[-1].strip() else parts[0] or " "
    before = source.seen[max(0, slots[0].start - 20) : slots[0].start]
    if marks := re.search(r"\n[*#:]+ *$|(?<= )1[.)] $|<li>$", before):
        return {"1": ", ", "<": "</li>"}.get(marks[0][0], "") + marks[0]
    return None


def relisted(
    source: Source, place: Place, items: Sequence[str], between: str, is_name: bool = False
) -> tuple[Span, str]:
    """The span of the list, and its text with those items. The first and last slots are kept."""
    parts = [own_part(source, span) for span in place]
    slots = [_slot(source, span, is_name) for span in place]
    if len(place) == 1 and not is_name:  # Its bold is that of the whole list.
        slots = parts
    dress = [
        (source[Span(slot.start, part.start)], source[Span(part.end, slot.end)])
        for slot, part in zip(slots, parts, strict=True)
    ]
    gaps = [Span(one.end, other.start) for one, other in pairwise(slots)]
    leads, extra, kept = ["", *(source[gap] for gap in gaps)], len(items) - len(place), ""
    if extra > 0:
        dress[1:1] = [dress[1] if dress[1:] else ("", "")] * extra
        leads[1:1] = [between] * extra
    elif extra:
        kept = "".join(map(source.asides, gaps[:-extra]))
        del dress[1 : 1 - extra], leads[1 : 1 - extra]
    numbers = count(2)
    leads = [_COUNTER.sub(lambda _: str(next(numbers)), lead) for lead in leads]
    texts = (lead + a + new + b for lead, (a, b), new in zip(leads, dress, items, strict=True))
    return Span(slots[0].start, slots[-1].end), "".join(texts) + kept


def emptied(source: Source, place: Place, nothing: str, is_name: bool = False) -> tuple[Span, str]:
    """The span of the list, and its text with no items."""
    first, last = (_slot(source, span, is_name) for span in (place[0], place[-1]))
    span = Span(first.start, last.end)
    if source.text[span.start - 1 : span.start] == "[":
        nothing = ""
    if counter := re.search(r"(?<= )1[.)] $", source.seen[: span.start]):
        span = Span(counter.start(), span.end)
    return span, nothing + source.asides(span)
