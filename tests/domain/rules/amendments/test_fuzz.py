"""Whatever a file holds, it is refused or it plays. BOARDGAMIA_EXAMPLES sets how many are tried."""

import json
import random
import re
import resource
from contextlib import suppress
from pathlib import Path

import pytest
from amending import BAZAAR, ENERGY, under
from helpers import exported, process, resealed, verdicts
from hypothesis import settings

from boardgamia.api import MalformedError, read_transcript

TRIES = settings().max_examples * 4
ATOMS = (
    "0", "1", "-1", "399", "999999999", "True", "None", "'red'", "''", "[]", "me", "last", "game",
    "board", "token", "square", "me.n", "me.hand", "token.bag", "me.tokens", "game.meeples",
    "token.position", "token.square", "me.name", "x",
)  # fmt: skip
FORMS = (
    "($ + $)", "($ - $)", "($ * $)", "($ // $)", "($ % $)", "($ < $)", "($ == $)", "($ in $)",
    "($ and $)", "($ or $)", "(not $)", "(-$)", "($ if $ else $)", "[$, $]", "[$]", "($)[$]",
    "($)[$:$:$]", "[$ for x in $ if $]", "any($ for x in $)", "len($)", "min($)", "max($, $)",
    "sum($)", "abs($)", "all($)", "sorted($)", "range($)", "range($, $, $)", "distinct($)",
    "without($, $)", "squares_of($)", "($).tokens", "($).colour", "($).owner", "($).bag",
)  # fmt: skip
STATEMENTS = (
    "x = $", "x += $", "me.n = $", "me.n -= $", "token.bag += $", "token.bag = $", "me.hand = $",
    "game.royal_hand = $", "me.claimed = $", "($).position = $", "($).colour = $", "travel($, $)",
    "token.kittens = $", "for x in $: me.n += $", "if $: me.sprint = $",
)  # fmt: skip
SCRAPS = (
    *"[]{}()=.,'\"#\\\n\t\0 ", '"""', "0x" + "f" * 3800, "1e9", "\\ud800", "é", "true", "[[when]]",
    "__class__", "lambda: ", "f'{1}'", "1979-05-27", "end", "takes = []", "-1", "*", "async ",
)  # fmt: skip


def filled(pick, form, depth):
    def part(_):
        deeper = depth and pick.random() < 0.6
        return filled(pick, pick.choice(FORMS), depth - 1) if deeper else pick.choice(ATOMS)

    return re.sub(r"\$", part, form)


def grown(pick):
    """Good syntax, with no regard for types."""
    return f'''
values.n = {{ of = "meeple", start = 3 }}
values.bag = {{ of = "token", start = ["red", 2] }}
[actions.dash]
phase = 2
takes = ["token"]
mandatory = {pick.choice(["true", "false"])}
require.a = "[{filled(pick, "$", 3)} for x in [1] for square in [board[0]]][0]"
do = """
x = [1]
square = token.square
{filled(pick, pick.choice(STATEMENTS), pick.randint(0, 3))}
"""'''


def mangled(pick):
    words = re.findall(r"\w+|\W", pick.choice([ENERGY, BAZAAR]).partition("\n")[2])
    for _ in range(pick.randint(1, 3)):
        at = pick.randrange(len(words))
        words[at : at + pick.randint(0, 2)] = [pick.choice(pick.choice([SCRAPS, words, ATOMS]))]
    return "".join(words)


@pytest.mark.parametrize("write", [grown, mangled])
def test_any_file_is_refused_or_plays(write):
    played = 0
    for seed in range(TRIES):
        pick = random.Random(seed)
        try:
            game = under(write(pick), "Ann: move big 1 1")
        except MalformedError:
            continue
        played += 1
        for line in ("Ann: dash big", *(o["text"] for o in game.legal().actions[:2]), "round"):
            with suppress(MalformedError):
                game.do(line, force=True)
        assert read_transcript(exported(game, "jsonl")).state() == game.state(), seed
    assert TRIES // 20 < played < TRIES


