"""The wiki and spreadsheet exports."""

import csv
import html
import io
import re

from helpers import DEMO, HOSTILE, exported, game_of, hostile_game, run

from boardgamia.api import open_file


def test_the_wiki_tables_show_the_board_at_a_point():
    wiki = run("export", DEMO, "--format", "wiki", "--at", 43).stdout
    assert wiki.count('{| class="wikitable"') == wiki.count("\n|}\n") == 6
    assert "| 22 purple<br>'''Bob''' small<br>'''Bob''' big ||" in wiki
    assert "| Ann || 1 (0 Kittens) || 16 (1 Kitten) || 1 (0 Kittens) || 3 || empty ||" in wiki
    assert "|+ Island of Kittens (Gate 100 closed; Royal: Ann)" in wiki


def test_players_text_stays_text_in_the_wiki():
    wiki = exported(hostile_game(), "wiki")
    assert not re.search(r"\{\{|\[\[|<(?!br>)|~~~|__|a\|b|''b''|&amp", wiki)
    names = re.findall(r"^\| (.*?) \|\| 1 \(0 Kittens\)", wiki, re.M)
    assert list(map(html.unescape, names)) == HOSTILE


def test_the_spreadsheet_has_a_row_an_event():
    game = open_file(DEMO)
    rows = list(csv.DictReader(io.StringIO(exported(game, "csv"))))
    assert [row["digest"] for row in rows] == [record.digest for record in game.events()]
    roll = next(row for row in rows if row["action"] == "21" and row["type"] == "dice.rolled.v1")
    assert (roll["round"], roll["meeple"], roll["description"]) == (
        "1",
        "Ann",
        "Ann rolls 3 and 5 (reported)",
    )


def test_no_cell_is_a_formula():
    rows = list(csv.reader(io.StringIO(exported(hostile_game(), "csv"))))
    cells = {cell for row in rows for cell in row}
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]
    assert {"'=1+1", "'@SUM(A1)", "a|b", "</script>"} <= cells


def test_a_spreadsheet_beyond_ascii_is_marked_as_utf8():
    assert exported(game_of("join Zoë"), "csv").startswith('\ufeff"event"')
