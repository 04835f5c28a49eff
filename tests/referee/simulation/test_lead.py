"""The sentences that a report opens with."""

from collections import Counter
from pathlib import Path

import msgspec
import pytest
from helpers import DEMO, game_of, run, run_json

from boardgamia.api import Report, open_file, simulate

# The default dice with their faces in another order: other games, by the same odds.
SHUFFLED = {"dice.blue-white": "4,3,3,2,2,1/8,6,5,4,3,1"}
FAST = (
    "simulate",
    "--games",
    14,
    "--meeples",
    2,
    "--rounds",
    7,
    "--compare",
    "dice.blue-white=9/9",
)


def measures(report):
    return {measure.id: measure for measure in report.measures}


def crowns(path):
    return Counter(i.royal for i in open_file(path).state().islands.values() if i.royal)


def test_how_crowns_are_spread_is_what_the_games_hold():
    start = game_of("join Ann; join Bob; set royal.kahuna Ann")
    report = simulate(30, rounds=10, start=start, compare={"one-crown": "off"}, out="games")
    held = [crowns(path) for path in Path("games").glob("*-compared.txt")]
    several = sum(max(game.values()) > 1 for game in held)
    assert report.lead.answer == (
        "With one-crown=off in place of on, someone ends with two or more crowns "
        f"in {several} of 30 games, against none."
    )
    found = measures(report)
    assert found["crowns.most"].compared.total == sum(max(game.values()) for game in held)
    assert found["crowns.royals"].compared.total == sum(map(len, held))
    assert found["crowns.most"].figures()[0] == "always 1"


@pytest.mark.slow
def test_lifting_one_crown_shows_in_whole_games():
    report = simulate(40, compare={"one-crown": "off"}, out="games")
    several = sum(max(crowns(path).values()) > 1 for path in Path("games").glob("*-compared.txt"))
    assert f"two or more crowns in {several} of 40 games, against none" in report.lead.answer


def test_other_games_by_the_same_odds_are_no_change():
    report = simulate(20, meeples=2, rounds=12, compare=SHUFFLED)
    assert any(measure.difference.value for measure in report.measures)
    assert report.lead.answer.endswith("nothing measurable changed in 20 games.")
    assert not any(measure.changed for measure in report.measures)


def test_a_rule_that_never_comes_up_changes_nothing():
    # Nobody reaches Kahuna in three rounds.
    report = simulate(3, rounds=3, compare={"other-number": "different"})
    assert report.lead.answer.endswith("in place of any, nothing changed in 3 games.")
    assert measures(report)["verb.claim"].figures() == [*["always 0"] * 2, "same in 3 games"]
    assert "up to 71% of games" in report.notes()[2]  # 0.29 ** 3 is 2.5%.
    assert "So few games can't show much" in report.lead.findings[3]
    assert "try `--bot random`" in report.lead.findings[4]
    same = simulate(1, rounds=1, compare={"one-crown": "on"})
    assert same.lead.answer == "Nothing changed: the rules that were compared are the same."


def test_too_few_games_are_not_taken_for_no_change():
    report = simulate(3, meeples=2, rounds=7, compare={"dice.blue-white": "9/9"})
    assert report.lead.answer.endswith("there are too few games to tell what changed.")


def test_the_terminal_opens_with_the_lead_and_stars_what_it_tells():
    printed, report = run(*FAST).stdout, run_json(*FAST)
    lead, changed = report["lead"], [m["id"] for m in report["measures"] if m["changed"]]
    opening = [lead["answer"], *(f"- {line}" for line in lead["findings"]), "", *lead["played"]]
    assert printed.splitlines()[: len(opening)] == opening
    # 18 a move and 6 Sprint make 24 a round: the Gate, at 100, is reached in round 5.
    assert "Kittens gets its first Royal in 14 of 14 games" in printed
    assert "crown.kittens.share" in changed
    assert f"In all, {len(changed)} of " in printed
    assert printed.split("\n\n")[-2].count("*") == len(changed)
    assert "Base: dice.blue-white=1,2,2,3,3,4/1,3,4,5,6,8\nCompared: dice.blue-white=9/9" in printed
    assert "14 games each way, from seed 0: 2 Meeples (2 greedy), for up to 7 rounds" in printed


