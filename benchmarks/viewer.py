"""The size of a long game's page, and how fast it jumps."""

import random
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from boardgamia.api import read_transcript

from .measure import interleaved, long_game, row

# A timer set inside a frame's callback fires after that frame has been painted.
JUMP = """async (action) => {
  const start = performance.now();
  viewer.go(action);
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""


def run(folder: Path) -> None:
    lines = long_game(folder, 10_000).read_text(encoding="utf-8").splitlines()
    for place in range(100, len(lines), 100):
        lines[place] = "seen Ann.sprint 99"  # A foul, and often more for the line that it replaces.
    stamped = (line if line[0].isdigit() else f"2025-02-01T10:15Z {line}" for line in lines)
    game, file = read_transcript("\n".join(stamped)), folder / "viewer.html"
    (took,) = interleaved(lambda: file.write_text("".join(game.export("html")), "utf-8"), repeats=1)
    figures = f"10,000 actions, {len(game.audit().findings)} fouls, made in {took:.0f} s"
    row("file size", figures, file.stat().st_size / 1e6, "<= 3", " MB")
    if not (chromium := shutil.which("chromium")):
        print("  skipped the jumps: no chromium on PATH")
        return
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(file.as_uri())
        page.wait_for_timeout(500)
        targets = [0, 10_000, *random.Random(1).sample(range(10_000), 98)]
        times = sorted(page.evaluate(JUMP, action) for action in targets)
    row(
        "slowest of 100 jumps", f"median {times[50]:.0f} ms, to painted", times[-1], "<= 100", " ms"
    )
