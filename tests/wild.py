"""Random play that is mostly legal, on a crowded board, with fouls, corrections and rulings."""

import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from hypothesis import strategies as st

from boardgamia.api import MalformedError
from boardgamia.domain.board import COLOURS, ISLANDS, SIZES
from boardgamia.domain.settings import CHOICES
from boardgamia.referee.play.live import PlayOptions, play

NAMES = ("Ann", '"Mary Lou"', "Žofia")
PLACES = (0, 1, 2, 3, 4, 5, 8, 96, 100, 100, 101, 150, 200, 300, 301, 399)
seeds = st.integers(0, 2**32)


def any_turn_line(pick, name):
    """A Turn action with no regard for the rules."""
    token, other = pick.sample(SIZES, 2)
    island, near = pick.choice(list(ISLANDS)), pick.randint(1, 12)
    squares = " ".join(str(pick.choice((*range(1, 25), 101))) for _ in range(3))
    return f"{name}: " + pick.choice([
        f"adopt {token}", f"retreat {token}", f"move {token} sprint {pick.randint(0, 7)}",
        f"move {token} halt", f"rust {token}", "draw", "discard", "hop", f"teleport {token}",
        f"give {pick.randint(1, 3)} {token} {other}", f"paint {token} {squares}",
        f"cattack {token} {pick.choice(NAMES)} {other}", f"mix {near} {near + 1}",
        f"mix {near} {21 - near}", "claim", f"crown {island}",
        f"gate {island} {pick.choice(['open', 'closed'])}", "end",
    ])  # fmt: skip


def _correction(pick):
    name, token = pick.choice(NAMES), pick.choice(SIZES)
    hand = ",".join(str(pick.randint(1, 4)) for _ in range(pick.choice([2, 4, 6])))
    return pick.choice(["set", "set", "set", "seen"]) + " " + pick.choice([
        f"{name}.{token}.position {pick.choice(PLACES)}",
        f"{name}.{token}.position {pick.choice(PLACES)}",
        f"{name}.{token}.kittens {pick.randint(0, 4)}",
        f"square.{pick.randint(1, 14)} {pick.choice(COLOURS)}",
        f"square.{pick.randint(1, 14)} {pick.choice(['red', 'turquoise', 'green', 'purple'])}",
        f"{name}.hand {hand}",
        f"royal.{pick.choice(list(ISLANDS))} {name}",
    ])  # fmt: skip


def _aside(pick):
    name, setting = pick.choice(NAMES), pick.choice(list(CHOICES))
    return pick.choice([
        f"rule {setting} {pick.choice(CHOICES[setting])}", "rule kitten-caps 1,2,3",
        f"{name}: colour {pick.randint(1, 30)}", f"{name}: penalty", f"idle {name}",
        f"unidle {name}", f"unidle {name}", "round", f"set order {name}", "set round 3",
        f"set {name}.claimed yes", f"set {name}.dice red-silver", "set royal-hand 1,2",
    ])  # fmt: skip


def any_ruling(pick, game):
    target, name = max(1, game.actions - pick.randint(0, 25)), pick.choice(NAMES)
    rulings = [a.action for a in game.log(after=target - 1).actions if a.cause == "ruling"]
    late = pick.choice([f"{name}: end", f"{name}: colour 3 red", f"{name}: move big 1 3"])
    return pick.choice([
        f"overturn {pick.choice(rulings or [target])}", f"insert {target} {late}",
        f"insert {target} round {' '.join(NAMES)}", f"amend {target} {_correction(pick)}",
        f"revert turn:{game.state().round}:{name}",
        f"revert {target}", f"revert {target}", f"revert {target}-{min(target + 2, game.actions)}",
        f"uphold {max(1, target - 5)}-{target}", f"settle {target}",
        f"amend {target} move {pick.choice(SIZES)} 1 3",
    ])  # fmt: skip


def _line(pick, game, rulings):
    dice, options = pick.random(), game.legal()
    if game.actions < 28 or dice < 0.12:
        return _correction(pick)
    if dice < 0.2:
        return _aside(pick)
    if dice < 0.28:
        return any_turn_line(pick, pick.choice(NAMES))
    if dice < 0.34 and rulings:
        return any_ruling(pick, game)
    return pick.choice(options.actions)["text"] if options.actions else "round"


def wild_play(game, seed, actions, rulings=True):
    """Play on until the game has that many actions, yielding after each."""
    pick = random.Random(seed)
    terms = PlayOptions(force=True, chance=pick.randrange)
    time = datetime(2025, 2, 1, tzinfo=UTC)
    if not game.actions:
        for name in NAMES:
            play(game._log, [f"2025-02-01 join {name}"], terms)
            yield
    while game.actions < actions:
        time += timedelta(hours=pick.randint(0, 6))
        trimmings = pick.choice(["", "", " by Cy", ' -- a "note" # too'])
        with suppress(MalformedError):
            play(game._log, [f"{time.isoformat()} {_line(pick, game, rulings)}{trimmings}"], terms)
            yield


def wild_game(game, seed, actions, rulings=True):
    for _ in wild_play(game, seed, actions, rulings):
        pass
    return game
