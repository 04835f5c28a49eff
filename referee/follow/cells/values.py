"""A number, word or list in place of another, spelled as the page spells such things."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ....domain.events.base import Value
from ....domain.hands import rank
from ....domain.settings import CHOICES
from ...evidence.page.found import Unread
from ...exports.wiki import meeple_name
from . import lists
from .draft import Draft, Shown
from .places import ANSWERS, Place, examples, item_pattern, places, runs, templates_for
from .source import Span, at, cased, whole

_REST = re.compile(r"[^\n|<]*[^\s|<]")  # As of "nobody, roll a new round".
_CAPTION = re.compile(r"(?m)(?<=; )(?:no Royal|Royal: .+)(?=\)$)")  # Of our own export.
_OF_PEOPLE = ("", "nobody", "no one", "vacant")
_KITTENS = r" ?\([0-9]+ kittens?\)"


def rewritings(draft: Draft, fact: str, shown: Shown, value: Value) -> Iterator[str]:
    """The page with the value in a place that has `shown`, in the likeliest spelling first."""
    kind = draft.kind(fact)
    if kind == "kittens" and isinstance(value, int) and draft.saved.find(_KITTENS):
        yield from _beside_position(draft, fact, value)
    if kind == "royal" and not (shown and value):
        royal = f"Royal: {meeple_name(str(value))}" if value else "no Royal"
        yield from (draft.put(Span(*m.span()), royal) for m in _CAPTION.finditer(draft.seen))
    for place in places(draft, fact, shown):
        if isinstance(value, tuple) or draft.holds_meeples(kind):
            edits = _list(draft, kind, place, shown, value)
        else:
            edits = _single(draft, kind, place[0], value)
        for span, text in edits:
            yield draft.put(span, draft.spaced(span, text))


def _single(draft: Draft, kind: str, span: Span, value: Value) -> Iterator[tuple[Span, str]]:
    old, saved = draft[span], draft.saved
    if kind == "dice" and (both := re.fullmatch(r"(\w+)(\W.*\W|\W)(\w+)", old)):
        one, other = str(value).split("-")
        yield span, cased(one, both[1]) + both[2] + cased(other, both[3])
    if isinstance(value, str | bool) or not value:
        for (like,) in examples(saved, [each for each in saved.alike(kind) if each[1] == value]):
            own, theirs = draft.dressed(span), saved[saved.dressed(like)]
            # Text in a colour of its own, as a Gate's may be, takes that of its new value.
            yield (own, theirs) if "color" in draft[own] + theirs else (span, saved[like])
    if old.startswith("{{"):
        yield from ((span, template) for template in templates_for(draft, value))
    if isinstance(value, bool):
        pair = next((pair for pair in ANSWERS if old.lower() == pair[not value]), ANSWERS[0])
        yield span, cased(pair[value], old)
        return
    if old.isdigit() and draft[link := lists.item(draft, span)].startswith("[["):
        yield link, re.sub(whole(old), str(value), draft[link])
    yield span, cased(str(value) or "-", old)


def _beside_position(draft: Draft, fact: str, kittens: int) -> Iterator[str]:
    """As in `12 (2 Kittens)`. Where there are none, the page may say nothing."""
    position, remarks = fact.removesuffix("kittens") + "position", draft.find(_KITTENS)
    written = [draft.saved[each] for each in draft.saved.find(_KITTENS)]
    like = written[0]
    noun = like.rstrip("sS)") + ("S" if like.isupper() else "s") * (kittens != 1)
    remark = re.sub("[0-9]+", str(kittens), noun) + ")"
    says_none = any("(0 " in each for each in written)
    for shown in draft.said.get(position, ()):
        for (place,) in places(draft, position, shown):
            end = draft.dressed(lists.item(draft, place)).end
            span = next((each for each in remarks if each.start == end), at(end))
            if not kittens and not says_none:
                yield draft.put(span, "")
            yield draft.put(span, remark)


def _list(
    draft: Draft, kind: str, place: Place, shown: Shown, value: Value
) -> Iterator[tuple[Span, str]]:
    saved, is_name, is_hand = draft.saved, draft.holds_meeples(kind), kind.endswith("hand")
    others = [*saved.alike("hand"), *saved.alike("royal-hand")] if is_hand else [*saved.alike(kind)]
    items: Sequence[Value] = value if isinstance(value, tuple) else [value] * bool(value)
    if is_hand and _are_sorted([hand for _, hand in others]):
        items = sorted(number for number in items if isinstance(number, int))
    if not items:
        span, text = lists.emptied(draft, place, _nothing(saved, others, is_name), is_name)
    else:
        model = draft, place
        if not shown or isinstance(shown, Unread):
            model = saved, next(examples(saved, [each for each in others if each[1]]), [])
        texts = [_item(*model, each, is_name) for each in items]
        between = lists.separator(draft, place, is_name)
        between = _separator(saved, others) if between is None else between
        span, text = lists.relisted(draft, place, texts, between, is_name)
    yield _with_rank(draft, span, text, shown, items) if is_hand else (span, text)
    # Their way may not be read in this place, as a blank isn't in a link.
    yield span, ", ".join(meeple_name(str(each)) for each in items) or "-"
    if is_name and not shown and (rest := _REST.match(draft.seen, span.end)):
        yield Span(span.start, rest.end()), text


def _are_sorted(hands: list[Value]) -> bool:
    mixed = [list(hand) for hand in hands if isinstance(hand, tuple) and len(set(hand)) > 1]
    return bool(mixed) and all(hand == sorted(hand) for hand in mixed)


def _nothing(saved: Draft, others: list[tuple[str, Value]], is_name: bool) -> str:
    """How an empty value is written: among those others, or else anywhere on the page."""
    for place in examples(saved, [each for each in others if not each[1]]):
        return saved[place[0]]
    empty = [(fact, value) for fact, value in saved.page.facts.items() if value in (None, ())]
    words = (saved[place[0]] for place in examples(saved, empty))
    return next(
        (word for word in words if word.lower() not in _OF_PEOPLE), "None" if is_name else "-"
    )


def _separator(saved: Draft, others: list[tuple[str, Value]]) -> str:
    longer = [(fact, value) for fact, value in others if isinstance(value, tuple) and value[1:]]
    return next((lists.separator(saved, place) or "" for place in examples(saved, longer)), ", ")


def _item(draft: Draft, model: Place, new: object, is_name: bool) -> str:
    """An item as it stands in the model list, or else written like that list's last."""
    own = (span for span in model if re.fullmatch(item_pattern(new), draft[span], re.I))
    if span := next(own, None):
        return draft[lists.own_part(draft, span)]
    text = meeple_name(str(new)) if is_name else str(new)
    if not model:
        return text
    last, held = model[-1], lists.item(draft, model[-1])
    opening, closing = draft[Span(held.start, last.start)], draft[Span(last.end, held.end)]
    if not is_name:
        return opening.replace(draft[last], text) + cased(text, draft[last]) + closing
    if not opening.startswith(("[", "{")):
        return text
    for (span,) in runs(draft, [new]):  # A link may lead anywhere, so their own is the best.
        if draft[theirs := lists.item(draft, span)][:2] == opening[:2]:
            return draft[theirs]
    opening, named = re.subn(item_pattern(draft[last]), lambda _: text, opening, flags=re.I)
    leads_elsewhere = opening.startswith("[") and opening[-1] in "| " and not named
    return text if leads_elsewhere or text != new else opening + text + closing


def _with_rank(
    draft: Draft, span: Span, text: str, shown: Shown, hand: Sequence[Any]
) -> tuple[Span, str]:
    """The edit, and with it any remark that gives the old Hand's rank."""
    old = [n for n in shown if isinstance(n, int)] if isinstance(shown, tuple) else []
    for reading in CHOICES["other-number"] if old else ():
        if draft.text.startswith(remark := f" ({rank(old, reading)})", span.end):
            new = f" ({rank(hand, reading)})" if hand else ""
            return Span(span.start, span.end + len(remark)), text + new
    return span, text
