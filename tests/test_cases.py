"""Invented games, each beside its findings and the facts that differ from a new game's."""

import json

import pytest
from helpers import ROOT, run_json

from boardgamia.api import read_transcript

FOLDER = ROOT / "tests" / "cases"
CASES = sorted(case for case in FOLDER.rglob("*.txt") if case.with_suffix(".json").exists())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.relative_to(FOLDER).as_posix())
def test_case(case):
    expected = json.loads(case.with_suffix(".json").read_text())
    status = int(any(finding["status"] == "open" for finding in expected["findings"]))
    findings = run_json("audit", case, status=status)["findings"]
    keys = ("action", "rules", "status")
    assert [{key: finding[key] for key in keys} for finding in findings] == expected["findings"]

    facts = run_json("show", case)["facts"]
    names = [fact.removesuffix(".idle") for fact in facts if fact.endswith(".idle")]
    fresh = read_transcript("\n".join(f"join {name}" for name in names)).show().facts
    fresh = json.loads(json.dumps(fresh))
    assert {fact: value for fact, value in facts.items() if value != fresh.get(fact)} == expected[
        "facts"
    ]
