import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import bats
from bats import BatsError
from bats.comparing.significance import holm, p_values
from bats.parsing.parser import Parser


@pytest.mark.parametrize("model", ["default", "paper"])
def test_it_agrees_with_scores_vectors_and_counts(source, plain, model):
    comparison = bats.compare(source, plain, model=model)
    row = comparison.summary.loc["system 1"]
    before, after = (bats.score(texts, model)["complexity"] for texts in (source, plain))
    assert comparison.texts["change"].tolist() == pytest.approx((after - before).tolist())
    assert row["low"] <= row["change"] == pytest.approx((after - before).mean())
    assert row["change"] <= row["high"] < 0
    assert comparison.features["system 1"].sum() == pytest.approx(row["change"], abs=1e-9)
    simple = bats.load(model).rules.signs < 0
    assert row["simple_rules_after"] == bats.vectors(plain, model).loc[:, simple].sum(axis=1).mean()
    assert row["complex_rules_before"] == bats.vectors(source, model).loc[:, ~simple].sum(axis=1).mean()
    assert row["length_ratio"] == 6 / 12
    assert comparison.signature.startswith(bats.load(model).signature)


def test_features_move_as_the_explanations_do(source, plain):
    old, new = " ".join([source[0], plain[1]]), " ".join(plain[:3])
    before, after = (pd.Series({r.feature: r.contribution for r in bats.explain(t).reasons}) for t in (old, new))
    comparison = bats.compare(old, new)
    moved = comparison.features["system 1"]
    assert moved.sub(after.sub(before, fill_value=0), fill_value=0).abs().max() < 1e-9
    assert moved.abs().is_monotonic_decreasing
    assert comparison.summary[["low", "high"]].isna().all(axis=None)  # one pair gives no interval


def test_features_add_up_where_the_scale_ends(source, plain):
    model = bats.load()
    steep = replace(model, terms=tuple(term.scaled(50) for term in model.terms), link="clip")
    comparison = bats.compare(source, plain, model=steep)
    assert "limit of the scale" in comparison.features.index
    assert comparison.features["system 1"].sum() == pytest.approx(-1)


def test_shares(source, plain):
    summary = bats.compare([source[0], source[1], plain[0], plain[1]], [*plain[:3:2], source[0], plain[1]]).summary
    assert summary[["simpler", "unchanged", "harder"]].values.tolist() == [[0.5, 0.25, 0.25]]


def test_empty_outputs_do_not_pass_unnoticed(source, plain):
    with pytest.warns(UserWarning, match="got no score") as warned:
        comparison = bats.compare([*source[:3], "?"], {"gappy": [plain[0], "", None, plain[3]], "mute": [""] * 4})
    assert len(warned) == 3
    summary = comparison.summary
    assert summary[["pairs", "unscored_sources", "unscored_outputs"]].values.tolist() == [[1, 1, 2], [0, 1, 4]]
    assert summary["length_ratio"].tolist() == [12 / 36, 0]
    assert summary.loc["gappy", "change"] == pytest.approx(comparison.features["gappy"].sum())
    assert summary.loc["mute", ["change", "simpler"]].isna().all()
    assert comparison.significance["p"].isna().all()
    for shown in (str(comparison), comparison.to_html()):
        assert "2 of 4 texts got no score (empty text, missing text; first in row 2)" in shown
        assert "nan" not in shown.split()


def test_significance_between_systems(source, plain):
    comparison = bats.compare(source, {"plain": plain, "same": plain, "copy": source})
    pairs = comparison.significance.set_index(["system", "other"])
    assert pairs.loc[("plain", "same"), ["difference", "p"]].tolist() == [0, 1]
    clear = pairs.loc["plain", "copy"]
    assert clear["difference"] == comparison.summary.loc["plain", "change"]
    assert clear["p"] == pytest.approx(2 / 2**8, abs=0.003)  # all eight pairs go the same way
    assert clear["p_holm"] == pytest.approx(3 * clear["p"])


def test_p_values_match_an_exact_test():
    differences = np.random.default_rng(0).normal(0.4, 1, (3, 12))
    exact = [stats.permutation_test([row], np.mean, permutation_type="samples").pvalue for row in differences]
    assert p_values(differences, seed=0) == pytest.approx(exact, abs=0.015)
    np.testing.assert_allclose(holm(np.array([0.04, np.nan, 0.01, 0.03])), [0.06, np.nan, 0.03, 0.06])


def test_the_seed_decides_the_intervals(source, plain):
    mixed = [*plain[:5], *source[:3]]
    first, again, other = (bats.compare(source, mixed, seed=seed).summary for seed in (0, 0, 1))
    assert first.equals(again)
    assert not first.equals(other)


def test_names_and_index(source, plain):
    table = pd.DataFrame({"source": source, "mine": plain, "yours": source}, index=list("abcdefgh"))
    comparison = bats.compare(table["source"], table["mine"], iter(plain), table[["mine", "yours"]], {7: plain})
    assert comparison.summary.index.tolist() == ["mine", "system 2", "mine_2", "yours", "7"]
    assert comparison.texts.index.tolist() == list("abcdefgh") * 5
    with pytest.raises(BatsError, match="different indexes"):
        bats.compare(table["source"], table["mine"][::-1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["A.", "B."], ["A."]), 'source has 2 texts, but "system 1" has 1'),
        ((["A."],), "at least one"),
        (([], []), "no texts"),
        (({"a": "A."}, ["A."]), "must be a string"),
    ],
)
def test_mistakes(arguments, message):
    with pytest.raises(BatsError, match=message):
        bats.compare(*arguments)


def test_each_distinct_text_is_parsed_once(source, plain, monkeypatch):
    parsed, parse = [], Parser.parse
    monkeypatch.setattr(Parser, "parse", lambda self, sentences: parsed.extend(sentences) or parse(self, sentences))
    bats.compare(source, plain, source, plain, model="paper")
    assert sorted(parsed) == sorted(source + plain)


def test_it_does_not_pay_for_scikit_learn():
    code = "import sys, bats; bats.compare('It rained.', 'It fell.').to_html(); sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
