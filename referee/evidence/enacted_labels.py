"""A label for each value that an amendment has added, made from its name and its type."""

import re
from typing import cast

from ...domain.events.base import Value
from ...domain.rules.amendments.limits import MAX_ITEMS
from ...domain.rules.amendments.things import is_item
from ...domain.rules.ruleset import Ruleset
from ...domain.rules.tracked import Tracked
from .labels import LABELS, NUMBER, Label, Owner, answer, count, is_empty


def enacted_labels(rules: Ruleset) -> tuple[Label, ...]:
    known = {label.fact for label in LABELS}
    return tuple(_label(v) for v in rules.values.values() if v.get is None and v.name not in known)


def _label(value: Tracked) -> Label:
    read = {bool: answer, int: count, tuple: _items}[type(value.start)]
    spellings = (value.label, f"{value.label}s")
    return Label(cast(Owner, value.of), value.name, value.label, spellings, read, enacted=True)


def _items(text: str) -> Value:
    text = text.strip("[]{} ").removesuffix(".")
    said = [] if is_empty(text) else re.findall(r"[^\s,;/\u2192]+", text.lower())
    items = tuple(int(word) if re.fullmatch(NUMBER, word) else word for word in said)
    if len(items) > MAX_ITEMS or not all(map(is_item, items)):
        raise ValueError(f"up to {MAX_ITEMS:,} numbers or single words, with commas between them")
    return items
