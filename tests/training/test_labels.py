"""Ratings and pairs as people really keep them."""

import random

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import bats
from bats.training import judgments, label_model_scores, parallel, ratings

TEXTS = [f"Text number {number}." for number in range(100)]
STARS = [1, 2, 3, 4, 5] * 20


@pytest.mark.parametrize(
    "extra",
    [
        [("", 300)],
        [(None, 300)],
        [("Total", 300)],
        [("Gesamt", 300)],
        [("Grand total:", 300), ("Mean", 3), ("Count", 100)],
        [("Subtotal", 150), ("Unrated.", "NA")],
        [("Skipped.", 999)],
        [("Skipped.", 99)] * 40,
        [("Skipped.", -99), ("Refused.", 888), ("Lost.", 9999), ("Total", 11088)],
    ],
    ids=lambda extra: str(extra[0]),
)
def test_totals_and_codes_do_not_set_the_scale(extra):
    texts, scores = zip(*extra, strict=True)
    with pytest.warns(match="left out"):
        rated = ratings([*TEXTS, *texts], [*STARS, *scores])
    assert rated.digest == ratings(TEXTS, STARS).digest
    assert (rated.scale.easiest, rated.scale.hardest) == (1, 5)


@pytest.mark.parametrize(
    "stray", [[55], [9] * 10, [-1] * 10, [44, 350], [8, 9] * 5, [-1, -2] * 5, [999.9] * 10, [1000] * 10], ids=str
)
def test_a_doubtful_rating_is_refused_until_the_scale_is_given(stray):
    texts, scores = [*["Odd."] * len(stray), *TEXTS], [*stray, *STARS]
    with pytest.raises(bats.BatsError, match=r'"Odd\." is rated .* --scale 1 5'):
        ratings(texts, scores)
    with pytest.warns(match="outside 1 to 5"):
        assert ratings(texts, scores, scale=(1, 5)).ratings.tolist() == STARS
    assert len(ratings(texts, scores, scale=(-2, 1000))) == len(texts)


@pytest.mark.parametrize(
    "scores",
    [
        [-1, 0, 1, 1] * 25,
        [-1, 1] * 50,
        [1, 5, 9, 9] * 25,
        [0] * 97 + [1] * 3,
        [0] * 90 + [1] * 6 + [2, 2, 3, 4],
        [1, 2, 10, 10] * 25,
        range(100),
        [*range(200, 1190, 10), 999],
        np.random.default_rng(0).lognormal(size=100),
        np.random.default_rng(0).normal(size=100),
        np.random.default_rng(0).normal([0] * 92 + [1] * 8, 0.01),
    ],
    ids=lambda scores: str(scores[-1]),
)
@pytest.mark.filterwarnings("error")
def test_real_scales_are_left_alone(scores):
    assert len(ratings(["Total", *TEXTS[1:]], scores)) == 100


def test_a_file_with_a_totals_row_trains_the_same_model(rated, run):
    stars = rated.assign(score=pd.qcut(rated["score"], 5, labels=False) + 1)
    stars.to_csv("clean.csv", index=False)
    pd.concat([stars, pd.DataFrame({"text": ["Total"], "score": [480]})]).to_csv("summed.csv", index=False)
    assert "left out 1 of 161 rows" in run("train summed.csv --folds 0 -o summed.json").stderr
    run("train clean.csv --folds 0 -o clean.json")
    pd.testing.assert_frame_equal(*(bats.score(rated["text"], f"{name}.json") for name in ("clean", "summed")))


@pytest.mark.parametrize("gap", ["NA", "n/a", "", None, np.nan])
@pytest.mark.parametrize(
    ("given", "levels"), [(["A2", "C1"], None), (["low", "high"], ["low", "high"]), ([1.0, 2.0], "12")]
)
def test_a_missing_level_is_no_rating(gap, given, levels):
    with pytest.warns(match="1 of 3 rows, which have no rating"):
        assert ratings(TEXTS[:3], [gap, *given], levels=levels).scores.tolist() == [0, 1]


def test_a_code_among_two_ratings_is_refused():
    with pytest.raises(bats.BatsError, match="--scale 0 1"):
        ratings(TEXTS, [0, 1, 0, 1, 9] * 20)


@pytest.mark.parametrize("slip", [{"levels": ["1", "2", "1"]}, {"levels": "easy,hard"}, {"weight": -1}], ids=str)
def test_slips_in_the_options_are_refused(slip):
    with pytest.raises(bats.BatsError, match=r"names each once|above 0"):
        ratings(TEXTS[:2], [1, 2], **slip)


def test_a_column_of_the_exact_name_wins(rated):
    for table in (rated.assign(Score=-rated["score"]), rated.assign(Score=-rated["score"]).iloc[:, ::-1]):
        assert bats.evaluate(table, against=[])["value"][0] > 0


@pytest.mark.parametrize("name", ["rating", "Grade level", "mean_difficulty"])
def test_ratings_under_another_name_are_not_passed_over(rated, name):
    with pytest.raises(bats.BatsError, match=f'"{name}" may hold ratings'):
        bats.train(rated.rename(columns={"score": name}))


def test_series_are_paired_by_their_index():
    table = pd.DataFrame({"text": TEXTS, "score": STARS, "short": [text[5:] for text in TEXTS]})
    shuffled = table.sample(frac=1, random_state=0)
    rated = ratings(table["text"], shuffled["score"], groups=shuffled["short"])
    assert (rated.ratings.tolist(), rated.groups.tolist()) == (STARS, table["short"].tolist())
    for pairs in (parallel, judgments):
        assert pairs(table["text"], shuffled["short"]).texts[:, 1].tolist() == table["short"].tolist()
    with pytest.raises(bats.BatsError, match=r"index .* to_numpy|index .*\.to_numpy"):
        parallel(table["text"][:50], table["short"][50:])


def test_judgments_drawn_from_one_column_are_paired_by_position():
    texts = pd.Series(TEXTS)
    assert judgments(texts[[0, 1, 2]], texts[[1, 2, 0]]).texts[:, 1].tolist() == [TEXTS[1], TEXTS[2], TEXTS[0]]


def test_the_label_model_leaves_the_global_generators_alone(rated):
    import torch

    def draws(between):
        random.seed(1), np.random.seed(1), torch.manual_seed(1)
        between()
        return random.random(), np.random.random(), torch.rand(1).item()

    votes = bats.labels(rated["text"]).iloc[:, ::20]
    assert draws(lambda: label_model_scores(votes)) == draws(lambda: None)


def test_tables_and_columns_of_other_libraries(rated):
    table = pa.Table.from_pandas(rated)
    expected = bats.evaluate(rated, against=[])["value"].tolist()
    for data in (table, ratings(table["text"], table["score"])):
        assert bats.evaluate(data, against=[])["value"].tolist() == expected


def test_true_and_false_are_ratings():
    assert ratings(TEXTS[:2], pd.Series([True, False])).scores.tolist() == [1, 0]
