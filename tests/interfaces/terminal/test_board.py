"""The board draws whatever values it is told of, and `reigns` who was Royal."""

from helpers import TABLE, game_of, run, run_json
from msgspec.structs import replace

from boardgamia.interfaces.terminal.board import show_board
from boardgamia.projections.board import Column


def test_a_new_value_of_each_owner_is_drawn(capsys):
    board = game_of("join Ann").show()
    facts = {"tide": "high", "Ann.energy": 7, **{f"Ann.{t}.mud": 2 for t in board.tokens}}
    values = [Column("tide", "game", "Tide"), Column("energy", "meeple", "Energy"), Column("mud", "token", "Mud")]  # fmt: skip
    show_board(replace(board, facts=board.facts | facts, values=values))
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Meeple small medium big Energy" in rows
    assert {"A Ann 1 1 1 7", "Mud small medium big", "A Ann 2 2 2"} <= set(rows)
    assert "Tide: high" in rows


def test_the_key_explains_a_crowded_square(capsys):
    show_board(game_of("join Ann; join Bob; join Cy; join _x_").show())
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("1 .*+", "*+: ten or more", "X=_x_"))


def test_reigns(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(TABLE.replace("; ", "\n"))
    assert run("reigns", path).stdout == "No Island has had a Royal.\n"
    path.write_text("join Ann\njoin Bob\nset royal.kahuna Ann\nset royal.kahuna Bob")
    assert run_json("reigns", path)["reigns"] == [
        {"island": "kahuna", "meeple": "Ann", "from": 3, "until": 4},
        {"island": "kahuna", "meeple": "Bob", "from": 4, "until": None},
    ]
    rows = [" ".join(line.split()) for line in run("reigns", path).stdout.splitlines()]
    assert rows[1:] == ["kahuna Ann 3 4", "kahuna Bob 4 still Royal"]