@pytest.mark.parametrize(
    "source",
    [
        "me.__class__", "[].__class__.__base__", "__import__('os')", "open('f')", "eval('1')",
        "getattr(me, 'name')", "(lambda: 1)()", "me.name.upper()", "len.__self__", "f'{me}'",
        "(x for x in []).gi_frame", "(x := 1)", "{}", "[*board]", "[x async for x in []]", "b'a'",
        "9 ** 9 ** 9", "1 << 99", "1e999", "9" * 3000, "0x" + "f" * 3900 + " ** 2", "'\\ud800'",
        "'\\x1b[2J'", "-" * 3000 + "1", "[" * 1000 + "]" * 1000, "1" + " + 1" * 900, "1" * 40_000,
        "1\nimport os", "1\nwhile True: x = 1", "1\ndef f(): return 1", "1\ndel x",
    ],
    ids=lambda source: source[:20],
)  # fmt: skip
def test_what_reaches_outside_the_language_is_refused(source):
    with pytest.raises(MalformedError):
        under(f"actions.move.do = {json.dumps('x = ' + source)}")


SPIN = "all(True for a in board for b in board)"


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("x = " + "[" * 9000, "nested too deeply"),
        ("a" + ".a" * 9000 + " = 1", "nested too deeply"),
        ("x = " + "9" * 9000, "too long"),
        ("".join(f"actions.hop.require.r{n} = '1'\n" for n in range(21)), "20 conditions"),
        ("".join(f"actions.v{n} = {{takes=[],phase=1,mandatory=true}}\n" for n in range(21)),
         "20 mandatory verbs"),
        ("".join(f"values.v{n} = {{of='game',start=0}}\n" for n in range(101)), "100 values"),
    ],
    ids=range(6),
)  # fmt: skip
def test_a_file_past_a_limit_is_refused(toml, cause):
    with pytest.raises(MalformedError, match=cause):
        under(toml)


def test_a_journey_pays_for_the_worthy_tests_that_it_meets():
    trips = "for n in range(3): travel(token, 101)"
    toml = f"worthy.kittens = '{SPIN}'\nactions.go = {{ takes = ['token'], do = '{trips}' }}"
    (warning,) = under(toml, "set Ann.big.position 100; Ann: go big").warnings
    assert "too many steps" in warning


def test_a_search_for_arguments_ends():
    takes = "['a: number', 'b: number', 'c: number', 'square']"
    never = "require.a = 'a + b + c + square.number < 0'"
    toml = f"[actions.go]\nphase = 1\nmandatory = true\ntakes = {takes}\n{never}"
    assert verdicts(under(toml, "Ann: move big 1 1")) == []


@pytest.mark.parametrize(
    ("do", "told"),
    [
        ("x = me.__class__", "__class__"),
        ("x = [1]\\nfor a in board: x = x + x", "a list goes past"),
        ("x = 2\\nfor a in board: x = x * x", "a number goes past"),
        ("x = []\\nfor a in board: x = [x, x]", "nested too deeply"),
    ],
    ids=["object", "list", "number", "nesting"],
)
def test_one_forged_into_an_export_is_caught(do, told):
    jsonl = exported(under('actions.move.do = "x = 1"', "Ann: move big 1 1"), "jsonl")
    forged = resealed(jsonl.replace("x = 1", json.dumps(do)[1:-1]))
    try:
        found = str(read_transcript(forged).verify().problems)
    except MalformedError as error:
        found = str(error)
    assert told in found


def test_the_worst_of_them_together_fit_under_a_cap_on_memory():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))

    greedy = "x = [[board for a in board] for b in board]"
    toml = f"actions.move = {{ require.a = '{SPIN}', do = '{greedy}' }}"
    Path("g.jsonl").write_text(exported(under(toml, "Ann: move big 1 1"), "jsonl"))
    assert process("verify", "g.jsonl", preexec_fn=cap)[0] == 0
