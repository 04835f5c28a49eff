"""Reading the Dice Roller's log."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from boardgamia.api import MalformedError
from boardgamia.referee.evidence import rolls
from boardgamia.referee.evidence.exhibits import Purpose, Roll
from boardgamia.referee.evidence.purposes import purpose_of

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


def test_rolls_of_something_else_are_left_out_aloud():
    found, warnings = read(CLEAN + "11,2025-02-18 11:00,Bob,FRUIT,Kiwi\nPage 1 of 1\n")
    assert found == ROLLS
    assert warnings == [
        "rolls.csv:4: roll #11 is left out, as 'Kiwi' is neither numbers nor a colour",
        "rolls.csv:5: 'Page 1 of 1' is not a roll, and is left out",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: there is no id, time, name, comment or result column"),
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
