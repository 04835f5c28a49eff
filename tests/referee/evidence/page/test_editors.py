"""What editors do to a page between revisions, and the layout lines that follow them."""

from pathlib import Path

import msgspec
import pytest
from following import read_layout
from trackers import table

from boardgamia.referee.evidence.page.layout import Layout
from boardgamia.referee.evidence.page.reader import Memory, PageReader, Unreadable

HEAD, ANN, BOB = (
    "! Meeple !! Small !! Big !! Sprint",
    "| Ann || 1 || 2 || 6",
    "| Bob || 3 || 4 || 5",
)
BOARD = table('| 1 || style="background:red" | 2 || 3')
LINES = "Round: 2\n\nTurn order: Ann, Bob\n"
PAGE = f"{LINES}{table(HEAD, ANN, BOB)}\n{BOARD}"
FACTS = {
    "round": 2, "order": ("Ann", "Bob"), "square.1": "white", "square.2": "red", "square.3": "white",
    "Ann.small.position": 1, "Ann.big.position": 2, "Ann.sprint": 6,
    "Bob.small.position": 3, "Bob.big.position": 4, "Bob.sprint": 5,
}  # fmt: skip
PLAYERS = table(HEAD, ANN, BOB)


def after(old, new, layout=None):
    """The reader and its page, once that has been replaced in the second revision."""
    assert old in PAGE
    reader = PageReader(layout or Layout())
    reader.read(PAGE)
    return reader, reader.read(PAGE.replace(old, new))


# fmt: off
@pytest.mark.parametrize(("old", "new"), [
    *(("| Ann |", f"| {name} |") for name in [
        "Ann \N{CROWN}", "\N{BLACK STAR} '''ann'''", "[[File:Crown.png|20px|A [[crown]]]] Ann", "Ann {{badge|gold}}",
        "[[User:Ann|Ann]] ([[User talk:Ann|talk]]) 12:01, 3 March 2025 (UTC)", "Ann (Royal)", "Ann*",
        "Ann<ref>Away until\nMonday | maybe</ref>", "<s>Annie</s> Ann", "Ann<sup>[1]</sup>", "Ann<br><small>(host)</small>",
    ]),
    *(("|| 6", f"|| {cell}") for cell in [
        "<s>8</s> 6", "6*", "6[1]", "6<ref name=a/>", "<b>6", "6 <!-- was || 8 -->", "{{nowrap|6}}", "6&nbsp;",
        'data-sort-value="06" | 6', '6 || style="display:none" | 9', "6 (was 8)", "\n6\n",
    ]),
    ("! Small !! Big", "! S !! B"),
    (PLAYERS, table("! Player !! Ann !! Bob", "! Small\n| 1 || 3", "! Big\n| 2 || 4", "! Sprint\n| 6 || 5")),
    (PLAYERS, table("! !! Ann !! Bob", "| Small || 1 || 3", "| Big || 2 || 4", "| Sprint || 6 || 5")),
    (PLAYERS, table("! colspan=2 | Name !! Ann !! Bob", "| rowspan=2 | Position || Small || 1 || 3", "| Big || 2 || 4", "| colspan=2 | Sprint || 6 || 5")),
    (PLAYERS, "<table><tr><th>Name<th>Small<th>Big<th>Sprint\n<tr><td>Ann<td>1<td>2<td>6\n<tr><td>Bob<td>3<td>4<td>5</table>"),
    (PLAYERS, f"{{|\n| valign=top |\n{PLAYERS}\n|\nNotes\n|}}"),
    (PLAYERS, PLAYERS[:-3]),
    (BOB, BOB + '\n|- style="display:none"\n| Name || 1 || 1 || 6'),
    (BOB, f"{BOB}\n<!--\n|-\n| You || 1 || 1 || 6\n-->"),
    (LINES, LINES + " Round: 9\n<pre>\nRound: 8\n</pre>\n<s>Round: 7</s>\n<div style='display:none'>\n\nRound: 6</div>\n"),
    (LINES, "'''Round:''' 2 | '''Turn order:''' {{u|Ann}} {{u|Bob}}\n"),
    (LINES, "; Round\n: 2\n== Turn order ==\nAnn \N{CROWN} \N{RIGHTWARDS ARROW} Bob\n"),
    (LINES, "Round: 2\n\nTurn order:<ol><li>Ann<li>Bob</ol>\n"),
    (LINES, LINES + "== Idle ==\nNobody\n== Players ==\n"),
    (BOARD, BOARD + "\n<!-- never closed\nRound: 3"),
    (BOARD, '{|\n|- bgcolor=red\n| bgcolor=white | 1 || 2 || style="background:#fff" | 3\n|}'),
])
def test_a_change_of_looks_changes_no_fact(old, new):
    reader, page = after(old, new)
    assert (page.meeples, page.idle, page.facts) == (("Ann", "Bob"), set(), FACTS)
    assert (page.unread, reader.warnings) == ({}, [])


