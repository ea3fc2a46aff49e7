import io
import subprocess
import sys

import pandas as pd
import pytest

import bats


@pytest.fixture(scope="module")
def many(prose):
    """Enough texts for three batches."""
    return [f"{prose[number % 2][: 20 + number % 50]} {number}." for number in range(2_100)]


def test_two_workers_give_what_one_does_with_a_custom_catalogue(many, tmp_path):
    bats.catalogue.create(tmp_path / "rules")
    one, two = (bats.labels(many, workers=workers, catalogue=tmp_path / "rules") for workers in (1, 2))
    pd.testing.assert_frame_equal(one, two)
    one, two = (bats.score(iter(many), workers=workers) for workers in (1, 2))
    pd.testing.assert_frame_equal(one, two, check_exact=True)


def test_a_dead_worker_is_an_error_and_leaves_no_file(many, run, tmp_path):
    bats.catalogue.create("rules")
    with (tmp_path / "rules/labeling_functions/__init__.py").open("a") as code:
        code.write("\ndef question_marks(doc):\n    import os\n    os._exit(9)\n")
    pd.DataFrame({"text": many}).to_csv("texts.csv", index=False)
    result = run("measures texts.csv --only question_marks --catalogue rules --workers 2 -o out.csv")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "A worker died" in result.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"rules", "texts.csv"}
    assert len(pd.read_csv(io.StringIO(run("readability texts.csv --only fkgl --workers 2").stdout))) == len(many)


@pytest.mark.parametrize(
    ("call", "unwanted"),
    [
        ("", {"numpy", "pandas", "spacy"}),
        ("bats.readability('A dog barks.', only=['fkgl', 'smog'])", {"spacy", "loky", "sklearn"}),
        ("bats.score(['A dog barks.'] * 50)", {"loky", "sklearn", "snorkel", "matplotlib"}),
    ],
)
def test_only_what_the_work_needs_is_loaded(call, unwanted):
    program = f"import bats, sys\n{call}\nprint(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert not unwanted & set(loaded.split())
