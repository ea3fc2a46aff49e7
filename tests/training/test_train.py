import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest, f_regression

import bats
from bats.training import PRUNERS, judgments, parallel, ratings

EASY, HARD = "The dog needs the water.", "The paradigm needs the conjecture of the protocol of the hypothesis."


def orders_rightly(model):
    easy, hard = bats.score([EASY, HARD], model)["complexity"]
    return easy < hard


def figure(model, metric, data=None):
    rows = [row for row in model.quality if (row["metric"], row["system"]) == (metric, model.name)]
    return next(row["value"] for row in rows if data in (None, row["data"]))


@pytest.fixture(scope="module")
def pairs(rated):
    ordered = rated.drop_duplicates("text").sort_values("score")["text"].to_numpy()
    return pd.DataFrame({"source": ordered[-60:], "simplified": ordered[:60]})


@pytest.mark.parametrize("regressor", ["additive", "gb", "rf"])
def test_the_command_reports_quality_and_saves_a_model_on_the_users_scale(regressor, rated, run):
    rated.rename(columns={"text": "Body", "score": "grade"}).to_csv("rated.csv", index=False, sep=";", decimal=",")
    result = run(f"train rated.csv --column body --target grade --regressor {regressor} --folds 3 -o mine.json")
    report = pd.read_csv(io.StringIO(result.stdout)).query("metric == 'r2'").set_index("system")
    assert report.index.tolist() == ["mine", "fkgl", "default"]
    assert report.loc["mine", "low"] < report.loc["mine", "value"] > 0.8
    scored = bats.score(rated["text"], "mine.json", interval=True)
    assert (scored["rating"] - rated["score"]).abs().mean() < 1.5
    explanation = bats.explain(HARD, "mine.json")
    assert explanation.base + sum(each.contribution for each in explanation.reasons) == pytest.approx(
        explanation.complexity
    )


def test_either_direction_gives_the_same_complexity(rated):
    ease = bats.train(rated.assign(score=100 - rated["score"]), higher="easier", folds=0)
    scores = [bats.score([EASY, HARD], model)["complexity"] for model in (ease, bats.train(rated, folds=0))]
    np.testing.assert_allclose(*scores, atol=1e-3)


@pytest.mark.parametrize(
    ("names", "levels"), [(["a1", "B1", "C2"], None), (["low", "mid", "high"], ["low", "mid", "high"])]
)
def test_ordered_levels(rated, names, levels):
    model = bats.train(rated.assign(score=pd.qcut(rated["score"], 3, labels=names)), levels=levels, folds=0)
    assert bats.score(EASY, model)["rating"].item().lower() == names[0].lower()
    assert orders_rightly(model)


@pytest.mark.parametrize("regressor", ["additive", "gb"])
def test_pairs_and_judgments(pairs, regressor):
    for data in (pairs, judgments(pairs["source"], pairs["simplified"])):
        model = bats.train(data, regressor=regressor, folds=2)
        assert figure(model, "accuracy") > 0.9
        assert orders_rightly(model)


def test_files_of_every_kind_together(rated, pairs, run):
    rated.to_json("rated.jsonl", orient="records", lines=True)
    pairs.to_excel("pairs.xlsx", index=False)
    pairs.set_axis(["first", "second"], axis=1).assign(harder="first").to_csv("judged.csv", index=False)
    Path("plain.txt").write_text("\n".join(rated["text"]))
    for side in pairs:
        Path(side).write_text("\n".join(pairs[side]))
    result = run("train pairs.xlsx judged.csv plain.txt rated.jsonl --aligned source simplified --folds 2 -o all.json")
    report = pd.read_csv(io.StringIO(result.stdout))
    assert set(report["data"]) == {"rated.jsonl", "pairs.xlsx", "judged.csv", "plain.txt", "simplified"}
    assert bats.load("all.json").scale.hardest == pytest.approx(rated["score"].max())
    assert orders_rightly("all.json")


def test_no_labels_at_all(rated):
    with pytest.warns(match="no labels.*--target"):
        model = bats.train(rated["text"], folds=2)
    assert bats.score(rated["text"], model)["complexity"].corr(rated["score"]) > 0.65
    assert {row["note"] for row in model.quality} == {"against the label model, not people"}


def test_a_corpus_by_name(data):
    model = bats.train("arts300:all", "arts300:judgments", folds=3, against=[])
    assert figure(model, "r") > 0.55
    assert figure(model, "accuracy") > 0.65
    with pytest.raises(bats.BatsError, match="test"):
        bats.train("arts94")


@pytest.mark.parametrize("pruning", [*PRUNERS, SelectKBest(f_regression, k=30)], ids=[*PRUNERS, "own"])
def test_any_pruner(rated, pruning):
    model = bats.train(rated, regressor="gb", pruning=pruning, keep=30 if pruning in PRUNERS else None, folds=0)
    assert len(model.rules) == 30
    assert orders_rightly(model)


