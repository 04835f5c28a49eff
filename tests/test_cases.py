"""The specification's own cases, where they lie beside the checkout."""

import json

import pytest
from helpers import ROOT, run_json

from boardgamia.api import read_transcript

CASES = sorted((ROOT.parent / "shared" / "cases").glob("*.txt"))


@pytest.mark.skipif(not CASES, reason="no ../shared/cases beside this checkout")
@pytest.mark.parametrize("case", CASES or [None], ids=lambda case: case and case.stem)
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
    assert {fact: value for fact, value in facts.items() if value != fresh[fact]} == expected[
        "facts"
    ]
