"""What rulings add to the audit of a long file."""

import time
from pathlib import Path

from boardgamia.api import read_transcript

from .measure import interleaved, long_game, row

ACTIONS, RULINGS, LASTING = 10_000, 500, 10


def audit(lines: list[str]) -> None:
    read_transcript("\n".join(lines)).audit()


def run(folder: Path) -> None:
    plain = long_game(folder, ACTIONS).read_text(encoding="utf-8").splitlines()
    name = next(line.split()[1] for line in plain if line.startswith("join"))
    # Each round gives everyone their Sprint back, so that a change of it soon dies out.
    spread = range(ACTIONS // RULINGS, ACTIONS + 1, ACTIONS // RULINGS)
    marked = [
        f"{line}\n@s{n} set {name}.sprint 6" if n in spread else line
        for n, line in enumerate(plain, 1)
    ]
    brief = [*marked, *(f"revert @s{n}" for n in spread)]
    # Nothing later sets the caps, so each of these is followed to the end of the game.
    lasting = [
        *plain,
        *(f"insert {n} rule kitten-caps 99,99,{100 + n}" for n in range(20, 20 + LASTING)),
    ]
    works = [lambda lines=lines: audit(lines) for lines in (plain, brief, lasting)]
    base, short, long = interleaved(*works, repeats=3, clock=time.process_time)
    figures = (
        f"{RULINGS} rulings at the end of {ACTIONS:,} actions: {short:.2f} s, against {base:.2f} s"
    )
    row("effects that die out", figures, short / base, "<= 10")
    each = (long - base) / LASTING
    print(f"  an effect that lasts   {each:.2f} s each, {each / base:.1f}x the plain game")