def test_cross_validation_finds_nothing_in_noise_however_it_is_repeated(rated):
    """Duplicates across folds, or pruning outside them, would show as skill here."""
    distinct = rated.drop_duplicates("text")["text"]
    noise = np.random.default_rng(0).random(len(distinct))
    copies = ratings([*distinct, *distinct.str.upper(), *(distinct + " ")], np.tile(noise, 3))
    assert figure(bats.train(copies, regressor="rf", keep=40, against=[]), "r") < 0.2


def test_training_is_repeatable(rated):
    first, second = (bats.train(rated, regressor="rf", folds=2) for _ in range(2))
    assert (first.quality, first.signature) == (second.quality, second.signature)


@pytest.mark.parametrize(
    ("spoil", "options", "message"),
    [
        (lambda rated: rated.head(8), "", "Add rows"),
        (lambda rated: rated.assign(score=3), "", "same rating"),
        (lambda rated: rated.assign(score=np.arange(160) % 2), "--regressor gb", "--keep"),
        (lambda rated: rated.assign(score=["easy", "hard"] * 80), "", "--levels"),
        (lambda rated: rated, "--higher easier", "look reversed"),
        (lambda rated: rated, "--target grade", "text, score"),
        (lambda rated: rated, "--pruning corelation", 'Did you mean "correlation"'),
    ],
)
def test_bad_data_gets_advice_and_leaves_the_old_model(rated, run, spoil, options, message):
    spoil(rated).to_csv("rated.csv", index=False)
    Path("model.json").write_text("old")
    result = run(f"train rated.csv {options} -o model.json")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
    assert Path("model.json").read_text() == "old"


def test_slips_in_python_get_advice(rated, pairs):
    with pytest.raises(bats.BatsError, match="Swap the two sides"):
        bats.train(pairs, source="simplified", simplified="source")
    with pytest.raises(bats.BatsError, match=r"training\.ratings"):
        bats.train(rated["text"], rated["score"])
    with pytest.raises(bats.BatsError, match="model="):
        bats.evaluate(bats.load(), rated)


def test_a_model_does_not_replace_a_table(rated, run):
    for name in ("rated.csv", "other.csv"):
        rated.to_csv(name, index=False)
    assert "ends in .json" in run("train rated.csv -o other.csv").stderr
    assert len(pd.read_csv("other.csv")) == len(rated)


def test_rows_left_out_are_reported(rated, run):
    rated.assign(score=rated["score"].mask(rated.index < 3)).to_csv("rated.csv", index=False)
    assert "left out 3 of 160 rows" in run("train rated.csv --folds 0 -o model.json").stderr


def test_evaluate_gives_intervals_and_a_plot(rated, pairs, run):
    rated.to_csv("rated.csv", index=False)
    pairs.to_csv("pairs.csv", index=False)
    result = run("evaluate rated.csv pairs.csv --model paper --plot plot.png --format jsonl")
    report = pd.DataFrame(map(json.loads, result.stdout.splitlines())).set_index(["metric", "system"])
    expected = bats.score(rated["text"], "paper")["complexity"].corr(rated["score"])
    assert report.loc[("r", "paper"), "value"] == pytest.approx(expected, abs=1e-4)
    assert report.loc[("accuracy", "default"), "value"] > 0.9
    assert report.eval("low <= value <= high").all()
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")


def test_models_with_one_name_each_get_their_own_figures(rated):
    good, poor = (bats.train(rated, keep=keep, folds=0) for keep in (100, 1))
    report = bats.evaluate(rated, model=good, against=[poor, good]).query("metric == 'r'")
    expected = [bats.score(rated["text"], model)["complexity"].corr(rated["score"]) for model in (good, poor)]
    assert report["system"].tolist() == ["custom", "custom_2"]
    assert report["value"].tolist() == pytest.approx(expected, abs=1e-4)


def test_unlabelled_documents_are_read_by_their_markup(rated, tmp_path):
    for suffix, form in {"txt": "{}", "html": "<style>p {{ color: red }}</style><p class='body'>{}</p>"}.items():
        (tmp_path / suffix).mkdir()
        for number, text in enumerate(rated["text"]):
            (tmp_path / suffix / f"{number}.{suffix}").write_text(form.format(text))
    with pytest.warns(match="no labels"):
        models = [bats.train(tmp_path / suffix, folds=0) for suffix in ("txt", "html")]
    np.testing.assert_allclose(*(bats.score([EASY, HARD], model)["complexity"] for model in models))


def test_ties_count_as_wrong():
    same_counts = parallel([f"The cat sat {n}." for n in range(9)], [f"The dog ran {n}." for n in range(9)])
    assert bats.evaluate(same_counts).set_index("system").loc["fkgl", "value"] == 0
