"""Where the time goes in the two workloads that are measured against other games."""

import cProfile
import pstats
from collections.abc import Callable
from pathlib import Path

from boardgamia.api import read_transcript, simulate


def shares(work: Callable[[], object], actions: int, parts: dict[str, str]) -> None:
    profile = cProfile.Profile()
    profile.runcall(work)
    stats = pstats.Stats(profile)
    spent = {f"{Path(file).stem}.{name}": row for (file, _, name), row in stats.stats.items()}
    own = max(row[2] for row in spent.values()) / stats.total_tt
    print(
        f"    {stats.total_calls / actions:.0f} calls an action; the costliest function {own:.0%}"
    )
    for title, function in parts.items():
        print(f"    {spent[function][3] / stats.total_tt:4.0%} {title}")


def run(folder: Path) -> None:
    actions = simulate(20, bots=["random"], out=folder).actions
    texts = [path.read_text(encoding="utf-8") for path in folder.iterdir()]
    print("  parse and judge, 20 games of 100 rounds")
    parts = {"reading": "reader.read", "deciding": "history.decide", "applying": "history.add"}
    shares(lambda: list(map(read_transcript, texts)), actions, parts)
    print("  random bots")
    parts = {"finding a legal action": "legal.pick", "deciding and applying": "match._take"}
    shares(lambda: simulate(20, bots=["random"]), actions, parts)
