import codecs
import unicodedata
from itertools import product

import pytest
from helpers import DEMO, ROOT, TABLE, exported, game_of, lines, run, run_json, verdicts
from hypothesis import given, settings
from hypothesis import strategies as st

from boardgamia.api import MalformedError, open_file, read_transcript
from boardgamia.domain import limits
from boardgamia.domain.transcript.reader import Reader
from boardgamia.domain.transcript.vocabulary import verbs
from boardgamia.domain.transcript.writer import quoted

PEOPLE = 'join Ann; join "Mary Lou"; join Zoë; @x Ann: move big 1 1'
T = "2025-02-17T17:24:34Z"

SAME = {
    "Ann: move small 3 5": ["ANN: MOVE Small 3 5", "Ann:move small 3,5", "Ann : move small 3+5", "Ann: move small (3, 5)", "Ann: move small 3 + 5.", "Ann: move Ann's small 3 5", "Ann:\tmove\u00a0small Token 3 5", "* Ann: move small 3 5", "•Ann: move small 3 5", "- Ann: move small 3 5", "12. Ann: move small 3 5", "12) Ann: move small 3 5", "[*] Ann: move small 3 5", "  Ann: move small 3 5 # ok", "\u200bAnn: move small 3 5"],
    "Ann: end -- bye # for now": ["Ann: end — bye # for now", "Ann: end – bye # for now", "Ann: end - bye # for now", "Ann: end.—bye # for now", "Ann: end --bye # for now"],
    "Ann: move big 1 1 -- 2nd try": ["Ann: move big 1 1 – 2nd try"],
    '"Mary Lou": colour 9 red by Ann': ["“Mary Lou”: color 9 Red BY ann.", '"mary\u00a0lou": Colour 9 red by Ann'],
    'Ann: cattack big "Mary Lou" small': ['Ann: cattack big "Mary Lou"\'s small', "Ann: cattack big “Mary Lou’s” small"],
    "Ann: cattack big Zoë small": ["Ann: cattack big ZOË’s small", unicodedata.normalize("NFD", "Ann: cattack big Zoë small")],
    "Ann: move big 3 5 sprint 2": ["Ann: move big sprint 2 (3, 5)"],
    "set square.5 red": ["set Square 5 red"],
    "revert 4 -- see post #4711": ["revert 4 — see post #4711", "revert 4 - see post #4711"],
    'revert 4 by "Cy#1"': ['revert 4 by “Cy#1” # as in post #4711'],
    "Ann: crown kittens": ["Ann: crown The Island of Kittens", 'Ann: crown "Island of Kittens".'],
    "Ann: gate forbidden open": ["Ann: gate Forbidden Island Open"],
    "Ann: paint big 7 8 9": ["Ann: paint big 7, 8 and 9."],
    'set "Mary Lou".hand 2,3': ['set "Mary Lou.hand" 2, 3', 'SET "mary lou".HAND (2, 3).'],
    "set Ann.small.position 9": ["set Ann's small position 9", "set ann.SMALL.position = 9"],
    "set gate.kittens open": ["set gate.The Island of Kittens open"],
    'round Ann=7 "Mary Lou"=9': ["round Ann = 7, “Mary Lou” = 9"],
    "rule dice.red-silver 1,2/3,4": ["rule DICE.Red-Silver 1, 02 / 3, 4"],
    "revert 3-4 @x": ["revert 3–4, @x."],
    f"@y {T} Ann: end": ["@y 17 Feb 2025 17:24:34 UTC Ann: end", "1. @y 2025-02-17 17:24:34 Ann: end", "@y 2025-02-17t18:24:34+01:00 Ann: end", "@y February 17, 2025 5:24:34 pm Ann: end", "@y 20250217T172434Z Ann: end"],
    f"{T} Ann: end": ["[17 Feb 2025 17:24:34 UTC] Ann: end", "17 february 2025 17:24:34 utc Ann: end", "Feb 17 2025 17:24:34 Ann: end", "2025-02-17\t17:24:34Z\tAnn: end", "02-17-2025 17:24:34 UTC Ann: end", "17/02/2025 17:24:34 Ann: end", "2025/02/17 17:24:34 Ann: end", "Mon Feb 17 17:24:34 UTC 2025 Ann: end", "February 17th 2025 17:24:34 UTC Ann: end", "17:24:34, 17 February 2025 (UTC) Ann: end", "Mon, 17 Feb 2025 18:24:34 GMT+1 Ann: end", "2025-02-17T11:54:34\u221205:30 Ann: end"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("clean", "typed"), [(clean, typed) for clean, ways in SAME.items() for typed in (clean, *ways)]
)
def test_a_line_as_people_type_it(clean, typed):
    assert game_of(PEOPLE, typed).log().actions[-1].text == clean


TEXT = "join Zoë\njoin “Mary Lou”\n\nround Zoë “Mary Lou”\nZoë: end — it’s late\n"


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        *(TEXT.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        *(TEXT.replace("\n", ending).encode() for ending in ("\r\n", "\r")),
    ],
)
def test_a_file_as_people_save_it(data, tmp_path):
    (tmp_path / "g.txt").write_bytes(data)
    game = open_file("g.txt")
    assert exported(game, "jsonl") == exported(read_transcript(TEXT), "jsonl")
    assert game.audit().findings[0].line == 5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ann: mvoe big 1 1", "unknown verb 'mvoe'; did you mean 'move'?"),
        ("Ann: move smal 1 1", "unknown Token 'smal'; did you mean 'small'?"),
        ("Anne: end", "unknown Meeple 'Anne'; did you mean 'Ann'?"),
        ("Bob: colour 9 purpel", "did you mean 'purple'?"),
        ("Ann: crown kahoona", "did you mean 'kahuna'?"),
        ("Ann: crown spirit", "not Major"),
        ("set Ann.sprnt 1", "did you mean 'Ann.sprint'?"),
        ("rule must-move some", "unknown value of must-move"),
        ("rule dice.red-silver 1,100/2", "each 0-99"),
        ("rule kitten-caps 1,2", "three numbers"),
        ("Ann: move big 1", "the second die is missing"),
        ("Ann: move big 1 1 1", "unexpected '1'"),
        ("Ann: move big", "a file gives every roll"),
        ("Ann: move big -1 1", "a whole number"),
        ("Ann: move big ٣ 1", "a whole number"),
        ("Ann: move Bob's big 1 1", "unknown Token"),
        ("round", "a file gives every roll"),
        ("Ann: mix 0 1", "a Square must be 1-399, not 0"),
        ("set square.400 red", "a Square must be 1-399, not 400"),
        ("Ann: give 0 big small", "1 or more"),
        ("Ann: give 1 big big", "can't give to itself"),
        ("Ann: cattack big Ann big", "can't cattack itself"),
        ("join ANN", "Ann has already joined"),
        ("idle Bob; idle Bob", "already idle"),
        ("unidle Bob", "not idle"),
        ("round Ann ann", "listed twice"),
        ("round Ann=1 Bob", "or nobody's"),
        ("round Ann=1001 Bob=1", "1-1000"),
        ("idle Bob; set order Bob", "is idle"),
        ("set Ann.hand 1,1,1,1,1,1,1", "at most 6"),
        ("set Ann.big.position 400", "0-399"),
        ("set Ann.sprint 1,000", "unexpected"),
        ("set Ann.idle yes", "changed only by"),
        ("seen rule.kahuna original", "changed only by"),
        ('join "Cy', "never closed"),
        ("join Mary Lou", "in quotes"),
        ("Ann end", "a colon is missing"),
        ("end", "needs its Meeple"),
        ("The February game", "if this is a title, put # before it"),
        ("\x1b[31mAnn: end", "control character"),
        ("Round 2:", "put # before it"),
        ("Ann: end by Mary Lou", 'by "Mary Lou"'),
        ("17 Feb 2025 17:24:34 EST Ann: end", "as an offset"),
        ("seen Ann.small 3", "add .position"),
        ("-----", "put # before"),
        ("2025-02-17 17:24-17:30 Ann: end", "no offset from UTC"),
        ("2025-02-17T17:24+01:99 Ann: end", "no offset from UTC"),
        ("2025-02-17T17:24+14:30 Ann: end", "no offset from UTC"),
        ("2025-02-17 09:00–09:30 Ann: end", "can't read the time"),
        ("2025-02-17 17:24 Anm: set x = 1", "did you mean 'Ann'"),
        ("Ann#0042: end", "if 'Ann#0042' is one name"),
        ("2025-02-17 17:24 - 17:30 Ann: end", "it is a span"),
        ("Feb 17 17:24 Ann: end", "can't read the time 'Feb 17 17:24'"),
        ("yesterday Ann: end", "can't read the time"),
        ("17 Feb 25 round Ann Bob", "can't read the time"),
        ("2025-02-17 at noon Ann: end", "can't read the time 'at noon'"),
        ("1739813074 Ann: end", "can't read the time"),
        ("02/03/2025 Ann: end", "write it as YYYY-MM-DD"),
        ("2025-02-30T10:00Z Ann: end", "no such time"),
        ("10:15 Ann: end", "can't read the time"),
        ("2025-02-18T10:15Z", "needs an action"),
        ("join A\x1bB", "can't be printed"),
        (f"join {'x' * 65}", "1-64 characters"),
        (f"set Ann.sprint {'9' * 5000}", "too large"),
        pytest.param("Ann: end -- " + "x" * 10_001, "at most 10,000", id="note"),
        pytest.param("x" * 1_000_000, "over the limit", id="line"),
    ],
)
def test_a_malformed_line_is_named_with_its_cause(line, cause):
    with pytest.raises(MalformedError) as error:
        game_of(TABLE, line)
    assert str(error.value).startswith(f"transcript:{5 + line.count(';')}: ")
    assert cause in str(error.value)


