import json
from pathlib import Path

import pytest

from bats.text import read_prose, syllables, words

LINES = Path(__file__).with_name("counting.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [case for case in map(json.loads, LINES) if case["kind"] not in ("passive", "conditional")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_counts_as_a_careful_reader_would(case):
    prose = read_prose(case["text"], case["kind"] if case["kind"] in ("markdown", "html") else "plain")
    found = words("\n".join(prose.sentences))
    counts = {"sentences": len(prose.sentences), "words": len(found), "syllables": syllables(found).sum()}
    assert {name: counts[name] for name in case["expect"]} == case["expect"], case["why"]