@pytest.mark.parametrize("rows", [
    [BOB.replace("Bob", "<s>Bob</s>")],
    [BOB.replace("Bob", "<del>[[User:Bob]]</del> (idle)")],
    ["| <s>Bob</s> || <s>3</s> || <s>4</s> || <s>5</s>"],
    ["| Bob || colspan=3 | ''idle''"],
    ['| colspan=4 | Idle', BOB],
    [f"|}}\n== Idle Meeples ==\n=== Since May ===\n{{|\n{HEAD}", BOB],
    [f"|}}\n'''Idle:'''\n{{|\n{HEAD}", BOB],
    [f"|}}\n{{|\n|+ Inactive players\n{HEAD}", BOB],
    [f'|- style="text-decoration: line-through"\n{BOB}'],
])
def test_ways_to_mark_a_row_idle(rows):
    page = PageReader(Layout()).read(table(HEAD, ANN, *rows))
    assert (page.meeples, page.idle, page.unread) == (("Ann", "Bob"), {"Bob"}, {})
    assert page.facts.items() <= FACTS.items()


@pytest.mark.parametrize(("old", "new", "unread"), [
    ("! Small !! Big", "! \N{MOUSE} !! \N{ELEPHANT}", 4),
    (PLAYERS, table("! Meeple !! Puff !! Large !! Motto !! Small", "| Ann || 6 || 2 || Hi || 1", "| Bob || 5 || 4 || Ho || 3"), 4),
    ("Round: 2", "Lap: 2", 1),
    (LINES, "{{infobox|title=Isles|lap=2|queue=Ann, Bob}}\n", 2),
    (LINES, "{{pill|Round|2|blue}} {{pill|Turn order|Ann, Bob|gold}}\n", 2),
    ("Ann, Bob", "{{who|Ann}}{{who|Bob}}", 1),
    ("|| 6", "|| {{num|6}}", 1),
    ("|| 6", "|| 6 {{bolt}}", 1),
    ("|| 6", "|| {{6}}", 1),
    ("| Ann |", "| {{who|Ann}} |", 3),
    ("background:red", "background:#fcc", 1),
    (BOARD, "{{Sq|1|white}}{{Sq|2|red}}{{Sq|3}}", 3),
    (PLAYERS, table("! Meeple !! Small !! Big", "| Ann || 1 || 2", "| Bob || 3 || 4") + "\n" + table("! Who !! Sprint", "| Ann || 6", "| Bob || 5"), 2),
])
def test_a_warnings_lines_mend_what_cant_be_read(tmp_path, old, new, unread):
    reader, page = after(old, new)
    assert len(page.unread) == unread
    assert page.facts == {name: v for name, v in FACTS.items() if name not in page.unread}
    [warning] = reader.warnings
    assert (reader.read(PAGE.replace(old, new)), reader.warnings) == (page, [])

    lines = warning.partition("\n")[2]
    (tmp_path / "layout.toml").write_text(f'[labels]\nCats = "Kittens"\n{lines}', "utf-8")
    reader, page = after(old, new, read_layout(tmp_path / "layout.toml"))
    assert (page.facts, page.unread, reader.warnings) == (FACTS, {}, [])
# fmt: on


def test_a_page_whose_names_lost_their_header_says_how_to_mend_it():
    with pytest.raises(Unreadable, match=r'\[labels\]\n"Who" = "Meeple"'):
        after("! Meeple", "! Who")