def test_all_malformed_lines_are_reported_in_one_run_up_to_twenty(tmp_path):
    (tmp_path / "g.txt").write_text("A title\njoin Ann\nAnn: fly\n\nrevert 2\nrevert 99\n")
    result = run("audit", "g.txt", status=2)
    assert [line.split("g.txt:")[1][0] for line in result.stderr.splitlines()] == ["1", "3", "6"]
    assert result.stdout == ""
    (tmp_path / "g.txt").write_text("nonsense\n" * 50)
    assert run("audit", "g.txt", status=2).stderr.count("g.txt:") == 20


def test_limits_on_a_whole_file(monkeypatch, tmp_path):
    with pytest.raises(MalformedError, match="at most 250 Meeples"):
        game_of(*(f"join m{n}" for n in range(limits.MAX_MEEPLES + 1)))
    monkeypatch.setattr("boardgamia.referee.load.games.MAX_ACTIONS", 3)
    with pytest.raises(MalformedError, match="at most 3 actions"):
        game_of(TABLE)
    monkeypatch.setattr("boardgamia.referee.load.games.MAX_TRANSCRIPT_BYTES", 10)
    with pytest.raises(MalformedError, match="over the limit"):
        open_file(DEMO)
    (tmp_path / "g.docx").write_bytes(b"PK\x03\x04\x00\x81\x8d")
    with pytest.raises(MalformedError, match="not a text file"):
        open_file("g.docx")


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("join Cy#0042 dice red-silver", "if 'Cy#0042' is one name, put it in quotes"),
        ("Ann: move small 3 5 – sprint 7", "'sprint 7' is read as a note"),
        ("Ann: move small 3 5 — sprint 2, I think", "take out the —"),
        ("Ann: move small 3 5 -- halt", "take out the --"),
        ("> Bob: penalty", "quoted with >"),
        ("Ann: move small 3 5; set order Ann", "starts Ann's Turn again"),
    ],
)
def test_a_line_that_may_be_misread_is_read_as_before_with_a_warning(line, doubt):
    (warning,) = game_of(TABLE, line).warnings
    assert warning.startswith(f"transcript:{5 + line.count(';')}: ")
    assert doubt in warning
    (warning,) = game_of(TABLE).do(*lines(line), force=True).warnings
    assert doubt in warning


