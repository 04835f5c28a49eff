"""What holds of any game holds under amendments too."""

import random
from contextlib import suppress

import pytest
from amending import BAZAAR, COURT, ENERGY, SEQUEL, amended_game, amended_play, any_enacted_line
from helpers import TABLE, exported, lines, run, verdicts
from hypothesis import settings
from wild import NAMES, any_turn_line

from boardgamia.api import MalformedError, RefusedError, Store, read_transcript
from boardgamia.domain.rules.legal import Legal
from boardgamia.domain.rulings.history import History
from boardgamia.domain.state import replay
from boardgamia.domain.transcript.reader import Reader
from boardgamia.domain.transcript.writer import quoted
from boardgamia.referee.play import live
from boardgamia.referee.storage import snapshots
from boardgamia.referee.storage.log import MemoryLog

seeded = pytest.mark.parametrize("seed", range(max(1, settings().max_examples // 15)))


def test_live_state_is_replay_is_snapshot_and_tail(monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 7)
    living, take = [], live._take

    def watched(draft, *rest):
        taken = take(draft, *rest)
        living.append(draft.history.state.copy())
        return taken

    monkeypatch.setattr(live, "_take", watched)
    with Store("games.db") as store:
        for _ in amended_play(store.new("g"), 1, 80):
            pass
    with Store("games.db") as reopened:
        game = reopened.game("g")
        assert game._log.nearest_snapshot(80)[0].action == 77
        assert len(living[76].rules.enactments) == 4
        assert [state.copy() for _, state in replay(game._log.entries())] == living
        assert [game.state(at) for at in range(1, game.actions + 1)] == living
        assert game.verify().ok


@seeded
def test_exports_come_back_the_same(seed):
    game = amended_game(seed)
    again = read_transcript(jsonl := exported(game, "jsonl"))
    assert (exported(again, "jsonl"), again.state()) == (jsonl, game.state())
    assert again.verify().ok

    retold = read_transcript(transcript := exported(game))
    assert (verdicts(retold), retold.show()) == (verdicts(game), game.show())
    assert exported(retold) == transcript

    assert read_transcript(exported(game, "position")).show().facts == game.show().facts


def accepts(state, line):
    draft = live.PendingActions(MemoryLog(), 0)
    draft.history = History(opening=state)
    try:
        live._take(draft, [line], live.PlayOptions())
    except (RefusedError, MalformedError):
        return False
    return True


@seeded
def test_legal_offers_exactly_what_do_accepts(seed):
    game, pick, enacted = read_transcript(""), random.Random(seed), 0
    for _ in amended_play(game, seed, 85):
        if game.actions < 20 or game.actions % 3 or (state := game.state()).current is None:
            continue
        offered, actor = [option["text"] for option in game.legal().actions], quoted(state.current)
        assert [line for line in offered if not accepts(state, line)] == []
        for line in (any_enacted_line(pick, actor) for _ in range(15)):
            assert (line in offered) == accepts(state, line), line
            enacted += line in offered
        for line in (any_turn_line(pick, actor) for _ in range(5)):
            if any(name in line and name.strip('"') not in state.meeples for name in NAMES):
                continue  # They have been renamed.
            action, accepted = Reader(state, None).read(line).action, accepts(state, line)
            assert (action in Legal(state)) == accepted, line
            assert not accepted or any(f": {action.verb}" in text for text in offered), line
    assert enacted


@seeded
def test_impact_predicts_revert_even_of_an_enact(seed):
    game, pick = amended_game(seed), random.Random(seed)
    enacts = [action.action for action in game.log(verb="enact").actions]
    for target in (*pick.sample(range(35, 90), 2), *pick.sample(enacts, len(enacts))):
        now, impact = game.actions, None
        with suppress(MalformedError):  # It is a ruling, or has fallen already.
            impact = game.impact(target)
        if impact:
            game.do(f"revert {target}", force=True)
            assert game.diff(now).changes == impact.changes
            undone = [a.action for a in game.log().actions if a.ruling and a.ruling.action > now]
            assert undone == [target, *impact.falls]
    assert game.state().rules.enactments == ()
    assert read_transcript(exported(game, "jsonl")).verify().ok


@seeded
def test_a_reverted_enact_leaves_the_game_that_was_played_without_it(seed):
    game = amended_game(seed, rulings=False)
    told = [action.text for action in game.log().actions]
    enacts = [action.action for action in game.log(verb="enact").actions]
    for number, text in zip(enacts, (ENERGY, BAZAAR, COURT, SEQUEL), strict=True):
        told[number - 1] = f"enact\n```\n{text}```"
    game.do(f"revert {enacts[(seed + 1) % 4]}", force=True)
    gone = {action.action for action in game.log().actions if action.status == "reverted"}
    without = read_transcript("\n".join(text for n, text in enumerate(told, 1) if n not in gone))
    assert (game.show().facts, game.show().turn) == (without.show().facts, without.show().turn)


def test_a_game_verifies_after_its_files_are_gone(tmp_path):
    (file := tmp_path / "energy.toml").write_text(ENERGY)
    played = lines(TABLE, "enact energy.toml; Ann: move big 1 1; Ann: dash big")
    (tmp_path / "g.txt").write_text("\n".join(played))
    with Store("games.db") as store:
        store.import_file(tmp_path / "g.txt", "g")
    file.unlink()
    run("verify", "--db", "games.db", "g")
    with Store("games.db") as store:
        assert store.game("g").show().facts["Ann.energy"] == 1
