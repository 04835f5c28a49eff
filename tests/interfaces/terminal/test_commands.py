import os
import pty
import re
import subprocess

import pytest
from helpers import DEMO, PROGRAM, ROOT, TABLE, exported, game_of, lines, process, run, run_json

from boardgamia.api import open_file
from boardgamia.cli import COMMANDS
from boardgamia.domain.rules.rulebook import READINGS, SETTINGS, articles
from boardgamia.domain.rules.ruleset import Ruleset
from boardgamia.domain.settings import DEFAULTS


def written(*parts):
    with open("g.txt", "w", encoding="utf-8") as file:  # noqa: PTH123
        file.write("\n".join(lines(*parts)))
    return "g.txt"


@pytest.mark.slow
def test_demo_audits_an_invented_game_and_its_suggestions_work():
    out = run("demo").stdout
    assert "invented" in out
    assert "115 actions, 5 fouls, 2 open." in out
    assert "Revision 6, by Bob, 18 February 14:14: painted 23, 27 and 29, but 23 holds" in out
    suggestions = re.findall(r"boardgamia'? (\w.*?) *(?:#.*)?$", out.split("Try next")[1], re.M)
    assert len(suggestions) >= 5
    for suggestion in suggestions:
        run(*suggestion.split(), status=int(suggestion.startswith("follow")))


def test_a_finding_reads_as_a_ruling_with_the_values():
    finding = run_json("audit", DEMO, status=1)["findings"][0]
    assert finding["message"] == (
        "Action 43 (line 51), round 3: Ann painted 17, 22 and 23, but 22 holds Bob's small and "
        "big Tokens and 23 holds Cy's medium Token (paint.occupied)."
    )
    assert (finding["line"], finding["meeple"], finding["status"]) == (51, "Ann", "open")


def test_a_verdict_that_rests_on_our_decision_says_so_only_where_it_matters():
    colours = "set square.1 red; set square.20 yellow; set square.50 yellow; Ann: move big 1 1"
    arguable, plain = (game_of(TABLE, colours, f"Ann: mix 1 {s}").audit() for s in (20, 50))
    assert "our decision" in arguable.findings[0].message
    assert "`rule adjacency` changes that" in arguable.findings[0].message
    assert "decision" not in plain.findings[0].message


def test_the_preamble_is_legal_and_sets_the_royal_hand():
    preamble = ROOT / "fixtures" / "february-2025.txt"
    assert run_json("audit", preamble)["findings"] == []
    assert run_json("show", preamble)["facts"]["royal-hand"] == [1, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("point", "action"),
    [("0", 0), ("43", 43), ("@paint", 43), ("round:0", 17), ("round:1", 28), ("round:9", 115), ("event:3", 2),
     ("2025-02-10T11:02Z", 21), ("10 Feb 2025 11:01:59 UTC", 20), ("2030-01-01", 115)],
)  # fmt: skip
def test_points(point, action):
    assert run_json("show", DEMO, "--at", point)["action"] == action


@pytest.mark.parametrize("point", ["116", "-1", "event:9999", "round:x", "soon", "02/03/2025"])
def test_a_point_that_is_not_there(point):
    assert run("show", DEMO, "--at", point, status=2).stdout == ""


def test_an_event_can_be_inside_an_action():
    events = run_json("log", DEMO)["actions"][42]["events"]
    first = next(event["event"] for event in events if event["type"] == "square.recoloured.v1")
    facts = run_json("show", DEMO, "--at", f"event:{first}")["facts"]
    assert (facts["square.17"], facts["square.22"]) == ("purple", "white")


def test_show_gives_every_fact_and_the_turn():
    board = run_json("show", DEMO)
    assert len(board["facts"]) == 3 + 399 + 8 + 12 + 3 * 11
    turn = board["turn"]
    assert (turn["phase"], turn["used"], turn["last"]) == (2, ["adopt", "move big"], "big")


def test_the_board_fits_80_columns_and_reads_without_colour():
    crowd = [f'join "{n}{"W李" * 30}"' for n in range(12)]
    name = crowd[0].removeprefix("join ")
    file = written(*crowd, f"set royal.kahuna {name}; set square.5 black; set order {name}")
    out = run("show", file).stdout
    assert max(len(line) + line.count("李") for line in out.splitlines()) <= 80
    assert "\x1b" not in out
    assert "  1 .*+.  .  .  k  ." in out
    assert "Gate 200 closed" in out
    assert "♛ Royal: 0W李" in out


def test_diff_blame_and_log():
    assert run_json("diff", DEMO, 20, 21)["changes"] == [
        {"fact": "Ann.big.position", "from": 78, "to": 86}
    ]
    changes = run_json("blame", DEMO, "ann.BIG.position")["changes"]
    assert [(c["action"], c["from"], c["to"]) for c in changes[:4]] == [
        (8, 1, 78), (21, 78, 86), (35, 86, 100), (36, 100, 1),
    ]  # fmt: skip
    assert run_json("blame", DEMO, "Ann.dice")["changes"] == []
    actions = run_json("log", DEMO, "--meeple", "bob", "--round", 3, "--verb", "draw")["actions"]
    assert [action["action"] for action in actions] == [48]
    assert [event["type"] for event in actions[0]["events"]] == [
        "action.taken.v1", "dice.rolled.v1", "hand.drawn.v1", "turn.advanced.v1",
    ]  # fmt: skip
    assert "Bob rolls 1 and 8 (reported)" in run("log", DEMO, "--events").stdout


