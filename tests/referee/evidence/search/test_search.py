"""What must hold of any history, checked over seeded legal games."""

import os
from collections import Counter

import pytest
from hypothesis import given
from kept import Kept
from trackers import styled, templated
from wild import seeds, wild_game

from boardgamia.api import State, read_transcript, reconstruct
from boardgamia.domain import facts
from boardgamia.domain.rules.reach import Use, can_become
from boardgamia.referee.evidence.page.layout import Layout
from boardgamia.referee.evidence.page.reader import PageReader
from boardgamia.referee.evidence.search.reaches import Reaches

GAMES = int(os.environ.get("BOARDGAMIA_HISTORIES", "4"))


@pytest.mark.slow
@pytest.mark.parametrize("rolls", [True, False])
def test_legal_play_is_never_accused_and_every_page_is_reproduced(rolls):
    verdicts, verbs = Counter(), set()
    for seed in range(GAMES):
        kept = Kept([templated, styled][seed % 2], seed).crowd(3 + seed % 3).play(40)
        history, log = kept.save()
        result = reconstruct(history, rolls=log if rolls else None)
        game, reader, last = read_transcript(result.transcript), PageReader(Layout()), 0
        assert game.audit().open == 0
        for edit, (_, _, text) in zip(result.revisions, kept.pages, strict=True):
            last = max([last, *edit.actions])
            shown = game.show(last).facts
            assert [
                f for f, v in reader.read(text).facts.items() if not facts.agree(f, v, shown[f])
            ] == []
        verdicts.update(edit.verdict for edit in result.revisions)
        verbs |= kept.verbs
    assert verbs >= {"colour", "penalty", "idle", *State().rules.verbs}
    assert set(verdicts) <= {"opening", "legal", "unchanged", "undecided"}
    assert verdicts["legal"] >= 99 * verdicts["undecided"]


@pytest.mark.slow
@given(seeds)
def test_no_legal_action_changes_a_fact_beyond_its_reach(seed):
    state = State()
    for entry in wild_game(read_transcript(""), seed, 150, rulings=False)._log.entries():
        before, action = state.copy(), entry.taken.action
        state.advance(entry)
        if entry.foul or not (action.actor or action.verb == "round"):
            continue
        for name, was, now in facts.differences(before, state):
            fact = state.rules.fact(name)
            own = fact.owner == action.actor
            allowed = {
                "any": True,
                "own": own,
                "token": own and fact.token == getattr(action, "token", None),
                "last": own and fact.token == before.turn.last,
                "current": fact.owner == before.current,
            }
            reaches = [
                reach
                for reach in Reaches.under(before.rules).to(fact, action.verb)
                if allowed[reach.whose]
                if reach.sign is None or facts.read(state, reach.sign) == action.actor
                if not reach.only_if or reach.only_if(before, fact.owner, facts.every_fact(state))
            ]
            assert can_become(was, now, tuple(map(Use, reaches))), (action, name)
