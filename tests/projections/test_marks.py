"""A mark is short, comes from its own name, and is nobody else's."""

import random

import pytest

from boardgamia.domain.notation.names import fold
from boardgamia.projections.marks import marks

FAMILY = "👩\u200d👩\u200d👧"
CHARACTERS = [*"AaBbSsMm12 -ß李明Дדوم", "e\u0301", "कि", "क्षि", FAMILY, "👍🏽", "🇫🇷", "🇫🇮"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Alexandra,Alexander,李明,Дмитрий,Bob,Cy", "AR,AE,李,Д,B,C"),
        ("Aa b,AA,A", "AB,AA,A"),
        ("Mary Lou,Mary Ann", "ML,MA"),
        ("李明,李华", "明,华"),
        ("ßeta,e\u0301mile,क्षितिज,किरण", "ß,E\u0301,क्षि,कि"),
        (f"{FAMILY}s,👍🏽!,🇫🇷🇫🇮", f"{FAMILY},👍🏽,🇫🇷"),
        ("דוד,مريم,7,?x,???", "ד,م,7,X,??"),
        ("Al,\u0410ля", "AL,\u0410Л"),
        ("A,S,A s,As", "A,S,A S,AS"),
    ],
)
def test_marks_of_awkward_names(names, expected):
    assert ",".join(marks(names.split(",")).values()) == expected


def test_numbered_meeples_are_marked_by_their_numbers():
    found = marks(f"Meeple {n}" for n in range(1, 100))
    assert list(found.values()) == [f"M{n}" if n < 10 else str(n) for n in range(1, 100)]


def test_a_mark_changes_when_its_initial_is_first_shared_and_then_stays():
    names = ["Ann", "Bob", "Alexandra", "Alexander", "Anna", "Cy"]
    assert [marks(names[:n])["Ann"] for n in range(1, 7)] == ["A", "A", "AN", "AN", "AN", "AN"]
    assert {marks(names[:n])["Alexandra"] for n in range(3, 7)} == {"AL"}


@pytest.mark.parametrize("seed", range(20))
def test_any_hundred_names_are_told_apart_by_their_own_characters(seed):
    chance, spelled = random.Random(seed), {}
    while len(spelled) < 100:
        characters = chance.choices(CHARACTERS, k=chance.randint(1, 6))
        if (name := "".join(characters)).strip():
            spelled[fold(name)] = name, characters
    found = marks(name for name, _ in spelled.values())
    assert len(set(found.values())) == 100
    assert not {mark + size for mark in found.values() for size in "smb"} & set(found.values())
    for name, characters in spelled.values():
        rest = found[name].lower()
        assert rest.strip()
        for character in sorted(characters, key=len, reverse=True):
            rest = rest.replace(character.lower(), "")
        assert not rest, name
