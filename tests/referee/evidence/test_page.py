"""A page's wikitext gives the facts that a player sees on it, or says why it can't."""

import pytest
from helpers import hostile_game
from trackers import styled, templated
from wild import wild_play

from boardgamia.api import read_transcript
from boardgamia.domain.facts import every_fact, parse
from boardgamia.exports.wiki import tables
from boardgamia.referee.evidence.layout import Layout
from boardgamia.referee.evidence.page import PageReader


def export(state):
    return "".join(tables(state))


UNTRACKED = {export: (), styled: ("claimed",), templated: ("claimed", "dice")}


def assert_reads_back(reader, render, state):
    page = reader.read(render(state))
    rows = [m for m in state.meeples.values() if not (m.idle and render is templated)]
    absent = set(state.meeples) - {m.name for m in rows}
    assert page.meeples == tuple(m.name for m in rows)
    assert page.idle == {m.name for m in rows if m.idle}
    assert page.facts == {
        name: value
        for name, value in every_fact(state).items()
        if parse(name).kind not in ("rule", "idle", *UNTRACKED[render])
        and parse(name).owner not in absent
    }


@pytest.mark.parametrize("render", UNTRACKED)
@pytest.mark.parametrize("seed", range(3))
def test_random_games_read_back(render, seed):
    game, reader = read_transcript(""), PageReader(Layout())
    for _ in wild_play(game, seed, 120, rulings=False):
        assert_reads_back(reader, render, game.state())


@pytest.mark.parametrize("render", UNTRACKED)
def test_hostile_names_read_back(render):
    assert_reads_back(PageReader(Layout()), render, hostile_game().state())
