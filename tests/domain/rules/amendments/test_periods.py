"""Limits of once a day or a week."""

from datetime import UTC, datetime

import pytest
from amending import under
from helpers import verdicts

from boardgamia.api import MalformedError
from boardgamia.referee.play.options import options, options_for

SUNDAY, MONDAY, NEXT_SUNDAY = "2025-02-16T23:59Z", "2025-02-17T00:00Z", "2025-02-23T23:59Z"
NOON = datetime(2025, 2, 17, 12, tzinfo=UTC)


def pray(limit, keys=""):
    return f"[actions.pray]\ntakes = []\nlimit = '{limit}'\n" + keys.replace("; ", "\n")


def prayers(*times, who="Ann"):
    return "; ".join(f"{time} {who}: pray".strip() for time in times)


@pytest.mark.parametrize(
    ("toml", "played", "broken"),
    [
        (pray("day"), prayers(SUNDAY, MONDAY), []),
        (pray("day"), prayers(SUNDAY, MONDAY, SUNDAY), ["pray.limit"]),
        (pray("day"), prayers(SUNDAY, "2025-02-17T00:30+01:00"), ["pray.limit"]),
        (pray("day"), prayers(MONDAY, "", ""), []),
        (pray("day"), f"{prayers(MONDAY)}; {prayers(MONDAY, who='Bob')}", []),
        (pray("day"), f"{prayers(MONDAY)}; rename Ann Zed; {prayers(MONDAY, who='Zed')}", ["pray.limit"]),
        (pray("day"), f"idle Ann; {prayers(MONDAY)}; unidle Ann; {prayers(MONDAY)}", ["meeple.idle", "pray.limit"]),
        (pray("week"), prayers(SUNDAY, MONDAY), []),
        (pray("week"), prayers(MONDAY, NEXT_SUNDAY), ["pray.limit"]),
        (pray("day", "phase = 1"), prayers(SUNDAY, MONDAY), []),
        (pray("day", "phase = 1"), prayers(MONDAY, MONDAY), ["pray.limit"]),
        (pray("day", "waive = ['pray.limit']"), prayers(MONDAY, MONDAY), []),
        (pray("day", "phase = 1; mandatory = true"), f"{MONDAY} Ann: move big 1 1", ["turn.owed"]),
        (pray("day", "phase = 1; mandatory = true"), "Ann: pray; Ann: move big 1 1", []),
    ],
)  # fmt: skip
def test_verdicts(toml, played, broken):
    assert [rule for _, rules, _ in verdicts(under(toml, played)) for rule in rules] == broken


def test_a_mandatory_one_is_not_owed_in_a_later_turn_of_that_day():
    toml = "repeal = ['move']\n" + pray("day", "phase = 1; mandatory = true")
    game = under(toml, f"{prayers(MONDAY)}; Ann: end; set order Ann")
    assert options(game.state(), NOON).owed == []
    assert options(game.state(), NOON.replace(day=18)).owed == ["pray"]
    game.do(f"{MONDAY} Ann: end")


def test_a_revert_frees_the_day_and_an_overturn_takes_it_again():
    game = under(pray("week"), prayers(NEXT_SUNDAY, who="Bob"), "rename Bob Zed")

    def may_pray():
        return "pray" in {each["verb"] for each in options_for(game.state(), "Zed", NOON).actions}

    assert not may_pray()
    game.do("revert 6")
    assert may_pray()
    game.do("overturn 8")
    assert not may_pray()
    assert game.verify().ok


def test_the_rules_say_it():
    terms = next(terms for terms in under(pray("day")).rules().turn if terms.verb == "pray")
    assert terms.text == "outside the Turn, once a UTC day"


def test_a_condition_can_not_take_the_id_of_the_limit():
    with pytest.raises(MalformedError, match="choose another ID"):
        under(pray("day", "require.limit = 'True'"))