@pytest.mark.parametrize(
    "line",
    ["join Cy # 42", 'join "Cy#1"', "Ann: end – bye", "revert 4 -- 3 votes to 1", "set order Ann"],
)
def test_an_ordinary_line_has_no_warning(line):
    assert game_of(TABLE, line).warnings == []


@pytest.mark.parametrize("note", ["3→5", "5−3", "Ž", "李"])
def test_sound_utf8_is_never_taken_for_anything_else(note, tmp_path):
    (tmp_path / "g.txt").write_text(f"join Ann -- {note}\n", encoding="utf-8")
    game = open_file("g.txt")
    assert (game.log().actions[0].note, game.warnings) == (note, [])


def test_a_guessed_encoding_is_named_and_can_be_given(tmp_path):
    (tmp_path / "g.txt").write_bytes("join Ann\njoin Иван\nround Ann Иван\n".encode("cp1251"))
    assert "read as cp1252, which gives 'Èâàí'" in run("audit", "g.txt").stderr
    result = run("export", "g.txt", "--encoding", "cp1251")
    assert ("join Иван" in result.stdout, result.stderr) == (True, "")
    assert "unknown encoding" in run("audit", "g.txt", "--encoding", "nope", status=2).stderr


def test_a_time_is_the_place_that_contradicts_the_fewest_stamps(tmp_path):
    told = "2025-02-01 join A; 2062-02-02 join B; 2025-02-03 join C; 2025-02-04 join D; join E; 2025-04-01 join F"
    (tmp_path / "g.txt").write_text("\n".join(lines(told)))
    result = run("show", "g.txt", "--at", "2025-03-01")
    assert result.stdout.startswith("After action 5,")
    assert "puts 1 action on the wrong side of it: 2" in result.stderr
    assert game_of(told).state("2025-02-03").action == 1  # As good as 3, and earlier.
    assert "in the future" in game_of(TABLE).do("2962-01-01 join Cy").warnings[0]


