"""What one supported Python accepts, all accept, and mean the same by it."""

import sys
import unicodedata
from datetime import UTC, datetime

import pytest
from amending import enact
from helpers import ROOT, TABLE, game_of, lines

from boardgamia.api import MalformedError, open_file, read_transcript
from boardgamia.domain import unicode
from boardgamia.domain.errors import quote
from boardgamia.domain.notation.times import take_time
from boardgamia.domain.rules.amendments.syntax import (
    Mistake,
    dedent,
    parse_condition,
    parse_statements,
    unparse,
)
from boardgamia.domain.transcript.writer import quoted

ODD = ROOT / "fixtures" / "odd-texts"
LETTER = "\U0001e4d0"  # Of Nag Mundari, from Unicode 15.


@pytest.mark.parametrize(
    ("file", "head"),
    [
        ("game.jsonl", "6ad67af43094cd7417387a03f98f5201f8bc59171b10b2c7cd2c2ca22796e3e5"),
        ("game.txt", "b5a253a36783d76833e619bfae356eed8dcabf6d7ac42e9bf1366fb179d0f606"),
    ],
)
def test_a_game_of_odd_texts_has_the_digest_that_python_3_15_gave_it(file, head):
    game = open_file(ODD / file)
    verified, facts = game.verify(), game.show().facts
    assert (verified.problems, verified.head) == ([], head)
    names = ("Ann", "🩷", "\ua7cbob", "\U000105c9")
    assert [facts[f"{name}.hearts"] for name in names] == [3, 7, 3, 3]


@pytest.mark.parametrize("blank", ["\xa0", " \u3000", "\x1c", "\t", ""])
def test_a_line_of_any_spaces_in_a_do_is_blank(blank):
    escaped = "".join(f"\\u{ord(space):04x}" for space in blank)
    toml = (
        f'values.n = {{ of = "game", start = 0, }}\ndo = "  game.n = 2\\n{escaped}\\n  game.n += 3"'
    )
    assert read_transcript("\n".join([*lines(TABLE), enact(toml, "a")])).show().facts["n"] == 5


def test_a_do_may_end_in_a_backslash_and_a_blank_line():
    assert list(map(unparse, parse_statements(dedent("n = 1 \\\n\f")))) == ["n = 1"]


@pytest.mark.parametrize(
    ("source", "read"),
    [
        ("'🩷'", "'🩷'"),
        (r"'\N{PINK HEART}\U0001fa77'", "'🩷🩷'"),
        (r"r'\N{PINK HEART}' + '\\U0001fa77'", r"'\\N{PINK HEART}' + '\\U0001fa77'"),
        (f"{LETTER} + あ・い # it's é", f"{LETTER} + あ・い"),
        ("ｍｅ.ｓｐｒｉｎｔ + 'ｍｅ'", "me.sprint + 'ｍｅ'"),
        ("\U0001e030", "\u0430"),
        ("\u01c261", "\u01c261"),
    ],
)
def test_an_expression_is_read_and_written_by_our_unicode(source, read):
    assert unparse(parse_condition(source)) == read


@pytest.mark.parametrize(
    "source", ["🩷", "・a", "1 ≥ 2", r"'\N{NO SUCH}'", "'\U000e0fff'", "'é", "a\ud800"]
)
def test_an_expression_that_no_python_reads_is_a_mistake(source):
    with pytest.raises(Mistake):
        parse_condition(source)


@pytest.mark.parametrize("stamp", ["2024-12-31T24:00Z", "20241231T240000", "1 Jan 2025 24:00:00.0"])
def test_the_end_of_a_day_is_the_next_midnight(stamp):
    day = 2 if "Jan" in stamp else 1
    assert take_time(f"{stamp} join Ann") == (datetime(2025, 1, day, tzinfo=UTC), "join Ann")


@pytest.mark.parametrize("stamp", ["2025-02-28T24:01Z", "2025-02-30T24:00Z", "9999-12-31T24:00Z"])
def test_no_time_is_later_than_the_end_of_a_day(stamp):
    with pytest.raises(MalformedError, match="no such time"):
        take_time(f"{stamp} join Ann")


@pytest.mark.parametrize("pair", ["\ua7cb \u0264", "\U00010d50 \U00010d70", "\U0001ccd6 a"])
def test_newer_letters_match_whatever_their_case_or_form(pair):
    one, other = pair.split()
    assert game_of(f"join {one}; set {other}.sprint 2").show().facts[f"{one}.sprint"] == 2


@pytest.mark.parametrize("character", ["\U000e0fff", "\ue000", "\U00013439"])
def test_an_unassigned_private_or_format_character_is_in_no_name(character):
    with pytest.raises(MalformedError, match="can't be printed"):
        game_of(f"join a{character}")


def test_newer_characters_are_written_as_older_ones_are():
    assert [quoted(name) for name in (LETTER, "🩷")] == [LETTER, '"🩷"']
    assert quote("🩷\u200b") == "'🩷\\u200b'"


@pytest.mark.slow
def test_all_that_this_python_knows_of_a_character_is_kept():
    """When this fails on a new Python, raise unicodedata2 and add the new case foldings."""
    for character in map(chr, range(sys.maxunicode + 1)):
        if unicodedata.category(character) != "Cn":
            stand_in = unicode.with_stand_ins(character)
            for holds in (str.isprintable, str.isalnum, str.isdigit, str.isidentifier):
                assert holds(stand_in) == holds(character), ascii(character)
            assert unicode.casefold(character) == character.casefold(), ascii(character)


def test_the_domain_asks_python_nothing_that_its_versions_answer_differently():
    asking = {
        path.name
        for path in (ROOT / "domain").rglob("*.py")
        for call in (".isprintable(", ".casefold", "unicodedata", "ast.unparse(", "textwrap")
        if call in path.read_text(encoding="utf-8")
    }
    assert asking == {"unicode.py", "syntax.py"}
