"""The mark that tells whose a Token is: a character or two of its Meeple's own name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, combinations

_LOOK_ALIKES = str.maketrans(
    "\u0410\u0412\u0415\u0417\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0423\u0425\u0405\u0406\u0408"
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7",
    "ABE3KMHOPCTYXSIJABEZHIKMNOPTYX",
)
"""Cyrillic and then Greek capitals, as the characters that they pass for."""
_ANONYMOUS = ("?", "*")  # These read as "unknown" and "several".
_JOINER, _NON_JOINER = "\u200d", "\u200c"
_ATTACHED = re.compile("[\u200c\u200d\u0e33\u0eb3\uff9e\uff9f\U0001f3fb-\U0001f3ff]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
_VIRAMA = 9  # The combining class that ties a consonant to the next.

Spelling = list[str]
"""The characters that a name offers for its mark, each whole with its accents."""


def marks(names: Iterable[str]) -> dict[str, str]:
    """Each name's mark, given the names in the order that they joined.

    An initial serves until it is shared, and then earlier joiners choose first. Marks are in
    capitals, so that a small letter after one is always a Token's size.
    """
    spellings = {name: _spelling(name) for name in names}
    sharers: dict[str, list[str]] = {}
    for name, spelling in spellings.items():
        sharers.setdefault(_look(spelling[0]), []).append(name)
    # A short name has few marks to choose from, so nobody else may take the whole of it.
    owners = {_look("".join(spellings[name])): name for name in sorted(spellings, key=len)[::-1]}
    owners |= {initial: group[0] for initial, group in sharers.items() if len(group) == 1}
    taken = {*_ANONYMOUS, *(initial for initial in sharers if initial not in owners)}
    chosen: dict[str, str] = {}
    for name, spelling in spellings.items():
        group = sharers[_look(spelling[0])]
        earlier = group[: group.index(name)] or group[1:2]
        free = (
            mark
            for mark in _candidates(spelling, [spellings[rival] for rival in earlier])
            if _look(mark) not in taken and owners.get(_look(mark), name) == name
        )
        chosen[name] = next(free, "".join(map(_capital, _characters(name))))
        taken.add(_look(chosen[name]))
    return chosen


def _candidates(spelling: Spelling, rivals: list[Spelling]) -> Iterator[str]:
    """The best first: the initial with what follows the part that a rival's name shares."""
    initial = spelling[0]
    shared = max((_shared(spelling, rival) for rival in rivals), default=1)
    rest = spelling[shared:] + spelling[1:shared]
    if not rivals:
        yield initial
    if number := re.search(r"(?<!\d)\d\d?$", "".join(spelling)):
        yield number[0] if len(number[0]) == 2 else initial + number[0] * (len(spelling) > 1)
    if unicodedata.east_asian_width(initial[0]) == "W":  # One is as wide as two letters.
        yield from rest
    yield from (initial + character for character in rest)
    yield from spelling
    yield from map("".join, chain(combinations(spelling, 2), combinations(spelling[-12:], 3)))
    yield "".join(spelling)


def _shared(one: Spelling, other: Spelling) -> int:
    """How many characters two names begin with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if _look(a) != _look(b)), min(len(one), len(other)))


def _look(mark: str) -> str:
    """The same for marks that can't be told apart."""
    return unicodedata.normalize("NFKC", mark).replace("\ufe0f", "").translate(_LOOK_ALIKES)


def _spelling(name: str) -> Spelling:
    """Punctuation counts only in a name that has nothing else."""
    whole = [_capital(c.rstrip(_JOINER + _NON_JOINER)) for c in _characters(name)]
    visible = [c for c in whole if c and unicodedata.category(c[0])[0] in "LNSP"]
    telling = [c for c in visible if c[0].isalnum() or unicodedata.category(c[0]) == "So"]
    return telling or visible or [name]


def _characters(name: str) -> list[str]:
    """As a reader counts them: a letter with its accents, a conjunct, an emoji or a flag."""
    characters: list[str] = []
    for point in name:
        if characters and _continues(characters[-1], point):
            characters[-1] += point
        else:
            characters.append(point)
    return characters


def _continues(character: str, point: str) -> bool:
    kind, last = unicodedata.category(point), character[-1]
    return (
        kind.startswith("M")
        or (kind == "So" and last == _JOINER)
        or (kind == "Lo" and unicodedata.combining(last) == _VIRAMA)
        or bool(_ATTACHED.match(point) or _FLAG.fullmatch(character + point))
    )


def _capital(character: str) -> str:
    """Unchanged where the capital is other letters, as SS is for ß."""
    capital = character.capitalize()
    return capital if capital.lower() == character.lower() else character
