"""Names in any script keep the board aligned and a line in order."""

import ctypes
import ctypes.util
import re
import sys

import pytest
from helpers import exported, game_of, needs
from rich.cells import cell_len

from boardgamia.api import reconstruct
from boardgamia.interfaces.terminal.board import show_board
from boardgamia.interfaces.terminal.lines import show_changes
from boardgamia.interfaces.terminal.output import (
    console,
    direction_mark,
    names_apart,
    print_json,
    say,
    table,
)

NAMES = ["Alexandra", "Alexander", "李明", "Дмитрий", "👩\u200d👩\u200d👧", "क्षितिज", "אב", "גד"]
PLACED = [f'set "{name}".small.position {21 + n}' for n, name in enumerate(NAMES)]
WORLD = "; ".join([*(f'join "{name}"' for name in NAMES), *PLACED, "set square.21 red"])


@pytest.fixture
def screen(capsys, monkeypatch):
    """What a function sends to a terminal, a line at a time and without colour."""

    def shown(show, *arguments):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        show(*arguments)
        return re.sub(r"\x1b\[[0-9;]*m", "", capsys.readouterr().out).splitlines()

    monkeypatch.setenv("COLUMNS", "80")
    console.cache_clear()
    yield shown
    console.cache_clear()


def seen(line):
    """From left to right, as GNU FriBidi lays it out."""
    needs(library := ctypes.util.find_library("fribidi"), "FriBidi is not installed")
    points, order = (ctypes.c_uint32 * len(line))(*map(ord, line)), (ctypes.c_int * len(line))()
    by_first_letter = ctypes.byref(ctypes.c_uint32(0x40))
    ctypes.CDLL(library).fribidi_log2vis(points, len(line), by_first_letter, None, None, order, None)  # fmt: skip
    return "".join(line[place] for place in order).replace("\u200e", "")


def test_the_board_is_aligned_and_has_a_key(capsys):
    show_board(game_of(WORLD).show())
    lines = capsys.readouterr().out.splitlines()
    row = next(line for line in lines if line.startswith(" 21 "))
    assert row.startswith(" 21 ARsAEs李s.Дs")
    assert cell_len(row[: row.index("121")]) == 40
    assert any(line.startswith("AR=Alexandra  AE=Alexander  李=李明  Д=Дмитрий") for line in lines)
    assert "Under Tokens: 21 red" in lines
    assert "\u200e" not in "".join(lines)


def test_a_count_is_not_read_as_part_of_a_mark(capsys):
    both = 'set "M 1".small.position 21; set "M 1".big.position 21'
    show_board(game_of(f'join "M 1"; join "M 12"; {both}').show())
    assert " 21 M1².  " in capsys.readouterr().out


def test_changes_are_aligned(capsys):
    show_changes(game_of(WORLD).diff(len(NAMES)))
    lines = capsys.readouterr().out.splitlines()
    assert len({cell_len(line[: line.rindex("  ")]) for line in lines}) == 1


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("אב -> גד", "בא -> דג"),
        ("Then אב, גד הו and Cy.", "Then בא, וה דג and Cy."),
        ("مر -> حب (3)", "رم -> بح (3)"),
        ("round אב גד", "round בא דג"),
        ("round אב=5 גד=3", "round בא=5 דג=3"),
        ('amend 4 rename אב "גד הו"', 'amend 4 rename בא "וה דג"'),
        ("אב: swap גד הו 3", "בא: swap דג וה 3"),
        ("note -- אב, גד", "note -- דג ,בא"),
    ],
)
def test_only_the_names_run_from_right_to_left(screen, line, expected):
    assert [seen(shown) for shown in screen(say, line)] == [expected]


def test_rows_keep_their_order(screen):
    lines = [seen(line) for line in screen(show_board, game_of(WORLD).show())]
    assert any(".אs.גs.  .   30 " in line for line in lines)
    assert "ג דג 28 1 1 6 -" in [" ".join(line.split()) for line in lines]
    _, folded, _ = screen(table, ["Name", "From", "To"], [["אב " * 30, "1", "2"]])
    assert seen(folded).split()[-2:] == ["1", "2"]


def test_json_is_left_alone(screen):
    assert screen(print_json, "אב, גד") == ['"אב, גד"']


def test_lines_from_a_terminal_can_be_pasted_back():
    lines = ["join אב", 'join "גד 2"', 'round אב "גד 2"', "אב: move small 3 4"]
    lines += ['set "גד 2".big.position 9', "set royal.kahuna אב", "rename אב مر"]
    pasted = [direction_mark(line) + names_apart(line) for line in lines]
    assert all("\u200e" in line for line in pasted)
    assert exported(game_of("; ".join(pasted)), "transcript") == exported(
        game_of("; ".join(lines)), "transcript"
    )


def test_the_wiki_isolates_names_and_still_reads_back(tmp_path):
    wiki = exported(game_of("join אב; join גד; join Cy; round אב גד Cy"), "wiki")
    assert "| Turn order || <bdi>אב</bdi>, <bdi>גד</bdi>, Cy\n" in wiki
    (tmp_path / "1.wiki").write_text(wiki, encoding="utf-8")
    assert "join אב" in reconstruct(tmp_path / "1.wiki").transcript
