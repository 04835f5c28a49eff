"""Beside other libraries, in one process on one core."""

import io
import random
import sys
from pathlib import Path

import catanatron
import chess.pgn
import pyspiel
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from boardgamia.api import State, Store, read_transcript, simulate

from .measure import command, interleaved, long_game, one_core, row


def judging(folder: Path) -> None:
    pick, games, moves = random.Random(1), [], 0
    for _ in range(100):
        board = chess.Board()
        while not board.is_game_over() and len(board.move_stack) < 200:
            board.push(pick.choice(list(board.legal_moves)))
        moves += len(board.move_stack)
        games.append(str(chess.pgn.Game.from_board(board)))

    def read_pgn() -> None:
        stream = io.StringIO("\n\n".join(games))
        while game := chess.pgn.read_game(stream):
            assert not game.errors

    long = long_game(folder, 20_000).read_text(encoding="utf-8")
    actions = simulate(20, bots=["random"], out=folder / "short").actions
    short = [path.read_text(encoding="utf-8") for path in (folder / "short").iterdir()]
    ours, brief, theirs = interleaved(
        lambda: read_transcript(long), lambda: list(map(read_transcript, short)), read_pgn
    )
    peer = moves / theirs
    for work, rate in (
        ("judge, one long game", 20_000 / ours),
        ("  20 of 100 rounds", actions / brief),
    ):
        row(work, f"{rate:,.0f} actions/s; python-chess {peer:,.0f} moves/s", rate / peer, ">= 2")


def bots() -> None:
    counts = {}

    def ours() -> None:
        counts["ours"] = simulate(15, bots=["random"]).actions

    def catan() -> None:
        counts["catan"] = 0
        for seed in range(1, 9):
            players = [catanatron.RandomPlayer(colour) for colour in catanatron.Color]
            game = catanatron.Game(players, seed=seed)
            game.play()
            counts["catan"] += len(game.state.actions)

    def backgammon() -> None:
        pick, game, counts["spiel"] = random.Random(1), pyspiel.load_game("backgammon"), 0
        for _ in range(100):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(pick.choice(state.legal_actions()))
                counts["spiel"] += 1

    seconds = interleaved(ours, catan, backgammon)
    us, catans, spiels = (
        count / took for count, took in zip(counts.values(), seconds, strict=True)
    )
    figures = f"{us:,.0f} actions/s; catanatron {catans:,.0f}; OpenSpiel {spiels:,.0f}"
    row("random bots", f"{figures} ({spiels / catans:.1f}x catanatron)", us / catans, ">= 3")


class StockGame(Aggregate):
    """Events of the size of our commonest, in the library's own way."""

    def __init__(self) -> None:
        self.positions: dict[tuple[str, str], int] = {}

    @event("TokenMoved")
    def move(self, action: int, cause: str, meeple: str, token: str, origin: int, to: int) -> None:
        self.positions[meeple, token] = to


def replaying(folder: Path) -> None:
    with Store(folder / "ours.db") as store:
        game = store.import_file(long_game(folder, 15_000), "g")
        events = sum(1 for _ in game.events())
        where = {
            "PERSISTENCE_MODULE": "eventsourcing.sqlite",
            "SQLITE_DBNAME": f"{folder}/stock.db",
        }
        stock, aggregate = Application(where), StockGame()
        for number in range(events - 1):
            aggregate.move(number // 4, "play", "Ann", "small", number % 399, number % 398)
        stock.save(aggregate)

        def replay() -> None:
            state = State()
            for record in game.events():
                state.apply(record.data)

        ours, theirs = interleaved(replay, lambda: stock.repository.get(aggregate.id))
        stock.close()
    figures = f"{events / ours:,.0f} events/s, digests checked; stock {events / theirs:,.0f}"
    row("full replay", figures, theirs / ours, ">= 6")


def starting(folder: Path) -> None:
    bare = command("-c", "import click, msgspec, eventsourcing.sqlite", program=[sys.executable])
    ours, theirs = interleaved(command("show", "g", "--db", folder / "ours.db"), bare, repeats=21)
    row(
        "show, whole process",
        f"{ours * 1e3:.0f} ms; imports {theirs * 1e3:.0f} ms",
        ours / theirs,
        "<= 2",
    )


def run(folder: Path) -> None:
    with one_core():
        judging(folder)
        bots()
        replaying(folder)
        starting(folder)
    jobs = (command("simulate", "--games", 200, "--jobs", count) for count in (1, 2))
    one, two = interleaved(*jobs, repeats=5)
    row("--jobs 2", f"200 greedy games in {two:.1f} s; {one:.1f} s with one", one / two, ">= 1.7")