def test_a_foul_round_belongs_to_the_round_that_it_begins():
    game = game_of(TABLE, "round Bob Ann")
    assert game.audit().findings[0].round == game.log().actions[-1].round == 2


def test_repeated_filters_add_up():
    found = run_json("log", DEMO, "--verb", "crown", "--verb", "claim")["actions"]
    assert {action["verb"] for action in found} == {"crown", "claim"}


@pytest.mark.parametrize("name", ["newline-note", "stranger"])
def test_a_log_from_outside_gets_the_checks_of_a_typed_line(name):
    file = ROOT / "tests" / "cases" / "faults" / f"{name}.jsonl"
    assert "makes no sense" in run("import", file, "--as", "g", status=2).stderr


@pytest.mark.slow
@settings(max_examples=300)
@given(st.data())
def test_damage_to_any_line_fails_only_as_malformed(data):
    told = [line.split() for line in exported(open_file(DEMO), at=24).splitlines() if line]
    for _ in range(data.draw(st.integers(1, 3))):
        words = told[data.draw(st.integers(0, 3) | st.integers(0, len(told) - 1))]
        place = data.draw(st.integers(0, len(words)))
        words[place : place + data.draw(st.integers(0, 1))] = data.draw(
            st.sampled_from(
                [[], ["Lee"], ["Ann"], ["dice"], ["@a"], ["by"], ['"'], ["join"], ["7"]]
            )
        )
    try:
        game = read_transcript("\n".join(map(" ".join, told)))
    except MalformedError as error:
        assert str(error).startswith("transcript")  # noqa: PT017
    else:
        assert game.verify().ok


@pytest.mark.parametrize("join", ["join Ann Lee", "@a join Cy; @a join Ann", "join Ann dice red"])
def test_a_malformed_join_leaves_no_trace(join):
    with pytest.raises(MalformedError, match="unknown Meeple 'Ann'"):
        game_of(join, "join Bob; round Ann Bob")


def test_a_time_that_goes_backwards_only_warns():
    game = game_of("2025-02-02 join Ann; 2025-02-01 join Bob")
    assert game.actions == 2
    assert game.warnings[0].startswith("transcript:2: the time goes backwards")


AWKWARD = ["by", "none", "empty", "end", "small", "May", "a--b", 'say "hi"', "J.R.", "Ann's", "#1"]
AWKWARD += ["@x", "1.", "2025-02-02", "=", ":", "square", "a.hand", " a ", "李", "a, b", "“q”"]


@settings(max_examples=150)
@given(st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=64).filter(str.isprintable))
def test_any_printable_name_survives_a_transcript(name):
    if not name.strip():
        return
    word = quoted(name)
    told = [f"join {word}", f"round {word}=5", f"{word}: cattack big {word} small by {word}"]
    told += [f"set {word}.hand 1", f"set royal.kahuna {word}", f"seen order {word}", f"idle {word}"]
    game = read_transcript("\n".join(told))
    assert list(game.state().meeples) == [unicodedata.normalize("NFC", name)]
    assert game.show().facts["royal.kahuna"] == unicodedata.normalize("NFC", name)
    again = read_transcript(exported(game))
    assert (again.show(), verdicts(again)) == (game.show(), verdicts(game))
    assert read_transcript(exported(game, "jsonl")).verify().ok


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*DEMO.read_text().split()[40:400], *'":=,.-@()²\x00']), max_size=7)
)
def test_no_line_fails_in_any_way_but_as_malformed(words):
    try:
        game = read_transcript("join Ann\njoin Bob\n" + " ".join(words))
    except MalformedError as error:
        assert str(error).startswith("transcript")  # noqa: PT017
    else:
        assert game.verify().ok


def test_what_the_reader_remembers_changes_no_line():
    def read(reader, line):
        try:
            return reader.read(line)
        except MalformedError as error:
            return str(error)

    meeples = ["Ann", "small", "by", "May"]
    tails = ["", " big", " 3 5", " small 3 5 sprint 2 halt", " big 7 8 400", " 9 red", " Ann big"]
    state = game_of(*(f"join {quoted(name)}" for name in meeples)).state()
    seasoned = Reader(state, str)
    for meeple, verb, tail in product(meeples * 2, verbs(state.rules), tails):
        line = f"{meeple}: {verb}{tail}"
        # A comment sends the line through the lexer, and a new Reader remembers nothing.
        assert read(seasoned, line) == read(Reader(state, str), f"{line} # lexed"), line
