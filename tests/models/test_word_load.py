import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bats
from bats.models.terms import WordLoad, WordMean

WORDS = ["the", "a", "dog", "of", "is", "make", "jurisdiction", "xqzzy", "3.14", "well-known", "café", "don't", "NHS"]


def quick(texts, **options):
    return bats.score(texts, "quick", **options)["complexity"].to_numpy()


def load():
    return next(term for term in bats.load("quick").terms if isinstance(term, WordLoad))


@given(st.lists(st.sampled_from(WORDS), max_size=30), st.sampled_from(WORDS), st.integers(0, 30))
def test_adding_a_word_always_raises_the_load(words, added, place):
    sentences = ([*words], [*words[:place], added, *words[place:]])
    texts = bats.ParsedTexts.of([" ".join(["We saw", *each, "today"]) for each in sentences])
    before, after = bats.load("quick").complexity(texts)
    assert after > before


def test_quick_loads_no_parser_and_no_learning_library():
    program = "import bats, sys; bats.score(['Dogs bark.'], 'quick', interval=True); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert {"spacy", "thinc", "torch", "sklearn", "scipy"}.isdisjoint(loaded.split())


def test_length_and_hard_words_are_separate_reasons():
    def reasons(text):
        return {reason.feature: reason for reason in bats.explain(text, "quick").reasons}

    short_and_hard = reasons("The biopsy confirmed glomerulonephritis.")
    long_and_easy = reasons("We went to the shop and " * 6 + "then we went home.")
    assert short_and_hard["sentence length"].contribution < 0 < short_and_hard["hard words"].contribution
    assert long_and_easy["hard words"].contribution < 0 < long_and_easy["sentence length"].contribution
    assert short_and_hard["hard words"].words[0] == "glomerulonephritis"


def test_the_words_carry_all_of_the_amount(prose):
    found = bats.load("quick").contributions(bats.ParsedTexts.of(prose))
    for effect in found.effects:
        causes = effect.causes()
        np.testing.assert_allclose(np.bincount(causes.part, causes.amount), effect.amount, atol=1e-12)


def test_an_unlisted_word_costs_more_than_an_everyday_one():
    unlisted = ["pseudoxanthomatous", "chlorobenzylidene", "snorkelisation"]
    assert set(unlisted).isdisjoint(load().vocabulary)
    assert load().added_by(unlisted).min() > load().added_by(["house", "people", "water"]).max()


def test_case_accents_and_the_value_of_a_digit_change_nothing():
    assert len(set(quick(["The café has 25 seats.", "THE CAFE HAS 25 SEATS.", "the café has 71 seats."]))) == 1


def test_a_known_word_costs_no_more_than_an_everyday_one():
    known, everyday = quick(["We found the haematoma.", "We found the house."], known_words=["haematoma"])
    assert known == pytest.approx(everyday, abs=1e-3)
    assert known <= everyday < quick("We found the haematoma.")


def test_quick_says_that_it_has_no_vectors():
    with pytest.raises(bats.BatsError, match="no rules"):
        bats.vectors("Dogs bark.", "quick")


@pytest.mark.parametrize(
    "damage",
    [
        lambda term: term["weights"].pop(),
        lambda term: term.update(weights=[-weight for weight in term["weights"]]),
        lambda term: term["log_costs"].update(npz=term["log_costs"]["npz"][4:]),
    ],
)
def test_a_damaged_load_is_refused(damage, tmp_path):
    bats.load("quick").save(path := tmp_path / "model.json")
    contents = json.loads(path.read_text("utf-8"))
    damage(contents["terms"][0])
    path.write_text(json.dumps(contents))
    with pytest.raises(bats.BatsError, match="damaged"):
        bats.load(path)


def test_the_word_mean_splits_by_word_and_spares_known_words():
    model = bats.load()
    model = replace(model, terms=tuple(term for term in model.terms if isinstance(term, WordMean)))
    texts = ["We found the haematoma.", "We found the house."]
    [effect] = model.contributions(bats.ParsedTexts.of(texts)).effects
    causes = effect.causes()
    np.testing.assert_allclose(np.bincount(causes.part, causes.amount), effect.amount)
    assert causes.amount.argmax() == 3 and effect.amount[0] > effect.amount[1]
    assert bats.score(texts, model, known_words=["haematoma"])["complexity"].nunique() == 1
