"""Files that release 0.1.0 wrote open whole, and give what it gave. They must never be rewritten."""

import io
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import bats

FOLDER = Path(__file__).parent / "0.1.0"
TEXTS = pd.read_csv(FOLDER / "texts.csv")["text"]
RESULTS = json.loads((FOLDER / "results.json").read_text("utf-8"))

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", ["additive", "trees", "default"])
def test_models(name, saved_again, tmp_path):
    path, then = FOLDER / f"{name}.json", RESULTS[name]
    model = bats.load(path, FOLDER / "catalogue")
    if saved_again:
        model.save(tmp_path / "copy.json")
        model = bats.load(tmp_path / "copy.json", FOLDER / "catalogue")
    assert (model.signature, len(model.rules)) == (then["signature"], then["rules"])
    assert model.quality == json.loads(path.read_text("utf-8"))["quality"]
    scores = bats.score(TEXTS, model, interval=True)
    for column, values in then["scores"].items():
        assert scores[column].tolist() == pytest.approx(values, abs=1e-8)
    reasons = {reason.feature: reason.contribution for reason in bats.explain(TEXTS[2], model).reasons}
    assert reasons == pytest.approx(then["reasons"], abs=1e-8)


def test_the_built_in_paper_keeps_its_scores():
    then = [0.133378, 0.41978, 0.575052, 0.461001]
    assert bats.score(TEXTS[:5], "paper")["complexity"].tolist() == pytest.approx(then, abs=1e-6)


def test_a_catalogue():
    votes = bats.labels(TEXTS, catalogue=FOLDER / "catalogue")
    assert votes.iloc[:, 1249:].to_dict("list") == RESULTS["catalogue"]


def test_coefficients():
    grades = bats.readability(TEXTS, ["fkgl"], FOLDER / "coefficients.json")["fkgl_recalibrated"]
    assert grades.tolist() == pytest.approx(RESULTS["coefficients"])


def test_judgments(run, tmp_path):
    for path in FOLDER.glob("texts.csv*"):
        shutil.copy(path, tmp_path)
    ranked = pd.read_csv(io.StringIO(run("rank texts.csv --score-only --format csv").stdout))
    assert ranked["score"].tolist() == pytest.approx(RESULTS["judgments"])
