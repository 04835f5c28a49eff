"""The site's stand-in for unicodedata2 answers as the real library does."""

import json
import random

import pytest
import unicodedata2

from boardgamia.interfaces.browser import characters

pytestmark = pytest.mark.slow
EVERY = list(map(chr, range(0x110000)))


@pytest.fixture(scope="module", autouse=True)
def table(tmp_path_factory):
    path, table = tmp_path_factory.mktemp("table") / "table.json", characters.table()
    path.write_text(json.dumps(table))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(characters, "TABLE", path)
        yield table


def test_every_character_has_its_category():
    assert list(map(characters.category, EVERY)) == list(map(unicodedata2.category, EVERY))


@pytest.mark.parametrize("form", ["NFC", "NFKC"])
def test_text_is_normalised_alike(table, form):
    chance, marks = random.Random(1), list(table["classes"])
    pieces = [*table["pairs"], *table["NFKC"], *marks, "\u1100\u1161\u11a8", "\uac00\u11a8"]
    mixed = ("".join([chance.choice(pieces), *chance.sample(marks, 2), chance.choice(pieces)]) for _ in range(20_000))  # fmt: skip
    for text in [*pieces, *mixed]:
        text += "\u0378"  # No Unicode has it, so that Python's own answer isn't used.
        assert characters.normalize(form, text) == unicodedata2.normalize(form, text), ascii(text)
