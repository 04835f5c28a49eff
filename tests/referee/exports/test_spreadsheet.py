"""The spreadsheet is a flat table: what an event says is in columns of its own."""

import csv
import io

from helpers import exported, game_of


def test_each_plain_value_has_a_column_and_numbers_are_not_quoted():
    played = "join Ann; round Ann; Ann: move small 3 5; Ann: move small 1 1; uphold 4"
    text = exported(game_of(played, "idle Ann"), "csv")
    rows = list(csv.DictReader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC))

    def first(topic, *columns):
        row = next(row for row in rows if row["type"] == f"{topic}.v1" and row["action"] > 2)
        return tuple(row[column] for column in columns)

    assert first("dice.rolled", "verb", "die_1", "die_2", "to") == ("move", 3, 5, "")
    assert first("token.moved", "token", "origin", "to") == ("small", 1, 9)
    assert first("foul.upheld", "action", "target") == (5, 4)
    assert first("idleness.changed", "idle") == ("true",)
    assert first("foul.recorded", "broke") == (" ".join(game_of(played).audit().findings[0].rules),)
    assert list(rows[0])[:14] == [
        "event", "action", "round", "time", "recorded", "by", "cause", "type",
        "meeple", "description", "line", "note", "data", "digest",
    ]  # fmt: skip
