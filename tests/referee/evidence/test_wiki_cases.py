"""The specification's small histories: one for each way in which a wiki is really edited."""

import json

import pytest
from helpers import ROOT

from boardgamia.api import read_transcript, reconstruct

CASES = sorted((ROOT / "tests" / "cases" / "wiki").iterdir())
OPTIONS = {"rolls": "rolls.csv", "with_lines": "with.txt", "layout": "layout.toml"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_case(case):
    expected = json.loads((case / "expected.json").read_text())
    given = {option: case / name for option, name in OPTIONS.items() if (case / name).exists()}
    result = reconstruct(case / "history.xml", **given)
    game = read_transcript(result.transcript)

    verdicts = [edit.verdict for edit in result.revisions]
    either = zip(verdicts, expected["verdicts"], strict=True)
    assert verdicts == [v if v in allowed.split("|") else allowed for v, allowed in either]
    problems = [
        {"roll": p.roll, "problem": p.problem, "revision": p.revision} for p in result.rolls
    ]
    assert problems == expected["problems"]
    later = game.log(after=result.revisions[0].actions[-1]).actions
    found = {
        "verbs": [action.verb for action in later],
        "open": game.audit().open,
        "pending": len(result.pending),
    }
    assert found == {key: expected.get(key, value) for key, value in found.items()}
    facts = json.loads(json.dumps(game.show().facts))
    assert expected.get("facts", {}).items() <= facts.items()
    if "warns" in expected:
        assert any(expected["warns"] in warning for warning in result.warnings)