def test_a_change_under_an_unknown_header_shows_even_after_a_restart():
    reader, page = after("!! Big", "!! Large")
    saved = msgspec.json.decode(msgspec.json.encode(reader.memory), type=Memory)
    reader = PageReader(Layout(), saved)
    moved = reader.read(PAGE.replace("!! Big", "!! Large").replace("1 || 2 || 6", "1 || 9 || 6"))
    assert page.unread == {"Ann.big.position": "2", "Bob.big.position": "4"}
    assert moved.unread == {"Ann.big.position": "9", "Bob.big.position": "4"}
    assert (reader.warnings, reader.read(PAGE).facts) == ([], FACTS)


def test_a_template_that_seems_to_hold_facts_is_pointed_out_on_the_first_page():
    reader = PageReader(Layout())
    reader.read("{{pill|Round|2}} {{pill|Turn order|Ann}} {{Sq|2|red}} {{stub|a|b}}\n" + PLAYERS)
    lines = [warning.split("\n")[1:] for warning in reader.warnings]
    assert lines == [["[templates]", '"pill" = "{1}: {2}"'], ["[templates]", '"Sq" = "square"']]


def test_a_square_that_loses_its_number_is_unread():
    assert after("| 2 || 3", "| 2 || oops")[1].unread == {"square.3": "oops"}


def test_a_column_that_is_simply_removed_is_no_longer_tracked():
    reader, page = after(PLAYERS, table("! Meeple !! Sprint", "| Ann || 6", "| Bob || 5"))
    assert (page.unread, reader.warnings) == ({}, [])
    assert "Ann.big.position" not in page.facts


def test_a_label_for_one_row_of_a_header_serves_the_columns_under_it():
    cat = "\N{CAT FACE}"
    head = f"! rowspan=2 | Name !! colspan=2 | Position !! colspan=2 | {cat}"
    text = table(head, "! S !! B !! S !! B", "| Ann || 1 || 2 || 3 || 4")
    positions = {"Ann.small.position": 1, "Ann.big.position": 2}
    assert PageReader(Layout()).read(text).facts == positions
    facts = PageReader(Layout(labels={cat: "Kittens"})).read(text).facts
    assert facts == positions | {"Ann.small.kittens": 3, "Ann.big.kittens": 4}


def test_a_template_may_write_a_whole_row():
    layout = Layout(templates={"row": "|-\n| {name} || {1} || {2} || {3}"})
    _, page = after(ANN, "{{Row\n| name = [[User:Ann|Ann]]\n| 1 | 2 | 6\n}}", layout)
    assert page.facts == FACTS


@pytest.mark.parametrize(
    "mark", ["{{a|", "[[", "<b>", "<div>", "{|\n|\n", "<ref>", "<!", "(", "<a "]
)
def test_a_flood_of_open_marks_costs_no_fact(mark):
    assert after(BOARD, f"{BOARD}\n{mark * 3000}")[1].facts == FACTS


@pytest.mark.parametrize(
    ("banner", "motto"),
    [("{{gamestate|Isles}}", "Onward"), ("{{gamestate}}", ""), ("{{gamestate|a|b}}", "7")],
)
def test_what_came_as_a_column_went_is_offered_as_no_fact_unless_it_reads_as_one(banner, motto):
    before = table("! Meeple !! Sprint !! Dice", "| Ann || 6 || blue-white")
    later = f"{banner}\n" + table("! Meeple !! Sprint !! Motto", f"| Ann || 6 || {motto}")
    reader = PageReader(Layout())
    reader.read(before)
    assert list(reader.read(later).unread) == ["Ann.dice"]
    lines = reader.warnings[0].partition("\n")[2]
    assert lines == '[labels]\n"Motto" = "ignored"\n[templates]\n"gamestate" = "nothing"'

    Path("layout.toml").write_text(lines, "utf-8")
    reader = PageReader(read_layout("layout.toml"))
    reader.read(before)
    page = reader.read(later)
    assert (page.facts, page.unread, reader.warnings) == ({"Ann.sprint": 6}, {}, [])