def test_the_royal_hand_tells_what_it_beat_and_the_rolls_that_built_it():
    reign = run_json("royal-hand", DEMO)["history"][1]
    assert (reign["hand"], reign["rank"], reign["beat"]) == (
        [2, 4, 3, 5, 1, 8],
        5,
        [1, 1, 1, 2, 2, 3],
    )
    assert [roll["action"] for roll in reign["rolls"]] == [24, 39, 48]


def test_legal_says_what_is_owed():
    legal = run_json("legal", written(TABLE, "set square.1 yellow"))
    assert (legal["meeple"], legal["phase"], legal["owed"]) == ("Ann", 1, ["move", "rust"])
    assert {action["verb"] for action in legal["actions"]} == {"move", "rust"}


def test_rank():
    assert run_json("rank", "1,1,1", 2, 2, 2) == {"rank": 7, "name": "full house", "sum": 9}
    assert run_json("rank", 1, 1, 1, 2, 2, 2, "--rule", "other-number=different")["rank"] == 10
    assert run_json("rank", 1, 2)["rank"] is None
    assert "at most 6" in run("rank", *range(7), status=2).stderr


def test_rules_explains_every_id_and_setting_and_keeps_their_bases_apart():
    assert set(SETTINGS) == set(DEFAULTS)
    assert {reading.setting for reading in READINGS.values()} == {None, *SETTINGS}
    for name in (*articles(Ruleset()), *SETTINGS):
        assert "Rests on [" in run("rules", name).stdout
    assert "[A] another enacted proposal: https://blognomic.com/archive/meepistocracy" in (
        run("rules", "crown.single").stdout
    )
    assert "[D]" not in run("rules", "paint.white").stdout
    assert "did you mean 'paint.white'" in run("rules", "paint.whte", status=2).stderr


def test_standard_input_is_a_game():
    assert "no fouls" in run("audit", "-", input="join Ann").stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    assert run(command, "--help").stdout.startswith("Usage:")


def test_looking_and_mistyping_create_nothing(tmp_path):
    run("audit", DEMO, status=1)
    run("games")
    run("show", "nope", status=2)
    run("do", "nope", "join Ann", "--db", "typo.db", status=2)
    run("--db", "no/such/folder.db", "new", "g", status=2)
    run("import", "missing.txt", "--as", "g", status=2)
    run("new", "not a name", status=2)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_export_leaves_the_file_as_it_was(tmp_path):
    (tmp_path / "out.txt").write_text("mine")
    run("export", DEMO, "--at", 999, "-o", "out.txt", status=2)
    assert (tmp_path / "out.txt").read_text() == "mine"
    run("export", DEMO, "-o", "out.txt")
    assert (tmp_path / "out.txt").read_text() == exported(open_file(DEMO))
    assert (
        "being read"
        in run("export", "out.txt", "--format", "wiki", "-o", "./out.txt", status=2).stderr
    )
    run("export", "out.txt", "-o", "out.csv")
    assert (tmp_path / "out.csv").read_text().startswith('"event"')
    run("new", "g", "--db", "g.db")
    assert "is a database" in run("export", DEMO, "-o", "g.db", status=2).stderr


def at_a_terminal(*arguments, keys=(), **environment):
    master, slave = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color"} | environment
    child = subprocess.Popen([*PROGRAM, *map(str, arguments)], stdin=slave, stdout=slave, env=env)
    os.close(slave)
    screen, keys, pressed = b"", list(keys), 0
    try:
        while chunk := os.read(master, 65536):
            screen += chunk
            if keys and screen.count(b"q quit") > pressed:
                wait_for_raw_mode(master)
                os.write(master, keys.pop(0).encode())
                pressed += 1
    except OSError:  # How Linux says that the other end has closed.
        pass
    os.close(master)
    child.wait(timeout=30)
    return screen.decode()


def wait_for_raw_mode(terminal):
    import termios
    import time

    deadline = time.monotonic() + 20
    while termios.tcgetattr(terminal)[3] & termios.ICANON and time.monotonic() < deadline:
        time.sleep(0.005)


def test_replay_steps_back_and_forth_at_a_terminal():
    screen = at_a_terminal("replay", DEMO, keys=["n", "nn", "p", "b", "q"])
    assert re.findall(r"(\d+) of \d+ ", screen) == ["1", "2", "4", "3", "3"]
    assert "Gate 100 closed" in screen
    assert "Round 3, Bob's Turn" in run("replay", DEMO).stdout


def test_colour_only_where_it_is_wanted():
    assert "48;5;" in at_a_terminal("show", DEMO)
    assert "48;5;" not in at_a_terminal("show", DEMO, NO_COLOR="1")


def test_players_text_never_acts_on_the_terminal(tmp_path):
    name, note = '"[red]:smile:[/x]"', "\x1b]0;title\x07\x9b2J\u202e[bold]"
    (tmp_path / "g.txt").write_text(f"join {name}\n{name}: end -- {note}\nuphold 2 -- {note}\n")
    for command in (["audit"], ["show"], ["log", "--json"], ["export"]):
        screen = at_a_terminal(command[0], "g.txt", *command[1:])
        assert not re.search("\x1b]|[\x07\x9b\u202e]", screen)
        assert "[red]:smile:[/x]" in screen
    assert "\x1b" not in run("do", "\x1b[2J", "x", status=2).stderr


def test_the_program_runs_in_an_ascii_locale():
    status, out, _ = process("show", DEMO, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (status, "♛" in out) == (0, True)
