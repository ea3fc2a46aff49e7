import textwrap

import numpy as np
import pandas as pd
import pytest

import bats
from bats.training import parallel


def complexity(texts, **options):
    return bats.score(texts, **options)["complexity"].to_numpy()


def test_easy_prose_scores_low_and_jargon_high(prose):
    scores = complexity(prose)
    assert scores[:2].max() < 0.25 < scores[2:5].max() < 0.65 < scores[5:].min()


def test_it_is_a_small_sum_whose_known_directions_hold():
    model = bats.load()
    directions = {candidate.quantity: candidate.harder for candidate in model.catalogue.candidates}
    assert len(model.rules) <= 400
    for rule, weight in zip(model.rules, model.terms[0].weights, strict=True):
        more_raises = (weight > 0) == (">" in rule.comparison)
        assert directions[rule.quantity] in ("unknown", "more" if more_raises else "less")


@pytest.mark.parametrize("joiner", [" ", "\n\n"])
def test_repeating_a_passage_leaves_its_score(prose, joiner):
    np.testing.assert_allclose(complexity([joiner.join([text] * 10) for text in prose]), complexity(prose))


@pytest.mark.parametrize(
    "reformat",
    [
        lambda text: text.replace(", ", " , ").replace("'s", " 's").replace("n't", " n't").replace(". ", " . "),
        lambda text: text.replace("'", "’").replace('"W', "“W").replace('"', "”"),
        lambda text: textwrap.fill(text, 40).replace("\n", "\r\n"),
    ],
)
def test_formatting_leaves_the_score(prose, reformat):
    np.testing.assert_array_equal(complexity([reformat(text) for text in prose]), complexity(prose))


@pytest.mark.parametrize("recase", [str.lower, str.upper])
def test_letter_case_hardly_matters(prose, recase):
    assert np.abs(complexity([recase(text) for text in prose]) - complexity(prose)).mean() < 0.03


def test_texts_without_a_score_keep_their_row_and_index():
    texts = pd.Series(["", None, " ?! ", np.nan, "Dogs bark.", "Le chat est sur la table."], index=list("uvwxyz"))
    result = bats.score(texts, interval=True)
    assert result.index.tolist() == list("uvwxyz")
    assert result["note"].fillna("").tolist() == [
        "empty text",
        "missing text",
        "no words",
        "missing text",
        "",
        "not English",
    ]
    assert result[["complexity", "low", "high", "level"]].notna().all(axis=1).tolist() == [False] * 4 + [True, False]
    assert bats.score([]).columns.tolist() == ["complexity", "note"]


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Ich habe heute leider keine Zeit für dich.", False),
        ("El perro come en la casa.", False),
        ("De kat zit op de mat en het is warm.", False),
        ("Мы живём у моря.", False),
        ("这是一个中文句子。", False),
        ("Lorem ipsum dolor sit amet, consectetur adipiscing elit.", False),
        ("Hi!", True),
        ("Rio de Janeiro is in Brazil.", True),
        ("Frédéric Chopin's Opus 57 is a berceuse for solo piano.", True),
        ("Jeg har ikke tid for meget arbejde i dag, og det ved hun godt.", False),
        ("Her fiancé ordered a soufflé at the café.", True),
        ("Esophagogastroduodenoscopy revealed pseudomembranous enterocolitis.", True),
    ],
)
def test_only_english_is_scored(text, english):
    assert np.isfinite(complexity(text)).item() == english


def test_few_real_texts_are_turned_away(data):
    assert bats.score(bats.corpora.load("arts3000")["text"])["complexity"].isna().mean() < 0.005


def test_it_beats_flesch_kincaid_on_medical_pairs_that_it_never_saw(data):
    pairs = bats.corpora.load("automets").query("source != simplified")
    arts = bats.corpora.load("arts3000")["text"]
    for side in ("source", "simplified"):
        pairs = pairs[~bats.corpora.near_duplicates(pairs[side], arts)]
    report = bats.evaluate(parallel(pairs["source"], pairs["simplified"])).set_index("system")
    assert report.loc["default", "low"] > report.loc["fkgl", "value"]


def test_paper_reaches_the_published_figures_within_its_intervals(data):
    report = bats.evaluate("arts94", "arts300", model="paper", against=[]).query("metric == 'r2'")
    assert (report["value"] >= [0.50, 0.41]).all()
    assert (report["high"] >= [0.541, 0.435]).all()


@pytest.mark.parametrize(
    ("british", "american"),
    [
        ("The colour of my neighbour's pyjamas is grey.", "The color of my neighbor's pajamas is gray."),
        ("We organised the defence of the centre.", "We organized the defense of the center."),
        ("The traveller had anaemia.", "The traveler had anemia."),
    ],
)
def test_british_spelling_is_no_harder(british, american):
    for one, other in (bats.score([british, american])["complexity"], bats.readability([british, american])["nerf"]):
        assert one == pytest.approx(other, abs=0.02)


def test_words_that_only_look_british_keep_their_own_rating():
    ages = bats.measures(["timbre", "timber", "mourning", "morning"], only="max_age_of_acquisition").iloc[:, 0]
    assert ages.nunique() == 4
