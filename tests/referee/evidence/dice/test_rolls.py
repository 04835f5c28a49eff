"""Reading the Dice Roller's log."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from boardgamia.api import MalformedError
from boardgamia.referee.evidence.dice import log as rolls
from boardgamia.referee.evidence.dice.rolls import Purpose, Roll, purpose_of

HEADER = "id,time,name,comment,result\n"
CLEAN = (
    HEADER
    + '9,2025-02-18 10:00,Zoë,"big, 2 sprint","3, 8"\n10,2025-02-18 10:00,Bob,Square 66,Red\n'
)
TEN = datetime(2025, 2, 18, 10, tzinfo=UTC)
ROLLS = [
    Roll("9", TEN, "Zoë", "big, 2 sprint", Purpose("move", "big", 2), (3, 8)),
    Roll("10", TEN, "Bob", "Square 66", Purpose("colour", square=66), colour="red"),
]


def read(text, encoding="utf-8"):
    Path("rolls.csv").write_bytes(text.encode(encoding))
    warnings = []
    return rolls.read_rolls("rolls.csv", warnings.append), warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n10", f"\n,,,,\n\n{HEADER}10"),
        "Rolls, February\n\nResult;NAME;Dice;Id;Time;Comment\n"
        "red;Bob;COLOUR;#10;18 Feb 2025 10:00;Square 66\n"
        "3+8 = 11;Zoë;2;#9;2025-02-18T11:00+01:00;big, 2 sprint\n",
        "id\ttime\tname\tcomment\tresult\n9.0\t2025-02-18 10:00\t Zoë \tbig, 2 sprint\t[3, 8]\n"
        "10\t2025-02-18 10:00\tBob\tSquare 66\tRED\t\n",
    ],
)
def test_a_table_reads_alike_however_it_was_saved(text, encoding):
    found, warnings = read(text, encoding)
    assert found == ROLLS
    assert ["which gives 'Zoë'" in warning for warning in warnings] == [True] * (
        encoding == "cp1252"
    )


PASTED = "Dice Roller\n\nTime\tPlayer\tComment\n"
BIG, SMALL = Purpose("move", "big", 0), Purpose("move", "small", 0)
ORDER = Purpose("round", meeples=("Ann", "Bob"))


def pasted(*comments, start=0):
    """Newest first, a minute apart."""
    rows = [f"18 Feb 2025 10:{n:02}:07\tAnn\t{said}\n" for n, said in enumerate(comments, start)]
    return PASTED + "".join(reversed(rows))


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("big {1,2,2,3,3,4}:3 {1,3,4,5,6,8}:8", [(BIG, (3, 8))]),
        ("DICE6:3 + DICE6:4 big", [(BIG, (3, 4))]),
        ("big DICE6:3 DICE6:4 +2", [(Purpose("move", "big", 2), (3, 4))]),
        ("S DICE6:1 DICE6:2, B DICE6:3 DICE6:4", [(SMALL, (1, 2)), (BIG, (3, 4))]),
        ("small DICE6:1 DICE6:2\nbig DICE6:3 DICE6:4", [(SMALL, (1, 2)), (BIG, (3, 4))]),
        ("big DICE6:1 DICE6:1 DICE6:3 DICE6:4", [(BIG, (1, 1)), (Purpose(), (3, 4))]),
        ("Ann DICE1000:412 Bob DICE1000:7", [(ORDER, (412, 7))]),
        ("Turn order: Ann DICE1000:412, Bob DICE1000:7", [(ORDER, (412, 7))]),
        ("Round 3: Ann, Bob DICE1000:412 DICE1000:7", [(ORDER, (412, 7))]),
        (
            "66 COLOR:Red big DICE6:3 DICE6:4",
            [(Purpose("colour", square=66), "red"), (BIG, (3, 4))],
        ),
    ],
)
def test_results_are_read_from_the_comment(comment, expected):
    found, warnings = read(pasted(comment))
    assert ([(r.purpose, r.colour or r.numbers) for r in found], warnings) == (expected, [])
    assert len({roll.id for roll in found}) == len(found)


@pytest.mark.parametrize(
    ("comment", "big", "small"),
    [
        ("big # +2, small #", 2, 0),
        ("big # + 2, small # + 1", 2, 1),
        ("big # +2 small # +1", 2, 1),
        ("big # with 2 sprint and small #", 2, 0),
        ("big # (sprint 2) small #", 2, 0),
        ("big #, 2 sprint; 1 sprint, small #", 2, 1),
        ("big #, sprint 2, small #", 2, 0),
        ("big #, 2 sprint on small #", 0, 2),
        ("big #, small +2 #", 0, 2),
        ("1 sprint, big #, 2 sprint, small #", 1, 2),
        ("# big +2, # small", 2, 0),
        ("big # 2 sprint small #", None, None),
    ],
)
def test_sprint_goes_to_the_roll_that_it_is_written_with(comment, big, small):
    found, _ = read(pasted(comment.replace("#", "DICE6:3 DICE6:4")))
    assert [r.purpose for r in found] == [
        Purpose("move", "big", big),
        Purpose("move", "small", small),
    ]


def test_sprint_before_a_draw_is_for_the_move():
    found, _ = read(pasted("big DICE6:3 DICE6:4 sprint 2 hand DICE6:1 DICE6:2"))
    assert [r.purpose for r in found] == [Purpose("move", "big", 2), Purpose("draw")]


@pytest.mark.parametrize(
    "words", ["New round!", "Round 5, rolling for", "New round,", "Round 5.", "Here we go:"]
)
def test_words_before_the_first_name_are_no_part_of_it(words):
    [roll], _ = read(pasted(f"{words} Dr. Fen DICE1000:412 Bob DICE1000:77"))
    assert roll.purpose == Purpose("round", meeples=("Dr. Fen", "Bob"))


def test_a_roll_keeps_its_id_in_any_paste():
    first, second, third = (f"big DICE6:{n} DICE6:1" for n in (1, 2, 3))
    whole = read(pasted(first, second, third))[0]
    assert read(pasted(first, second))[0] == whole[:2]
    assert len({read(pasted(f"{name} {first}"))[0][0].id for name in ("Zoë", "Zoe\u0308")}) == 1
    assert read(pasted(second, third, start=1))[0] == whole[1:]
    assert read(pasted(first, second) + pasted(second, third, start=1))[0] == whole


def test_two_rows_that_are_alike_are_two_rolls():
    found, _ = read("time,name,comment,result\n" + "2025-02-18 10:00,Ann,,3+4\n" * 2)
    assert len({roll.id for roll in found}) == 2


@pytest.mark.parametrize(
    ("dates", "played", "first"),
    [
        (["01/03/2025", "13/03/2025"], [], (3, 1)),
        (["01/03/2025", "1/13/25"], [], (1, 3)),
        (["01.03.2025", "02.03.2025"], [datetime(2025, 3, 2, tzinfo=UTC)], (3, 1)),
        (["01/03/2025"], [datetime(2025, 1, 3, tzinfo=UTC)], (1, 3)),
    ],
)
def test_a_column_of_dates_is_read_one_way_as_a_whole(dates, played, first):
    text = HEADER + "".join(f"{n},{date} 10:00,Ann,,4\n" for n, date in enumerate(dates))
    time = rolls.rolls_of(text, "paste", pytest.fail, played)[0].time
    assert (time.month, time.day) == first


def test_rolls_of_something_else_are_left_out_aloud():
    found, warnings = read(CLEAN + "11,2025-02-18 11:00,Bob,FRUIT,Kiwi\nPage 1 of 1\n")
    assert found == ROLLS
    assert sorted(warnings) == [
        "rolls.csv:4: roll #11 is left out, as 'Kiwi' is neither numbers nor a colour",
        "rolls.csv:5: 'Page 1 of 1' is not a roll, and is left out",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: there is no time, name or comment column"),
        ("Rolls\nid;time;name;result\n", ":2: there is no comment column"),
        ("id,time,name,comment,result,Name\n", ":1: two columns are name"),
        (CLEAN + "#9,2025-02-18 11:00,Bob,,4\n", ":4: roll #9 is also on line 2"),
        (HEADER + "1,01/02/2025 10:00,Bob,,4\n", ":2: the date '01/02/2025' is ambiguous"),
        (HEADER + "1,2025-02-18 10:00 EST,Bob,,4\n", ":2: can't read the time"),
        (HEADER + "1,2025-02-18,Bob,big,3, 4\n", ":2: the row has more cells"),
        (HEADER + '1,2025-02-18,Bob,"big,4\n2,2025-02-18,Bob,,4\n', ":2: a cell runs on"),
        (HEADER + "1,2025-02-18,Bob\n", ":2: the row ends before its result"),
        (HEADER + ",2025-02-18,Bob,big,4\n", ":2: can't read the id"),
        (HEADER + "1,2025-02-18,,big,4\n", ":2: roll #1 has no name"),
        ("PK\x03\x04\0\0" + "x" * 99, " is not a text file"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(MalformedError, match=f"^rolls.csv{message}"):
        read(text)


@pytest.mark.parametrize("limit", ["MAX_MB", "MAX_ROLLS"])
def test_a_log_past_a_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(rolls, limit, 0)
    with pytest.raises(MalformedError, match=r"keep only this game's|over the limit"):
        read(CLEAN)


@pytest.mark.parametrize(
    ("comment", "numbers", "purpose"),
    [
        ("medium, no sprint (6 sprint left)", 2, Purpose("move", "medium", 0)),
        ("big (small already moved)", 2, Purpose("move", "big", 0)),
        ("Moving my Big Token, 2 sprint", 2, Purpose("move", "big", 2)),
        ("big + Sprint 3", 2, Purpose("move", "big", 3)),
        ("Round 2 sprint 3, MED", 2, Purpose("move", "medium", 3)),
        ("small, two sprint, 4 left", 2, Purpose("move", "small", 2)),
        ("big, using 2 of my 6 sprint", 2, Purpose("move", "big")),
        ("big, sprint 6 -> 4", 2, Purpose("move", "big")),
        ("S", 2, Purpose("move", "small", 0)),
        ("Søren", 2, Purpose()),
        ("M+2", 2, Purpose("move", "medium", 2)),
        ("Ann's go, I'm hopeful", 2, Purpose()),
        ("small +1", 2, Purpose("move", "small", 1)),
        ("big, no sprint", 2, Purpose("move", "big", 0)),
        ("big, sprinting", 2, Purpose("move", "big")),
        ("big on Kahuna, from Square 120", 2, Purpose("move", "big", 0)),
        ("moving", 2, Purpose("move")),
        ("Kahuna draw", 2, Purpose("draw")),
        ("Hand, for my big Token", 2, Purpose("draw")),
        ("Square 338", 0, Purpose("colour", square=338)),
        ("colouring #66", 0, Purpose("colour", square=66)),
        ("Turn order: Ann, Big Al and Cy", 3, Purpose("round", meeples=("Ann", "Big Al", "Cy"))),
        ("Turn order: Ann, Bob, and Cy", 3, Purpose("round", meeples=("Ann", "Bob", "Cy"))),
        ("Round 4 (Ann Bob)", 2, Purpose("round", meeples=("Ann", "Bob"))),
        ("turn order", 2, Purpose("round")),
        ("round 4", 2, Purpose()),
        ("here goes", 2, Purpose()),
        ("", 0, Purpose()),
    ],
)
def test_a_comment_says_what_the_roll_is_for(comment, numbers, purpose):
    assert purpose_of(comment, numbers) == purpose