def test_a_run_with_nothing_to_compare_says_how_the_games_went():
    lead = simulate(2, rounds=5, rules={"dice.blue-white": "9/9"}).lead
    assert (
        lead.answer
        == "The game doesn't end within 5 rounds: some Island still has no Royal in each of 2 games."
    )
    assert (
        lead.findings[1] == "Kittens gets its first Royal in 2 of 2 games, in round 5 on average."
    )
    assert lead.played[1] == "Every game was played under dice.blue-white=9/9."


def test_a_proposal_that_the_bots_never_use_is_called_untried():
    Path("nap.toml").write_text(
        'name = "nap"\nvalues.dreams = {of = "meeple", start = 2}\n'
        'actions.nap = {phase = 5, takes = [], do = "me.dreams -= 1"}'
    )
    greedy, random = (
        simulate(1, rounds=9, bots=bot, propose="nap.toml") for bot in ("greedy", "random")
    )
    untried = "No bot ever used `nap`, so that part of the proposal is untried."
    assert greedy.lead.findings[1].startswith(untried)
    assert greedy.lead.findings[-1] == "A Meeple's `dreams` ends at 2 on average."
    assert random.unused == []


def test_a_verb_for_those_who_wait_is_untried_and_the_report_says_why():
    Path("nap.toml").write_text(
        'name = "nap"\nactions.nap = {takes = [], require.waits = "me != game.current"}'
    )
    report = simulate(1, meeples=2, rounds=1, bots="random", propose="nap.toml")
    assert report.unused == ["nap"]
    assert "only in their own Turn" in " ".join(report.lead.findings)


def test_a_verb_that_one_side_lacks_is_no_change():
    Path("nap.toml").write_text(
        'name = "nap"\nrepeal = ["colour"]\nactions.nap = {phase = 5, takes = [], mandatory = true}'
    )
    report = simulate(12, meeples=2, rounds=1, propose="nap.toml")
    assert not any(measure.changed for measure in report.measures)
    assert "nap`" not in report.lead.answer
    assert "Uses per game of what is new: `nap` 2." in report.lead.findings
    assert "Uses per game of what is repealed: `colour` 2." in report.lead.findings
    assert measures(report)["verb.nap"].figures() == ["-", "always 2", "-"]


def test_no_interval_goes_past_the_last_round():
    report = simulate(3, meeples=2, rounds=9, compare=SHUFFLED)
    rounds = [m for m in report.measures if m.kind == "round" or m.id == "rounds"]
    ends = [e for m in rounds for s in (m.base, m.compared, m.difference) for e in (s.low, s.high)]
    assert max(abs(end or 0) for end in ends) == 9


@pytest.mark.parametrize(
    ("lines", "when", "counting"),
    [
        ("", "after action 1, before its first round.", "round 1."),
        ("round Ann", "after action 2, during round 1.", "round 2, and the rest of its round 1 is round 0."),
        ("rule must-move one; round Ann; Ann: move big 1 1; Ann: end", "after action 5, at the end of round 1.", "round 2."),
    ],
)  # fmt: skip
def test_it_says_where_a_real_game_was_taken_over(lines, when, counting):
    played = simulate(1, rounds=1, start=game_of("join Ann", *filter(None, [lines]))).lead.played
    assert played[1:] == [
        f"Play began from the game transcript, {when}",
        f"Rounds are counted from there: round 1 here is that game's {counting}",
    ]


def test_the_action_is_the_real_games_though_its_fouls_are_upheld_after_it():
    report = run_json("simulate", "--from", DEMO, "--at", 43, "--games", 1, "--rounds", 1)
    assert (report["start"]["game"], report["start"]["action"]) == ("disputed-game", 43)
    assert report["lead"]["played"][-1] == "Kittens already had a Royal."


def test_stopping_before_any_game_is_finished():
    class Impatient:
        def act(self, state, legal, chance):
            raise KeyboardInterrupt

    report = simulate(1, bots=[Impatient], compare={"one-crown": "off"})
    assert report.lead.answer == "No game was finished, so there is nothing to report."


def test_a_report_that_was_saved_without_its_lead_still_opens():
    saved = msgspec.to_builtins(simulate(1, rounds=1, compare={"one-crown": "off"}))
    del saved["lead"], saved["replaced"]
    assert msgspec.convert(saved, Report).lead.answer.startswith("With one-crown=off, ")
