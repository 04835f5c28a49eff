"""A mistake shows at enactment, with its file, its line and the nearest spelling."""

from pathlib import Path

import pytest
from amending import under
from helpers import TABLE, lines

from boardgamia.api import MalformedError, open_file

POKE = "[actions.poke]\ntakes = ['token']\n"


@pytest.mark.parametrize(
    ("toml", "line", "cause"),
    [
        ("repael = []", 2, "unknown key 'repael'; did you mean 'repeal'?"),
        ("repeal = ['retreet']", 2, "did you mean 'retreat'?"),
        ("repeal = ['end']", 2, "end can't be changed or repealed"),
        ("[actions.move]\ntakes = []", 2, "can't be redefined"),
        ("[actions.revert]\ntakes = []", 2, "can't be redefined"),
        ("[actions.piant]\nphase = 1", 2, "did you mean 'paint'?"),
        ("[actions.paint]\nlimit = 'none'", 3, "only for a new verb"),
        ("[actions.paint]\nwaive = ['paint.whit']", 3, "did you mean 'paint.white'?"),
        ("[actions.hop]\ndo = 'token.kittens = 1'", 3, "unknown name 'token'"),
        (POKE + "phase = 6", 4, "a Phase is"),
        (POKE + "phase = 0x" + "f" * 9000, 4, "a Phase is"),
        (POKE + "phase = '3'", 4, "wrong kind of value"),
        (POKE + "mandatory = true", 4, "only a verb with a `phase`"),
        (POKE + "island = 'kahuna'", 4, "has no `island`; ask for the Island in a `require`"),
        (POKE + "victory = 'me.claimed'", 4, "`victory` goes at the top of the file"),
        ("[values.a]\nof = 'game'\nrepeal = ['hop']", 4, "`repeal` goes at the top of the file"),
        (POKE + "phase = 1\nmoves = 'tokn'", 5, "did you mean 'token'?"),
        (POKE + "phase = 1\nmoves = ''", 5, "unknown `token` argument"),
        (POKE + "require.a = 'token.kitens'", 4, "did you mean 'kittens'?"),
        (POKE + "require.a = 'tokn.kittens'", 4, "did you mean 'token'?"),
        (POKE + "require.a = 'lenn([])'", 4, "did you mean 'len'?"),
        (POKE + "require.a = \"token.square.colour == 'gren'\"", 4, "did you mean 'green'?"),
        (POKE + "require.a = 'me.sprint = 1'", 4, "to compare, write =="),
        (POKE + "require.a = '4 / 2'", 4, "divide with //"),
        (POKE + "require.a = '1 +'", 4, "can't read this"),
        (POKE + "require.a = '1) or (2'", 4, "brackets don't match"),
        (POKE + "require.a = ''", 4, "is empty"),
        (POKE + "do = '''\nme.sprint = 1\n\nme.sprnt = 1\n'''", 7, "did you mean 'sprint'?"),
        (POKE + "do = '''me.sprint = 1\nme.name = 1'''", 5, "can be read, but not assigned"),
        (POKE + 'do = "me.sprint = 1\\nme.sprint *= 2"', 4, "a `do` has only"),
        (POKE + "do = '''\nme.sprint = 1\nmove = 2\n'''\n[actions.move]\ndo = 'x'", 9, "name 'x'"),
        ("text = '''\nactions.poke.do = 1\n'''\n" + POKE + "do = 'x'", 7, "name 'x'"),
        ("[actions.a]\ntakes = ['dice']\nrequire.a = 'dice[0]'", 4, "can't read dice"),
        ("[actions.a]\ntakes = ['square', 'b: square']", 3, "one `square` at most"),
        ("[actions.a]\ntakes = ['token', 'token']", 3, "give this argument a name"),
        ("[actions.a]\ntakes = ['meeple', 'its_meeple: token']", 3, "is taken"),
        ("[actions.a]\ntakes = ['a:dice', 'b:dice', 'c:dice', 'd:dice', 'e:dice']", 3, "at most 4"),
        ("[values.sprint]\nof = 'meeple'\nstart = 1", 2, "is in use"),
        ("[values.Gold]\nof = 'meeple'\nstart = 1", 2, "a-z, digits and _"),
        ("[values.class]\nof = 'meeple'\nstart = 1", 2, "has a meaning of its own"),
        ("[values.a]\nof = 'meple'\nstart = 1", 3, "did you mean 'meeple'?"),
        ("[values.a]\nof = 'game'\nstart = 1.5", 4, "`start` is a whole number"),
        ("[values.a]\nof = 'game'", 2, "needs its `start`"),
        ("[worthy]\nkahuna = 'last'", 3, "unknown name 'last'"),
        ("[worthy]\nkahunna = 'True'", 3, "did you mean 'kahuna'?"),
        ("do = 'me.sprint = 1'", 2, "unknown name 'me'"),
        ("[[when]]\nevent = 'round'\ndo = ''\n[[when]]\nevent = 'mov'\ndo = ''", 6, "'move'?"),
        ("[when]\nevent = 'round'", 2, "two brackets"),
        ("repeal =\xa0[]", 2, "no-break space"),
        ("\ndo = oops", 3, "this is not TOML"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake(toml, line, cause):
    Path("a.toml").write_text(f"name = 'a'\n{toml}\n")
    Path("g.txt").write_text("\n".join(lines(TABLE, "enact a.toml")))
    with pytest.raises(MalformedError) as raised:
        open_file("g.txt")
    assert f"a.toml:{line}: " in str(raised.value)
    assert cause in str(raised.value)


def test_one_in_a_transcript_has_the_line_of_that_file():
    with pytest.raises(MalformedError, match="transcript:8: unknown key"):
        under("repael = []")


def test_a_name_may_have_its_accents_typed_apart():
    assert under("", "enact\n```\nname = 'Cafe\u0301'\n```").actions == 6


def test_a_name_is_used_once_and_nothing_is_stored():
    game = under("")
    with pytest.raises(MalformedError, match="already in force"):
        game.do("set round 4", "enact\n```\nname = 'Test'\n```")
    assert game.actions == 5
