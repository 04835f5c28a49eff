"""A referee's week on a real MediaWiki."""

from datetime import timedelta
from pathlib import Path

import pytest
from edits import table
from helpers import run, run_json

pytestmark = pytest.mark.slow


def test_from_a_foul_to_its_correction_and_then_a_move_and_a_hiding(wiki):
    kept, saved = table(), []

    def next_day(*options, status):
        wiki.save("Week", kept.pages[len(saved) :])
        saved[:] = kept.pages
        kept.time += timedelta(days=1)
        result = run_json("follow", "game", *options, "--rolls", kept.save()[1], status=status)
        return result, [e["verdict"] for e in result["revisions"] if e["revision"] in result["new"]]

    assert next_day(wiki.api, "--page", "Week", status=0)[1] == ["opening", "legal"]
    kept.edit("Ann: move big 3 4")
    kept.edit("Ann: move small 1 2; seen Ann.small.position 99")
    result, new = next_day(status=1)
    foul = result["new"][-1]
    assert new == ["legal", "foul"]
    report = wiki.rendered(Path("game/report.wiki").read_text())
    assert f"{wiki.address}/index.php?diff={foul}" in report["text"]

    wiki.save("Week/Referee", [(kept.time, "Bob", f"<pre>\nrevert revision:{foul}\n</pre>")])
    result, new = next_day("--referee-page", "Week/Referee", status=1)
    assert (new, [matter["kind"] for matter in result["matters"]]) == ([], ["pending"])
    page, repair = kept.pages[-1][2], Path("game/repair.wiki").read_text()
    before, after = (
        wiki.rendered(text)["text"].split("<!--")[0].split("<td") for text in (page, repair)
    )
    changed = [(a, b) for a, b in zip(before, after, strict=True) if a != b]
    right = str(result["pending"][0]["changes"][0]["to"])
    assert [a.replace("99", right) for a, _ in changed] == [b for _, b in changed] != []
    assert len(changed) == 1

    kept.edit(by="Bob", text=repair)
    assert next_day(status=0)[1] == ["correction"]

    Path("moves.txt").write_text("Week|Moved week\n")
    wiki.maintain("moveBatch.php", "--u", "Ann", Path("moves.txt").resolve())
    wiki.hide(foul - 1, "text")
    result = run_json("follow", "game")
    assert "the page was moved to 'Moved week', and is followed there" in result["warnings"]
    assert [e["verdict"] for e in result["revisions"] if e["revision"] == foul - 1] == [
        "unreadable"
    ]
    assert "Nothing is new." in run("follow", "game").stdout
