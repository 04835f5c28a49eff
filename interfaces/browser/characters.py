"""Stands in for unicodedata2, which has no build for a browser, from a table of its answers."""

import json
import unicodedata
from bisect import bisect
from functools import cache
from pathlib import Path
from typing import Any, Literal

TABLE = Path(__file__).with_suffix(".json")

lookup = unicodedata.lookup


def table() -> dict[str, Any]:
    """What the build writes to TABLE. It needs the real library."""
    import unicodedata2 as real

    starts, categories, classes, parts = [], [""], {}, {}
    for character in map(chr, range(0x110000)):
        if (kind := real.category(character)) != categories[-1]:
            starts.append(ord(character))
            categories.append(kind)
        if kind in ("Cn", "Co"):
            continue
        if real.combining(character):
            classes[character] = real.combining(character)
        is_hangul = "\uac00" <= character <= "\ud7a3"
        if not is_hangul and (decomposition := real.decomposition(character)):
            parts[character] = decomposition.split()
    return {
        "starts": starts,
        "categories": categories,
        "classes": classes,
        "NFC": {character: real.normalize("NFD", character) for character in parts},
        "NFKC": {character: real.normalize("NFKD", character) for character in parts},
        "pairs": {
            "".join(chr(int(code, 16)) for code in codes): character
            for character, codes in parts.items()
            if codes[0][0] != "<" and real.normalize("NFC", character) == character
        },
    }


@cache
def _table() -> Any:
    return json.loads(TABLE.read_bytes())


def category(character: str) -> str:
    return str(_table()["categories"][bisect(_table()["starts"], ord(character))])


def normalize(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Unicode never changes how an assigned character is normalised, so Python does most."""
    if text.isascii() or "Cn" not in map(unicodedata.category, text):
        return unicodedata.normalize(form, text)
    classes, pairs = _table()["classes"], _table()["pairs"]
    runs: list[list[str]] = [[]]  # Each is a base character and the marks after it.
    for character in "".join(_table()[form].get(each, each) for each in text):
        if character not in classes:
            runs.append([])
        runs[-1].append(character)
    done: list[str] = []
    base = None  # Its place in `done`.
    for character in (c for run in runs for c in sorted(run, key=lambda c: classes.get(c, 0))):
        rank = classes.get(character, 0)
        if base is not None and (base == len(done) - 1 or classes[done[-1]] < rank):
            pair = done[base] + character
            # Hangul is composed by a rule, and is in no table.
            if len(whole := pairs.get(pair) or unicodedata.normalize("NFC", pair)) == 1:
                done[base] = whole
                continue
        base = base if rank else len(done)
        done.append(character)
    return "".join(done)
